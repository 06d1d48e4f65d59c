/* Flooding a chunk, a row of 64 tiles at a step. */
#ifndef WB_COMPARTMENTS_CHUNKED_FLOOD_H
#define WB_COMPARTMENTS_CHUNKED_FLOOD_H

#include "compartments/chunked/chunked.h"
#include "core/invariants.h"

/* A flood under way. A *wave* is the rows that have tiles on the frontier, as a mask with a bit for
 * each row. One wave is finished before the next, so the flood spreads evenly. */
typedef struct flood {
    uint64_t *reached, *frontier; /* at row 0 */
    uint64_t wave, next_wave, rows_reached;
} flood;

WB_INLINE flood flood_from(chunk_flood *memory, wb_cell seed) {
    const flood f = {memory->reached + 1, memory->frontier + 1,
                     .next_wave = UINT64_C(1) << seed.y % WB_CHUNK};
    f.frontier[seed.y % WB_CHUNK] = UINT64_C(1) << seed.x % WB_CHUNK;
    return f;
}

WB_INLINE bool flood_is_done(const flood *f) {
    return !(f->wave | f->next_wave);
}

/* Floods one row. Returns the tiles of it that the other flood has reached, or has on its frontier.
 */
WB_INLINE uint64_t flood_step(flood *f, const flood *other, const uint64_t *open,
                              const wb_diagonals *below_row) {
    WB_ASSERT(!flood_is_done(f));
    const uint64_t wave = f->wave ? f->wave : f->next_wave;
    const ptrdiff_t y = (ptrdiff_t)wb_lowest_bit(wave);
    const uint64_t row = wave & -wave;
    f->next_wave = f->wave ? f->next_wave & ~row : 0;
    f->wave = wave ^ row;
    f->rows_reached |= row;

    const uint64_t runs = wb_fill_runs(f->frontier[y], open[y]);
    f->frontier[y] = 0;
    f->reached[y] |= runs;
    const uint64_t up = wb_spread_up(runs, below_row[~y & 1]) & open[y - 1] & ~f->reached[y - 1];
    const uint64_t down = wb_spread_down(runs, below_row[y & 1]) & open[y + 1] & ~f->reached[y + 1];
    f->frontier[y - 1] |= up;
    f->frontier[y + 1] |= down;
    f->next_wave |= (up ? row >> 1 : 0) | (down ? row << 1 : 0);
    return other ? runs & (other->reached[y] | other->frontier[y]) : 0;
}

WB_INLINE void flood_clear(const flood *f) {
    for (uint64_t rows = f->rows_reached | f->wave | f->next_wave; rows; rows &= rows - 1)
        f->reached[wb_lowest_bit(rows)] = f->frontier[wb_lowest_bit(rows)] = 0;
}

WB_INLINE uint32_t flood_area(const flood *f) {
    uint32_t area = 0;
    for (uint64_t rows = f->rows_reached; rows; rows &= rows - 1)
        area += wb_popcount(f->reached[wb_lowest_bit(rows)]);
    return area;
}

/* Gives every tile that the flood reached to a node. */
WB_INLINE void flood_paint(const flood *f, const chunked *c, wb_cell corner, uint32_t node) {
    constexpr int TILES = 2 * WB_LANES;
    const wb_lanes left_bit = wb_lanes_splat(1) << 2 * wb_lanes_indices();
    for (uint64_t rows = f->rows_reached; rows; rows &= rows - 1) {
        const unsigned y = wb_lowest_bit(rows);
        uint32_t *pairs = pair_at(c, (wb_cell){corner.x, corner.y + y});
        for (uint64_t tiles = f->reached[y]; tiles;) {
            const unsigned x = wb_lowest_bit(tiles) / TILES * TILES;
            const wb_lanes bits = wb_lanes_splat((uint32_t)(tiles >> x));
            const wb_lanes old = wb_lanes_load(pairs + x / 2);
            const wb_lanes kept = (wb_lanes)((bits & (left_bit | left_bit << 1)) == 0) | 3;
            wb_lanes_store(pairs + x / 2, (old & kept) | (node << 2 & ~kept));
            tiles &= ~(wb_low_bits(TILES) << x);
        }
    }
}

#endif
