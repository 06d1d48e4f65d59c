/* What the specs `volumes`, `raycast` and `portals` share: convex volumes, from solids or plans. */
#ifndef HARNESS_SPECS_COMMON_SCENE_H
#define HARNESS_SPECS_COMMON_SCENE_H

#include "module/job.h"
#include "plans.h"
#include "specs/common/survey.h"
#include "support/table.h"
#include "tours/tour.h"

#include <float.h>
#include <worldbench/volumes.h>

#define HEIGHT_PARAM                                                                               \
    {"height", WB_PARAM_REAL, "3", "to which a floor plan is extruded", 1e-6, .most = 1e9}

#define BATCH_PARAM {"batch", WB_PARAM_INTEGER, "0", "queries in a call; 0 is all", .most = 1 << 26}

/* The members that each of their structs of arrays starts with. The first two are only there if the
 * world is plans. */
#define SCENE_MEMBERS wb_array outlines, outline_ends, planes, plane_ends
#define SCENE_ARRAYS(arrays)                                                                       \
    WB_ARRAY(arrays, outlines, wb_point2, WB_INPUT),                                               \
        WB_ARRAY(arrays, outline_ends, uint32_t, WB_INPUT),                                        \
        WB_ARRAY(arrays, planes, wb_plane, WB_INPUT),                                              \
        WB_ARRAY(arrays, plane_ends, uint32_t, WB_INPUT)

typedef struct scene_arrays {
    SCENE_MEMBERS;
} scene_arrays;

static inline wb_volumes scene_volumes(const wb_job *job) {
    const scene_arrays *a = job->arrays;
    return (wb_volumes){a->planes.data, a->plane_ends.data, a->plane_ends.rows};
}

static inline size_t scene_batch(const wb_job *job) {
    return wb_number(job, "batch") > 0 ? (size_t)wb_number(job, "batch") : SIZE_MAX;
}

/* Gives the job its planes, about a local origin if they are far from the file's. */
bool scene_prepare(wb_job *job);

/* The same, and makes a tour of them, which takes over any portals that the world has. */
bool scene_tour(wb_job *job, bundle *tour);

/* Reads the table that a parameter names, with so many of these columns, of which the first three
 * are a position, into the world's `coordinates`. Gives how many rows it has. */
bool scene_read_queries(const json_t *params, const char *key, const char *const *names,
                        size_t columns, bundle *world, size_t *rows, GError **error);

/* Rounds a position to float32, and notes by how much unless it is clear of all the volumes. */
wb_vec3 scene_round(const survey *s, wb_point3 local, coordinates *c);

/* Fails if float32 has moved a face or a query by over this share of the volumes' width. */
bool scene_check_precision(const survey *s, coordinates *c, double share, GError **error);

/* hard_scenes.c, for an edge case of `rooms`: replaces them by as many volumes on a small lattice,
 * which overlap and share walls. Some are flat or empty. */
bool scene_overlap_volumes(wb_job *job);

/* hard_scenes.c: a random point on a face, edge or corner of a volume, as near as float32 allows.
 */
wb_vec3 scene_point_on_walls(wb_job *job, size_t volume);

#endif
