/* Errors for people: one GError domain, and messages that say what to do. */
#ifndef DATASETS_SUPPORT_ERRORS_H
#define DATASETS_SUPPORT_ERRORS_H

#include <glib.h>
#include <worldbench/core.h>

void set_error(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* "unknown kernel 'bitrn'; did you mean 'bitrun'?", or the list if no name is near. */
void set_unknown_name_error(GError **error, const char *what, const char *name,
                            const GPtrArray *known);

/* For `return fail(error, ...)`. */
#define fail(...) (set_error(__VA_ARGS__), false)
#define fail_unknown(...) (set_unknown_name_error(__VA_ARGS__), false)
#define fail_errno(error, path) fail(error, "%s: %s", path, g_strerror(errno))

static inline bool succeeded(wb_status status, GError **error) {
    return status == WB_OK || fail(error, "%s", wb_status_text(status));
}

/* For a call that only a fault of ours could fail. */
static inline void assert_ok(wb_status status) {
    if (status != WB_OK)
        g_error("%s", wb_status_text(status));
}

#endif
