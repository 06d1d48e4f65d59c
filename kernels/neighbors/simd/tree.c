/* A bounding volume hierarchy with sixteen children to a node. The units are halved along their
 * longer side, as for a k-d tree, until they lie in order in leaves of sixteen. Every sixteen
 * leaves or nodes then get a node, which has their boxes side by side, to be tested as vectors.
 *
 *     levels[1]              [ box box ... ]
 *     levels[0]     [ box box ... ] [ box box ... ]
 *     leaves        16 units, 16 units, ...
 *
 * A search passes over a child that is too far, or all of its own team. A build is
 * O(units log units). */
#include "neighbors/simd/tree.h"

#include "neighbors/simd/nearest_search.h"

constexpr int FAN = 16;
constexpr int VECTORS = FAN / WB_LANES;
constexpr int MOST_LEVELS = 6;
constexpr int MIXED_TEAMS = 256;

static_assert(WB_MAX_UNITS <= UINT64_C(1) << 4 * (MOST_LEVELS + 1), "the levels hold all units");

/* A child that is not there has a team past MIXED_TEAMS. */
typedef struct node {
    float low_xs[FAN], low_ys[FAN], high_xs[FAN], high_ys[FAN];
    uint32_t teams[FAN];
} node;

typedef struct unit_tree {
    sorted_grid units;         /* only their arrays */
    node *levels[MOST_LEVELS]; /* the first is over the leaves */
    unsigned top;
    uint32_t *leaf_starts; /* by id */
} unit_tree;

/* An x and a y in the order of the floats, with the unit's place in the grid to break ties. */
typedef struct member {
    int32_t at[2];
    uint32_t place;
} member;

WB_INLINE int64_t rank_of(const member *m, unsigned axis) {
    return (int64_t)m->at[axis] * (INT64_C(1) << 32) + m->place;
}

/* Quickselect, without a branch on the data. Brings the `wanted` lowest to the front. */
static void select_lowest(member *members, size_t count, size_t wanted, unsigned axis) {
    for (uint64_t seed = count; wanted > 0 && wanted < count;) {
        int64_t ranks[3];
        for (size_t i = 0; i < 3; i++) {
            seed = seed * 6364136223846793005 + 1442695040888963407;
            ranks[i] = rank_of(members + ((seed >> 32) * count >> 32), axis);
        }
        const int64_t pivot =
            WB_MAX(WB_MIN(ranks[0], ranks[1]), WB_MIN(WB_MAX(ranks[0], ranks[1]), ranks[2]));
        size_t lower = 0;
        for (size_t i = 0; i < count; i++) {
            const member m = members[i];
            members[i] = members[lower];
            members[lower] = m;
            lower += rank_of(&m, axis) <= pivot;
        }
        if (wanted < lower) {
            count = lower;
        } else {
            members += lower;
            count -= lower;
            wanted -= lower;
        }
    }
}

static void arrange(member *members, size_t count) {
    if (count <= FAN)
        return;
    wb_bounds box = WB_NO_BOUNDS;
    for (const member *m = members; m < members + count; m++)
        box = wb_bounds_join(box, (wb_bounds){m->at[0], m->at[1], m->at[0], m->at[1]});
    /* A power of two, so that no node straddles the cut. */
    const size_t half = (size_t)1 << (63 - __builtin_clzll(count - 1));
    select_lowest(members, count, half,
                  wb_unordered(box.high_y) - wb_unordered(box.low_y) >
                      wb_unordered(box.high_x) - wb_unordered(box.low_x));
    arrange(members, half);
    arrange(members + half, count - half);
}

