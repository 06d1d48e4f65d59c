/* A search starts close by, and widens only while it finds nothing. Behind the lines, a whole batch
 * of queries is dismissed at once. Where the cells do not suit, it starts in a second grid. Once
 * searches have wasted as much as a tree costs to build, a tree takes over. */
#include "neighbors/simd/seeker.h"
#include "neighbors/simd/tree.h"

/* In a seeker's units of work. */
constexpr int TREE_WORK_PER_QUERY = 32;
constexpr int TREE_WORK_PER_UNIT = 16;

constexpr int FEW_UNITS = 6 * WB_LANES;

typedef struct progress {
    size_t next, end; /* of a share's queries */
    int64_t debt;
} progress;

typedef struct seeking {
    query_list list;         /* its grid is the one to start in */
    const sorted_grid *grid; /* the one with the larger cells, to widen in */
    const struct unit_tree *tree;
    uint32_t *ids;
    progress *shares;
    int64_t most_debt;
} seeking;

typedef struct scout {
    const uint8_t *teams;
    uint8_t team;
    bool sees_enemy;
} scout;

WB_INLINE void look_for_enemy(void *argument, uint32_t first, uint32_t end) {
    scout *s = argument;
    for (; first < end && !s->sees_enemy; first += WB_BYTES)
        s->sees_enemy = enemies_among(s->teams, first, end, s->team) != 0;
}

/* Whether the queries are of one team, and close together with no enemy in reach of any. */
static bool all_are_safe(const sorted_grid *g, const query_batch *b, const uint8_t *teams,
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
    scout s = {g->teams, teams[first], false};
    wb_window_visit(&g->layout, g->ends, w, g->layout.folded, look_for_enemy, &s);
    return !s.sees_enemy;
}

/* Returns whether the last query found nothing. */
WB_INLINE bool seek_each(const seeking *task, const query_batch *b, const uint8_t *teams,
                         size_t first, size_t end, bool folded, int64_t *work) {
    const sorted_grid g = *task->list.grid;
    int32_t found = NOT_FOUND;
    for (size_t i = first; i < end; i++) {
        const wb_vec2 at = {b->xs[i], b->ys[i]};
        seeker s = seeker_at(&g, at, teams[i], b->limits[i]);
        wb_window_visit(&g.layout, g.ends, window_of(b, i), folded, consider_near, &s);
        found = winner(&s);
        *work += s.work;
        if (__builtin_expect(found == NOT_FOUND, 0) && b->radii[i] > g.radius)
            found = seek_far(task->grid, at, teams[i], g.radius, b->radii[i], &(float){}, work);
        task->ids[b->numbers[i]] = id_of(found);
    }
    return found == NOT_FOUND;
}

WB_INLINE void seek(const seeking *task, progress *p, bool folded) {
    constexpr int SQUAD = 32;
    const sorted_grid *g = task->list.grid;
    size_t first = p->next;
    int64_t debt = p->debt;
    for (bool was_safe = false; first < p->end && debt <= task->most_debt; first += QUERY_BATCH) {
        const size_t count = WB_MIN(p->end - first, QUERY_BATCH);
        query_batch b;
        load_batch(&task->list, first, count, g->radius, folded, &b);
        uint8_t spare[QUERY_BATCH];
        const uint8_t *teams = teams_of(&task->list, &b, first, count, spare);
        for (size_t from = 0, to; from < count; from = to) {
            to = WB_MIN(from + SQUAD, count);
            if (was_safe && all_are_safe(task->grid, &b, teams, from, to)) {
                for (size_t i = from; i < to; i++)
                    task->ids[b.numbers[i]] = WB_NO_UNIT;
            } else {
                was_safe = seek_each(task, &b, teams, from, to, folded, &debt);
            }
        }
        debt = WB_MAX(debt - (int64_t)count * TREE_WORK_PER_QUERY, 0);
    }
    p->next = first;
    p->debt = debt;
}

static void seek_among_all(const seeking *task, size_t first, size_t end) {
    const sorted_grid *g = task->list.grid;
    for (; first < end; first += QUERY_BATCH) {
        const size_t count = WB_MIN(end - first, QUERY_BATCH);
        query_batch b;
        load_queries(&task->list, first, count, &b);
        uint8_t spare[QUERY_BATCH];
        const uint8_t *teams = teams_of(&task->list, &b, first, count, spare);
        for (size_t i = 0; i < count; i++) {
            seeker s = seeker_at(g, (wb_vec2){b.xs[i], b.ys[i]}, teams[i], b.radii[i] * b.radii[i]);
            for (size_t unit = 0; unit < g->count; unit += 16)
                consider_sixteen(&s, unit);
            task->ids[b.numbers[i]] = id_of(winner(&s));
        }
    }
}

static void seek_share(void *argument, size_t share) {
    const seeking *task = argument;
    progress *p = task->shares + share;
    if (task->grid->count <= FEW_UNITS)
        seek_among_all(task, p->next, p->end);
    else if (task->tree)
        tree_nearest(task->tree, &task->list, p->next, p->end, task->ids);
    else if (task->list.grid->layout.folded)
        seek(task, p, true);
    else
        seek(task, p, false);
}

wb_status grid_nearest(void *state, const wb_queries *queries, uint32_t *ids) {
    sorted_grid *g = state;
    const wb_status status = g->count <= FEW_UNITS ? WB_OK : grid_regrid(g, queries);
    const size_t shares = useful_shares(g->context, queries->count);
    /* With most of the queries still to come, there is no need to wait for the whole cost. */
    const int64_t patience = TREE_WORK_PER_UNIT / (2 * queries->count >= g->count ? 4 : 1);
    seeking task = {{g->second ? g->second : g, queries, nullptr},
                    g->second && g->second->radius > g->radius ? g->second : g,
                    g->tree,
                    ids,
                    .most_debt = (int64_t)(g->count / shares + 64) * patience};
    if (status != WB_OK || !grid_order_queries(&task.list) ||
        !WB_KEEP(g->context, GRID_TALLIES, task.shares, shares))
        return WB_OUT_OF_MEMORY;
    for (size_t i = 0; i < shares; i++)
        task.shares[i] = (progress){wb_share_start(queries->count, i, shares),
                                    wb_share_start(queries->count, i + 1, shares), g->debt};
    wb_parallel_for(g->context, shares, seek_share, &task);
    g->debt = 0;
    for (size_t i = 0; i < shares; i++)
        g->debt = WB_MAX(g->debt, task.shares[i].debt);
    if (g->tree || g->debt <= task.most_debt)
        return WB_OK;
    if (!tree_build(g))
        return WB_OUT_OF_MEMORY;
    task.tree = g->tree;
    wb_parallel_for(g->context, shares, seek_share, &task);
    return WB_OK;
}
