/* Why planes are no solid: inside a huge box, they are moved a hair outwards and then inwards, to
 * see whether anything is left. */
#include "hull/cone.h"

/* The status of the planes once they are moved out by `growth`: WB_SOLID_FLAT if something is left
 * that does not reach the box. */
static wb_solid_status what_is_left(const wb_hull_job *job, double furthest, double growth) {
    const uint32_t count = job->count + 6;
    wb_plane *planes = (wb_plane *)(void *)((char *)job->scratch + WB_HULL_SCRATCH(count));
    for (uint32_t i = 0; i < 6; i++) {
        const double sign = i % 2 ? -1 : 1;
        planes[i] =
            (wb_plane){{i / 2 == 0 ? sign : 0, i / 2 == 1 ? sign : 0, i / 2 == 2 ? sign : 0},
                       WB_FAR * furthest};
    }
    for (uint32_t i = 0; i < job->count; i++) {
        planes[6 + i] = job->planes[i];
        planes[6 + i].offset += growth * furthest * wb_size_of(job->planes[i].normal);
    }
    wb_cone cone;
    wb_cone_load(&cone, &(wb_hull_job){nullptr, planes, count, 0, job->scratch});
    if (!wb_cone_quickhull(&cone))
        return WB_SOLID_EMPTY;
    for (uint32_t half = 0; half < 4 * cone.triangles; half++)
        if (half % 4 < 3 && !isnan(cone.xs[half / 4]) && cone.from[half] < 6)
            return WB_SOLID_UNBOUNDED;
    return WB_SOLID_FLAT;
}

wb_solid_status wb_diagnose_planes(const wb_hull_job *job) {
    double furthest = 0;
    for (const wb_plane *plane = job->planes; plane < job->planes + job->count; plane++)
        furthest = WB_MAX(furthest, fabs(plane->offset) / wb_size_of(plane->normal));
    furthest = furthest > 0 ? furthest : 1;
    if (what_is_left(job, furthest, -1e-10) == WB_SOLID_UNBOUNDED)
        return WB_SOLID_UNBOUNDED;
    return what_is_left(job, furthest, 1e-10) == WB_SOLID_EMPTY ? WB_SOLID_EMPTY : WB_SOLID_FLAT;
}
