/* In a pile, a cell holds hundreds of units and the nearest enemy is a small part of it away. There
 * it pays to index the units again, in cells that suit that distance. */
#include "core/sort.h"
#include "neighbors/simd/seeker.h"

enum {
    SAMPLES = 16,
    CROWDED_CELL = 48,
    /* Indexing a unit again costs about as much as testing so many. */
    TESTS_PER_UNIT = 64,
};

/* Three times the median distance in the crowd leaves few searches to widen. 0 if there is no
 * crowd. */
static float finer_radius(const sorted_grid *g, size_t queries) {
    size_t crowded[SAMPLES];
    size_t count = 0;
    uint64_t tests = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const size_t unit = wb_share_start(g->count, 2 * i + 1, 2 * SAMPLES);
        const uint32_t *end =
            g->ends + wb_key_at(&g->layout, (wb_vec2){g->built_xs[unit], g->built_ys[unit]},
                                g->layout.folded);
        crowded[count] = unit;
        count += *end - end[-1] >= CROWDED_CELL;
        tests += *end - end[-1];
    }
    if (count == 0 || tests * queries < (uint64_t)TESTS_PER_UNIT * SAMPLES * g->count)
        return 0;
    wb_keyed distances[2 * SAMPLES];
    for (size_t i = 0; i < count; i++) {
        float distance;
        seek_far(g, (wb_vec2){g->xs[crowded[i]], g->ys[crowded[i]]}, g->teams[crowded[i]], 0,
                 g->radius, &distance);
        distances[i] = (wb_keyed){(uint64_t)wb_bits_of(distance), 0};
    }
    wb_sort(distances, count);
    const float radius = 3 * sqrtf((float)wb_unordered((int32_t)distances[count / 2].key));
    return 2 * radius < g->radius ? WB_MAX(radius, 1e-18F) : 0;
}

wb_status grid_refine(sorted_grid *g, size_t queries) {
    const float radius = g->finer || queries < SAMPLES ? 0 : finer_radius(g, queries);
    if (radius == 0)
        return WB_OK;
    wb_vec2 *positions = NULL;
    if (!WB_KEEP(g->context, GRID_BY_ID, positions, g->count + g->count / sizeof *positions + 1))
        return WB_OUT_OF_MEMORY;
    uint8_t *teams = (uint8_t *)(positions + g->count);
    for (size_t i = 0; i < g->count; i++) {
        positions[g->ids[i]] = (wb_vec2){g->xs[i], g->ys[i]};
        teams[g->ids[i]] = g->teams[i];
    }
    wb_context *context = &((grid_state *)g)->finer_context;
    void *finer = NULL;
    const wb_status status =
        grid_build(context, &(wb_neighbors_job){positions, teams, g->count, radius, 0}, &finer);
    g->finer = status == WB_OK ? finer : NULL;
    return status;
}
