#include "plan/suite.h"

#include "support/files.h"
#include "support/lines.h"
#include "support/paths.h"

#include <ini.h>
#include <string.h>

#define SUITE_FOLDER "share/worldbench/suites"

typedef struct parser {
    line_reader lines;
    suite *result;
    selection *defaults;
    selection *current;
    bool is_cut; /* inih saw only the start of this line */
    GError *error;
} parser;

/* inih says nothing of a section without keys, which here runs the defaults. */
static void begin_section(parser *p, const char *text) {
    g_autofree char *name = g_strstrip(g_strndup(text, strcspn(text, "]")));
    p->current = same_name(name, "suite") ? p->defaults : selection_new();
    if (p->current != p->defaults)
        g_ptr_array_add(p->result->sections, p->current);
}

/* Hands inih trimmed lines, since it would take an indented key as more of the last value. Its
 * buffer is fixed when it is built, so of a long line it gets only the start. */
static char *next_line(char *buffer, int capacity, void *stream) {
    parser *p = stream;
    if (p->error || !lines_next(&p->lines))
        return nullptr;
    const char *text = p->lines.text;
    const size_t length = *text == ';' || *text == '#' ? 1 : p->lines.length;
    const bool is_header = *text == '[';
    if ((length > 1 || is_header) && !memchr(text, is_header ? ']' : '=', length)) {
        (void)fail_at_line(&p->lines, &p->error, "expected [section] or key = value");
        return nullptr;
    }
    if (is_header)
        begin_section(p, text + 1);
    const size_t kept = MIN(length, (size_t)capacity - 3);
    p->is_cut = kept < length;
    g_snprintf(buffer, (gulong)capacity, "%.*s\n", (int)kept, is_header && p->is_cut ? "[]" : text);
    return buffer;
}

/* What inih would give for a line that was cut: from the = or : up to a ; after a blank. */
static char *whole_value(const line_reader *lines) {
    const char *end = lines->text + lines->length;
    const char *start = strpbrk(lines->text, "=:") + 1;
    const char *next = start;
    while (next < end && !(*next == ';' && g_ascii_isspace(next[-1])))
        next++;
    return g_strndup(start, (size_t)(next - start));
}

/* Without quotes, no-break spaces, or a comment after #, since inih knows only those after ;. */
static char *bare_value(const char *value) {
    g_autoptr(GString) spaced = g_string_new(value);
    g_string_replace(spaced, "\xC2\xA0", " ", 0);
    const char *text = g_strstrip(spaced->str);
    const char *closing = *text == '"' || *text == '\'' ? strchr(text + 1, *text) : nullptr;
    if (closing && (!closing[1] || closing[1 + strspn(closing + 1, " \t")] == '#'))
        return g_strndup(text + 1, (size_t)(closing - text - 1));
    const char *comment = strstr(text, " # ");
    return g_strchomp(g_strndup(text, comment ? (size_t)(comment - text) : strlen(text)));
}

static int take_setting(void *user, const char *, const char *key, const char *value) {
    parser *p = user;
    g_autofree char *whole = p->is_cut ? whole_value(&p->lines) : nullptr;
    g_autofree char *bare = bare_value(whole ? whole : value);
    if (same_name(key, "summary")) {
        if (p->current == p->defaults && !p->result->summary)
            p->result->summary = g_steal_pointer(&bare);
        return 1;
    }
    setting *added = selection_add(p->current, key, bare);
    added->origin = g_strdup_printf("%s:%zu", p->lines.path, p->lines.number);
    added->for_all_sections = p->current == p->defaults;
    added->folder = g_path_get_dirname(p->lines.path);
    return 1;
}

static suite *suite_new(void) {
    suite *s = g_new0(suite, 1);
    s->sections = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    return s;
}

static suite *parse_file(const char *path, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, error);
    g_autoptr(suite) result = suite_new();
    g_autoptr(selection) defaults = selection_new();
    parser p = {.result = result, .defaults = defaults, .current = defaults};
    if (!bytes || !lines_open(&p.lines, path, bytes, error))
        return nullptr;
    if (ini_parse_stream(next_line, &p, take_setting, &p) != 0 && !p.error)
        set_error(&p.error, "%s: a line is neither [section] nor key = value", path);
    if (!p.error && result->sections->len == 0 && defaults->len == 0)
        set_error(&p.error, "%s: the suite selects nothing", path);
    if (p.error) {
        g_propagate_error(error, p.error);
        return nullptr;
    }
    if (result->sections->len == 0)
        g_ptr_array_add(result->sections, selection_new());
    for (guint i = 0; i < result->sections->len; i++) {
        g_autoptr(selection) own = result->sections->pdata[i];
        result->sections->pdata[i] = selection_merge(defaults, own);
    }
    return g_steal_pointer(&result);
}

GPtrArray *suite_names(void) {
    g_autofree char *folder = installed_path(SUITE_FOLDER);
    GPtrArray *names = folder_names(folder);
    for (guint i = names->len; i-- > 0;) {
        char *name = names->pdata[i];
        if (g_str_has_suffix(name, ".ini"))
            name[strlen(name) - strlen(".ini")] = '\0';
        else
            g_ptr_array_remove_index(names, i);
    }
    return names;
}

suite *suite_load(const char *name_or_path, GError **error) {
    g_autoptr(GPtrArray) names = suite_names();
    if (g_ptr_array_find_with_equal_func(names, name_or_path, g_str_equal, nullptr)) {
        g_autofree char *relative = g_strdup_printf(SUITE_FOLDER "/%s.ini", name_or_path);
        g_autofree char *path = installed_path(relative);
        return parse_file(path, error);
    }
    if (strpbrk(name_or_path, "./") || g_file_test(name_or_path, G_FILE_TEST_IS_REGULAR))
        return parse_file(name_or_path, error);
    set_unknown_name_error(error, "suite", name_or_path, names);
    return nullptr;
}

suite *suite_blank(void) {
    suite *s = suite_new();
    g_ptr_array_add(s->sections, selection_new());
    return s;
}

void suite_free(suite *s) {
    g_free(s->summary);
    g_ptr_array_unref(s->sections);
    g_free(s);
}