/* Makes child `child` of a level hold the first `count` children of `below`. */
static void enclose(node *level, size_t child, const node *below, size_t count) {
    node *n = level + child / FAN;
    const size_t i = child % FAN;
    if (i == 0)
        memset(n, 0xFF, sizeof *n);
    wb_vec2 low = {INFINITY, INFINITY};
    wb_vec2 high = {-INFINITY, -INFINITY};
    bool is_mixed = false;
    for (size_t k = 0; k < count; k++) {
        low = (wb_vec2){WB_MIN(low.x, below->low_xs[k]), WB_MIN(low.y, below->low_ys[k])};
        high = (wb_vec2){WB_MAX(high.x, below->high_xs[k]), WB_MAX(high.y, below->high_ys[k])};
        is_mixed |= below->teams[k] != below->teams[0];
    }
    n->low_xs[i] = low.x;
    n->low_ys[i] = low.y;
    n->high_xs[i] = high.x;
    n->high_ys[i] = high.y;
    n->teams[i] = is_mixed ? MIXED_TEAMS : below->teams[0];
}

/* The last leaf is filled up with copies of its last unit. */
static void fill_leaves(const sorted_grid *g, const member *members, const unit_tree *t) {
    for (size_t first = 0; first < g->count; first += FAN) {
        node points;
        for (size_t k = 0, i = first; k < FAN; k++, i++) {
            const uint32_t place = members[WB_MIN(i, g->count - 1)].place;
            points.low_xs[k] = points.high_xs[k] = t->units.xs[i] = g->xs[place];
            points.low_ys[k] = points.high_ys[k] = t->units.ys[i] = g->ys[place];
            points.teams[k] = t->units.teams[i] = g->teams[place];
            t->units.ids[i] = g->ids[place];
            t->leaf_starts[g->ids[place]] = (uint32_t)first;
        }
        enclose(t->levels[0], first / FAN, &points, FAN);
    }
}

bool tree_build(sorted_grid *g) {
    const size_t leaves = wb_ceil_div(g->count, FAN);
    const size_t units = leaves * FAN;
    const size_t nodes = leaves / (FAN - 1) + MOST_LEVELS;
    member *members = nullptr;
    const size_t bytes = wb_size_sum(wb_size_product(nodes, sizeof(node)),
                                     wb_size_product(units, 4 * sizeof(float) + 1));
    node *level = wb_scratch(g->context, GRID_TREE, wb_size_sum(bytes, sizeof(unit_tree)));
    if (!level || !WB_KEEP(g->context, GRID_BY_ID, members, g->count))
        return false;
    float *xs = (float *)(level + nodes);
    uint32_t *ids = (uint32_t *)(void *)(xs + 2 * units);
    unit_tree *t = (unit_tree *)(void *)(ids + 2 * units);
    *t = (unit_tree){{.xs = xs, xs + units, ids, (uint8_t *)(t + 1)}, {level}, 0, ids + units};
    for (uint32_t i = 0; i < g->count; i++)
        members[i] = (member){{wb_ordered(g->xs[i]), wb_ordered(g->ys[i])}, i};
    arrange(members, g->count);
    fill_leaves(g, members, t);
    for (size_t children = leaves; children > FAN; children = wb_ceil_div(children, FAN)) {
        WB_ASSERT(t->top + 1 < MOST_LEVELS);
        const node *below = level;
        level = t->levels[++t->top] = level + wb_ceil_div(children, FAN);
        for (size_t i = 0; i * FAN < children; i++)
            enclose(level, i, below + i, WB_MIN(children - i * FAN, FAN));
    }
    g->tree = t;
    return true;
}

/* How far a coordinate is outside a span. Rounding keeps order, so no unit inside is any nearer. */
WB_INLINE wb_floats gaps(const float *lows, const float *highs, wb_floats at) {
    const wb_ints before = (wb_ints)(wb_floats_load(lows) - at);
    const wb_ints after = (wb_ints)(at - wb_floats_load(highs));
    return (wb_floats)wb_ints_max(wb_ints_max(before, after), (wb_ints){});
}

/* A bit for each child that may hold a unit within the bound. */
WB_INLINE unsigned within_bound(const wb_lanes *distances, wb_ints bound) {
    unsigned children = 0;
    for (unsigned v = 0; v < VECTORS; v++)
        children |= wb_lanes_below(distances[v], (wb_lanes)bound + 1) << v * WB_LANES;
    return children;
}

