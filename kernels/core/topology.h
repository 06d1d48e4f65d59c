/* Which cells touch, as data, so that one piece of kernel logic serves every adjacency.
 *
 * Cells that share a side always touch. Adjacencies differ only in the two diagonals of each 2x2
 * block: 4-connected has neither, 8-connected both, and a hex grid one, chosen by the parity of the
 * row or column.
 *
 *              x - 1   x
 *     upper      a     b        a and d are the *falling* diagonal
 *     lower      c     d        c and b are the *rising* one
 */
#ifndef WB_CORE_TOPOLOGY_H
#define WB_CORE_TOPOLOGY_H

#include "core/invariants.h"

#include <worldbench/core.h>

/* The diagonals between a row and the next. Bit x % 64 is for columns x - 1 and x. */
typedef struct wb_diagonals {
    uint64_t falling; /* the upper cell at x - 1 touches the lower at x */
    uint64_t rising;  /* the lower cell at x - 1 touches the upper at x */
} wb_diagonals;

typedef struct wb_point {
    int32_t x, y;
} wb_point;

typedef struct wb_topology {
    int32_t width, height;
    bool wrap_x, wrap_y;
    int degree;                /* the number of neighbours: 4, 6 or 8 */
    wb_diagonals below_row[2]; /* by the parity of the upper row */
    wb_point steps[2][2][8];   /* to the neighbours, by the parity of y and of x */
} wb_topology;

/* Fills in a topology. The adjacency must have passed wb_adjacency_check. */
void wb_topology_init(wb_topology *topology, wb_adjacency adjacency, uint32_t width,
                      uint32_t height);

/* The cells of the next row, or of the one before, that touch these cells of one word. */
static inline uint64_t wb_spread_down(uint64_t upper, wb_diagonals between) {
    return upper | (upper << 1 & between.falling) | (upper & between.rising) >> 1;
}

static inline uint64_t wb_spread_up(uint64_t lower, wb_diagonals between) {
    return lower | (lower << 1 & between.rising) | (lower & between.falling) >> 1;
}

/* Neighbour `k` without wrap. Off the grid, a coordinate is its width or height, or UINT32_MAX. */
static inline wb_cell wb_step(const wb_topology *topology, wb_cell cell, int k) {
    WB_ASSERT(k >= 0 && k < topology->degree);
    const wb_point step = topology->steps[cell.y & 1][cell.x & 1][k];
    return (wb_cell){cell.x + (uint32_t)step.x, cell.y + (uint32_t)step.y};
}

/* Finds neighbour `k` of a cell, for k below the degree. False if it lies off the grid. */
static inline bool wb_neighbor(const wb_topology *topology, wb_point cell, int k,
                               wb_point *neighbor) {
    wb_point step = topology->steps[cell.y & 1][cell.x & 1][k];
    int32_t x = cell.x + step.x;
    int32_t y = cell.y + step.y;
    if ((uint32_t)x >= (uint32_t)topology->width) {
        if (!topology->wrap_x)
            return false;
        x = x < 0 ? topology->width - 1 : 0;
    }
    if ((uint32_t)y >= (uint32_t)topology->height) {
        if (!topology->wrap_y)
            return false;
        y = y < 0 ? topology->height - 1 : 0;
    }
    *neighbor = (wb_point){x, y};
    return true;
}

#endif
