#include "cli/publish.h"

#include "cli/command.h"
#include "report/charts/chart.h"
#include "results/result_file.h"

bool publish(json_t *document, bool with_charts, const char *figures, const char *path,
             file_writer *writer, const void *content, GError **error) {
    if (path && is_result_file(path))
        return fail(error, "%s: it is a result file, and results are never overwritten", path);
    static const char NO_GNUPLOT[] =
        "charts need gnuplot: install it, on Debian or Ubuntu with 'apt-get install gnuplot-nox'";
    g_auto(file_batch) files = file_batch_new();
    bool lacks_gnuplot = false;
    if ((path && !file_may_change(path, error)) ||
        (with_charts &&
         !charts_draw(json_object_get(document, "charts"), figures, &files, &lacks_gnuplot, error)))
        return false;
    if (lacks_gnuplot)
        json_array_append_new(json_object_get(document, "notes"), json_string(NO_GNUPLOT));
    if ((path && !file_batch_add(&files, path, writer, content, error)) ||
        !file_batch_commit(&files, error))
        return false;
    const char *rest = path ? "; the tables are written without them" : "";
    if (lacks_gnuplot && figures)
        return fail(error, "%s%s", NO_GNUPLOT, rest);
    if (lacks_gnuplot)
        show_message("%s%s", NO_GNUPLOT, rest);
    return true;
}
