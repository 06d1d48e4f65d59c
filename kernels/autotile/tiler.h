/* The object behind the typed API of `autotile`, and what its kernels share. */
#ifndef WB_AUTOTILE_TILER_H
#define WB_AUTOTILE_TILER_H

#include "core/bits.h"
#include "core/grid.h"
#include "core/instance.h"
#include "core/invariants.h"

#include <worldbench/autotile_kernel.h>

struct wb_autotiler {
    wb_instance instance;
    wb_autotile_functions kernel;
    wb_tileset tileset;
};

/* The buffers of the instance's `work`. */
enum { WB_TILER_UNPACKED, WB_TILER_SPANS, WB_TILER_CHANGES };

constexpr int WB_NW = 1;
constexpr int WB_N = 2;
constexpr int WB_NE = 4;
constexpr int WB_W = 8;
constexpr int WB_E = 16;
constexpr int WB_SW = 32;
constexpr int WB_S = 64;
constexpr int WB_SE = 128;

/* Drops the corners that do not count. */
static inline unsigned wb_counted_mask(wb_tile_scheme scheme, unsigned mask) {
    unsigned counted = mask & (WB_N | WB_W | WB_E | WB_S);
    static const unsigned corners[4][2] = {
        {WB_NW, WB_N | WB_W}, {WB_NE, WB_N | WB_E}, {WB_SW, WB_S | WB_W}, {WB_SE, WB_S | WB_E}};
    for (int i = 0; i < 4 && scheme == WB_BLOB47; i++)
        counted |= (mask & corners[i][1]) == corners[i][1] ? mask & corners[i][0] : 0;
    return counted;
}

/* Where a coordinate lies on a map that wraps. It may be one step off the map. */
WB_INLINE int64_t wb_wrapped(int64_t place, int64_t side) {
    WB_ASSERT(place >= -1 && place <= side);
    if (place < 0)
        return side - 1;
    return place == side ? 0 : place;
}

/* Whether a cell is painted. It may lie one step off the map. */
static inline bool wb_is_painted(const wb_autotile_job *job, int64_t x, int64_t y) {
    const int64_t width = job->grid.width;
    const int64_t height = job->grid.height;
    if (x < 0 || y < 0 || x == width || y == height) {
        if (job->tileset->off_map != WB_OFF_MAP_WRAPS)
            return job->tileset->off_map == WB_OFF_MAP_PAINTED;
        x = wb_wrapped(x, width);
        y = wb_wrapped(y, height);
    }
    return wb_grid_row(&job->grid, (size_t)y)[x] != 0;
}

/* A cell's mask, with all its corners. */
static inline unsigned wb_mask_at(const wb_autotile_job *job, int64_t x, int64_t y) {
    unsigned mask = 0;
    for (unsigned bit = 0; bit < 8; bit++) {
        const unsigned place = bit + bit / 4;
        mask |= (unsigned)wb_is_painted(job, x + place % 3 - 1, y + place / 3 - 1) << bit;
    }
    return mask;
}

/* table.c */
void wb_autotile_table_span(const wb_autotile_job *job, wb_cell first, size_t count,
                            uint8_t *frames);

/* How many strips of rows to share among threads. One of under 2^17 cells saves less time than it
 * takes to hand it to a waiting thread. */
static inline size_t wb_autotile_strips(const wb_context *context, const wb_autotile_job *job) {
    const size_t shares = (size_t)job->grid.width * job->grid.height >> 17;
    return WB_MAX(1, WB_MIN(shares, (size_t)context->threads));
}

#endif
