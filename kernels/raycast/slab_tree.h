/* A tree for long shapes that are oblique, such as diagonal corridors. Their boxes all overlap, so
 * a tree of boxes would try them all. Here each node has a direction of its own, and holds each of
 * its two children in a *slab*: between two planes across that direction.
 *
 *      / / / | / / /
 *     / / /  |/ / /      one box holds all six, but each half fits a narrow slab
 *    [ left ][ right ]
 *
 * It is a bounding interval hierarchy (Waechter and Keller, 2006) that is not tied to the axes. */
#ifndef WB_RAYCAST_SLAB_TREE_H
#define WB_RAYCAST_SLAB_TREE_H

#include "volumes/extent.h"

#include <worldbench/raycast_kernel.h>

/* A node has a direction, and its children's slabs along it. A child is a shape's place in the
 * scene, or WB_NODE_BIT and a node's place. */
typedef struct wb_slab_node {
    wb_point3 way;
    wb_extent slabs[2];
    uint32_t children[2];
} wb_slab_node;

/* All zeros is empty. */
typedef struct wb_slab_tree {
    const wb_shape *shapes;
    wb_slab_node *nodes; /* the root is first */
    uint32_t node_count;
    double reach; /* the largest coordinate */
    wb_context memory;
} wb_slab_tree;

/* Whether the shape fills little of its box, for being thin along an oblique facet. */
bool wb_is_slender(const wb_shape *shape);

/* Takes none of the scene's shapes, or at least two. It reorders `members`. */
bool wb_slab_tree_build(wb_slab_tree *tree, const wb_scene *scene, uint32_t *members,
                        uint32_t count);

/* As wb_intersect_shape, for all its shapes. It must have some. */
void wb_slab_tree_cast(const wb_slab_tree *tree, const wb_ray *ray, wb_intersection *best);

#endif
