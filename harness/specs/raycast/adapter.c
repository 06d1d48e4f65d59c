/* The spec `raycast` for the harness. */
#include "specs/raycast/raycast.h"

#include <stdlib.h>
#include <worldbench/raycast_kernel.h>

typedef struct session {
    spec_setup setup;
    wb_raycaster *caster;
    size_t asked, batch;
    float snap;
    wb_hit *hits;
} session;

static size_t rays(const void *opened) {
    return scene_queries(((const session *)opened)->setup.worlds)->rows;
}

static size_t data_bytes(const void *opened) {
    return rays(opened) * (sizeof(wb_ray) + sizeof(wb_hit));
}

static void close_session(void *opened) {
    session *s = opened;
    wb_raycast_destroy(s->caster);
    free(s->hits);
    g_free(s);
}

static void *open_session(const spec_setup *setup, GError **error) {
    const size_t count = scene_queries(setup->worlds)->rows;
    wb_hit *hits = setup->allocate(count * sizeof *hits, &setup->options, error);
    return hits ? g_memdup2(&(session){*setup, nullptr, count, scene_batch(setup->params),
                                       (float)json_number_at(setup->params, "snap"), hits},
                            sizeof(session))
                : nullptr;
}

static wb_status create(void *opened) {
    session *s = opened;
    const wb_volumes volumes = scene_volumes(s->setup.worlds);
    const wb_status status = wb_raycast_create(&s->setup.options, &s->caster);
    return status == WB_OK ? wb_raycast_build(s->caster, &volumes) : status;
}

static wb_status cast(void *opened, size_t world) {
    session *s = opened;
    const wb_ray *all = scene_queries(&s->setup.worlds[world])->data;
    wb_status status = WB_OK;
    for (size_t first = 0, count; first < s->asked && status == WB_OK; first += count) {
        count = MIN(s->batch, s->asked - first);
        status = wb_raycast_cast(s->caster, all + first, count, s->snap, s->hits + first);
    }
    return status;
}

static double shorten(void *opened, double seconds) {
    return scene_shorten(cast, opened, &((session *)opened)->asked, seconds);
}

static void poison(void *opened) {
    memset(((session *)opened)->hits, 0xDB, rays(opened) * sizeof(wb_hit));
}

static bool check(void *opened, const bundle *answer, GError **error) {
    const session *s = opened;
    const wb_kernel *kernel = s->setup.options.descriptor;
    return raycast_check(scene_volumes(s->setup.worlds), scene_queries(s->setup.worlds)->data,
                         answer->arrays->data, s->hits, s->asked, kernel->role == WB_ROLE_PEER,
                         error);
}

static double least_bytes(const json_t *values, double) {
    return scene_generated(values, "rays", raycast_params) * (sizeof(wb_ray) + sizeof(wb_hit));
}

const spec raycast_spec = {
    .name = "raycast",
    .summary = "find the first side of a volume that each ray meets",
    .world_kinds = {&solids_kind, &plans_kind},
    .default_world = "rooms",
    .params = raycast_params,
    .phases = (const spec_phase[]){{"cast", "rays", rays, data_bytes, nullptr, cast, poison, check,
                                    shorten, nullptr},
                                   {0}},
    .one_world = true,
    .prepare = raycast_prepare,
    .least_bytes = least_bytes,
    .make_answer = raycast_make_answer,
    .how_checked = scene_how_checked,
    .open = open_session,
    .create = create,
    .close = close_session,
    .solve = raycast_solve,
};
