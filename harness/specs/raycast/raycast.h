/* What the files of the spec `raycast` share. */
#ifndef HARNESS_SPECS_RAYCAST_H
#define HARNESS_SPECS_RAYCAST_H

#include "specs/common/scene.h"
#include "specs/common/volume_oracle.h"

typedef struct raycast_arrays {
    SCENE_MEMBERS;
    wb_array rays;
    wb_array right_hits, right_next_hits; /* each ray's first and second, before snapping */
    wb_array hits;
} raycast_arrays;

typedef struct raycast_state {
    wb_raycaster *caster;
    size_t batch;
    float snap;
} raycast_state;

static inline segment segment_of(const wb_ray *ray) {
    return (segment){wb_widen(ray->origin), wb_widen(ray->direction), ray->start, ray->end};
}

/* adapter.c */
wb_status raycast_build(wb_job *job);
wb_status raycast_run(wb_job *job);

/* rays.c */
extern const wb_edge_case raycast_edge_cases[];
bool raycast_prepare(wb_job *job);

/* oracle.c */
bool raycast_answer(wb_job *job);

/* checker.c: the others are its tests of a peer's hit, and of a snapped point. */
bool raycast_check(wb_job *job);
bool raycast_is_roughly_right(wb_volumes volumes, const wb_ray *ray, const wb_hit *right,
                              const wb_hit *hit);
bool raycast_is_rightly_snapped(plane_list volume, double reach, const wb_hit *right,
                                const wb_hit *hit);

/* solve.c */
bool raycast_solve(wb_job *job, const char *path);

#endif
