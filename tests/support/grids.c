#include "support/grids.h"

#include "grid.h"
#include "plan/selection.h"

char *describe_file(const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, "|", -1);
    g_autoptr(GError) error = nullptr;
    g_auto(bundle) world = {};
    g_autoptr(selection) settings = selection_new();
    selection_add_assignments(settings, parts + 1, nullptr);
    const world_source *source = world_source_for(*parts, "grid", &error);
    g_autoptr(json_t) params =
        source ? selection_single(settings, source->params, nullptr, &error) : nullptr;
    if (!params || !world_make(source, *parts, params, &world, &error))
        return g_strdup(error->message);
    GString *rows = g_string_new(nullptr);
    for (size_t y = 0; y < world.arrays->rows; y++) {
        g_string_append(rows, y ? "/" : "");
        for (size_t x = 0; x < world.arrays->columns; x++)
            g_string_append_printf(rows, "%d", grid_row(world.arrays, y)[x]);
    }
    return g_string_free(rows, FALSE);
}

void assert_reads_as(const char *path, const char *text, const char *expected) {
    g_autofree char *file = g_strndup(path, strcspn(path, "|"));
    if (text)
        write_text(file, text);
    g_autofree char *found = describe_file(path);
    if (!expected[strspn(expected, "0123456789/")])
        assert_string_equal(found, expected);
    else
        assert_contains(found, expected);
}

GStrv shared_rows(const char *name) {
    g_autofree char *path = g_build_filename(SHARED_WORLDS, name, nullptr);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_clear_pointer(&path, g_free);
        skip_unless(false, "../shared/worlds");
    }
    g_autofree char *table = read_text(path);
    GStrv rows = g_strsplit(strchr(g_strchomp(table), '\n') + 1, "\n", -1);
    assert_true(g_strv_length(rows) > 10);
    return rows;
}

void write_npy_file(const char *type, const char *order, const char *shape, const char *data,
                    size_t bytes) {
    g_autofree char *header = g_strdup_printf(
        "{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n", type, order, shape);
    g_autoptr(GString) file = g_string_new(nullptr);
    g_string_printf(file, "\x93NUMPY%c%c%c%c%s", 1, 0, (int)strlen(header), 0, header);
    g_string_append_len(file, data, (gssize)bytes);
    assert_true(g_file_set_contents("a.npy", file->str, (gssize)file->len, nullptr));
}
