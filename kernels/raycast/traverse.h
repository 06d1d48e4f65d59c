/* What the kernels of `raycast` that use vectors share. */
#ifndef WB_RAYCAST_TRAVERSE_H
#define WB_RAYCAST_TRAVERSE_H

#include "volumes/bvh.h"

#include <worldbench/raycast_kernel.h>

/* bvh.c: for the chosen rays. */
#define wb_traverse WB_PER_ISA(wb_traverse)
void wb_traverse(const wb_bvh *bvh, const wb_ray *rays, const uint8_t *chosen, size_t count,
                 wb_meeting *meetings);

#define wb_clip wb_meet_shape

#endif
