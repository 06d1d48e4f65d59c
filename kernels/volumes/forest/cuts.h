/* Cutting a cell that has too many shapes for wb_partition. */
#ifndef WB_VOLUMES_FOREST_CUTS_H
#define WB_VOLUMES_FOREST_CUTS_H

#include "volumes/forest/tree.h"

/* Some shapes in order of rank, and a box round the points that they are asked about. */
typedef struct wb_shape_set {
    const wb_shape **shapes;
    uint32_t count;
    wb_cell_box region;
} wb_shape_set;

constexpr int WB_OBLIQUE = 3;

/* A plane, and how many shapes may have points on each side of it. */
typedef struct wb_cut {
    int axis;       /* or WB_OBLIQUE */
    wb_vec3 normal; /* if oblique */
    float at;
    uint32_t below, above;
} wb_cut;

/* Each side has at most 7/8 of the shapes. If it finds no such cut, both have them all. */
wb_cut wb_best_cut(const wb_shape_set *c);

/* Lists one side's shapes straight after those of `c`. */
wb_shape_set wb_side_of(const wb_shape_set *c, wb_cut by, bool is_above);

#endif
