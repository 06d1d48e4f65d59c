/* A pixel's ray is linear in its column and row. So are the side on which it passes an edge, and
 * the depth at which it meets a plane. Three rays therefore give these for every pixel. */
#include "specs/portals/geometry.h"

/* Shares of a value: what float32 can lose in evaluating an outline's function, and how far it may
 * be taken to have moved a corner or the eye. */
constexpr double FUNCTION_ROUNDING = 0x1p-21;
constexpr double POSITION_ROUNDING = 0x1p-20;

static double length_of(wb_point3 v) {
    return sqrt(wb_dot(v, v));
}

/* A bound on the size of a function within the image, from its values for the three rays. */
static double size_of(const double *values) {
    return fabs(values[0]) + fabs(values[1] - values[0]) + fabs(values[2] - values[0]);
}

static linear linear_through(const double *values, const wb_view *view, double error) {
    return (linear){(values[1] - values[0]) / view->width, (values[2] - values[0]) / view->height,
                    values[0], error + FUNCTION_ROUNDING * size_of(values)};
}

/* A clip coordinate of the point where a ray meets a plane, times the rate at which the ray rises
 * over the plane. That keeps it finite. */
static double clip_at_plane(const wb_view *view, int row, const pixel_ray *ray, wb_plane plane) {
    const wb_point3 axis = wb_view_row(view, row);
    return (wb_dot(axis, ray->origin) + view->matrix[row][3]) *
               wb_dot(plane.normal, ray->direction) -
           wb_dot(axis, ray->direction) * wb_height_over(plane, ray->origin);
}

static double depth_at_plane(const wb_view *view, const pixel_ray *ray, wb_plane plane) {
    const double depth = clip_at_plane(view, 2, ray, plane) / clip_at_plane(view, 3, ray, plane);
    return view->is_reversed ? -depth : depth;
}

bool geometry_of(const wb_portal *portal, const shot *s, portal_geometry *g) {
    const wb_view *view = &s->view;
    const pixel_ray rays[] = {pixel_ray_of(s, 0, 0), pixel_ray_of(s, view->width, 0),
                              pixel_ray_of(s, 0, view->height)};
    wb_point3 c[4];
    for (int i = 0; i < 4; i++)
        c[i] = wb_widen(portal->corners[i]);
    const wb_point3 middle = wb_times(wb_plus(wb_plus(c[0], c[1]), wb_plus(c[2], c[3])), 0.25);
    const wb_point3 normal = wb_unit(wb_cross(wb_minus(c[2], c[0]), wb_minus(c[3], c[1])));
    const wb_plane plane = {normal, wb_dot(normal, middle)};
    const double width = fmax(length_of(wb_minus(c[2], c[0])), length_of(wb_minus(c[3], c[1])));
    const double moved = POSITION_ROUNDING * (length_of(middle) + width);
    /* In perspective this is the eye's height over the plane, and otherwise a cosine. */
    const double facing = -clip_at_plane(view, 3, rays, plane);
    const double edge_on = is_perspective(view) ? 2 * moved : POSITION_ROUNDING;
    const linear unknown = {.error = INFINITY};
    *g = (portal_geometry){{unknown, unknown, unknown, unknown},
                           unknown,
                           portal->mask,
                           is_perspective(view) && fabs(facing) <= 0x1p-10 * width + 4 * moved};
    if (!(facing > edge_on))
        return facing >= -edge_on;
    double values[3];
    double changes[3];
    for (int k = 0; k < 3; k++) {
        values[k] = depth_at_plane(view, &rays[k], plane);
        changes[k] =
            depth_at_plane(view, &rays[k], (wb_plane){normal, plane.offset + moved}) - values[k];
    }
    g->depth = linear_through(values, view, size_of(changes));
    for (int i = 0; i < 4; i++) {
        const wb_point3 edge = wb_minus(c[(i + 1) % 4], c[i]);
        for (int k = 0; k < 3; k++)
            values[k] = wb_dot(wb_cross(edge, wb_minus(c[i], rays[k].origin)), rays[k].direction);
        g->edges[i] =
            linear_through(values, view, moved * length_of(edge) * length_of(rays->direction));
    }
    return true;
}

/* The eighth of the way from one edge to the opposite one, with all their error added (lean = 1)
 * or taken off (lean = -1). */
static int eighth_at(const linear *from, const linear *to, double x, double y, double lean) {
    const double near = fmax(linear_at(from, x, y) + lean * from->error, 0);
    const double far = fmax(linear_at(to, x, y) - lean * to->error, 0);
    return near > 0 ? (int)fmin(8 / (1 + far / near), 7) : 0;
}

coverage geometry_covers(const portal_geometry *g, double x, double y) {
    const linear *e = g->edges;
    bool is_sure = true;
    for (int i = 0; i < 4; i++) {
        if (linear_at(&e[i], x, y) < -e[i].error)
            return SURELY_MISSES;
        is_sure &= linear_at(&e[i], x, y) >= e[i].error;
    }
    if (g->mask) {
        uint64_t cells = 0; /* those that the ray may pass through */
        const int left = eighth_at(&e[3], &e[1], x, y, -1);
        const int right = eighth_at(&e[3], &e[1], x, y, 1);
        const int last = eighth_at(&e[0], &e[2], x, y, 1);
        for (int row = eighth_at(&e[0], &e[2], x, y, -1); row <= last; row++)
            cells |= (uint64_t)((2 << right) - (1 << left)) << 8 * row;
        if (!(cells & ~g->mask))
            return SURELY_MISSES;
        is_sure &= !(cells & g->mask);
    }
    return is_sure ? SURELY_COVERS : MAY_COVER;
}
