#include "raycast/slab_tree.h"

#include "volumes/shapes.h"

constexpr uint32_t MOST_FACETS = 16;
constexpr uint32_t SAMPLES = 2;
constexpr uint32_t HALVED_FROM_DEPTH = 48;

/* A split by place must leave a ray under this share of the shapes to try. */
constexpr double USEFUL = 0.8;

constexpr wb_extent NOTHING = {__builtin_inf(), -__builtin_inf()};

static wb_extent extent_of(const wb_shape *s, wb_point3 way) {
    const wb_box box = wb_box_of_shape(s);
    return wb_shape_extent(s, &box, way);
}

static wb_extent joined(wb_extent a, wb_extent b) {
    return (wb_extent){WB_MIN(a.low, b.low), WB_MAX(a.high, b.high)};
}

static double width_of(wb_extent e) {
    return e.high - e.low;
}

bool wb_is_slender(const wb_shape *s) {
    const wb_box box = wb_box_of_shape(s);
    for (uint32_t i = 0; i < WB_MIN(s->facet_count, MOST_FACETS); i++) {
        if (wb_is_along_an_axis(s->facets[i].normal))
            continue;
        const wb_point3 way = wb_widen(s->facets[i].normal);
        const double box_width = wb_box_reach(&box, way) + wb_box_reach(&box, wb_times(way, -1));
        if (8 * width_of(extent_of(s, way)) < box_width)
            return true;
    }
    return false;
}

typedef struct group {
    const wb_shape *shapes;
    uint32_t *members;
    wb_extent *extents; /* of each member, along the direction in hand */
    uint32_t count;
} group;

/* Shapes are parted by their place along a direction or, where that is of no use, by their width
 * along it. The second sorts them by how they are turned, so that the first can work further down.
 */
typedef struct split {
    wb_point3 way;
    bool is_by_width;
    double at;
    double cost;
} split;

static double key_of(wb_extent e, bool is_by_width) {
    return is_by_width ? width_of(e) : e.low + e.high;
}

static void measure(const group *g, wb_point3 way) {
    for (uint32_t i = 0; i < g->count; i++)
        g->extents[i] = extent_of(&g->shapes[g->members[i]], way);
}

static split split_at_mean(const group *g, wb_point3 way, bool is_by_width) {
    split s = {way, is_by_width, 0, INFINITY};
    for (uint32_t i = 0; i < g->count; i++)
        s.at += key_of(g->extents[i], is_by_width) / g->count;
    wb_extent slabs[2] = {NOTHING, NOTHING};
    double counts[2] = {};
    double spread = 0;
    for (uint32_t i = 0; i < g->count; i++) {
        const double key = key_of(g->extents[i], is_by_width);
        slabs[key > s.at] = joined(slabs[key > s.at], g->extents[i]);
        counts[key > s.at]++;
        spread += fabs(key - s.at);
    }
    const double whole = g->count * width_of(joined(slabs[0], slabs[1]));
    if (counts[0] == 0 || counts[1] == 0)
        return s;
    if (is_by_width)
        s.cost = 1 - (1 - USEFUL) * spread / whole;
    else
        s.cost = (counts[0] * width_of(slabs[0]) + counts[1] * width_of(slabs[1])) / whole;
    s.cost += !is_by_width && s.cost > USEFUL;
    return s;
}

static void try_direction(const group *g, wb_point3 way, split *best) {
    measure(g, way);
    for (int is_by_width = 0; is_by_width < 2; is_by_width++) {
        const split tried = split_at_mean(g, way, is_by_width);
        *best = tried.cost < best->cost ? tried : *best;
    }
}

static split best_split(const group *g) {
    split best = {{1, 0, 0}, .cost = INFINITY};
    for (int axis = 0; axis < 3; axis++)
        try_direction(g, (wb_point3){axis == 0, axis == 1, axis == 2}, &best);
    for (uint32_t sample = 0; sample < SAMPLES; sample++) {
        const wb_shape *s = &g->shapes[g->members[(2 * sample + 1) * (uint64_t)g->count / 4]];
        for (uint32_t i = 0; i < WB_MIN(s->facet_count, MOST_FACETS); i++)
            if (!wb_is_along_an_axis(s->facets[i].normal))
                try_direction(g, wb_widen(s->facets[i].normal), &best);
    }
    return best;
}

