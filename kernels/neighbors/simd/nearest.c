/* The nearest unit of another team. Each lane keeps the best that it has seen. Any unit is a fair
 * candidate, so lanes past a stretch need no mask. The search starts close by, and widens only
 * while it finds nothing. */
#include "neighbors/simd/queries.h"

typedef struct seeker {
    const float *xs, *ys;
    const uint32_t *ids;
    const uint8_t *teams;
    wb_floats x, y;
    wb_lanes team;
    wb_ints best, best_ids; /* distances are not negative, so their bits are in order too */
} seeker;

WB_INLINE void consider(seeker *s, size_t first) {
    const wb_lanes is_friend = (wb_lanes)(wb_lanes_widen(s->teams + first) == s->team);
    const wb_ints distance =
        (wb_ints)((wb_lanes)distances(s->xs, s->ys, first, s->x, s->y) | is_friend >> 1);
    const wb_ints ids = (wb_ints)wb_lanes_load(s->ids + first);
    /* A lower id takes 1 off, and so wins a tie. */
    const wb_ints is_better = distance + (ids < s->best_ids) < s->best;
    s->best = wb_ints_min(s->best, distance);
    s->best_ids = (ids & is_better) | (s->best_ids & ~is_better);
}

WB_INLINE void consider_near(void *argument, uint32_t first, uint32_t end) {
    do {
#pragma GCC unroll 4
        for (unsigned lane = 0; lane < 16; lane += WB_LANES)
            consider(argument, first + lane);
    } while (__builtin_expect((first += 16) < end, 0));
}

/* Here most are friends, or the near search would have found something. */
WB_INLINE void consider_far(void *argument, uint32_t first, uint32_t end) {
    seeker *s = argument;
    const wb_bytes team = (wb_bytes){0} + (uint8_t)s->team[0];
    for (; first < end; first += WB_BYTES) {
        const uint64_t others = ~wb_bytes_equal(wb_bytes_load(s->teams + first), team) &
                                UINT64_MAX >> (64 - WB_MIN(end - first, WB_BYTES));
        if (others)
            consider_near(s, first + wb_lowest_bit(others),
                          first + 64 - (uint32_t)__builtin_clzll(others));
    }
}

WB_INLINE void begin(seeker *s, float radius) {
    s->best = (wb_ints){0} + wb_bits_of(radius * radius);
    s->best_ids = (wb_ints){0} + INT32_MAX;
}

/* INT32_MAX if there is none. */
WB_INLINE int32_t winner(const seeker *s) {
    const wb_lanes has_lost = (wb_lanes)(s->best != wb_ints_least(s->best));
    return wb_ints_least(s->best_ids | (wb_ints)(has_lost >> 1))[0];
}

/* Stops widening once the window is the whole table. */
static __attribute__((noinline)) int32_t seek_far(const sorted_grid *g, seeker s, float radius,
                                                  float range) {
    const wb_layout *layout = &g->layout;
    int32_t found = INT32_MAX;
    for (bool is_last = false; found == INT32_MAX && !is_last;) {
        radius = 4 * radius < range ? 3 * radius : range;
        const wb_vec2 at = {s.x[0], s.y[0]};
        wb_window w = wb_window_at(layout, at, wb_reach(radius) + slack_of(g), layout->folded);
        is_last = radius == range || !wb_window_is_distinct(layout, w);
        if (is_last && radius < range)
            w = wb_window_at(layout, at, wb_reach(radius = range) + slack_of(g), layout->folded);
        begin(&s, radius);
        wb_window_visit(layout, g->ends, w, layout->folded, consider_far, &s);
        found = winner(&s);
    }
    return found;
}

typedef struct seeking {
    query_list list;
    uint32_t *ids;
    size_t shares;
} seeking;

WB_INLINE void seek(const seeking *task, size_t first, size_t end, bool folded) {
    const sorted_grid *g = task->list.grid;
    const wb_layout layout = g->layout;
    const uint8_t *teams = task->list.given->points ? task->list.given->teams : NULL;
    const uint32_t *ends = g->ends;
    const float near = g->radius + 1e-18F;
    seeker s = {g->xs, g->ys, g->ids, .teams = g->teams};
    for (; first < end; first += QUERY_BATCH) {
        const size_t count = WB_MIN(end - first, QUERY_BATCH);
        query_batch b;
        load_batch(&task->list, first, count, near, folded, &b);
        for (size_t i = 0; i < count; i++) {
            s.x = wb_floats_splat(b.xs[i]);
            s.y = wb_floats_splat(b.ys[i]);
            s.team = wb_lanes_splat(teams ? teams[b.numbers[i]] : s.teams[first + i]);
            begin(&s, WB_MIN(b.radii[i], near));
            wb_window_visit(&layout, ends, window_of(&b, i), folded, consider_near, &s);
            int32_t found = winner(&s);
            if (__builtin_expect(found == INT32_MAX, 0))
                found = b.radii[i] > near ? seek_far(g, s, near, b.radii[i]) : found;
            task->ids[b.numbers[i]] = found == INT32_MAX ? WB_NO_UNIT : (uint32_t)found;
        }
    }
}

static void seek_share(void *argument, size_t share) {
    const seeking *task = argument;
    const size_t first = wb_share_start(task->list.given->count, share, task->shares);
    const size_t end = wb_share_start(task->list.given->count, share + 1, task->shares);
    if (task->list.grid->layout.folded)
        seek(task, first, end, true);
    else
        seek(task, first, end, false);
}

wb_status grid_nearest(void *state, const wb_queries *queries, uint32_t *ids) {
    const sorted_grid *g = state;
    seeking task = {{g, queries, NULL}, ids, useful_shares(g->context, queries->count)};
    if (!grid_order_queries(&task.list))
        return WB_OUT_OF_MEMORY;
    wb_parallel_for(g->context, task.shares, seek_share, &task);
    return WB_OK;
}
