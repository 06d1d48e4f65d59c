#ifndef WB_RAYCAST_SNAP_H
#define WB_RAYCAST_SNAP_H

#include <worldbench/raycast.h>

/* Moves a point on a volume's side as raycast.h says. The planes are the caller's own, with normals
 * of length 1, since the rounded ones would put a corner beside its place. */
wb_snap wb_snap_point(const wb_plane *planes, uint32_t count, uint32_t side, double reach,
                      wb_point3 *point);

#endif
