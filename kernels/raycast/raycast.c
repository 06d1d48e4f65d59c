/* The typed API of `raycast`. */
#include "core/overlap.h"
#include "raycast/snap.h"
#include "volumes/scene_index.h"

#include <float.h>
#include <worldbench/raycast_kernel.h>

WB_DECLARE_KERNELS(raycast);

constexpr int RAYS_PER_THREAD = 128;

struct wb_raycaster {
    wb_scene_index common;
    /* The caller's volumes, with normals of length 1, for snapping. */
    wb_plane *planes;
    uint32_t *ends;
};

wb_status wb_raycast_create(const wb_options *options, wb_raycaster **caster) {
    if (!caster)
        return WB_INVALID_ARGUMENT;
    wb_volumes_options o = wb_volumes_default_options();
    o.common = options ? *options : o.common;
    wb_status status;
    *caster = wb_scene_index_create(&o, wb_raycast_kernels(), sizeof **caster, &status);
    return status;
}

void wb_raycast_destroy(wb_raycaster *caster) {
    if (caster)
        wb_scene_index_destroy(&caster->common);
}

static bool keep_volumes(wb_raycaster *caster, const wb_volumes *volumes) {
    enum { PLANES, ENDS };
    wb_context *work = &caster->common.instance.work;
    const uint32_t total = wb_start_of(volumes->ends, volumes->count);
    if (!WB_KEEP(work, PLANES, caster->planes, total) ||
        !WB_KEEP(work, ENDS, caster->ends, volumes->count))
        return false;
    for (uint32_t i = 0; i < total; i++)
        caster->planes[i] = wb_unit_plane(volumes->planes[i]);
    for (size_t i = 0; i < volumes->count; i++)
        caster->ends[i] = volumes->ends[i];
    return true;
}

wb_status wb_raycast_build(wb_raycaster *caster, const wb_volumes *volumes) {
    if (!caster || !volumes)
        return WB_INVALID_ARGUMENT;
    const wb_status status = wb_scene_index_build(&caster->common, volumes, nullptr);
    if (status != WB_OK || keep_volumes(caster, volumes))
        return status;
    /* A failure leaves it empty, as does one of this call. */
    (void)wb_scene_index_build(&caster->common, &(wb_volumes){}, nullptr);
    return WB_OUT_OF_MEMORY;
}

typedef struct ray_batch {
    const wb_raycaster *caster;
    const wb_ray *rays;
    float snap;
    wb_hit *hits;
} ray_batch;

static bool is_valid(const wb_ray *r) {
    return wb_is_within_reach(r->origin) && wb_is_within_reach(r->direction) &&
           wb_size_of(wb_widen(r->direction)) >= 1e-15F && r->start >= 0 && r->start < r->end;
}

static const wb_raycast_functions *functions_of(const wb_raycaster *caster) {
    return caster->common.instance.kernel->functions;
}

WB_INLINE wb_hit hit_of(const wb_raycaster *caster, const wb_ray *ray, const wb_intersection *best,
                        float reach) {
    if (best->shape == WB_NO_SHAPE)
        return (wb_hit){};
    WB_ASSERT(best->shape < caster->common.shapes.scene.count);
    const wb_shape *shape = &caster->common.shapes.scene.shapes[best->shape];
    wb_point3 p = wb_plus(wb_widen(ray->origin), wb_times(wb_widen(ray->direction), best->t));
    wb_snap snap = WB_ON_FACE;
    if (reach > 0)
        snap = wb_snap_point(caster->planes + wb_start_of(caster->ends, shape->id - 1),
                             shape->facet_count, best->side, reach, &p);
    return (wb_hit){shape->id,
                    best->side,
                    (float)best->t,
                    {(float)p.x, (float)p.y, (float)p.z},
                    best->is_leaving,
                    snap,
                    0};
}

static void cast_some(const void *job, size_t first, size_t count) {
    const ray_batch *b = job;
    const wb_scene_index *common = &b->caster->common;
    for (const size_t end = first + count; first < end;) {
        wb_intersection nearest[WB_MOST_RAYS_AT_ONCE];
        const wb_ray *rays = b->rays + first;
        const size_t most = common->is_built ? WB_MIN(end - first, WB_MOST_RAYS_AT_ONCE) : 0;
        size_t valid = 0;
        for (; valid < most && is_valid(&rays[valid]); valid++)
            nearest[valid] = (wb_intersection){rays[valid].end, .shape = WB_NO_SHAPE};
        if (valid)
            functions_of(b->caster)->cast(common->state, rays, valid, nearest);
        else
            b->hits[first++] = (wb_hit){};
        for (size_t i = 0; i < valid; i++)
            b->hits[first++] = hit_of(b->caster, &rays[i], &nearest[i], b->snap);
    }
}

wb_status wb_raycast_cast(const wb_raycaster *caster, const wb_ray *rays, size_t count, float snap,
                          wb_hit *hits) {
    if (!caster || (count && !(rays && hits)) ||
        wb_overlap(WB_ARRAY_FOOTPRINT(hits, count), WB_ARRAY_FOOTPRINT(rays, count)))
        return WB_INVALID_ARGUMENT;
    if (!(snap >= 0))
        return WB_NOT_FINITE;
    wb_scene_index_share(&caster->common, count, RAYS_PER_THREAD, cast_some,
                         &(ray_batch){caster, rays, snap, hits});
    return WB_OK;
}

/* Turns a hit back into an intersection. Its own `t` is rounded, so it is found again from its
 * side. Shapes are in the order of ids.
 */
static bool recover(const wb_scene *scene, const wb_ray *ray, const wb_hit *hit,
                    wb_intersection *best) {
    uint32_t place = 0;
    for (uint32_t count = scene->count; count > 1; count -= count / 2)
        place += scene->shapes[place + count / 2].id <= hit->volume ? count / 2 : 0;
    if (scene->count == 0 || scene->shapes[place].id != hit->volume ||
        hit->side >= scene->shapes[place].facet_count)
        return false;
    const wb_facet *f = &scene->shapes[place].facets[hit->side];
    const double depth = f->offset - wb_dot(wb_widen(f->normal), wb_widen(ray->origin));
    const double rate = wb_dot(wb_widen(f->normal), wb_widen(ray->direction));
    *best = (wb_intersection){depth / rate, place, hit->side, .is_leaving = rate > 0};
    return best->t > ray->start && best->t <= WB_MIN(ray->end, FLT_MAX);
}

wb_status wb_raycast_next(const wb_raycaster *caster, const wb_ray *ray, float snap, wb_hit *hit) {
    if (!caster || !ray || !hit ||
        wb_overlap(WB_ARRAY_FOOTPRINT(hit, 1), WB_ARRAY_FOOTPRINT(ray, 1)))
        return WB_INVALID_ARGUMENT;
    if (hit->volume == WB_OUTSIDE || !(snap >= 0))
        return wb_raycast_cast(caster, ray, 1, snap, hit);
    wb_intersection last;
    if (!is_valid(ray) || !recover(&caster->common.shapes.scene, ray, hit, &last))
        return WB_NOT_FOUND;
    /* Kernels need not look before the last hit. */
    wb_ray rest = *ray;
    rest.start = WB_MAX(ray->start, (float)(last.t * (1 - 0x1p-20)));
    wb_intersection next = {ray->end, .shape = WB_NO_SHAPE, .after = &last};
    functions_of(caster)->cast(caster->common.state, &rest, 1, &next);
    if (next.after != &last)
        return WB_UNSUPPORTED;
    *hit = hit_of(caster, ray, &next, snap);
    return WB_OK;
}
