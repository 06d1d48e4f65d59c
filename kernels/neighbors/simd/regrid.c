/* The cells suit the radius of pairs, which may be far from the distance to the nearest enemy: in a
 * pile that is a small part of a cell, and with a tiny radius it is many cells. Then it pays to
 * index the units again, in cells that suit it. */
#include "core/sort.h"
#include "neighbors/simd/nearest_search.h"

constexpr int SAMPLES = 16;
constexpr int CROWDED_CELL = 48;
constexpr int WIDE_SEARCH = 8; /* in radii */
/* Indexing a unit again costs about as much as testing so many. */
constexpr int TESTS_PER_UNIT = 64;

/* Three times the median distance from some units to their nearest enemies, which leaves few
 * searches to widen. */
static float radius_for(const sorted_grid *g, const size_t *units, size_t count, float range) {
    wb_keyed distances[2 * SAMPLES] = {};
    for (size_t i = 0; i < count; i++) {
        float distance;
        search_wider(g, (wb_vec2){g->xs[units[i]], g->ys[units[i]]}, g->teams[units[i]], 0, range,
                     &distance, &(int64_t){});
        distances[i] = (wb_keyed){(uint64_t)wb_bits_of(distance), 0};
    }
    wb_sort(distances, count);
    return WB_MAX(3 * sqrtf((float)wb_unordered((int32_t)distances[count / 2].key)), 1e-18F);
}

/* The radius to build a second grid for, judged from a sample; or 0 if the cells will do. */
static float better_radius(const sorted_grid *g, const wb_queries *queries) {
    size_t sample[SAMPLES];
    size_t crowded[SAMPLES];
    size_t crowded_count = 0;
    uint64_t tests = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const size_t unit = sample[i] = wb_share_start(g->count, 2 * i + 1, 2 * SAMPLES);
        const uint32_t *end =
            g->ends + wb_key_at(&g->layout, (wb_vec2){g->built_xs[unit], g->built_ys[unit]},
                                g->layout.folded);
        crowded[crowded_count] = unit;
        crowded_count += *end - end[-1] >= CROWDED_CELL;
        tests += *end - end[-1];
    }
    if (crowded_count && tests * queries->count >= (uint64_t)TESTS_PER_UNIT * SAMPLES * g->count) {
        const float radius = radius_for(g, crowded, crowded_count, g->radius);
        return 2 * radius < g->radius ? radius : 0;
    }
    /* Units that are mostly alone in their cells are a sign of cells that are too small. */
    const float range = queries->radii ? queries->radii[0] : queries->radius;
    if (!g->layout.folded || tests > 2 * SAMPLES || range <= WIDE_SEARCH * g->radius ||
        queries->count < 4 * SAMPLES)
        return 0;
    const float radius = radius_for(g, sample, SAMPLES, range);
    return radius > WIDE_SEARCH * g->radius ? WB_MIN(radius, range) : 0;
}

wb_status grid_regrid(sorted_grid *g, const wb_queries *queries) {
    const float radius =
        g->second || g->tree || queries->count < SAMPLES ? 0 : better_radius(g, queries);
    if (radius == 0)
        return WB_OK;
    wb_vec2 *positions = nullptr;
    if (!WB_KEEP(g->context, GRID_BY_ID, positions, g->count + g->count / sizeof *positions + 1))
        return WB_OUT_OF_MEMORY;
    uint8_t *teams = (uint8_t *)(positions + g->count);
    for (size_t i = 0; i < g->count; i++) {
        positions[g->ids[i]] = (wb_vec2){g->xs[i], g->ys[i]};
        teams[g->ids[i]] = g->teams[i];
    }
    wb_context *context = &((grid_state *)g)->second_context;
    void *second = nullptr;
    const wb_status status =
        grid_build(context, &(wb_neighbors_job){positions, teams, g->count, radius, 0}, &second);
    g->second = status == WB_OK ? second : nullptr;
    return status;
}
