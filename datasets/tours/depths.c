/* Casts each pixel's ray through the world, in double and with none of the arithmetic of the spec
 * `portals`. Portals are rectangles in the sides of convex volumes. */
#include "tours/tour.h"

constexpr int BLOCK = 16;

/* A ray that has got as far as t. */
typedef struct tracer {
    pixel_ray ray;
    uint32_t volume;
    double t;
} tracer;

pixel_ray pixel_ray_of(const shot *s, uint32_t x, uint32_t y) {
    const wb_view *view = &s->view;
    const wb_point3 right = wb_view_row(view, 0);
    const wb_point3 up = wb_view_row(view, 1);
    const wb_point3 aside =
        wb_plus(wb_times(right, (2.0 * x + 1 - view->width) / (view->width * wb_dot(right, right))),
                wb_times(up, (view->height - 1 - 2.0 * y) / (view->height * wb_dot(up, up))));
    return is_perspective(view) ? (pixel_ray){s->origin, wb_plus(wb_view_row(view, 3), aside)}
                                : (pixel_ray){wb_plus(s->origin, aside), wb_view_row(view, 2)};
}

/* Where the ray goes through it, or NaN. */
static double passes_at(const wb_portal *p, const pixel_ray *ray) {
    const wb_point3 corner = wb_widen(p->corners[0]);
    const wb_point3 across = wb_minus(wb_widen(p->corners[1]), corner);
    const wb_point3 up = wb_minus(wb_widen(p->corners[3]), corner);
    const wb_point3 normal = wb_cross(across, up);
    const double rate = wb_dot(normal, ray->direction);
    if (!p->is_open || rate >= 0)
        return NAN;
    const wb_point3 start = wb_minus(ray->origin, corner);
    const double t = -wb_dot(normal, start) / rate;
    const wb_point3 at = wb_plus(start, wb_times(ray->direction, t));
    const double column = 8 * wb_dot(at, across) / wb_dot(across, across);
    const double row = 8 * wb_dot(at, up) / wb_dot(up, up);
    return column >= 0 && column < 8 && row >= 0 && row < 8 &&
                   !(p->mask >> (8 * (int)row + (int)column) & 1)
               ? t
               : NAN;
}

/* Where the ray leaves its volume. */
static double wall_at(const level *l, const tracer *r) {
    double t = INFINITY;
    for (uint32_t i = wb_start_of(l->volumes.ends, r->volume - 1);
         i < l->volumes.ends[r->volume - 1]; i++) {
        const double rate = wb_dot(l->volumes.planes[i].normal, r->ray.direction);
        const double height = wb_height_over(l->volumes.planes[i], r->ray.origin);
        t = rate > 0 && -height < t * rate ? -height / rate : t;
    }
    return t;
}

/* Returns the portal that the ray went through, or NULL once t is where it ends. */
static const wb_portal *step(const level *l, tracer *r) {
    wb_hit hit = {.volume = r->volume};
    if (r->volume == WB_OUTSIDE)
        assert_ok(wb_raycast_cast(l->caster,
                                  &(wb_ray){narrowed(r->ray.origin), (float)(MAX(r->t, 0) * 1.001),
                                            narrowed(r->ray.direction), INFINITY},
                                  1, 0, &hit));
    for (uint32_t i = l->first_portal[hit.volume]; i != NO_PORTAL; i = l->next_portal[i]) {
        const wb_portal *p = &l->portals[i];
        const double t = p->entry == r->volume ? passes_at(p, &r->ray) : NAN;
        if (t > r->t) {
            *r = (tracer){r->ray, p->exit, t};
            return p;
        }
    }
    if (r->volume != WB_OUTSIDE)
        r->t = wall_at(l, r);
    else
        r->t = hit.volume ? hit.t : INFINITY;
    return nullptr;
}

/* The last volume that all the rays of a block reach together. They all go through a convex portal
 * if those of its corners do. */
static uint32_t common_volume(const level *l, const shot *s, uint32_t left, uint32_t top) {
    tracer corners[4];
    for (uint32_t i = 0; i < 4; i++)
        corners[i] = (tracer){pixel_ray_of(s, left + i % 2 * BLOCK, top + i / 2 * BLOCK),
                              s->view.volume, -INFINITY};
    for (uint32_t volume = s->view.volume;; volume = corners->volume) {
        const wb_portal *p = volume ? step(l, corners) : nullptr;
        if (!p || p->mask || !p->exit || step(l, corners + 1) != p || step(l, corners + 2) != p ||
            step(l, corners + 3) != p)
            return volume;
    }
}

void cast_depths(const level *l, const shot *s, float *depths) {
    const wb_view *view = &s->view;
    for (uint32_t top = 0; top < view->height; top += BLOCK) {
        for (uint32_t left = 0; left < view->width; left += BLOCK) {
            const uint32_t volume = common_volume(l, s, left, top);
            for (uint32_t y = top; y < MIN(top + BLOCK, view->height); y++) {
                for (uint32_t x = left; x < MIN(left + BLOCK, view->width); x++) {
                    tracer r = {pixel_ray_of(s, x, y), volume, -INFINITY};
                    while (step(l, &r))
                        continue;
                    depths[(size_t)y * view->width + x] =
                        (float)(view->is_reversed ? 1 / MAX(r.t, 1e-30) : r.t);
                }
            }
        }
    }
}
