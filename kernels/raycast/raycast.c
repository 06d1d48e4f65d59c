/* The typed API of `raycast`. */
#include "raycast/snap.h"
#include "volumes/stage.h"

WB_DECLARE_KERNELS(raycast);

constexpr int RAYS_PER_THREAD = 128;

struct wb_raycaster {
    wb_stage stage;
};

wb_status wb_raycast_create(const wb_options *options, wb_raycaster **caster) {
    if (!caster)
        return WB_INVALID_ARGUMENT;
    wb_volumes_options o = wb_volumes_default_options();
    o.common = options ? *options : o.common;
    wb_status status;
    *caster = wb_stage_create(&o, wb_raycast_kernels(), sizeof **caster, &status);
    return status;
}

void wb_raycast_destroy(wb_raycaster *caster) {
    if (caster)
        wb_stage_destroy(&caster->stage);
}

wb_status wb_raycast_build(wb_raycaster *caster, const wb_volumes *volumes) {
    return caster && volumes ? wb_stage_build(&caster->stage, volumes, nullptr)
                             : WB_INVALID_ARGUMENT;
}

typedef struct volley {
    const wb_stage *stage;
    const wb_ray *rays;
    float snap;
    wb_hit *hits;
} volley;

static bool is_valid(const wb_ray *r) {
    return wb_is_within_reach(r->origin) && wb_is_within_reach(r->direction) &&
           wb_size_of(wb_widen(r->direction)) >= 1e-15F && r->start >= 0 && r->start < r->end;
}

static wb_hit hit_of(const volley *v, const wb_ray *ray, const wb_meeting *m) {
    if (m->shape == WB_NO_SHAPE)
        return (wb_hit){};
    const wb_shape *shape = &v->stage->shapes.scene.shapes[m->shape];
    wb_point3 p = wb_plus(wb_widen(ray->origin), wb_times(wb_widen(ray->direction), m->t));
    const wb_snap snap = v->snap > 0 ? wb_snap_point(shape, m->side, v->snap, &p) : WB_ON_FACE;
    return (wb_hit){
        shape->id,     m->side, (float)m->t, {(float)p.x, (float)p.y, (float)p.z}, m->is_leaving,
        (uint8_t)snap, 0};
}

static void cast_some(const void *job, size_t first, size_t count) {
    const volley *v = job;
    const wb_raycast_functions *kernel = v->stage->instance.kernel->functions;
    for (const size_t end = first + count; first < end;) {
        wb_meeting meetings[WB_MOST_RAYS_AT_ONCE];
        const wb_ray *rays = v->rays + first;
        const size_t most = v->stage->is_built ? WB_MIN(end - first, WB_MOST_RAYS_AT_ONCE) : 0;
        size_t valid = 0;
        for (; valid < most && is_valid(&rays[valid]); valid++)
            meetings[valid] = (wb_meeting){rays[valid].end, WB_NO_SHAPE, 0, false, false};
        if (valid)
            kernel->cast(v->stage->state, rays, valid, meetings);
        else
            v->hits[first++] = (wb_hit){};
        for (size_t i = 0; i < valid; i++)
            v->hits[first++] = hit_of(v, &rays[i], &meetings[i]);
    }
}

wb_status wb_raycast_cast(const wb_raycaster *caster, const wb_ray *rays, size_t count, float snap,
                          wb_hit *hits) {
    if (!caster || (count && !(rays && hits)))
        return WB_INVALID_ARGUMENT;
    if (!(snap >= 0))
        return WB_NOT_FINITE;
    wb_stage_share(&caster->stage, count, RAYS_PER_THREAD, cast_some,
                   &(volley){&caster->stage, rays, snap, hits});
    return WB_OK;
}
