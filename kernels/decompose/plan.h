/* What the library does round a kernel for one plan. */
#ifndef WB_DECOMPOSE_PLAN_H
#define WB_DECOMPOSE_PLAN_H

#include "core/bits.h"
#include "core/instance.h"

#include <worldbench/decompose_kernel.h>

enum { WB_LATTICE_BITS = 23 };

/* The buffers of the typed API. */
enum { WB_PIECES, WB_CORNERS, WB_ENDS, WB_PLAN_SCRATCH, WB_WALLS, WB_WALL_ENDS };

struct wb_decomposer {
    wb_instance instance;
};

/* outline.c: writes the points of a wb_outline and which of the plan's each is, and returns their
 * count through *kept. */
wb_plan_status wb_outline_make(const wb_point2 *plan, uint32_t count, wb_point2 *points,
                               uint32_t *sources, uint32_t *kept);

/* crossings.c: gives the points from which two edges that meet start. */
bool wb_outline_find_crossing(const wb_outline *outline, uint32_t *edges);

#endif
