#include "plan/selection.h"

#include "plan/world_files.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static void setting_free(void *freed) {
    setting *s = freed;
    g_free(s->key);
    g_free(s->value);
    g_free(s->origin);
    g_free(s->folder);
    g_free(s);
}

selection *selection_new(void) {
    return g_ptr_array_new_with_free_func(setting_free);
}

setting *selection_add(selection *s, const char *key, const char *value) {
    setting *added = g_new0(setting, 1);
    added->key = g_strstrip(g_ascii_strdown(key, -1));
    added->value = g_strdup(value);
    g_ptr_array_add(s, added);
    return added;
}

void selection_add_copy(selection *s, const setting *original) {
    setting *copy = selection_add(s, original->key, original->value);
    copy->origin = g_strdup(original->origin);
    copy->for_all_sections = original->for_all_sections;
    copy->folder = g_strdup(original->folder);
}

bool selection_add_assignments(selection *s, char **assignments, GError **error) {
    for (; assignments && *assignments; assignments++) {
        g_auto(GStrv) parts = g_strsplit(*assignments, "=", 2);
        if (g_strv_length(parts) != 2)
            return fail(error, "--set takes key=value, not '%s'", *assignments);
        selection_add(s, parts[0], parts[1]);
    }
    return true;
}

const setting *selection_find(const selection *s, const char *key) {
    for (guint i = 0; i < s->len; i++)
        if (g_str_equal(((const setting *)s->pdata[i])->key, key))
            return s->pdata[i];
    return nullptr;
}

void selection_remove(selection *s, const char *key) {
    for (const setting *found; (found = selection_find(s, key));)
        g_ptr_array_remove(s, (void *)found);
}

selection *selection_merge(const selection *lower, const selection *upper) {
    selection *merged = selection_new();
    for (guint i = 0; i < lower->len; i++)
        if (!selection_find(upper, ((const setting *)lower->pdata[i])->key))
            selection_add_copy(merged, lower->pdata[i]);
    for (guint i = 0; i < upper->len; i++)
        selection_add_copy(merged, upper->pdata[i]);
    return merged;
}

GStrv selection_list(const selection *s, const char *key) {
    g_autoptr(GString) joined = g_string_new(nullptr);
    for (guint i = 0; i < s->len; i++) {
        const setting *each = s->pdata[i];
        if (g_str_equal(each->key, key))
            g_string_append_printf(joined, "%s,", each->value);
    }
    return split_list(joined->str);
}

bool blame(const setting *culprit, GError **error) {
    if (culprit && culprit->origin)
        g_prefix_error(error, "%s: ", culprit->origin);
    return false;
}

static json_t *values_in(const setting *given, const param *definition, GError **error) {
    if (!param_is_path(definition, given->value)) {
        json_t *values = param_parse_list(definition, given->value, error);
        if (!values && definition->type == WB_PARAM_CHOICE_OR_PATH &&
            access(given->value, R_OK) == 0)
            g_prefix_error(error, "write ./%s for the file; ", given->value);
        return values;
    }
    g_autofree char *path = path_from(given->folder, given->value);
    if (access(path, R_OK) == 0)
        return param_parse_list(definition, path, error);
    set_error(error, "%s: %s", path, g_strerror(errno));
    return nullptr;
}

json_t *selection_values(const selection *s, const param *definition, GError **error) {
    g_autoptr(json_t) values = json_array();
    for (guint i = 0; i < s->len; i++) {
        const setting *each = s->pdata[i];
        if (!g_str_equal(each->key, definition->name))
            continue;
        g_autoptr(json_t) more = values_in(each, definition, error);
        if (!more) {
            blame(each, error);
            return nullptr;
        }
        json_array_extend(values, more);
    }
    return g_steal_pointer(&values);
}

/* Replaces each combination by one for each value of the parameter. */
static bool multiply(json_t **combinations, const selection *s, const param *definition,
                     GError **error) {
    g_autoptr(json_t) values = selection_values(s, definition, error);
    if (!values)
        return false;

    g_autoptr(json_t) before = *combinations;
    *combinations = json_array();
    for (size_t i = 0; i < json_array_size(before); i++) {
        for (size_t k = 0; k < MAX(1, json_array_size(values)); k++) {
            json_t *extended = json_copy(json_array_get(before, i));
            json_t *value = json_incref(json_array_get(values, k));
            json_object_set_new(extended, definition->name,
                                value ? value : param_default(definition, extended));
            json_array_append_new(*combinations, extended);
        }
    }
    return true;
}

bool selection_is_within_limit(const selection *s, const param *first, const param *second,
                               double count, GError **error) {
    const param *const lists[] = {first, second};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const param *each = lists[i]; each && each->name; each++) {
            g_autoptr(json_t) values =
                i && param_find(first, each->name) ? nullptr : selection_values(s, each, nullptr);
            count *= (double)MAX(1, json_array_size(values));
        }
    return count <= MOST_CASES ||
           fail(error, "the lists multiply to more than the limit of %d cases", MOST_CASES);
}

json_t *selection_combinations(const selection *s, const param *first, const param *second,
                               GError **error) {
    if (!selection_is_within_limit(s, first, second, 1, error))
        return nullptr;
    g_autoptr(json_t) combinations = json_pack("[{}]");
    const param *const lists[] = {first, second};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const param *definition = lists[i]; definition && definition->name; definition++)
            if ((i == 0 || !param_find(first, definition->name)) &&
                !multiply(&combinations, s, definition, error))
                return nullptr;
    return g_steal_pointer(&combinations);
}

void selection_imply(const selection *s, const world_source *source, const char *path,
                     const param *of_spec, json_t *values) {
    g_autoptr(json_t) implied = source->implies ? source->implies(path, values) : nullptr;
    const char *name;
    json_t *value;
    json_object_foreach (implied, name, value) {
        const param *definition = param_find(of_spec, name);
        if (definition && !selection_find(s, name))
            json_object_set_new(values, name,
                                param_parse(definition, json_string_value(value), nullptr));
        else if (g_str_has_prefix(name, "map_"))
            json_object_set(values, name, value);
    }
}

void add_param_names(GPtrArray *names, const param *list) {
    for (; list && list->name; list++)
        g_ptr_array_add(names, (char *)list->name);
}

bool selection_check_keys(const selection *s, const GPtrArray *known, GError **error) {
    for (guint i = 0; i < s->len; i++) {
        const setting *each = s->pdata[i];
        if (!*each->value)
            return fail(error, "%s has no value", each->key) || blame(each, error);
        if (!g_ptr_array_find_with_equal_func((GPtrArray *)known, each->key, g_str_equal, nullptr))
            return fail_unknown(error, "parameter", each->key, known) || blame(each, error);
    }
    return true;
}

json_t *selection_single(const selection *s, const param *first, const param *second,
                         GError **error) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    add_param_names(known, first);
    add_param_names(known, second);
    if (!selection_check_keys(s, known, error))
        return nullptr;
    g_autoptr(json_t) combinations = selection_combinations(s, first, second, error);
    if (json_array_size(combinations) == 1)
        return json_incref(json_array_get(combinations, 0));
    if (combinations)
        set_error(error, "this command takes one value for each parameter");
    return nullptr;
}
