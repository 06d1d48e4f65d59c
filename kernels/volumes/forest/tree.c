/* A crowded cell is cut along the axes until its parts have few shapes. A budget of copies keeps
 * the tree's size linear in theirs. */
#include "volumes/forest/tree.h"

/* A part has at most 7/8 of the shapes, so the lists on a path from the root fit in 8 times the
 * first. */
constexpr int COPIES = 8;
constexpr int PATH_ROOM = 8;
constexpr int SAMPLES = 5;

typedef struct crowd {
    const wb_shape **shapes;
    uint32_t count;
    wb_cell_box region;
} crowd;

typedef struct cut {
    int axis;
    float at;
    uint32_t below, above;
} cut;

static uint32_t cost_of(cut c) {
    return c.below + c.above + WB_MAX(c.below, c.above);
}

static cut cut_at(const crowd *c, int axis, float at) {
    cut made = {axis, at, 0, 0};
    for (uint32_t i = 0; i < c->count; i++) {
        made.below += c->shapes[i]->low[axis] < at;
        made.above += c->shapes[i]->high[axis] > at;
    }
    return made;
}

/* Tries a few of the boxes' sides on each axis. */
static cut best_cut(const crowd *c) {
    cut best = {0, 0, c->count, c->count};
    for (uint32_t sample = 0; sample < 3 * SAMPLES; sample++) {
        const int axis = (int)(sample % 3);
        const wb_shape *shape = c->shapes[(uint64_t)((sample + 1) * 0x9E3779B9U) * c->count >> 32];
        const float at = sample % 2 ? shape->low[axis] : shape->high[axis];
        const cut tried =
            at > c->region.low[axis] && at < c->region.high[axis] ? cut_at(c, axis, at) : best;
        const bool shrinks = WB_MAX(tried.below, tried.above) <= (uint64_t)c->count * 7 / 8;
        best = shrinks && cost_of(tried) < cost_of(best) ? tried : best;
    }
    return best;
}

/* Tests one shape after another. */
static uint32_t chain(wb_nursery *n, const crowd *c) {
    const wb_probe probe = wb_probe_of(&c->region);
    uint32_t rest = WB_OUTSIDE;
    for (uint32_t i = c->count; i-- > 0;) {
        const wb_shape *shape = c->shapes[i];
        uint32_t link = shape->id;
        for (const wb_facet *f = shape->facets; f < shape->facets + shape->facet_count; f++) {
            const int side = wb_region_side(&probe, f);
            link = side < 0 ? rest : link;
            if (side != 0)
                continue;
            const wb_half half = wb_half_of(n, f);
            link =
                wb_nursery_node(n, (wb_node){half.offset, half.normal, half.is_above ? rest : link,
                                             half.is_above ? link : rest});
        }
        rest = link;
    }
    return rest;
}

static crowd side_of(const crowd *c, cut by, bool is_above) {
    crowd part = {c->shapes + c->count, 0, c->region};
    (is_above ? part.region.low : part.region.high)[by.axis] = by.at;
    for (uint32_t i = 0; i < c->count; i++) {
        part.shapes[part.count] = c->shapes[i];
        part.count +=
            is_above ? c->shapes[i]->high[by.axis] > by.at : c->shapes[i]->low[by.axis] < by.at;
    }
    return part;
}

static uint32_t grow(wb_nursery *n, crowd c, uint64_t budget) {
    uint32_t root;
    if (c.count <= WB_MOST_PARTITIONED &&
        wb_partition(n, c.shapes, c.count, &c.region, (uint32_t)WB_MIN(budget, 3 * c.count), &root))
        return root;
    const cut by = best_cut(&c);
    const uint64_t both = (uint64_t)by.below + by.above;
    if (by.below == c.count || both > budget)
        return chain(n, &c);
    const uint64_t share = both ? budget * by.below / both : 0;
    const uint32_t above = grow(n, side_of(&c, by, true), budget - share);
    const uint32_t below = grow(n, side_of(&c, by, false), share);
    return wb_nursery_node(n, (wb_node){by.at, (uint32_t)by.axis, below, above});
}

bool wb_tree_grow(wb_nursery *n, const wb_cell_size *layout, const int32_t *cell, wb_tree *tree) {
    crowd c = {.count = n->shape_count};
    n->shape_count = n->node_count = n->normal_count = 0;
    n->has_failed = false;
    if (!WB_KEEP(&n->memory, WB_NURSERY_SHAPES, n->shapes, PATH_ROOM * (size_t)c.count + 1))
        return false;
    c.shapes = n->shapes;
    for (int axis = 0; axis < 3; axis++) {
        c.region.low[axis] = (double)cell[axis] * layout->size[axis];
        c.region.high[axis] = c.region.low[axis] + layout->size[axis];
    }
    return wb_nursery_finish(n, grow(n, c, (uint64_t)COPIES * c.count), tree);
}
