/* The spec `decompose`: cut a floor plan into convex pieces, along lines between its own points.
 *
 * A plan is a simple polygon, in either winding. Its *tolerance* is 2^-20 of its longer side.
 * Within 256 such sides of the origin its points may have been float32, and 2^-22 of its largest
 * coordinate is added. For whole points up to 1,048,576 apart it is 0.
 *
 * A point that repeats the one before within 2^-20 of the longer side is dropped. So are the points
 * along a wall that is straight within the tolerance. The rest are rounded to a lattice of 2^22 to
 * 2^23 steps a side, on which crossings are decided exactly. A piece is convex within the
 * tolerance, and may have angles of 180 degrees.
 *
 * The pieces are a kernel's own, but depend on the input alone. */
#ifndef WORLDBENCH_DECOMPOSE_H
#define WORLDBENCH_DECOMPOSE_H

#include <worldbench/geometry.h>

WB_BEGIN_API

/* The most points in a plan, and in a call. More is WB_TOO_LARGE. */
#define WB_MAX_PLAN_POINTS (UINT32_C(1) << 14)
#define WB_MAX_DECOMPOSE_POINTS (UINT32_C(1) << 24)

/* Laid out as wb_volumes are. */
typedef struct wb_plans {
    const wb_point2 *points;
    const uint32_t *ends;
    size_t count;
} wb_plans;

typedef enum wb_plan_status : uint32_t {
    WB_PLAN_CUT = 0,
    WB_PLAN_FLAT,     /* it has under three corners */
    WB_PLAN_CROSSING, /* two edges cross, touch or overlap */
    WB_PLAN_INVALID,  /* a number is not under 1e60 in size */
} wb_plan_status;

/* Points are numbered within their own plan, from 0. */
typedef struct wb_pieces {
    wb_plan_status status;
    uint32_t count;          /* 0 unless it was cut */
    const uint32_t *corners; /* of each piece in turn, counter-clockwise with y upwards */
    const uint32_t *ends;    /* of each piece's corners */
    uint32_t crossing[2][2]; /* for WB_PLAN_CROSSING: both ends of both edges */
} wb_pieces;

typedef struct wb_decomposer wb_decomposer;

/* `options` may be NULL for the defaults. On failure *decomposer is NULL. */
wb_status wb_decompose_create(const wb_options *options, wb_decomposer **decomposer);

/* Accepts NULL. */
void wb_decompose_destroy(wb_decomposer *decomposer);

/* Gives the pieces of each plan, which last until the next run. A plan that has too many points
 * for the kernel is WB_UNSUPPORTED. */
wb_status wb_decompose_run(wb_decomposer *decomposer, const wb_plans *plans,
                           const wb_pieces **pieces);

/* Makes a volume of each piece that a run gave for these plans, from z = bottom up to z = top. Its
 * planes are its floor, its ceiling, a wall for each side, and then one across the tip of each
 * corner that is sharper than 2 degrees. They last until the next extrusion.
 *
 * The volumes are bounded and leave no crack, even once they are rounded as in volumes.h. Two have
 * exactly opposite planes for the wall between them, unless it bends by under 2 degrees from the
 * next: then they overlap by about that rounding.
 *
 * Float32 cannot hold a plan that is over 4,096 times its size from the origin. Move it, or its
 * planes, to an origin of its own. */
wb_status wb_decompose_extrude(wb_decomposer *decomposer, const wb_plans *plans,
                               const wb_pieces *pieces, double bottom, double top,
                               wb_volumes *volumes);

WB_END_API

#endif
