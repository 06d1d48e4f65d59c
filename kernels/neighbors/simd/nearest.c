/* Finds each query's nearest enemy. A search starts in the cells close by, and triples its radius
 * while it finds nothing. A group of queries that has no enemy in range is answered at once.
 *
 * Where the cells do not suit, searches start in a second grid (regrid.c). Once they have done as
 * much excess work as a tree costs to build, a tree takes over (tree.c). */
#include "neighbors/simd/nearest_search.h"
#include "neighbors/simd/tree.h"

/* What a tree costs to search and to build, in vectors read. */
constexpr int TREE_WORK_PER_QUERY = 32;
constexpr int TREE_WORK_PER_UNIT = 16;

constexpr int FEW_UNITS = 6 * WB_LANES;

typedef struct progress {
    size_t next, end; /* of a share's queries */
    int64_t excess_work;
} progress;

typedef struct nearest_task {
    query_list list;         /* its grid is the one to start in */
    const sorted_grid *grid; /* the one with the larger cells, to widen in */
    const struct unit_tree *tree;
    uint32_t *ids;
    progress *shares;
    int64_t most_excess_work;
} nearest_task;

typedef struct enemy_scan {
    const uint8_t *teams;
    uint8_t team;
    bool has_enemy;
} enemy_scan;

WB_INLINE void look_for_enemy(void *argument, uint32_t first, uint32_t end) {
    enemy_scan *s = argument;
    for (; first < end && !s->has_enemy; first += WB_BYTES)
        s->has_enemy = enemies_among(s->teams, first, end, s->team) != 0;
}

/* Whether the queries are of one team, and close together with no enemy in reach of any. */
static bool have_no_enemy_in_range(const sorted_grid *g, const query_batch *b, const uint8_t *teams,
                                   size_t first, size_t end) {
    wb_bounds box = WB_NO_BOUNDS;
    int32_t longest = 0;
    unsigned other_teams = 0;
    for (size_t i = first; i < end; i++) {
        const int32_t x = wb_ordered(b->xs[i]);
        const int32_t y = wb_ordered(b->ys[i]);
        box = wb_bounds_join(box, (wb_bounds){x, y, x, y});
        longest = WB_MAX(longest, wb_bits_of(b->radii[i]));
        other_teams |= (unsigned)teams[i] ^ teams[first];
    }
    const wb_vec2 low = {(float)wb_unordered(box.low_x), (float)wb_unordered(box.low_y)};
    const wb_vec2 high = {(float)wb_unordered(box.high_x), (float)wb_unordered(box.high_y)};
    const float range = (float)wb_unordered(longest);
    if (other_teams ||
        (high.x - low.x + range) * (high.y - low.y + range) > 1024 * g->side * g->side)
        return false;
    const wb_window w =
        wb_window_over(&g->layout, low, high, wb_reach(range) + slack_of(g), g->layout.folded);
    enemy_scan s = {g->teams, teams[first], false};
    wb_window_visit(&g->layout, g->ends, w, g->layout.folded, look_for_enemy, &s);
    return !s.has_enemy;
}

/* Answers some queries of a batch, and returns whether the last found nothing. */
WB_INLINE bool search_each(const nearest_task *task, const query_batch *b, const uint8_t *teams,
                           size_t first, size_t end, bool folded, int64_t *work) {
    const sorted_grid g = *task->list.grid;
    int32_t found = NOT_FOUND;
    for (size_t i = first; i < end; i++) {
        const wb_vec2 at = {b->xs[i], b->ys[i]};
        nearest_search s = search_at(&g, at, teams[i], b->limits[i]);
        wb_window_visit(&g.layout, g.ends, window_of(b, i), folded, consider_near, &s);
        found = best_id(&s);
        *work += s.work;
        if (__builtin_expect(found == NOT_FOUND, 0) && b->radii[i] > g.radius)
            found = search_wider(task->grid, at, teams[i], g.radius, b->radii[i], &(float){}, work);
        task->ids[b->numbers[i]] = id_of(found);
    }
    return found == NOT_FOUND;
}

