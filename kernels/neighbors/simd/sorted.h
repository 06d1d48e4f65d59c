/* The kernel `simd`: a uniform grid, built by a counting sort, whose units are tested a vector at a
 * time. The units are in the order of their cells, with each coordinate in an array of its own. So
 * some cells of one row are one *stretch* of those arrays:
 *
 *     cells   | a | bc |   | d |        ids   a b c d e f g
 *             |   | e  | f | g |        ends  1 3 3 4 4 5 6 7
 *
 * A stretch is loaded, compared with the radius, and the ids that pass are stored compressed. Cells
 * are narrow, which leaves a unit about ten candidates for its pairs, in two stretches: few enough
 * to test without a branch. layout.h says how cells are numbered.
 *
 * A build is O(units), and a query O(units in the cells that it touches). The method is the cell
 * lists of molecular dynamics. */
#ifndef WB_NEIGHBORS_SORTED_H
#define WB_NEIGHBORS_SORTED_H

#include "core/invariants.h"
#include "core/scratch.h"
#include "core/simd.h"
#include "neighbors/layout.h"

/* How far past its end every array of units can be read. There the coordinates are infinite. */
constexpr int PADDING = 64;

typedef struct sorted_grid {
    wb_context *context;
    wb_layout layout;
    uint32_t count;
    float radius, slack, side;
    uint32_t *ends; /* where each cell's units end; ends[-1] is 0 */
    float *built_xs, *built_ys;
    float *xs, *ys; /* now; the same arrays until the units move */
    uint32_t *ids;
    uint8_t *teams;
    /* Of the units as they are now, if searches for the nearest have needed them. */
    const struct sorted_grid *second;
    const struct unit_tree *tree;
    int64_t excess_work; /* the work of those searches, past what a tree would have taken */
} sorted_grid;

typedef struct grid_state {
    sorted_grid grid;
    wb_context second_context;
} grid_state;

/* The buffers of the context. `auto` lends the first two to a plain kernel, between builds. */
enum {
    GRID_ENDS,
    GRID_UNITS,
    GRID_STATE,
    GRID_TEAMS,
    GRID_KEYS,
    GRID_RECORDS,
    GRID_TALLIES,
    GRID_OUTPUT,
    GRID_BY_ID,
    GRID_TREE,
    GRID_BUFFERS
};

#define grid_build WB_PER_ISA(wb_neighbors_grid_build)
#define grid_destroy WB_PER_ISA(wb_neighbors_grid_destroy)
#define grid_regrid WB_PER_ISA(wb_neighbors_grid_regrid)
#define grid_move WB_PER_ISA(wb_neighbors_grid_move)
#define grid_pairs WB_PER_ISA(wb_neighbors_grid_pairs)
#define grid_within WB_PER_ISA(wb_neighbors_grid_within)
#define grid_nearest WB_PER_ISA(wb_neighbors_grid_nearest)
#define grid_candidates WB_PER_ISA(wb_neighbors_grid_candidates)
#define grid_order_queries WB_PER_ISA(wb_neighbors_grid_order_queries)

wb_status grid_build(wb_context *context, const wb_neighbors_job *job, void **state);
void grid_move(void *state, const wb_vec2 *positions);
wb_status grid_pairs(void *state, float radius, wb_sink *pairs);
wb_status grid_within(void *state, const wb_queries *queries, wb_span *spans, wb_sink *ids);
wb_status grid_nearest(void *state, const wb_queries *queries, uint32_t *ids);
wb_status grid_candidates(void *state, wb_vec2 point, float radius, wb_sink *ids);
void grid_destroy(void *state);

/* Builds the second grid, if these searches for the nearest repay it. */
wb_status grid_regrid(sorted_grid *g, const wb_queries *queries);

/* Among how many threads to share some units or queries. Under 4,096 save less time than it takes
 * to hand them to a waiting thread. */
WB_INLINE size_t useful_shares(const wb_context *context, size_t count) {
    return WB_MAX(1, WB_MIN((size_t)context->threads, count / 4096));
}

WB_INLINE wb_floats distances(const float *xs, const float *ys, size_t first, wb_floats x,
                              wb_floats y) {
    const wb_floats dx = x - wb_floats_load(xs + first);
    const wb_floats dy = y - wb_floats_load(ys + first);
    return dx * dx + dy * dy;
}

/* A bit for each of so many lanes, which may be more than there are. */
WB_INLINE unsigned first_lanes(uint32_t count) {
    return (unsigned)wb_low_bits(WB_MIN(count, 32));
}

static inline void find_keys(const wb_layout *given, const wb_vec2 *points, size_t count,
                             uint32_t *restrict keys) {
    const wb_layout layout = *given;
    for (size_t i = 0; layout.folded && i < count; i++)
        keys[i] = wb_key_at(&layout, points[i], true);
    for (size_t i = 0; !layout.folded && i < count; i++)
        keys[i] = wb_key_at(&layout, points[i], false);
}

/* Turns the sizes of some cells into where each starts. */
static inline void sizes_to_starts(uint32_t *cells, size_t count, uint32_t start) {
    wb_lanes before = wb_lanes_splat(start);
    const size_t whole = count / WB_LANES * WB_LANES;
    for (size_t i = 0; i < whole; i += WB_LANES) {
        const wb_lanes sizes = wb_lanes_load(cells + i);
        const wb_lanes sums = wb_lanes_running_sums(sizes);
        wb_lanes_store(cells + i, before + sums - sizes);
        before += sums[WB_LANES - 1];
    }
    start = before[0];
    for (size_t i = whole; i < count; i++) {
        const uint32_t size = cells[i];
        cells[i] = start;
        start += size;
    }
}

#endif
