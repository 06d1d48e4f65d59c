#ifndef WB_RAYCAST_MARCH_H
#define WB_RAYCAST_MARCH_H

#include "volumes/lists.h"

#include <worldbench/raycast_kernel.h>

/* grid.c: tries the shapes in the cells along a ray. */
void wb_march(const wb_lists *lists, const wb_ray *ray, wb_intersection *best);

#endif
