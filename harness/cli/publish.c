#include "cli/publish.h"

#include "cli/command.h"
#include "report/charts/chart.h"
#include "results/result_file.h"

bool publish(json_t *document, bool with_charts, const char *figures, const char *path,
             file_writer *writer, const void *content, GError **error) {
    if (path && is_result_file(path))
        return fail(error, "%s: it is a result file, and results are never overwritten", path);
    g_autoptr(GError) no_charts = nullptr;
    if (with_charts && !charts_draw(json_object_get(document, "charts"), figures, &no_charts))
        json_array_append_new(json_object_get(document, "notes"),
                              json_from_bytes(no_charts->message));
    if (path && !file_write(path, writer, content, error))
        return false;
    if (!no_charts)
        return true;
    const char *rest = path ? "; the tables are written without them" : "";
    if (figures)
        return fail(error, "%s%s", no_charts->message, rest);
    show_message("%s%s", no_charts->message, rest);
    return true;
}
