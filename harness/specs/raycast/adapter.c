/* The spec `raycast`: its parameters, its arrays and its one phase. */
#include "specs/raycast/raycast.h"

static const param params[] = {
    {"rays", WB_PARAM_CHOICE_OR_PATH, "mixed",
     "a CSV file of x,y,z,dx,dy,dz; or from inside volumes, from outside, or both",
     .choices = WB_CHOICES("mixed", "inside", "outside")},
    {"queries", WB_PARAM_INTEGER, "65536", "how many rays are generated", .most = 1 << 26},
    {"snap", WB_PARAM_REAL, "0", "the distance within which a hit moves to a corner or edge",
     .most = 1e15},
    BATCH_PARAM,
    HEIGHT_PARAM,
    HEADER_PARAM,
    {0},
};

static const wb_array_info arrays[] = {
    SCENE_ARRAYS(raycast_arrays),
    WB_ARRAY(raycast_arrays, rays, wb_ray, WB_INPUT),
    WB_ARRAY(raycast_arrays, right_hits, wb_hit, WB_ANSWER),
    WB_ARRAY(raycast_arrays, right_next_hits, wb_hit, WB_ANSWER),
    WB_ARRAY(raycast_arrays, hits, wb_hit, WB_OUTPUT),
    {0},
};

static wb_status create(wb_job *job) {
    raycast_state *s = job->state;
    *s = (raycast_state){.batch = scene_batch(job), .snap = (float)wb_number(job, "snap")};
    return wb_raycast_create(&job->options, &s->caster);
}

static void destroy(wb_job *job) {
    wb_raycast_destroy(((raycast_state *)job->state)->caster);
}

wb_status raycast_build(wb_job *job) {
    const wb_volumes volumes = scene_volumes(job);
    return wb_raycast_build(((raycast_state *)job->state)->caster, &volumes);
}

wb_status raycast_run(wb_job *job) {
    const raycast_arrays *a = job->arrays;
    const raycast_state *s = job->state;
    const wb_ray *rays = a->rays.data;
    wb_hit *hits = a->hits.data;
    wb_status status = WB_OK;
    for (size_t first = 0, count; first < job->count && status == WB_OK; first += count) {
        count = MIN(s->batch, job->count - first);
        status = wb_raycast_cast(s->caster, rays + first, count, s->snap, hits + first);
    }
    return status;
}

const wb_spec raycast_spec = {
    .name = "raycast",
    .summary = "find the first side of a volume that each ray meets",
    .kinds = "solids plans",
    .default_world = "rooms",
    .params = params,
    .arrays = arrays,
    .phases = (const wb_phase[]){{"cast", "rays", .rows_of = "rays", .moves = "rays hits",
                                  .run = raycast_run, .check = raycast_check,
                                  .setup = raycast_build, .can_shorten = true},
                                 {0}},
    .edge_cases = raycast_edge_cases,
    .prepare = raycast_prepare,
    .answer = raycast_answer,
    .state_bytes = sizeof(raycast_state),
    .create = create,
    .destroy = destroy,
    .solve = raycast_solve,
    .one_world = true,
};
