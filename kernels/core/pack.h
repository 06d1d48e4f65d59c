/* Reads rows of a grid as 64-bit masks. */
#ifndef WB_CORE_PACK_H
#define WB_CORE_PACK_H

#include "core/grid.h"
#include "core/invariants.h"
#include "core/simd.h"

/* The mask of a row of under 64 cells, given as bytes. */
WB_INLINE uint64_t wb_pack_short_row(const wb_grid *grid, size_t y) {
    WB_ASSERT(grid->format == WB_CELL_BYTES && grid->width < 64);
    const uint8_t *row = wb_grid_row(grid, y);
    /* Where more rows follow without a gap, their bytes can be read and dropped. */
    if (grid->stride == grid->width && (grid->height - y) * grid->stride >= 64)
        return wb_pack_64(row) & wb_low_bits(grid->width);
    uint8_t padded[64] = {};
    memcpy(padded, row, grid->width);
    return wb_pack_64(padded);
}

/* Writes ceil(width / 64) words, with zeros past the width. */
WB_INLINE void wb_pack_row(const wb_grid *grid, size_t y, uint64_t *words) {
    WB_ASSERT(y < grid->height);
    const uint8_t *row = wb_grid_row(grid, y);
    const size_t whole = grid->width / 64;
    const unsigned rest = grid->width % 64;
    if (grid->format == WB_CELL_BITS) {
        if (rest)
            words[whole] = 0;
        memcpy(words, row, wb_grid_row_bytes(grid));
        if (rest)
            words[whole] &= wb_low_bits(rest);
        return;
    }
    for (size_t i = 0; i < whole; i++)
        words[i] = wb_pack_64(row + 64 * i);
    if (rest)
        words[whole] =
            whole ? wb_pack_64(row + grid->width - 64) >> (64 - rest) : wb_pack_short_row(grid, y);
}

#endif
