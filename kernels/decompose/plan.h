/* What the library does round a kernel for one plan. */
#ifndef WB_DECOMPOSE_PLAN_H
#define WB_DECOMPOSE_PLAN_H

#include "core/bits.h"
#include "core/instance.h"

#include <worldbench/decompose_kernel.h>

constexpr int WB_LATTICE_BITS = 23;

/* The buffers of the typed API. */
enum { WB_PIECES, WB_CORNERS, WB_ENDS, WB_PLAN_SCRATCH, WB_WALLS, WB_WALL_ENDS };

struct wb_decomposer {
    wb_instance instance;
};

typedef struct wb_lattice {
    wb_point2 origin;
    double scale;
    double rounding; /* how far off a line its own points may be, before they are on the lattice */
} wb_lattice;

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

/* crossings.c: gives the points from which two edges that meet start. */
bool wb_outline_find_crossing(const wb_polygon *outline, uint32_t *edges);

#endif