/* Returns how many come first. The extents move with their members. */
static uint32_t partition(const group *g, split by) {
    uint32_t first = 0;
    for (uint32_t i = 0; i < g->count; i++) {
        const uint32_t member = g->members[i];
        const wb_extent extent = g->extents[i];
        g->members[i] = g->members[first];
        g->extents[i] = g->extents[first];
        g->members[first] = member;
        g->extents[first] = extent;
        first += key_of(extent, by.is_by_width) <= by.at;
    }
    return first;
}

static uint32_t build(wb_slab_tree *tree, group g, uint32_t depth) {
    if (g.count == 1)
        return g.members[0];
    const split by = best_split(&g);
    measure(&g, by.way);
    const bool is_halved = by.cost == INFINITY || depth >= HALVED_FROM_DEPTH;
    const uint32_t first = is_halved ? g.count / 2 : partition(&g, by);
    WB_ASSERT(first > 0 && first < g.count);
    wb_slab_node node = {by.way, .slabs = {NOTHING, NOTHING}};
    for (uint32_t i = 0; i < g.count; i++)
        node.slabs[i >= first] = joined(node.slabs[i >= first], g.extents[i]);
    const uint32_t own = tree->node_count++;
    node.children[0] = build(tree, (group){g.shapes, g.members, g.extents, first}, depth + 1);
    node.children[1] =
        build(tree, (group){g.shapes, g.members + first, g.extents, g.count - first}, depth + 1);
    tree->nodes[own] = node;
    return WB_NODE_BIT | own;
}

bool wb_slab_tree_build(wb_slab_tree *tree, const wb_scene *scene, uint32_t *members,
                        uint32_t count) {
    enum { NODES, EXTENTS };
    *tree = (wb_slab_tree){scene->shapes, .memory = tree->memory};
    tree->memory.allocator = scene->options->common.allocator;
    if (count == 0)
        return true;
    WB_ASSERT(count >= 2);
    group all = {scene->shapes, members, nullptr, count};
    if (!WB_KEEP(&tree->memory, NODES, tree->nodes, count) ||
        !WB_KEEP(&tree->memory, EXTENTS, all.extents, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const wb_box box = wb_box_of_shape(&scene->shapes[members[i]]);
        tree->reach = wb_larger(tree->reach, wb_larger(wb_size_of(box.low), wb_size_of(box.high)));
    }
    build(tree, all, 0);
    return true;
}

typedef struct search {
    const wb_slab_tree *tree;
    const wb_ray *ray;
    wb_point3 origin, direction;
    double margin; /* round each slab, for the rounding of doubles */
    wb_intersection *best;
} search;

/* `times` are those at which the ray is in all the slabs above. */
static void descend(const search *s, uint32_t link, wb_extent times) {
    if (!(link & WB_NODE_BIT)) {
        wb_intersect_shape(s->tree->shapes, link, s->ray, s->best);
        return;
    }
    const wb_slab_node *node = &s->tree->nodes[link & ~WB_NODE_BIT];
    const double height = wb_dot(node->way, s->origin);
    const double rate = wb_dot(node->way, s->direction);
    const double per_height = 1 / copysign(fabs(rate) + 1e-200, rate);
    wb_extent within[2];
    for (int i = 0; i < 2; i++) {
        const double to_low = (node->slabs[i].low - s->margin - height) * per_height;
        const double to_high = (node->slabs[i].high + s->margin - height) * per_height;
        within[i].low = wb_larger(times.low, WB_MIN(to_low, to_high));
        within[i].high = WB_MIN(times.high, wb_larger(to_low, to_high));
    }
    const int nearer = within[1].low < within[0].low;
    for (int i = nearer, left = 2; left; left--, i = !i)
        if (within[i].low <= WB_MIN(within[i].high, s->best->t))
            descend(s, node->children[i], within[i]);
}

void wb_slab_tree_cast(const wb_slab_tree *tree, const wb_ray *ray, wb_intersection *best) {
    WB_ASSERT(tree->node_count > 0);
    const wb_point3 origin = wb_widen(ray->origin);
    const double margin = 0x1p-40 * (tree->reach + wb_size_of(origin));
    descend(&(search){tree, ray, origin, wb_widen(ray->direction), margin, best}, WB_NODE_BIT,
            (wb_extent){ray->start, ray->end});
}
