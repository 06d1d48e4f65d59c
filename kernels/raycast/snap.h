#ifndef WB_RAYCAST_SNAP_H
#define WB_RAYCAST_SNAP_H

#include <worldbench/raycast_kernel.h>

/* Moves a point on a shape's side as raycast.h says. */
wb_snap wb_snap_point(const wb_shape *shape, uint32_t side, double reach, wb_point3 *point);

#endif
