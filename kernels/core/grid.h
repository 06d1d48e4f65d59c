/* Checking a caller's grid, and finding its rows. */
#ifndef WB_CORE_GRID_H
#define WB_CORE_GRID_H

#include <worldbench/core.h>

/* Checks a caller's grid, and replaces a stride of 0 by the real one. */
wb_status wb_grid_prepare(wb_grid *grid);

/* Writes a grid of bits as bytes of 0 and 1, without gaps between rows. */
void wb_grid_unpack(const wb_grid *grid, uint8_t *bytes);

static inline const uint8_t *wb_grid_row(const wb_grid *grid, size_t y) {
    return (const uint8_t *)grid->cells + y * grid->stride;
}

static inline size_t wb_grid_row_bytes(const wb_grid *grid) {
    return grid->format == WB_CELL_BITS ? ((size_t)grid->width + 7) / 8 : grid->width;
}

#endif
