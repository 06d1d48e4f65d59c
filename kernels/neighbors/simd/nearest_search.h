/* The search for the nearest unit of another team. Each lane keeps the best that it has seen. Any
 * unit is a fair candidate, so lanes past a stretch need no mask. */
#ifndef WB_NEIGHBORS_NEAREST_SEARCH_H
#define WB_NEIGHBORS_NEAREST_SEARCH_H

#include "neighbors/simd/queries.h"

constexpr int NOT_FOUND = INT32_MAX;

typedef struct nearest_search {
    const float *xs, *ys;
    const uint32_t *ids;
    const uint8_t *teams;
    wb_floats x, y;
    wb_lanes team;
    wb_ints best, best_ids; /* distances are not negative, so their bits are in order too */
    int64_t work;           /* in vectors read, past the first of a stretch */
} nearest_search;

WB_INLINE nearest_search search_at(const sorted_grid *g, wb_vec2 at, uint8_t team, float limit) {
    return (nearest_search){g->xs,
                            g->ys,
                            g->ids,
                            g->teams,
                            wb_floats_splat(at.x),
                            wb_floats_splat(at.y),
                            wb_lanes_splat(team),
                            (wb_ints)wb_floats_splat(limit),
                            (wb_ints){} + NOT_FOUND,
                            0};
}

WB_INLINE void consider_sixteen(nearest_search *s, size_t first) {
#pragma GCC unroll 4
    for (size_t i = first; i < first + 16; i += WB_LANES) {
        const wb_lanes is_friend = (wb_lanes)(wb_lanes_widen(s->teams + i) == s->team);
        const wb_ints distance =
            (wb_ints)((wb_lanes)distances(s->xs, s->ys, i, s->x, s->y) | is_friend >> 1);
        const wb_ints ids = (wb_ints)wb_lanes_load(s->ids + i);
        /* A lower id takes 1 off, and so wins a tie. */
        const wb_ints is_better = distance + (ids < s->best_ids) < s->best;
        s->best = wb_ints_min(s->best, distance);
        s->best_ids = (ids & is_better) | (s->best_ids & ~is_better);
    }
}

/* A bit for each of a vector's worth of units from `first` that is before `end` and not of the
 * team. */
WB_INLINE uint64_t enemies_among(const uint8_t *teams, uint32_t first, uint32_t end, uint8_t team) {
    return ~wb_bytes_equal(wb_bytes_load(teams + first), (wb_bytes){} + team) &
           UINT64_MAX >> (64 - WB_MIN(end - first, WB_BYTES));
}

/* Considers the enemies in a stretch, and passes over friends by their teams alone. `first` may be
 * past the end. */
WB_INLINE void consider_enemies(void *argument, uint32_t first, uint32_t end) {
    nearest_search *s = argument;
    s->work++;
    for (; first < end; first += WB_BYTES) {
        s->work++;
        const uint64_t enemies = enemies_among(s->teams, first, end, (uint8_t)s->team[0]);
        for (unsigned i = enemies ? wb_lowest_bit(enemies) : 64; i < 64 && enemies >> i; i += 16) {
            consider_sixteen(s, first + i);
            s->work += 16 / WB_LANES;
        }
    }
}

WB_INLINE void consider_near(void *argument, uint32_t first, uint32_t end) {
    consider_sixteen(argument, first);
    if (__builtin_expect(first + 16 < end, 0))
        consider_enemies(argument, first + 16, end);
}

/* The lowest id at the least distance in any lane, or NOT_FOUND. */
WB_INLINE int32_t best_id(const nearest_search *s) {
    const wb_lanes is_worse = (wb_lanes)(s->best != wb_ints_least(s->best));
    return wb_ints_least(s->best_ids | (wb_ints)(is_worse >> 1))[0];
}

WB_INLINE uint32_t id_of(int32_t found) {
    return found == NOT_FOUND ? WB_NO_UNIT : (uint32_t)found;
}

/* Widens a search that has found nothing within `radius`. Leaves the distance of what it finds, and
 * adds to the work. */
[[gnu::noinline, maybe_unused]] static int32_t search_wider(const sorted_grid *g, wb_vec2 at,
                                                            uint8_t team, float radius, float range,
                                                            float *distance, int64_t *work) {
    const wb_layout *layout = &g->layout;
    for (;;) {
        radius = 3 * radius < g->radius ? g->radius : 3 * radius + 1e-18F;
        wb_window w = wb_window_at(layout, at, wb_reach(radius) + slack_of(g), layout->folded);
        /* There is no use in a step to just short of the range, or to most of the table. */
        const bool is_last = 4 * radius >= 3 * range || !wb_window_is_distinct(layout, w);
        if (is_last)
            w = wb_window_at(layout, at, wb_reach(radius = range) + slack_of(g), layout->folded);
        nearest_search s = search_at(g, at, team, radius * radius);
        wb_window_visit(layout, g->ends, w, layout->folded, consider_enemies, &s);
        *work += s.work;
        if (is_last || best_id(&s) != NOT_FOUND) {
            *distance = ((wb_floats)wb_ints_least(s.best))[0];
            return best_id(&s);
        }
    }
}

#endif
