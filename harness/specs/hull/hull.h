/* What the files of the `hull` adapter share. */
#ifndef HARNESS_SPECS_HULL_H
#define HARNESS_SPECS_HULL_H

#include "solids.h"
#include "specs/spec.h"

/* The arrays of an answer, each of an `expected_solid` for every solid. */
enum { FROM_POINTS, FROM_PLANES };

typedef struct expected_solid {
    wb_solid_status status;
    uint32_t corner_count, face_count;
    bool is_clear; /* of the tolerance, so that the counts are not open */
    bool is_from_reference;
    double volume, floor_area;
} expected_solid;

/* One solid's input: either may be NULL. */
typedef struct solid_input {
    const wb_point3 *points;
    const wb_plane *planes;
    uint32_t count;
} solid_input;

static inline solid_input input_of(const bundle *world, int from, size_t solid) {
    const wb_clouds clouds = clouds_view(world);
    const wb_volumes volumes = volumes_view(world);
    const uint32_t *ends = from == FROM_POINTS ? clouds.ends : volumes.ends;
    const uint32_t start = wb_start_of(ends, solid);
    return (solid_input){from == FROM_POINTS ? clouds.points + start : nullptr,
                         from == FROM_POINTS ? nullptr : volumes.planes + start,
                         ends[solid] - start};
}

/* Of the first `count` solids of a world. */
static inline wb_status hull_run(wb_hull *hull, const bundle *world, int from, size_t count,
                                 const wb_solid **solids) {
    const wb_clouds clouds = {clouds_view(world).points, clouds_view(world).ends, count};
    const wb_volumes volumes = {volumes_view(world).planes, volumes_view(world).ends, count};
    return from == FROM_POINTS ? wb_hull_of_points(hull, &clouds, solids)
                               : wb_hull_of_planes(hull, &volumes, solids);
}

/* adapter.c */
wb_hull_options hull_options(const json_t *values, wb_options common);

/* answer.c: how many of the first solids the reference gets through in so many triples. */
size_t solids_within(const bundle *world, int from, double triples);
bool hull_make_answer(const json_t *values, const bundle *world, bundle *answer, GError **error);
char *hull_how_checked(const bundle *answer);

/* checker.c: the share of a solid's size by which a corner may be off. */
bool hull_check(solid_input input, const wb_solid *solid, const expected_solid *right, double slack,
                GError **error);

/* solve.c */
json_t *hull_solve(const spec_setup *setup, const char *path, GError **error);

#endif
