#include "core/grid.h"

#include "core/invariants.h"

wb_status wb_grid_prepare(wb_grid *grid) {
    if (grid->format != WB_CELL_BYTES && grid->format != WB_CELL_BITS)
        return WB_INVALID_ARGUMENT;
    if (grid->stride == 0)
        grid->stride = wb_grid_row_bytes(grid);
    if (grid->stride < wb_grid_row_bytes(grid) || (!grid->cells && grid->width && grid->height))
        return WB_INVALID_ARGUMENT;
    return WB_OK;
}

void wb_grid_unpack(const wb_grid *grid, uint8_t *bytes) {
    WB_ASSERT(grid->format == WB_CELL_BITS);
    const size_t width = grid->width;
    for (size_t y = 0; y < grid->height; y++) {
        const uint8_t *bits = wb_grid_row(grid, y);
        for (size_t x = 0; x < width; x++)
            *bytes++ = bits[x / 8] >> x % 8 & 1;
    }
}
