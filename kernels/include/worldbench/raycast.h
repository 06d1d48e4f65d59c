/* The spec `raycast`: the first side of a volume that a ray meets, from inside or outside.
 *
 * The planes are rounded as in volumes.h. In double, and with each product summed as there, a ray
 * crosses a plane at
 *
 *     t = (offset - dot(normal, origin)) / dot(normal, direction)
 *
 * going in if the divisor is negative, and out if it is positive. If it is 0, the ray misses the
 * volume unless the dividend is positive, or is 0 and the plane has its own points as in volumes.h.
 * It meets a volume if its last way in is no later than its first way out, so even at an edge. The
 * hit is the way in if that is after `start`, or else the way out if that is; it must be no later
 * than `end`. So a ray that starts exactly on a wall does not hit that wall. Of two hits the
 * earlier wins, then a way out, then the lower id, and then the lower side. Every kernel gives
 * exactly this answer. A box of no thickness along an axis is never met. */
#ifndef WORLDBENCH_RAYCAST_H
#define WORLDBENCH_RAYCAST_H

#include <worldbench/volumes.h>

WB_BEGIN_API

/* The points origin + t * direction. It meets nothing unless its origin and direction are under
 * 1e15 in size, its direction is at least 1e-15, and 0 <= start < end. `end` may be INFINITY. */
typedef struct wb_ray {
    wb_vec3 origin;
    float start;
    wb_vec3 direction;
    float end;
} wb_ray;

typedef enum wb_snap : uint8_t { WB_ON_FACE = 0, WB_ON_EDGE, WB_ON_CORNER } wb_snap;

/* All zeros for a miss. */
typedef struct wb_hit {
    uint32_t volume; /* its id, from 1 */
    uint32_t side;   /* which of its planes, from 0 */
    float t;
    wb_vec3 point; /* after snapping */
    uint8_t is_leaving;
    wb_snap snap;
    uint16_t unused;
} wb_hit;

typedef struct wb_raycaster wb_raycaster;

/* `options` may be NULL for the defaults. On failure *caster is NULL. */
wb_status wb_raycast_create(const wb_options *options, wb_raycaster **caster);

/* Accepts NULL. */
void wb_raycast_destroy(wb_raycaster *caster);

/* As wb_volumes_build. */
wb_status wb_raycast_build(wb_raycaster *caster, const wb_volumes *volumes);

/* A hit moves to the nearest corner of its face within the distance `snap`, or else to the nearest
 * point of an edge within it. With 0 it stays. Corners and edges are those of the planes as given,
 * before rounding. Any number of threads may cast between builds. */
wb_status wb_raycast_cast(const wb_raycaster *caster, const wb_ray *rays, size_t count, float snap,
                          wb_hit *hits);

/* Replaces a hit of this ray by the one that follows it in the order above, or by a miss. A miss is
 * replaced by the first hit. So it gives every way in and out in turn, even of walls that are
 * flush. WB_NOT_FOUND if the ray has no such hit. */
wb_status wb_raycast_next(const wb_raycaster *caster, const wb_ray *ray, float snap, wb_hit *hit);

WB_END_API

#endif
