#include "boards.h"

#include "writers/writers.h"

bool boards_from_grid(bundle *world, size_t count, GError **error) {
    bundle_truncate(world, BOARDS_EACH);
    return bundle_add(world, count, 0, 1, error) != nullptr;
}

static char *describe(const bundle *world) {
    const wb_boards boards = boards_view(world);
    return g_strdup_printf("%zu of %ux%u", boards.count, boards.width, boards.height);
}

/* The array has two dimensions for one board, and else three. */
static bool write_boards_npy(FILE *file, const void *content, GError **) {
    const wb_boards *boards = content;
    write_npy_header(file, "|u1", boards->count > 1 ? boards->count : 0, boards->height,
                     boards->width);
    fwrite(boards->cells, 1, boards->count * boards->height * boards->width, file);
    return true;
}

bool boards_save(wb_boards boards, const uint8_t *fates, const char *path, GError **error) {
    static const file_format formats[] = {{".npy", write_boards_npy}, {".png", write_hexes}, {0}};
    file_writer *writer =
        file_writer_for(path, formats, fates ? "floating bubbles are" : "boards are", error);
    if (writer == write_hexes)
        return file_write(path, writer, &(hex_picture){boards, fates, PICTURE_SIDE}, error);
    boards.cells = fates ? fates : boards.cells;
    return writer && file_write(path, writer, &boards, error);
}

static bool save(const bundle *world, const char *path, GError **error) {
    return boards_save(boards_view(world), nullptr, path, error);
}

static bool write_thumbnail(FILE *file, const bundle *world) {
    constexpr int SIDE = 96;
    hex_picture first = {boards_view(world), nullptr, SIDE};
    first.boards.count = 1;
    first.boards.stride = first.boards.width;
    first.boards.width = MIN(first.boards.width, SIDE / 6);
    first.boards.height = MIN(first.boards.height, SIDE / 6);
    return write_hexes(file, &first, nullptr);
}

/* The axes are the boards and their columns. */
static size_t extent(const bundle *world, int axis) {
    const wb_boards boards = boards_view(world);
    return axis ? boards.width : boards.count;
}

static bool crop(const bundle *world, int axis, size_t first, size_t count, bundle *part) {
    const wb_boards boards = boards_view(world);
    const size_t unit = axis ? 1 : boards.height;
    return bundle_add_part(part, world->arrays, axis, first * unit, count * unit) &&
           boards_from_grid(part, axis ? boards.count : count, nullptr);
}

const world_kind boards_kind = {"boards",
                                "batch of boards",
                                WB_CHOICES("cells", "boards"),
                                describe,
                                save,
                                write_thumbnail,
                                grid_measure,
                                ".npy",
                                extent,
                                crop};
