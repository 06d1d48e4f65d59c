/* What the specs of grids share. The parameters say which cells touch. Choices are in the order of
 * the library's enums. */
#ifndef HARNESS_SPECS_COMMON_ADJACENCY_H
#define HARNESS_SPECS_COMMON_ADJACENCY_H

#include "grid.h"

/* clang-format off */
#define ADJACENCY_PARAMS                                                                           \
    {"connectivity", WB_PARAM_INTEGER, "4", "neighbours of a cell; 6 is a hex grid",                  \
     .choices = WB_CHOICES("4", "8", "6")},                                                     \
    {"stagger", WB_PARAM_CHOICE, "odd-rows", "which hexes are shifted right or down",                 \
     .choices = WB_CHOICES(STAGGER_NAMES)}
/* clang-format on */

/* Without wrap. */
static inline wb_adjacency adjacency_of(const wb_job *job) {
    return (wb_adjacency){(wb_connectivity)wb_number(job, "connectivity"),
                          (wb_stagger)wb_choice(job, "stagger"), WB_WRAP_NONE};
}

static inline wb_grid grid_of(const wb_array *cells) {
    return (wb_grid){cells->data, (uint32_t)cells->columns, (uint32_t)cells->rows, cells->stride,
                     WB_CELL_BYTES};
}

/* The oracle of the specs that join cells, which shares no code with the library. Numbers the
 * regions of open cells from 1, in the order of their first cells, and returns how many there are.
 * `labels` has no gaps, and is all zeros at first. */
uint32_t oracle_label(const wb_array *cells, wb_adjacency adjacency, uint32_t *labels);

/* The cell at a step of at most 1 each way from `from`, if that is on the grid and touches it. */
bool oracle_neighbour(const wb_array *cells, wb_adjacency adjacency, wb_cell from, int dx, int dy,
                      wb_cell *to);

/* For an edge case: gives each open cell any value but 0. */
bool vary_open_cells(wb_job *job, const wb_array *cells);

#endif
