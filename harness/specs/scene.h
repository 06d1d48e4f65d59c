/* What the adapters of `volumes`, `raycast` and `portals` share. A world of the first two ends with
 * three arrays: the planes, their ends, and the queries. */
#ifndef HARNESS_SPECS_SCENE_H
#define HARNESS_SPECS_SCENE_H

#include "plans.h"
#include "specs/spec.h"
#include "specs/survey.h"
#include "support/table.h"
#include "tours/tour.h"

#include <float.h>
#include <worldbench/volumes.h>

#define HEIGHT_PARAM                                                                               \
    {"height", PARAM_REAL, "3", "to which a floor plan is extruded", 1e-6, .most = 1e9}

#define BATCH_PARAM {"batch", PARAM_INTEGER, "0", "queries in a call; 0 is all", .most = 1 << 26}

static inline size_t scene_batch(const json_t *values) {
    return json_integer_at(values, "batch") ? (size_t)json_integer_at(values, "batch") : SIZE_MAX;
}

/* The planes are the array before their ends. */
static inline wb_volumes volumes_with_ends(const array *ends) {
    return (wb_volumes){ends[-1].data, ends->data, ends->rows};
}

static inline wb_volumes scene_volumes(const bundle *world) {
    return volumes_with_ends(&world->arrays[world->count - 2]);
}

static inline const array *scene_queries(const bundle *world) {
    return &world->arrays[world->count - 1];
}

/* How many queries will be made, which is 0 if the parameter names a file. */
static inline double scene_generated(const json_t *values, const char *name, const param *list) {
    return param_choice(list, values, name) < 0 ? 0 : json_number_at(values, "queries");
}

/* Leaves the world with volumes as its last two arrays, about a local origin if they are far. */
bool scene_prepare(const json_t *values, const world_kind *kind, bundle *world, GError **error);

/* The same, and makes a tour of them. */
bool scene_tour(const json_t *values, const world_kind *kind, bundle *world, bundle *tour,
                GError **error);

/* The message for a build's status, which names a volume that is not bounded. */
bool scene_built(wb_status status, wb_volumes volumes, GError **error);

/* Reads the table that a parameter names, with so many of these columns, of which the first three
 * are a position, into the world's `coordinates`. Gives how many rows it has. */
bool scene_read_queries(const json_t *params, const char *key, const char *const *names,
                        size_t columns, bundle *world, size_t *rows, GError **error);

/* Rounds a position to float32, and notes by how much unless it is clear of all the volumes. */
wb_vec3 scene_round(const survey *s, wb_point3 local, coordinates *c);

/* Fails if float32 has moved a face or a query by over this share of the volumes' width. */
bool scene_check_precision(const survey *s, coordinates *c, double share, GError **error);

/* How many of the first queries the reference answers in good time, and how to say so. */
size_t scene_reference_share(const bundle *world);
char *scene_how_checked(const bundle *answer);

/* Cuts *count down to what `run` gets through in about `seconds`, and returns the share left. */
double scene_shorten(wb_status (*run)(void *, size_t), void *session, size_t *count,
                     double seconds);

#endif