WB_INLINE void search_grid(const nearest_task *task, progress *p, bool folded) {
    constexpr int GROUP = 32;
    const sorted_grid *g = task->list.grid;
    size_t first = p->next;
    int64_t excess_work = p->excess_work;
    for (bool found_none = false; first < p->end && excess_work <= task->most_excess_work;
         first += QUERY_BATCH) {
        const size_t count = WB_MIN(p->end - first, QUERY_BATCH);
        query_batch b;
        load_batch(&task->list, first, count, g->radius, folded, &b);
        uint8_t spare[QUERY_BATCH];
        const uint8_t *teams = teams_of(&task->list, &b, first, count, spare);
        for (size_t from = 0, to; from < count; from = to) {
            to = WB_MIN(from + GROUP, count);
            if (found_none && have_no_enemy_in_range(task->grid, &b, teams, from, to)) {
                for (size_t i = from; i < to; i++)
                    task->ids[b.numbers[i]] = WB_NO_UNIT;
            } else {
                found_none = search_each(task, &b, teams, from, to, folded, &excess_work);
            }
        }
        excess_work = WB_MAX(excess_work - (int64_t)count * TREE_WORK_PER_QUERY, 0);
    }
    p->next = first;
    p->excess_work = excess_work;
}

static void search_all_units(const nearest_task *task, size_t first, size_t end) {
    const sorted_grid *g = task->list.grid;
    for (; first < end; first += QUERY_BATCH) {
        const size_t count = WB_MIN(end - first, QUERY_BATCH);
        query_batch b;
        load_queries(&task->list, first, count, &b);
        uint8_t spare[QUERY_BATCH];
        const uint8_t *teams = teams_of(&task->list, &b, first, count, spare);
        for (size_t i = 0; i < count; i++) {
            nearest_search s =
                search_at(g, (wb_vec2){b.xs[i], b.ys[i]}, teams[i], b.radii[i] * b.radii[i]);
            for (size_t unit = 0; unit < g->count; unit += 16)
                consider_sixteen(&s, unit);
            task->ids[b.numbers[i]] = id_of(best_id(&s));
        }
    }
}

static void search_share(void *argument, size_t share) {
    const nearest_task *task = argument;
    progress *p = task->shares + share;
    if (task->grid->count <= FEW_UNITS)
        search_all_units(task, p->next, p->end);
    else if (task->tree)
        tree_nearest(task->tree, &task->list, p->next, p->end, task->ids);
    else if (task->list.grid->layout.folded)
        search_grid(task, p, true);
    else
        search_grid(task, p, false);
}

wb_status grid_nearest(void *state, const wb_queries *queries, uint32_t *ids) {
    sorted_grid *g = state;
    const wb_status status = g->count <= FEW_UNITS ? WB_OK : grid_regrid(g, queries);
    const size_t shares = useful_shares(g->context, queries->count);
    /* With most of the queries still to come, there is no need to wait for the whole cost. */
    const int64_t allowance = TREE_WORK_PER_UNIT / (2 * queries->count >= g->count ? 4 : 1);
    nearest_task task = {{g->second ? g->second : g, queries, nullptr},
                         g->second && g->second->radius > g->radius ? g->second : g,
                         g->tree,
                         ids,
                         .most_excess_work = (int64_t)(g->count / shares + 64) * allowance};
    if (status != WB_OK || !grid_order_queries(&task.list) ||
        !WB_KEEP(g->context, GRID_TALLIES, task.shares, shares))
        return WB_OUT_OF_MEMORY;
    for (size_t i = 0; i < shares; i++)
        task.shares[i] = (progress){wb_share_start(queries->count, i, shares),
                                    wb_share_start(queries->count, i + 1, shares), g->excess_work};
    wb_parallel_for(g->context, shares, search_share, &task);
    g->excess_work = 0;
    for (size_t i = 0; i < shares; i++)
        g->excess_work = WB_MAX(g->excess_work, task.shares[i].excess_work);
    if (g->tree || g->excess_work <= task.most_excess_work)
        return WB_OK;
    if (!tree_build(g))
        return WB_OUT_OF_MEMORY;
    task.tree = g->tree;
    wb_parallel_for(g->context, shares, search_share, &task);
    return WB_OK;
}
