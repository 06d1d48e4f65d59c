/* Writes each chart's data and script, and runs one gnuplot on them all. */
#include "report/charts/chart.h"
#include "report/template.h"
#include "support/files.h"

#include <glib/gstdio.h>

static char *path_of(const char *folder, const json_t *chart, const char *extension) {
    return g_strconcat(folder, "/", json_text_at(chart, "file"), extension, nullptr);
}

/* The name comes last, where nothing in it can shift a column that gnuplot reads. */
static bool write_data(FILE *out, const void *content, GError **) {
    const json_t *chart = content;
    const bool is_map = json_object_get(chart, "map");
    fputs(is_map ? "column,row,lead,kernel\n" : "position,value,low,high,series\n", out);
    const json_t *series = json_object_get(chart, "series");
    for (size_t i = 0; i < json_array_size(series); i++) {
        const json_t *points = json_object_get(json_array_get(series, i), "points");
        for (size_t k = 0; k < json_array_size(points); k++) {
            const json_t *point = json_array_get(points, k);
            fprintf(out, "%.9g,%.6g,%.6g,", json_number_at(point, "at"),
                    json_number_at(point, "value"), json_number_at(point, "low"));
            if (!is_map)
                fprintf(out, "%.6g,", json_number_at(point, "high"));
            write_csv_text(out, json_text_at(json_array_get(series, i), "full_name"));
            fputc('\n', out);
        }
    }
    return true;
}

static bool write_sources(json_t *chart, const char *folder, bool with_pdf, GError **error) {
    json_object_set_new(chart, "with_pdf", json_boolean(with_pdf));
    g_autofree char *data = path_of(folder, chart, ".csv");
    g_autofree char *script = path_of(folder, chart, ".gp");
    return file_write(data, write_data, chart, error) &&
           file_write(script, write_template, &(template_job){"chart.gp", escape_gnuplot, chart},
                      error);
}

static bool run_gnuplot(const json_t *charts, const char *folder, GError **error) {
    g_autofree char *program = g_find_program_in_path("gnuplot");
    if (!program)
        return fail(error, "charts need gnuplot: install it, on Debian or Ubuntu with "
                           "'apt-get install gnuplot-nox'");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program);
    g_strv_builder_add(builder, "--default-settings");
    for (size_t i = 0; i < json_array_size(charts); i++) {
        g_autofree char *script = path_of(".", json_array_get(charts, i), ".gp");
        g_strv_builder_add(builder, script);
    }
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_autofree char *complaints = nullptr;
    int status;
    return g_spawn_sync(folder, arguments, nullptr, G_SPAWN_STDOUT_TO_DEV_NULL, nullptr, nullptr,
                        nullptr, &complaints, &status, error) &&
           (status == 0 ||
            fail(error, "gnuplot failed: %s", g_strstrip(g_strdelimit(complaints, "\n", ' '))));
}

static bool draw_in(const json_t *charts, const char *folder, bool with_pdf, GError **error) {
    for (size_t i = 0; i < json_array_size(charts); i++)
        if (!write_sources(json_array_get(charts, i), folder, with_pdf, error))
            return false;
    if (!run_gnuplot(charts, folder, error))
        return false;
    for (size_t i = 0; i < json_array_size(charts); i++) {
        g_autofree char *path = path_of(folder, json_array_get(charts, i), ".svg");
        g_autoptr(GBytes) svg = file_read(path, error);
        if (!svg)
            return false;
        g_autofree char *text =
            g_base64_encode(g_bytes_get_data(svg, nullptr), g_bytes_get_size(svg));
        json_object_set_new(json_array_get(charts, i), "svg", json_string(text));
    }
    return true;
}

bool charts_draw(const json_t *charts, const char *folder, GError **error) {
    if (json_array_size(charts) == 0)
        return true;
    if (folder)
        return (g_mkdir_with_parents(folder, 0777) == 0 || fail_errno(error, folder)) &&
               draw_in(charts, folder, true, error);
    g_autofree char *temporary = g_dir_make_tmp("worldbench-XXXXXX", error);
    if (!temporary)
        return false;
    const bool drawn = draw_in(charts, temporary, false, error);
    g_autoptr(GPtrArray) names = folder_names(temporary);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(temporary, names->pdata[i], nullptr);
        g_unlink(path);
    }
    g_rmdir(temporary);
    return drawn;
}
