/* What the kernels of `raycast` that use vectors share. */
#ifndef WB_RAYCAST_TRAVERSE_H
#define WB_RAYCAST_TRAVERSE_H

#include "volumes/bvh.h"

#include <worldbench/raycast_kernel.h>

/* bvh.c: for the chosen rays. */
#define wb_traverse WB_PER_ISA(wb_traverse)
void wb_traverse(const wb_bvh *bvh, const wb_ray *rays, const uint8_t *chosen, size_t count,
                 wb_meeting *meetings);

/* clip.c: wb_meet_shape, with a vector of facets at a time. */
#define wb_clip WB_PER_ISA(wb_clip)
void wb_clip(const wb_shape *shapes, uint32_t shape, const wb_ray *ray, wb_meeting *best);

WB_INLINE void wb_fetch_facets(const wb_shape *shape) {
    __builtin_prefetch(shape->facets);
    __builtin_prefetch(shape->facets + shape->facet_count / 2);
    __builtin_prefetch(shape->facets + shape->facet_count - 1);
}

#endif
