/* Writes each chart's data and script, and runs one gnuplot on them all. It does not notice a
 * failed write, so it draws in a temporary folder, and what it has drawn is checked. */
#include "report/charts/chart.h"
#include "report/template.h"
#include "support/temporaries.h"

#include <string.h>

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

static bool add_sources(file_batch *files, json_t *chart, const char *folder, GError **error) {
    g_autofree char *data = path_of(folder, chart, ".csv");
    g_autofree char *script = path_of(folder, chart, ".gp");
    return file_batch_add(files, data, write_data, chart, error) &&
           file_batch_add(files, script, write_template,
                          &(template_job){"chart.gp", escape_gnuplot, chart}, error);
}

static bool write_sources(const json_t *charts, const char *folder, GError **error) {
    g_auto(file_batch) files = file_batch_new();
    for (size_t i = 0; i < json_array_size(charts); i++)
        if (!add_sources(&files, json_array_get(charts, i), folder, error))
            return false;
    return file_batch_commit(&files, error);
}

static bool run_gnuplot(const char *program, const json_t *charts, const char *folder,
                        GError **error) {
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

/* A drawing that was cut short lacks its last words. */
static GBytes *read_drawing(const json_t *chart, const char *folder, const char *extension,
                            GError **error) {
    constexpr size_t TAIL = 64;
    const char *ending = g_str_equal(extension, ".svg") ? "</svg>" : "%%EOF";
    g_autofree char *path = path_of(folder, chart, extension);
    g_autoptr(GBytes) bytes = file_read(path, nullptr);
    size_t size = 0;
    const char *text = bytes ? g_bytes_get_data(bytes, &size) : "";
    if (size >= TAIL && memmem(text + size - TAIL, TAIL, ending, strlen(ending)))
        return g_steal_pointer(&bytes);
    set_error(error, "gnuplot could not finish %s; the disk may be full", path);
    return nullptr;
}

static bool write_bytes(FILE *out, const void *content, GError **) {
    size_t size;
    const void *data = g_bytes_get_data((GBytes *)content, &size);
    fwrite(data, 1, size, out);
    return true;
}

static bool keep_drawing(file_batch *files, const json_t *chart, const char *from, const char *to,
                         const char *extension, GError **error) {
    g_autoptr(GBytes) bytes = read_drawing(chart, from, extension, error);
    g_autofree char *path = path_of(to, chart, extension);
    return bytes && file_batch_add(files, path, write_bytes, bytes, error);
}

static bool embed_drawing(json_t *chart, const char *folder, GError **error) {
    g_autoptr(GBytes) svg = read_drawing(chart, folder, ".svg", error);
    if (!svg)
        return false;
    g_autofree char *text = g_base64_encode(g_bytes_get_data(svg, nullptr), g_bytes_get_size(svg));
    json_object_set_new(chart, "svg", json_string(text));
    return true;
}

static char *make_temporary_folder(const json_t *charts, GError **error) {
    static const char *const extensions[] = {".csv", ".gp", ".svg", ".pdf"};
    char *folder = temporaries_make_folder(error);
    for (size_t i = 0; folder && i < json_array_size(charts) * G_N_ELEMENTS(extensions); i++) {
        g_autofree char *path =
            path_of(folder, json_array_get(charts, i / G_N_ELEMENTS(extensions)),
                    extensions[i % G_N_ELEMENTS(extensions)]);
        temporaries_note(path);
    }
    return folder;
}

static bool draw(const char *program, const json_t *charts, const char *folder, file_batch *files,
                 GError **error) {
    g_autofree char *scratch = make_temporary_folder(charts, error);
    bool is_fine = scratch && write_sources(charts, scratch, error) &&
                   run_gnuplot(program, charts, scratch, error);
    for (size_t i = 0; is_fine && i < json_array_size(charts); i++) {
        json_t *chart = json_array_get(charts, i);
        is_fine = embed_drawing(chart, scratch, error) &&
                  (!folder || (keep_drawing(files, chart, scratch, folder, ".svg", error) &&
                               keep_drawing(files, chart, scratch, folder, ".pdf", error)));
    }
    return is_fine;
}

bool charts_draw(const json_t *charts, const char *folder, file_batch *files, bool *lacks_gnuplot,
                 GError **error) {
    g_autofree char *program = g_find_program_in_path("gnuplot");
    *lacks_gnuplot = !program && json_array_size(charts) > 0;
    if (json_array_size(charts) == 0)
        return true;
    /* A new folder goes again if it stays empty. */
    const bool is_new = folder && !g_file_test(folder, G_FILE_TEST_IS_DIR);
    if (is_new && g_mkdir_with_parents(folder, 0777) != 0)
        return fail_errno(error, folder);
    if (is_new)
        temporaries_note(folder);
    for (size_t i = 0; i < json_array_size(charts); i++) {
        json_object_set_new(json_array_get(charts, i), "with_pdf", json_boolean(folder));
        if (folder && !add_sources(files, json_array_get(charts, i), folder, error))
            return false;
    }
    return !program || draw(program, charts, folder, files, error);
}
