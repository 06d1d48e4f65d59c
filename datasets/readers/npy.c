/* A NumPy array as a grid, or as a batch of boards. */
#include "boards.h"
#include "readers/images/image.h"
#include "readers/images/npy_image.h"

#include <string.h>

/* Transposing a few columns at a time keeps their cache lines. */
constexpr int COLUMNS_AT_ONCE = 64;

static void convert(const npy_array *a, size_t y, size_t x, uint8_t *cells) {
    double values[COLUMNS_AT_ONCE];
    const size_t count = MIN(COLUMNS_AT_ONCE, a->columns - x);
    npy_read_row(a, y, x, count, values);
    for (size_t i = 0; i < count; i++) {
        const int whole = (int)(values[i] >= 0 && values[i] < 255 ? values[i] : 255);
        cells[i] = (uint8_t)(whole == values[i] ? whole : 255);
    }
}

static bool read_cells(const char *path, bool is_batch, bundle *world, GError **error) {
    g_auto(npy_array) a = {};
    if (!npy_open(&a, path, is_batch, error))
        return false;
    if (a.layers == 0 || a.layers > MOST_BOARDS)
        return fail(error, "%s: a batch has from 1 to %d boards", path, MOST_BOARDS);
    const uint64_t rows = a.layers * MIN(a.rows, UINT64_MAX / MOST_BOARDS);
    const array *cells = grid_add(world, a.columns, rows, error);
    if (!cells)
        g_prefix_error(error, "%s: ", path);
    if (!cells || !npy_is_whole(&a, path, error))
        return false;
    const bool is_as_stored = a.item_bytes == 1 && a.type != 'i' && !a.by_columns;
    if (is_as_stored)
        memcpy(cells->data, a.elements, array_bytes(cells));
    const size_t blocks = is_as_stored ? 0 : (a.columns + COLUMNS_AT_ONCE - 1) / COLUMNS_AT_ONCE;
    for (size_t i = 0; i < blocks * rows; i++) {
        const size_t y = a.by_columns ? i % rows : i / blocks;
        const size_t x = (a.by_columns ? i / rows : i % blocks) * COLUMNS_AT_ONCE;
        convert(&a, y, x, grid_row(cells, y) + x);
    }
    return !is_batch || boards_from_grid(world, a.layers, error);
}

static bool is_stacked(const char *path) {
    g_auto(npy_array) a = {};
    return npy_open(&a, path, true, nullptr);
}

static bool read_grid(const char *path, const json_t *values, bundle *world, GError **error) {
    const bool has_channels = is_stacked(path);
    const bool has_rule =
        !param_is_default(&image_params[0], values) || !param_is_default(&image_params[1], values);
    if (!has_channels && (!has_rule || json_text_is(values, "open", "nonzero")))
        return read_cells(path, false, world, error);
    g_auto(npy_array) a = {};
    if (!npy_open(&a, path, has_channels, error))
        return false;
    if (has_channels && (a.columns < 1 || a.columns > 4))
        return fail(error,
                    "%s: it has three dimensions, but the last is not 1 to 4 channels of an image; "
                    "only bubbles takes a batch of boards",
                    path);
    const bool is_allowed = has_channels ? grid_is_allowed(a.rows, a.layers, error)
                                         : grid_is_allowed(a.columns, a.rows, error);
    if (is_allowed && !npy_is_whole(&a, path, error))
        return false;
    if (is_allowed && npy_read_image(&a, values, world, error))
        return true;
    g_prefix_error(error, "%s: ", path);
    return false;
}

/* Boards that are 3 wide have the shape of an RGB image. They are bytes with a few small colours.
 */
static bool claims_boards(const char *path) {
    constexpr uint8_t MOST_COLOURS = 16;
    g_auto(npy_array) a = {};
    if (!npy_open(&a, path, true, nullptr))
        return false;
    if (a.columns != 3)
        return true;
    bool has_unlike_cells = false;
    for (size_t i = 0; a.item_bytes == 1 && i < a.bytes_left; i++) {
        if (a.elements[i] > MOST_COLOURS)
            return false;
        has_unlike_cells |= a.elements[i] != a.elements[i - i % 3];
    }
    return has_unlike_cells;
}

static bool read_boards(const char *path, const json_t *, bundle *world, GError **error) {
    /* One board is saved with two dimensions. */
    return is_stacked(path)
               ? read_cells(path, true, world, error)
               : read_cells(path, false, world, error) && boards_from_grid(world, 1, error);
}

const world_source npy_reader = {
    ".npy", "a NumPy array whose elements other than 0 are open, or an H x W x 3 image", &grid_kind,
    image_params, .read = read_grid};
const world_source npy_boards_reader = {".npy", "a batch of boards: a 3-D array of colours",
                                        &boards_kind, .read = read_boards, .claims = claims_boards};
