#include "grid.h"

#include "support/files.h"
#include "writers/writers.h"

#include <inttypes.h>

bool grid_is_allowed(uint64_t width, uint64_t height, GError **error) {
    return (width <= WB_MAX_CELLS && height <= WB_MAX_CELLS && width * height <= WB_MAX_CELLS) ||
           fail(error, "%" PRIu64 "x%" PRIu64 " is past the limit of %u cells (32768x32768)", width,
                height, WB_MAX_CELLS);
}

array *grid_add(bundle *world, uint64_t width, uint64_t height, GError **error) {
    return grid_is_allowed(width, height, error) ? bundle_add(world, height, width, 1, error)
                                                 : nullptr;
}

bool grid_measure(const json_t *params, double *bytes, GError **error) {
    const uint64_t width = (uint64_t)json_integer_at(params, "width");
    const uint64_t height =
        (uint64_t)(json_integer_at(params, "height") * MAX(1, json_integer_at(params, "count")));
    *bytes = (double)width * (double)height;
    return grid_is_allowed(width, height, error);
}

size_t grid_count_open(const bundle *world) {
    const uint8_t *cells = world->arrays[GRID_CELLS].data;
    const size_t count = array_bytes(&world->arrays[GRID_CELLS]);
    uint32_t open = 0;
    for (size_t i = 0; i < count; i++)
        open += cells[i] != 0;
    return open;
}

static char *describe(const bundle *world) {
    return g_strdup_printf("%zux%zu%s%s", world->arrays[0].columns, world->arrays[0].rows,
                           world->open_rule ? ", read with open=" : "",
                           world->open_rule ? world->open_rule : "");
}

static bool save(const bundle *world, const char *path, GError **error) {
    static const file_format formats[] = {{".png", write_grid_png}, {".npy", write_npy},
                                          {".map", write_movingai}, {".pbm", write_pbm},
                                          {".pgm", write_pgm},      {0}};
    file_writer *writer = file_writer_for(path, formats, "a grid is", error);
    return writer && file_write(path, writer, &world->arrays[GRID_CELLS], error);
}

static size_t extent(const bundle *world, int axis) {
    return axis ? world->arrays->columns : world->arrays->rows;
}

static bool crop(const bundle *world, int axis, size_t first, size_t count, bundle *part) {
    return bundle_add_part(part, world->arrays, axis, first, count);
}

const world_kind grid_kind = {"grid",       "grid", WB_CHOICES("cells", "doors"),
                              describe,     save,   write_grid_thumbnail,
                              grid_measure, ".npy", extent,
                              crop};
