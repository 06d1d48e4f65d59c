/* What the files of the `raycast` adapter share. */
#ifndef HARNESS_SPECS_RAYCAST_H
#define HARNESS_SPECS_RAYCAST_H

#include "specs/scene.h"

#include <worldbench/raycast.h>

/* scenario.c */
extern const param raycast_params[];
bool raycast_prepare(const json_t *values, const world_kind *kind, bundle *world, GError **error);
bool raycast_make_answer(const json_t *values, const bundle *world, bundle *answer, GError **error);

/* Casts the first `count` of a world's rays. */
bool raycast_all(const wb_options *options, const json_t *values, const bundle *world, size_t count,
                 wb_hit *hits, GError **error);

/* checker.c: a rough kernel has its own arithmetic, and need be right only within rounding. */
bool raycast_check(wb_volumes volumes, const wb_ray *rays, const wb_hit *right, const wb_hit *hits,
                   size_t count, bool is_rough, GError **error);

/* solve.c */
json_t *raycast_solve(const spec_setup *setup, const char *path, GError **error);

#endif
