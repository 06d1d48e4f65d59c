/* What a kernel of the spec `decompose` implements. The contract is in decompose.h. The library
 * cleans and checks each plan, and shares a batch among threads. */
#ifndef WORLDBENCH_DECOMPOSE_KERNEL_H
#define WORLDBENCH_DECOMPOSE_KERNEL_H

#include <worldbench/decompose.h>
#include <worldbench/kernel.h>

WB_BEGIN_API

/* A simple polygon, counter-clockwise. Its coordinates are whole, from 0 to 2^23, so a float holds
 * them and wb_turn is exact. The last point is also at [-1], and the first at [count]. */
typedef struct wb_polygon {
    const wb_point2 *points;
    uint32_t count;
    float slack;   /* how far rounding may have bent a straight line */
    void *scratch; /* WB_DECOMPOSE_SCRATCH(count) bytes, aligned to 64 */
} wb_polygon;

#define WB_DECOMPOSE_SCRATCH(count) ((size_t)(count) * 128 + (1 << 17))

typedef struct wb_decompose_functions {
    /* Writes the pieces as wb_pieces has them, and returns their count. There is room for three
     * corners and one end for each point. It is called on several threads at once unless the kernel
     * is WB_SERIAL. */
    uint32_t (*cut)(const wb_polygon *outline, uint32_t *corners, uint32_t *ends);
    uint32_t most_points;
} wb_decompose_functions;

WB_END_API

#endif
