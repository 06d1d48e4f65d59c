#include "report/template.h"

#include "support/paths.h"
#include "support/text.h"

#include <string.h>

typedef struct scope {
    const json_t *value;
    const struct scope *outer;
} scope;

typedef struct renderer {
    FILE *out;
    escaper *escape;
    GHashTable *files; /* their texts by name */
    GError **error;
} renderer;

typedef struct tag {
    const char *start, *end; /* with its whole line, if it stands alone and prints nothing itself */
    char kind;               /* or 0 for a value */
    char name[48];
} tag;

/* False if there is none before `limit`. */
static bool next_tag(const char *from, const char *limit, tag *found) {
    const char *open = strstr(from, "{{");
    if (!open || open >= limit)
        return false;
    /* LaTeX puts braces of its own before a tag. */
    while (open[2] == '{')
        open++;
    const char *close = strstr(open, "}}");
    if (!close)
        return false;
    *found = (tag){open, close + 2, (char)(strchr("#^?/>", open[2]) ? open[2] : 0), ""};
    const char *name = open + 2 + (found->kind != 0);
    memcpy(found->name, name, MIN((size_t)(close - name), sizeof found->name - 1));
    if (found->kind && open[-1] == '\n' && *found->end == '\n')
        found->end++;
    return true;
}

static bool find_closing(const char *from, const char *limit, tag *closing) {
    for (int depth = 0; next_tag(from, limit, closing); from = closing->end) {
        if (closing->kind == '/' && depth-- == 0)
            return true;
        depth += closing->kind == '#' || closing->kind == '^' || closing->kind == '?';
    }
    return false;
}

static const json_t *look_up(const scope *in, const char *name) {
    if (g_str_equal(name, "."))
        return in->value;
    while (in && !json_object_get(in->value, name))
        in = in->outer;
    return in ? json_object_get(in->value, name) : nullptr;
}

static bool is_set(const json_t *value) {
    if (json_is_array(value))
        return json_array_size(value) > 0;
    if (json_is_string(value))
        return json_string_length(value) > 0;
    return value && !json_is_false(value) && !json_is_null(value);
}

static void print_value(const renderer *r, const json_t *value) {
    if (json_is_number(value)) {
        fprintf(r->out, "%.9g", json_number_value(value));
    } else if (json_is_string(value)) {
        g_autofree char *clean = text_printable(json_string_value(value));
        r->escape(r->out, clean);
    }
}

static bool render_file(const renderer *r, const char *name, const scope *in);

static bool render(const renderer *r, const char *from, const char *limit, const scope *in) {
    for (tag t; next_tag(from, limit, &t); from = t.end) {
        fwrite(from, 1, (size_t)(t.start - from), r->out);
        if (t.kind == '>') {
            if (!render_file(r, t.name, in))
                return false;
            continue;
        }
        const json_t *value = look_up(in, t.name);
        if (!t.kind) {
            print_value(r, value);
            continue;
        }
        tag closing;
        if (!find_closing(t.end, limit, &closing) || !g_str_equal(closing.name, t.name))
            return fail(r->error, "a template does not close '%s'", t.name);
        const bool each = t.kind == '#' && json_is_array(value);
        const size_t times = each ? json_array_size(value) : is_set(value) != (t.kind == '^');
        for (size_t i = 0; i < times; i++) {
            const scope inner = {each ? json_array_get(value, i) : value, in};
            if (!render(r, t.end, closing.start, t.kind == '#' ? &inner : in))
                return false;
        }
        t.end = closing.end;
    }
    fwrite(from, 1, (size_t)(limit - from), r->out);
    return true;
}

static bool render_file(const renderer *r, const char *name, const scope *in) {
    char *text = g_hash_table_lookup(r->files, name);
    if (!text) {
        g_autofree char *relative = g_build_filename("share/worldbench/templates", name, nullptr);
        g_autofree char *path = installed_path(relative);
        g_autofree char *contents = nullptr;
        if (!g_file_get_contents(path, &contents, nullptr, r->error))
            return false;
        /* So that the first tag, too, has a line before it. */
        text = g_strconcat("\n", contents, nullptr);
        g_hash_table_insert(r->files, g_strdup(name), text);
    }
    return render(r, text + 1, text + strlen(text), in);
}

bool write_template(FILE *out, const void *content, GError **error) {
    const template_job *job = content;
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return render_file(&(renderer){out, job->escape, files, error}, job->name,
                       &(scope){job->values, nullptr});
}
