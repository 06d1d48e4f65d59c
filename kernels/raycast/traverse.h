/* What the kernels of `raycast` that use vectors share. */
#ifndef WB_RAYCAST_TRAVERSE_H
#define WB_RAYCAST_TRAVERSE_H

#include "raycast/slab_tree.h"
#include "volumes/bvh.h"

#include <worldbench/raycast_kernel.h>

/* A tree of boxes, and a tree of slabs for the slender shapes. Each shape is in just one. */
typedef struct wb_ray_index {
    wb_bvh boxes;
    wb_slab_tree slabs;
    wb_context memory;
} wb_ray_index;

/* index.c: its wb_scene_functions, and the half of a build that follows building `boxes`. */
#define wb_ray_index_build WB_PER_ISA(wb_ray_index_build)
#define wb_ray_index_release WB_PER_ISA(wb_ray_index_release)
#define wb_set_slender_apart WB_PER_ISA(wb_set_slender_apart)
wb_status wb_ray_index_build(void *state, const wb_scene *scene);
void wb_ray_index_release(void *state);
wb_status wb_set_slender_apart(wb_ray_index *index);

/* bvh.c: casts the `count` rays whose numbers are in `chosen`. */
#define wb_traverse WB_PER_ISA(wb_traverse)
void wb_traverse(const wb_ray_index *index, const wb_ray *rays, const uint8_t *chosen, size_t count,
                 wb_intersection *nearest);

/* clip.c: wb_intersect_shape, with a vector of facets at a time. */
#define wb_clip WB_PER_ISA(wb_clip)
void wb_clip(const wb_shape *shapes, uint32_t shape, const wb_ray *ray, wb_intersection *best);

WB_INLINE void wb_fetch_facets(const wb_shape *shape) {
    __builtin_prefetch(shape->facets);
    __builtin_prefetch(shape->facets + shape->facet_count / 2);
    __builtin_prefetch(shape->facets + shape->facet_count - 1);
}

#endif
