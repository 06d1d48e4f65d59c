/* A tree of the shapes' boxes, with a vector of children in each node. */
#ifndef WB_VOLUMES_BVH_H
#define WB_VOLUMES_BVH_H

#include "core/simd.h"
#include "volumes/shapes.h"

/* A search's stack holds a path from the root, with all the children along it. */
constexpr int WB_BVH_DEPTH = 64;
constexpr int WB_BVH_STACK = WB_BVH_DEPTH * WB_LANES;

/* A node has the boxes of its children. A child is a shape's place in the scene, or WB_NODE_BIT and
 * a node's place. An unused one has an inverted box. */
typedef struct wb_bvh_node {
    wb_floats sides[3][2]; /* low and high on each axis */
    uint32_t children[WB_LANES];
} wb_bvh_node;

typedef struct wb_bvh {
    wb_scene scene;
    wb_bvh_node *nodes; /* the root is first */
    uint32_t node_count;
    wb_context memory;
} wb_bvh;

#define wb_bvh_build WB_PER_ISA(wb_bvh_build)
#define wb_bvh_build_without WB_PER_ISA(wb_bvh_build_without)
#define wb_bvh_release WB_PER_ISA(wb_bvh_release)
wb_status wb_bvh_build(void *state, const wb_scene *scene);
void wb_bvh_release(void *bvh);

/* `is_left_out` has one for each shape, or is NULL. */
wb_status wb_bvh_build_without(wb_bvh *bvh, const wb_scene *scene, const bool *is_left_out);

/* Calls `visit` for each shape whose box meets or touches this one, until it returns false. */
WB_INLINE void wb_bvh_search(const wb_bvh *bvh, const float *low, const float *high,
                             bool (*visit)(void *user, uint32_t shape), void *user) {
    uint32_t stack[WB_BVH_STACK];
    stack[0] = WB_NODE_BIT;
    for (uint32_t depth = 1; depth;) {
        const uint32_t link = stack[--depth];
        if (!(link & WB_NODE_BIT)) {
            if (!visit(user, link))
                return;
            continue;
        }
        const wb_bvh_node *node = &bvh->nodes[link & ~WB_NODE_BIT];
        wb_ints meets = node->sides[0][0] <= node->sides[0][1];
        for (int axis = 0; axis < 3; axis++)
            meets &= (node->sides[axis][0] <= high[axis]) & (node->sides[axis][1] >= low[axis]);
        const unsigned mask = wb_lanes_signs((wb_lanes)meets);
        WB_ASSERT(depth + WB_LANES <= WB_BVH_STACK);
        wb_lanes_store(stack + depth, wb_lanes_compress(mask, wb_lanes_load(node->children)));
        depth += wb_lanes_count(mask);
    }
}

#endif