WB_INLINE unsigned nearest_child(const wb_lanes *distances) {
    wb_ints least = (wb_ints){} + INT32_MAX;
    for (unsigned v = 0; v < VECTORS; v++)
        least = wb_ints_min(least, (wb_ints)distances[v]);
    return wb_lowest_bit(within_bound(distances, wb_ints_least(least)));
}

typedef struct visit {
    uint32_t level, index;
} visit;

/* Returns the children that may hold a nearer enemy. */
WB_INLINE unsigned open_node(const node *n, const nearest_search *s, wb_ints bound,
                             wb_lanes *distances) {
    for (size_t v = 0, i = 0; v < VECTORS; v++, i += WB_LANES) {
        const wb_floats dx = gaps(n->low_xs + i, n->high_xs + i, s->x);
        const wb_floats dy = gaps(n->low_ys + i, n->high_ys + i, s->y);
        const wb_lanes teams = wb_lanes_load(n->teams + i);
        const wb_lanes has_no_enemy = (wb_lanes)((teams == s->team) | (teams > MIXED_TEAMS));
        distances[v] = ((wb_lanes)(dx * dx + dy * dy) | has_no_enemy) & INT32_MAX;
    }
    return within_bound(distances, bound);
}

/* Searches the tree, depth first. Only among many children does the order matter more than the time
 * to find it. */
WB_INLINE void descend(const unit_tree *t, nearest_search *s) {
    constexpr int MOST_UNORDERED = 6;
    visit stack[MOST_LEVELS * FAN];
    wb_ints bound = wb_ints_least(s->best);
    stack[0] = (visit){t->top, 0};
    for (size_t height = 1; height;) {
        WB_ASSERT(height <= MOST_LEVELS * FAN);
        const visit at = stack[--height];
        wb_lanes distances[VECTORS];
        unsigned waiting = open_node(t->levels[at.level] + at.index, s, bound, distances);
        const bool is_ordered = wb_popcount(waiting) > MOST_UNORDERED;
        const unsigned nearest = is_ordered ? nearest_child(distances) : FAN;
        waiting &= ~(1U << nearest);
        if (at.level > 0) {
            for (; waiting; waiting &= waiting - 1)
                stack[height++] = (visit){at.level - 1, at.index * FAN + wb_lowest_bit(waiting)};
            stack[height] = (visit){at.level - 1, at.index * FAN + nearest};
            height += is_ordered;
            continue;
        }
        if (is_ordered) {
            consider_sixteen(s, ((size_t)at.index * FAN + nearest) * FAN);
            waiting &= within_bound(distances, bound = wb_ints_least(s->best));
        }
        if (!waiting)
            continue;
        for (; waiting; waiting &= waiting - 1)
            consider_sixteen(s, ((size_t)at.index * FAN + wb_lowest_bit(waiting)) * FAN);
        bound = wb_ints_least(s->best);
    }
}

/* Each search starts with the leaf that answered the last of its team, which often bounds it
 * tightly. */
void tree_nearest(const unit_tree *t, const query_list *list, size_t first, size_t end,
                  uint32_t *ids) {
    uint32_t leaves[MIXED_TEAMS] = {};
    for (; first < end; first += QUERY_BATCH) {
        const size_t count = WB_MIN(end - first, QUERY_BATCH);
        query_batch b;
        load_queries(list, first, count, &b);
        uint8_t spare[QUERY_BATCH];
        const uint8_t *teams = teams_of(list, &b, first, count, spare);
        for (size_t i = 0; i < count; i++) {
            const uint8_t team = teams[i];
            nearest_search s =
                search_at(&t->units, (wb_vec2){b.xs[i], b.ys[i]}, team, b.radii[i] * b.radii[i]);
            consider_sixteen(&s, leaves[team]);
            descend(t, &s);
            const uint32_t found = ids[b.numbers[i]] = id_of(best_id(&s));
            if (found != WB_NO_UNIT)
                leaves[team] = t->leaf_starts[found];
        }
    }
}
