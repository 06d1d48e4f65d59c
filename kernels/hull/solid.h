/* What the library does round a kernel for one solid, and the measures that kernels share. */
#ifndef WB_HULL_SOLID_H
#define WB_HULL_SOLID_H

#include "core/bits.h"
#include "core/invariants.h"
#include "core/sizes.h"

#include <math.h>
#include <worldbench/hull_kernel.h>

/* Planes that reach this many times further than the furthest of them are unbounded. */
constexpr double WB_FAR = 1e6;

/* A kernel's scratch for six more inputs than `count`, and room for two copies of the planes:
 * inside a box, and without the remote ones. */
#define WB_SOLID_SCRATCH(count) wb_size_product((uint64_t)(count) + 22, 384 + 64)
static_assert(WB_HULL_SCRATCH(100 + 6) == (100 + 22) * 384);

typedef struct wb_measures {
    double tolerance;
    wb_point3 floor_normal;
    double least_cosine; /* of a floor's normal with that */
} wb_measures;

/* solid.c: `mesh` and `edges` are the room for it. One edge more may be written. */
void wb_solid_make(const wb_hull_functions *kernel, const wb_measures *measures,
                   const wb_hull_job *job, wb_mesh mesh, wb_edge *edges, wb_solid *solid);

/* diagnose.c: why valid planes are no solid. */
wb_solid_status wb_diagnose_planes(const wb_hull_job *job);

/* The tolerance as a length, for a solid in this box. */
static inline double wb_tolerance_in(wb_box box, double share) {
    return share * wb_size_of(wb_minus(box.high, box.low)) +
           1e-12 * WB_MAX(wb_size_of(box.low), wb_size_of(box.high));
}

static inline double wb_tolerance_for(const wb_point3 *corners, size_t count, double share) {
    return wb_tolerance_in(wb_box_of(corners, count), share);
}

/* Whether the input is the small integers of the contract. */
bool wb_is_small_and_whole(const wb_hull_job *job);

/* box.c: false unless the job is the six planes or eight corners of a box along the axes. */
bool wb_hull_of_box(const wb_hull_job *job, wb_mesh *mesh);

#endif
