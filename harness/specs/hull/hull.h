/* What the files of the spec `hull` share. */
#ifndef HARNESS_SPECS_HULL_H
#define HARNESS_SPECS_HULL_H

#include "specs/common/lists.h"

#include <glib.h>
#include <worldbench/hull_kernel.h>

typedef struct hull_arrays {
    wb_array planes, plane_ends, points, point_ends;
} hull_arrays;

typedef struct hull_state {
    wb_hull *hull;
    const wb_solid *solids; /* of the last run */
    size_t count;
    bool is_from_planes;
} hull_state;

/* What one solid is made from: points or planes. The other is NULL. */
typedef struct hull_input {
    const wb_point3 *points;
    const wb_plane *planes;
    uint32_t count;
} hull_input;

/* The shares of a solid's size and of its largest coordinate that make up its tolerance. */
typedef struct hull_tolerance {
    double of_size, of_coordinate;
} hull_tolerance;

static inline double hull_tolerance_for(wb_box box, hull_tolerance t) {
    return t.of_size * wb_size_of(wb_minus(box.high, box.low)) +
           t.of_coordinate * MAX(wb_size_of(box.low), wb_size_of(box.high));
}

/* The contract merges within "about" the tolerance. This is the factor allowed either way. */
constexpr double HULL_LEEWAY = 16;

extern const wb_edge_case hull_edge_cases[];
wb_status hull_run(const hull_arrays *a, hull_state *s, bool from_planes);
bool hull_solve(wb_job *job, const char *path);

/* certificate.c: whether the solid is right. */
bool hull_certify(wb_job *job, const wb_hull_options *options, hull_input input, const wb_solid *s);

/* statuses.c: whether the input can have this status. WB_SOLID also needs its mesh certified. */
bool hull_status_fits(hull_input input, hull_tolerance tolerance, wb_solid_status status);

#endif
