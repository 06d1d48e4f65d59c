/* A NumPy array as a grid. */
#include "grid.h"
#include "readers/npy_array.h"

#include <string.h>

/* Transposing a few columns at a time keeps their cache lines. */
enum { COLUMNS_AT_ONCE = 64 };

static void convert(const npy_array *a, size_t y, size_t x, uint8_t *cells) {
    double values[COLUMNS_AT_ONCE];
    const size_t count = MIN(COLUMNS_AT_ONCE, a->columns - x);
    npy_read_row(a, y, x, count, values);
    for (size_t i = 0; i < count; i++) {
        const int whole = (int)(values[i] >= 0 && values[i] < 255 ? values[i] : 255);
        cells[i] = (uint8_t)(whole == values[i] ? whole : 255);
    }
}

static bool read_npy(const char *path, const json_t *params, bundle *world, GError **error) {
    (void)params;
    g_auto(npy_array) a = {0};
    if (!npy_open(&a, path, error))
        return false;
    const array *cells = grid_add(world, a.columns, a.rows, error);
    if (!cells)
        g_prefix_error(error, "%s: ", path);
    if (!cells || !npy_is_whole(&a, path, error))
        return false;
    if (a.item_bytes == 1 && a.type != 'i' && !a.by_columns) {
        memcpy(cells->data, a.elements, array_bytes(cells));
        return true;
    }
    const size_t blocks = (a.columns + COLUMNS_AT_ONCE - 1) / COLUMNS_AT_ONCE;
    for (size_t i = 0; i < blocks * a.rows; i++) {
        const size_t y = a.by_columns ? i % a.rows : i / blocks;
        const size_t x = (a.by_columns ? i / a.rows : i % blocks) * COLUMNS_AT_ONCE;
        convert(&a, y, x, grid_row(cells, y) + x);
    }
    return true;
}

const world_source npy_reader = {".npy", "a 2-D NumPy array; elements other than 0 are open",
                                 &grid_kind, .read = read_npy};
