/* Our kernels must give the contract's hits to the bit. A peer has its own arithmetic, so where a
 * ray grazes an edge or starts on a wall it may rightly give another. Then its hit must be on its
 * volume's surface, and the ray must pass through no surface before it, both within rounding. */
#include "specs/raycast/raycast.h"

typedef struct interval {
    double low, high;
} interval;

/* The part of an interval of the ray that is within `margin` of being inside a volume. */
static interval clip(wb_volumes volumes, size_t volume, const wb_ray *ray, interval part,
                     double margin) {
    for (uint32_t i = wb_start_of(volumes.ends, volume);
         i < volumes.ends[volume] && part.low <= part.high; i++) {
        const wb_plane plane = wb_unit_plane(volumes.planes[i]);
        const double depth = margin - wb_height_over(plane, wb_widen(ray->origin));
        const double rate = wb_dot(plane.normal, wb_widen(ray->direction));
        if (rate > 0)
            part.high = MIN(part.high, depth / rate);
        else if (rate < 0)
            part.low = MAX(part.low, depth / rate);
        else if (depth < 0)
            part.high = -INFINITY;
    }
    return part;
}

/* A peer's rounding follows the size of the coordinates that it works with. */
static double rounding_for(wb_volumes volumes, size_t volume, const wb_ray *ray) {
    double largest = wb_size_of(wb_widen(ray->origin));
    for (uint32_t i = wb_start_of(volumes.ends, volume); i < volumes.ends[volume]; i++)
        largest = MAX(largest, fabs(wb_unit_plane(volumes.planes[i]).offset));
    return 0x1p-17 * largest;
}

static bool is_on_surface(wb_volumes volumes, const wb_ray *ray, const wb_hit *hit) {
    const size_t volume = hit->volume - 1;
    if (volume >= volumes.count || !(hit->t >= ray->start && hit->t <= ray->end))
        return false;
    const double rounding = rounding_for(volumes, volume, ray);
    const interval at = {hit->t, hit->t};
    const interval near = clip(volumes, volume, ray, at, rounding);
    const interval deep = clip(volumes, volume, ray, at, -rounding);
    return near.low <= near.high && deep.low > deep.high;
}

/* Whether, before `end`, the ray is both well inside some volume and well outside it. */
static bool passes_a_surface(wb_volumes volumes, const wb_ray *ray, double end) {
    const interval all = {ray->start, end};
    for (size_t volume = 0; volume < volumes.count; volume++) {
        const interval inside = clip(volumes, volume, ray, all, 0);
        if (inside.low > inside.high)
            continue;
        const double rounding = rounding_for(volumes, volume, ray);
        const interval near = clip(volumes, volume, ray, all, rounding);
        const interval deep = clip(volumes, volume, ray, all, -rounding);
        if (deep.low <= deep.high && (near.low > all.low || near.high < all.high))
            return true;
    }
    return false;
}

static bool is_roughly_right(wb_volumes volumes, const wb_ray *ray, const wb_hit *right,
                             const wb_hit *hit) {
    if (hit->volume == WB_OUTSIDE)
        return right->volume == WB_OUTSIDE || !passes_a_surface(volumes, ray, ray->end);
    return is_on_surface(volumes, ray, hit) &&
           (right->volume == WB_OUTSIDE || hit->t <= right->t * (1 + 0x1p-12) ||
            !passes_a_surface(volumes, ray, hit->t));
}

bool raycast_check(wb_volumes volumes, const wb_ray *rays, const wb_hit *right, const wb_hit *hits,
                   size_t count, bool is_rough, GError **error) {
    for (size_t i = 0; i < count; i++)
        if (memcmp((const char *)&hits[i], (const char *)&right[i], sizeof *hits) != 0 &&
            !(is_rough && is_roughly_right(volumes, &rays[i], &right[i], &hits[i])))
            return fail(
                error,
                "ray %zu meets side %u of volume %u at %.9g, not side %u of volume %u at %.9g", i,
                right[i].side, right[i].volume, right[i].t, hits[i].side, hits[i].volume,
                hits[i].t);
    return true;
}
