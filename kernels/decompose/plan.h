/* What the library does round a kernel for one plan. */
#ifndef WB_DECOMPOSE_PLAN_H
#define WB_DECOMPOSE_PLAN_H

#include "core/bits.h"
#include "core/instance.h"

#include <worldbench/decompose_kernel.h>

constexpr int WB_LATTICE_BITS = 23;

/* The buffers of the typed API. */
enum { WB_PIECES, WB_CORNERS, WB_ENDS, WB_PLAN_SCRATCH, WB_WALLS, WB_WALL_ENDS, WB_LINES };

struct wb_decomposer {
    wb_instance instance;
};

/* The square lattice that a plan is rounded to, and the plan's measures, in its own units. */
typedef struct wb_lattice {
    wb_point2 origin;
    double scale;     /* steps in a unit */
    double size;      /* the longer side */
    double reach;     /* the largest coordinate */
    double tolerance; /* as decompose.h has it */
} wb_lattice;

WB_INLINE double wb_length_between(wb_point2 a, wb_point2 b) {
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

/* Whether `b` is on the way from `a` to `c`, to within a distance. */
WB_INLINE bool wb_lies_between(wb_point2 a, wb_point2 b, wb_point2 c, double tolerance) {
    return (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) > 0 &&
           fabs(wb_turn(a, b, c)) <= tolerance * wb_length_between(a, c);
}

/* outline.c */
wb_plan_status wb_lattice_for(const wb_point2 *plan, uint32_t count, wb_lattice *lattice);

/* To the nearest whole number, which is all that so large a sum can hold. */
WB_INLINE wb_point2 wb_on_lattice(const wb_lattice *l, wb_point2 p) {
    return (wb_point2){(p.x - l->origin.x) * l->scale + 0x1p52 - 0x1p52,
                       (p.y - l->origin.y) * l->scale + 0x1p52 - 0x1p52};
}

/* outline.c: writes the outline's points, count and slack, and which of the plan's each point is.
 */
wb_plan_status wb_outline_make(const wb_point2 *plan, uint32_t count, wb_point2 *points,
                               uint32_t *sources, wb_polygon *outline);

/* straighten.c: returns how many points are left. They wrap round to [-1] and [count] at first. */
uint32_t wb_outline_straighten(wb_point2 *points, uint32_t *sources, uint32_t count,
                               double tolerance);

/* crossings.c: gives the points from which two edges that meet start. */
bool wb_outline_find_crossing(const wb_polygon *outline, uint32_t *edges);

#endif
