#include "support/errors.h"

#include <string.h>

void set_error(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    GQuark domain = g_quark_from_static_string("worldbench");
    g_propagate_error(error, g_error_new_valist(domain, 0, format, arguments));
    va_end(arguments);
}

/* Levenshtein's, ignoring case. */
static size_t edit_distance(const char *a, const char *b) {
    const size_t length = strlen(b);
    g_autofree size_t *row = g_new(size_t, length + 1);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (g_ascii_tolower(*a) != g_ascii_tolower(b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

void set_unknown_name_error(GError **error, const char *what, const char *name,
                            const GPtrArray *known) {
    g_autoptr(GString) all = g_string_new(nullptr);
    const char *nearest = nullptr;
    size_t least = MAX(2, strlen(name) / 3) + 1;
    for (guint i = 0; i < known->len; i++) {
        const char *candidate = known->pdata[i];
        guint first;
        g_ptr_array_find_with_equal_func((GPtrArray *)known, candidate, g_str_equal, &first);
        if (first == i)
            g_string_append_printf(all, "%s%s", i ? ", " : "", candidate);
        size_t distance = edit_distance(name, candidate);
        if (distance < least && distance < strlen(candidate)) {
            least = distance;
            nearest = candidate;
        }
    }
    if (nearest)
        set_error(error, "unknown %s '%s'; did you mean '%s'?", what, name, nearest);
    else
        set_error(error, "unknown %s '%s'; choose from: %s", what, name, all->str);
}
