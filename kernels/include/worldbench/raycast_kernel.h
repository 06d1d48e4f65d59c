/* What a kernel of the spec `raycast` implements. The contract is in raycast.h. The library makes
 * the scene, keeps invalid rays away, shares a batch among threads, and finds and snaps the points.
 */
#ifndef WORLDBENCH_RAYCAST_KERNEL_H
#define WORLDBENCH_RAYCAST_KERNEL_H

#include <worldbench/raycast.h>
#include <worldbench/volumes_kernel.h>

WB_BEGIN_API

#define WB_NO_SHAPE UINT32_MAX
#define WB_MOST_RAYS_AT_ONCE 64

/* Where a ray crosses a side of a shape. A kernel keeps the nearest so far for each ray. */
typedef struct wb_intersection {
    double t;
    uint32_t shape; /* its place in the scene */
    uint32_t side;
    bool is_leaving;
    bool is_well_inside; /* it leaves a shape that it starts in, and not on */
    /* Usually NULL. Otherwise only hits that are worse than this one count. */
    const struct wb_intersection *after;
} wb_intersection;

typedef struct wb_raycast_functions {
    wb_scene_functions scene;
    /* Each intersection starts at its ray's end, with WB_NO_SHAPE. It is called on several threads
     * at once unless the kernel is WB_SERIAL. */
    void (*cast)(const void *state, const wb_ray *rays, size_t count, wb_intersection *nearest);
} wb_raycast_functions;

/* Whether a hit comes before `best`, in the order of raycast.h. */
static inline bool wb_is_better(double t, bool is_leaving, uint32_t shape,
                                const wb_intersection *best) {
    if (t != best->t)
        return t < best->t;
    return is_leaving != best->is_leaving ? is_leaving : shape < best->shape;
}

/* Whether a way in or out comes late enough to count. */
static inline bool wb_is_ahead(const wb_intersection *hit, const wb_ray *ray) {
    const wb_intersection *after = hit->after;
    return hit->t > ray->start &&
           (!after || wb_is_better(after->t, after->is_leaving, after->shape, hit));
}

/* Replaces `best` if the ray has a better hit on this shape. */
static inline void wb_intersect_shape(const wb_shape *shapes, uint32_t shape, const wb_ray *ray,
                                      wb_intersection *best) {
    wb_intersection in = {-HUGE_VAL, shape, 0, false, false, best->after};
    wb_intersection out = {HUGE_VAL, shape, 0, true, false, best->after};
    for (uint32_t side = 0; side < shapes[shape].facet_count; side++) {
        const wb_facet *f = &shapes[shape].facets[side];
        const double depth = f->offset - wb_dot(wb_widen(f->normal), wb_widen(ray->origin));
        const double rate = wb_dot(wb_widen(f->normal), wb_widen(ray->direction));
        if (rate == 0) {
            if (depth < 0 || (depth == 0 && wb_is_open(f->normal)))
                return;
            continue;
        }
        const double t = depth / rate;
        const double entry = rate < 0 ? t : -HUGE_VAL;
        const double exit = rate > 0 ? t : HUGE_VAL;
        in.side = entry > in.t ? side : in.side;
        in.t = entry > in.t ? entry : in.t;
        out.side = exit < out.t ? side : out.side;
        out.t = exit < out.t ? exit : out.t;
    }
    out.is_well_inside = in.t < ray->start;
    const wb_intersection hit = wb_is_ahead(&in, ray) ? in : out;
    if (in.t <= out.t && wb_is_ahead(&hit, ray) && wb_is_better(hit.t, hit.is_leaving, shape, best))
        *best = hit;
}

WB_END_API

#endif
