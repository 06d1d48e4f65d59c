/* The BSP tree of one cell, and its builder. A node tests a point against a plane with the very
 * expression of the contract, so the tree is right by logic alone. Geometry only shows which planes
 * cannot matter. Branches may join again.
 *
 * A *link* is an id, or WB_NODE_BIT and the place of a node. A *quad* is 16 bytes that hold a node
 * or a normal. */
#ifndef WB_VOLUMES_FOREST_TREE_H
#define WB_VOLUMES_FOREST_TREE_H

#include "volumes/lists.h"

/* The first quads are the normals along the axes. */
constexpr int WB_AXES = 3;

/* A finished tree. Its quads are its oblique normals and then its nodes from the root, numbered as
 * if they came straight after the axes. Links only lead forwards. */
typedef struct wb_bsp {
    uint32_t root, count;
    const wb_quad *quads;
} wb_bsp;

/* The working memory for building trees, one at a time. All zeros, with an allocator, is ready. */
typedef struct wb_bsp_builder {
    wb_context memory;
    const wb_shape **shapes;
    uint32_t shape_count;
    wb_node *nodes; /* each after its children */
    uint32_t node_count;
    wb_vec3 *normals;
    uint32_t normal_count;
    bool has_failed;
} wb_bsp_builder;

/* A cell, or a part of one. Its low sides are in it, and its high ones are not. */
typedef struct wb_cell_box {
    double low[3], high[3];
} wb_cell_box;

/* builder.c: adds a cell's candidates, the list at `link`, to the builder. Call it before
 * wb_bsp_build. */
bool wb_builder_add(wb_bsp_builder *builder, const wb_lists *lists, uint32_t link);

/* tree.c: builds the tree of the shapes that were added, and forgets them. The tree lasts until the
 * next is built. */
bool wb_bsp_build(wb_bsp_builder *builder, const wb_cell_size *layout, const int32_t *cell,
                  wb_bsp *tree);

/* builder.c: lays out the nodes under `root` as a tree. False if memory ran out at any time. */
bool wb_builder_finish(wb_bsp_builder *builder, uint32_t root, wb_bsp *tree);

/* builder.c: the number of an oblique normal, which is added if it is new. */
uint32_t wb_builder_normal(wb_bsp_builder *builder, wb_vec3 normal);

/* partition.c: the tree of a few shapes, with up to `budget` of them in all its leaves. False if
 * they have too many planes. */
constexpr int WB_MOST_PARTITIONED = 32;
bool wb_partition(wb_bsp_builder *builder, const wb_shape *const *shapes, uint32_t count,
                  const wb_cell_box *region, uint32_t budget, uint32_t *root);

enum {
    WB_BUILDER_SHAPES,
    WB_BUILDER_NODES,
    WB_BUILDER_NORMALS,
    WB_BUILDER_NUMBERS,
    WB_BUILDER_QUADS
};

/* Adds a node, and returns the link to it. */
WB_INLINE uint32_t wb_builder_append(wb_bsp_builder *b, wb_node node) {
    WB_ASSERT(node.normal < WB_AXES + b->normal_count);
    WB_ASSERT(node.below < (WB_NODE_BIT | b->node_count) &&
              node.above < (WB_NODE_BIT | b->node_count));
    if (!WB_KEEP(&b->memory, WB_BUILDER_NODES, b->nodes, (size_t)b->node_count + 1)) {
        b->has_failed = true;
        return WB_OUTSIDE;
    }
    b->nodes[b->node_count] = node;
    return WB_NODE_BIT | b->node_count++;
}

/* As wb_builder_append, but leaves out a node whose test would decide nothing. */
WB_INLINE uint32_t wb_builder_node(wb_bsp_builder *b, wb_node node) {
    return node.below == node.above ? node.below : wb_builder_append(b, node);
}

/* The link that ends at a shape. A priority other than 0 gets a node of its own, so that volumes
 * from different layers can be ranked. */
WB_INLINE uint32_t wb_builder_leaf(wb_bsp_builder *b, const wb_shape *shape) {
    wb_node node = {.below = shape->id, .above = shape->id};
    memcpy(&node.offset, &shape->priority, sizeof node.offset);
    return shape->priority ? wb_builder_append(b, node) : shape->id;
}

/* A facet as a node sees it: a plane whose normal is open, and the side that is inside. */
typedef struct wb_half {
    uint32_t normal;
    float offset;
    bool is_above;
} wb_half;

WB_INLINE wb_half wb_half_of(wb_bsp_builder *builder, const wb_facet *f) {
    const wb_vec3 n = f->normal;
    const bool is_axis = wb_is_along_an_axis(n);
    float sign = n.x + n.y + n.z;
    if (!is_axis)
        sign = wb_is_open(n) ? 1.0F : -1.0F;
    WB_ASSERT(sign == 1 || sign == -1);
    const uint32_t normal =
        is_axis ? (n.y != 0) + 2U * (n.z != 0)
                : wb_builder_normal(builder, (wb_vec3){n.x * sign, n.y * sign, n.z * sign});
    /* Adding 0 turns -0 into 0, so that equal offsets have equal bits. */
    return (wb_half){normal, f->offset * sign + 0.0F, sign < 0};
}

/* A region's box, and the most that float32 can be out in a height over a plane there. */
typedef struct wb_region_box {
    wb_point3 low, high;
    double rounding;
} wb_region_box;

WB_INLINE wb_region_box wb_region_box_of(const wb_cell_box *r) {
    const wb_point3 low = {r->low[0], r->low[1], r->low[2]};
    const wb_point3 high = {r->high[0], r->high[1], r->high[2]};
    return (wb_region_box){low, high, 0x1p-21 * WB_MAX(wb_size_of(low), wb_size_of(high)) + 1e-37};
}

/* Whether all of a region is inside a facet (1), all outside (-1), or neither is sure (0). */
WB_INLINE int wb_region_side(const wb_region_box *p, const wb_facet *f) {
    const wb_point3 a = {f->normal.x * p->low.x, f->normal.y * p->low.y, f->normal.z * p->low.z};
    const wb_point3 b = {f->normal.x * p->high.x, f->normal.y * p->high.y, f->normal.z * p->high.z};
    const double rounding = wb_is_along_an_axis(f->normal) ? 0 : p->rounding;
    const double most = WB_MAX(a.x, b.x) + WB_MAX(a.y, b.y) + WB_MAX(a.z, b.z) + rounding;
    const double least = WB_MIN(a.x, b.x) + WB_MIN(a.y, b.y) + WB_MIN(a.z, b.z) - rounding;
    return (most <= f->offset) - (least >= f->offset);
}

#endif
