/* The tree of one cell. Its nodes make the very test that the contract makes, so it is right by
 * logic alone. Geometry only shows which planes cannot matter. Branches may join again. */
#ifndef WB_VOLUMES_FOREST_TREE_H
#define WB_VOLUMES_FOREST_TREE_H

#include "volumes/lists.h"

/* The first quads are the normals along the axes. */
constexpr int WB_AXES = 3;

/* Its other normals, and then its nodes from the root, numbered as if they came straight after the
 * axes. Links only lead forwards. */
typedef struct wb_tree {
    uint32_t root, count;
    const wb_quad *quads;
} wb_tree;

/* All zeros, with an allocator, is ready. */
typedef struct wb_nursery {
    wb_context memory;
    const wb_shape **shapes;
    uint32_t shape_count;
    wb_node *nodes; /* each after its children */
    uint32_t node_count;
    wb_vec3 *normals;
    uint32_t normal_count;
    bool has_failed;
} wb_nursery;

/* Its low sides are in it, and its high ones are not. */
typedef struct wb_cell_box {
    double low[3], high[3];
} wb_cell_box;

/* nursery.c: takes in the shapes of a list, for the next tree. */
bool wb_nursery_add(wb_nursery *nursery, const wb_lists *lists, uint32_t link);

/* tree.c: the tree lasts until the next. */
bool wb_tree_grow(wb_nursery *nursery, const wb_cell_size *layout, const int32_t *cell,
                  wb_tree *tree);

/* nursery.c */

bool wb_nursery_finish(wb_nursery *nursery, uint32_t root, wb_tree *tree);
uint32_t wb_nursery_oblique(wb_nursery *nursery, wb_vec3 normal);

/* partition.c: the tree of a few shapes, with up to `budget` of them in all its leaves. False if
 * they have too many planes. */
constexpr int WB_MOST_PARTITIONED = 32;
bool wb_partition(wb_nursery *nursery, const wb_shape *const *shapes, uint32_t count,
                  const wb_cell_box *region, uint32_t budget, uint32_t *root);

enum {
    WB_NURSERY_SHAPES,
    WB_NURSERY_NODES,
    WB_NURSERY_NORMALS,
    WB_NURSERY_NUMBERS,
    WB_NURSERY_QUADS
};

WB_INLINE uint32_t wb_nursery_append(wb_nursery *n, wb_node node) {
    if (!WB_KEEP(&n->memory, WB_NURSERY_NODES, n->nodes, (size_t)n->node_count + 1)) {
        n->has_failed = true;
        return WB_OUTSIDE;
    }
    n->nodes[n->node_count] = node;
    return WB_NODE_BIT | n->node_count++;
}

WB_INLINE uint32_t wb_nursery_node(wb_nursery *n, wb_node node) {
    return node.below == node.above ? node.below : wb_nursery_append(n, node);
}

/* The link that ends at a shape. A priority other than 0 gets a node of its own, so that volumes
 * from different layers can be ranked. */
WB_INLINE uint32_t wb_nursery_leaf(wb_nursery *n, const wb_shape *shape) {
    wb_node node = {.below = shape->id, .above = shape->id};
    memcpy(&node.offset, &shape->priority, sizeof node.offset);
    return shape->priority ? wb_nursery_append(n, node) : shape->id;
}

/* A facet as a node sees it: a plane whose normal is open, and the side that is inside. */
typedef struct wb_half {
    uint32_t normal;
    float offset;
    bool is_above;
} wb_half;

WB_INLINE wb_half wb_half_of(wb_nursery *nursery, const wb_facet *f) {
    const wb_vec3 n = f->normal;
    const bool is_axis = wb_is_along_an_axis(n);
    const float sign = is_axis ? n.x + n.y + n.z : wb_is_open(n) ? 1.0F : -1.0F;
    return (wb_half){
        is_axis ? (n.y != 0) + 2U * (n.z != 0)
                : wb_nursery_oblique(nursery, (wb_vec3){n.x * sign, n.y * sign, n.z * sign}),
        f->offset * sign + 0.0F, sign < 0};
}

typedef struct wb_probe {
    wb_point3 low, high;
    double rounding;
} wb_probe;

WB_INLINE wb_probe wb_probe_of(const wb_cell_box *r) {
    const wb_point3 low = {r->low[0], r->low[1], r->low[2]};
    const wb_point3 high = {r->high[0], r->high[1], r->high[2]};
    return (wb_probe){low, high, 0x1p-21 * WB_MAX(wb_size_of(low), wb_size_of(high)) + 1e-37};
}

/* Whether all of a region is inside a facet (1), all outside (-1), or neither is sure (0). */
WB_INLINE int wb_region_side(const wb_probe *p, const wb_facet *f) {
    const wb_point3 a = {f->normal.x * p->low.x, f->normal.y * p->low.y, f->normal.z * p->low.z};
    const wb_point3 b = {f->normal.x * p->high.x, f->normal.y * p->high.y, f->normal.z * p->high.z};
    const double rounding = wb_is_along_an_axis(f->normal) ? 0 : p->rounding;
    const double most = WB_MAX(a.x, b.x) + WB_MAX(a.y, b.y) + WB_MAX(a.z, b.z) + rounding;
    const double least = WB_MIN(a.x, b.x) + WB_MIN(a.y, b.y) + WB_MIN(a.z, b.z) - rounding;
    return (most <= f->offset) - (least >= f->offset);
}

#endif
