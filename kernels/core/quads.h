/* Records of four 32-bit parts, one to a lane. Loads and shuffles do this faster than the gather
 * instructions of most CPUs. */
#ifndef WB_CORE_QUADS_H
#define WB_CORE_QUADS_H

#include "core/simd.h"

typedef struct wb_quads {
    wb_lanes part[4];
} wb_quads;

/* Lane i is the record at places[i], counted in parts from `base`. */
WB_INLINE wb_quads wb_quads_gather(const void *base, const uint32_t *places) {
    wb_lanes rows[4];
#pragma GCC unroll 4
    for (int row = 0; row < 4; row++)
        rows[row] = wb_lanes_of_records(base, places + row);
    const wb_lanes low[] = {wb_lanes_zip(rows[0], rows[2], false),
                            wb_lanes_zip(rows[1], rows[3], false)};
    const wb_lanes high[] = {wb_lanes_zip(rows[0], rows[2], true),
                             wb_lanes_zip(rows[1], rows[3], true)};
    return (wb_quads){{wb_lanes_zip(low[0], low[1], false), wb_lanes_zip(low[0], low[1], true),
                       wb_lanes_zip(high[0], high[1], false),
                       wb_lanes_zip(high[0], high[1], true)}};
}

#endif
