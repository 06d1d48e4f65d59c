/* The parameters that say which cells of a grid touch. Choices are in the order of the library's
 * enums. */
#ifndef HARNESS_SPECS_ADJACENCY_H
#define HARNESS_SPECS_ADJACENCY_H

#include "grid.h"

/* clang-format off */
#define ADJACENCY_PARAMS                                                                           \
    {"connectivity", PARAM_INTEGER, "4", "neighbours of a cell; 6 is a hex grid",                  \
     .choices = PARAM_CHOICES("4", "8", "6")},                                                     \
    {"stagger", PARAM_CHOICE, "odd-rows", "which hexes are shifted right or down",                 \
     .choices = PARAM_CHOICES(STAGGER_NAMES)}
/* clang-format on */

/* Without wrap. */
static inline wb_adjacency adjacency_from(const param *list, const json_t *values) {
    return (wb_adjacency){(wb_connectivity)json_integer_at(values, "connectivity"),
                          (wb_stagger)param_choice(list, values, "stagger"), WB_WRAP_NONE};
}

static inline const char *connectivity_mode(wb_connectivity connectivity) {
    return connectivity == WB_CONNECT_4   ? "connectivity=4"
           : connectivity == WB_CONNECT_8 ? "connectivity=8"
                                          : "connectivity=6";
}

#endif
