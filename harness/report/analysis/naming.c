/* Short names for inputs, from the parameters that vary. */
#include "report/analysis/model.h"
#include "support/params.h"

#include <string.h>

/* Whether an earlier parameter has the same value in every input, as `size` has for `width`. */
static bool only_follows(const section *s, const char *name, const GPtrArray *earlier) {
    for (guint k = 0; k < earlier->len; k++) {
        bool same = true;
        for (guint i = 0; i < s->inputs->len && same; i++) {
            const json_t *params = ((const input *)s->inputs->pdata[i])->params;
            const json_t *value = json_object_get(params, name);
            same = !value || json_equal(value, json_object_get(params, earlier->pdata[k]));
        }
        if (same)
            return true;
    }
    return false;
}

static void find_varying(section *s) {
    g_autoptr(json_t) first_values = json_object();
    g_autoptr(GHashTable) differing = g_hash_table_new(g_str_hash, g_str_equal);
    const char *name;
    json_t *value;
    for (guint i = 0; i < s->inputs->len; i++) {
        json_object_foreach (((input *)s->inputs->pdata[i])->params, name, value) {
            const json_t *first = json_object_get(first_values, name);
            if (!first)
                json_object_set(first_values, name, value);
            else if (!json_equal(first, value) && !g_hash_table_contains(differing, name))
                g_hash_table_add(differing, (char *)name);
        }
    }
    json_object_foreach (first_values, name, value) {
        if (g_hash_table_contains(differing, name) && !only_follows(s, name, s->varying))
            g_ptr_array_add(s->varying, g_strdup(name));
    }
}

char *input_name_without(const section *s, const input *in, char *const *left_out) {
    GString *name = g_string_new(in->world);
    for (guint k = 0; k < s->varying->len; k++) {
        const char *parameter = s->varying->pdata[k];
        const json_t *value = json_object_get(in->params, parameter);
        g_autofree char *written = param_format(value);
        if (value && !is_listed(left_out, parameter))
            g_string_append_printf(name, " %s=%s", parameter, written);
    }
    return g_string_free(name, FALSE);
}

/* A file goes by its last name, unless another has the same. */
static void drop_folders(const section *s) {
    g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < s->inputs->len; i++) {
            input *in = s->inputs->pdata[i];
            const char *slash = strrchr(in->world, '/');
            const char *last = slash && slash[1] ? slash + 1 : in->world;
            const char *known = g_hash_table_lookup(paths, last);
            if (pass == 0)
                g_hash_table_insert(
                    paths, (char *)last,
                    (char *)(!known || g_str_equal(known, in->world) ? in->world : ""));
            else if (*known)
                in->world = last;
        }
    }
}

void name_inputs(section *s) {
    drop_folders(s);
    find_varying(s);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < s->inputs->len; i++) {
        input *in = s->inputs->pdata[i];
        in->name = input_name_without(s, in, (char *[]){nullptr});
        /* A file may have changed between two runs. */
        if (g_hash_table_contains(taken, in->name)) {
            g_autofree char *shared = in->name;
            in->name = g_strdup_printf("%s (%.8s)", shared, in->hash);
        }
        g_hash_table_add(taken, in->name);
    }
}
