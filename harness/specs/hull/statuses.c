/* Whether an input is invalid, empty, flat or unbounded, worked out from the contract alone. */
#include "specs/hull/hull.h"

static bool is_valid(hull_input in) {
    bool valid = true;
    for (uint32_t i = 0; i < in.count; i++) {
        const wb_point3 p = in.planes ? in.planes[i].normal : in.points[i];
        valid &= fabs(p.x) < 1e60 && fabs(p.y) < 1e60 && fabs(p.z) < 1e60;
        valid &= !in.planes || (fabs(in.planes[i].offset) < 1e60 && wb_size_of(p) >= 1e-60);
    }
    return valid;
}

/* Takes the point furthest from the first, and the one furthest from the line of those two. All
 * points are within a few thicknesses of the plane of these three. */
static bool are_flat(hull_input in, hull_tolerance tolerance) {
    wb_point3 along = {};
    wb_point3 normal = {};
    for (uint32_t i = 0; i < in.count; i++)
        if (wb_size_of(wb_minus(in.points[i], in.points[0])) > wb_size_of(along))
            along = wb_minus(in.points[i], in.points[0]);
    for (uint32_t i = 0; i < in.count; i++) {
        const wb_point3 across = wb_cross(along, wb_minus(in.points[i], in.points[0]));
        normal = wb_size_of(across) > wb_size_of(normal) ? across : normal;
    }
    const double length = hull_tolerance_for(wb_box_of(in.points, in.count), tolerance);
    const double most = 4 * HULL_LEEWAY * length * wb_size_of(normal);
    for (uint32_t i = 0; i < in.count; i++)
        if (fabs(wb_dot(normal, wb_minus(in.points[i], in.points[0]))) > most)
            return false;
    return true;
}

/* Moves unit planes outwards by `growth`, and returns the box round what is inside them all. Its
 * low side is above its high side if nothing is. Each edge is the line of two planes, clipped by
 * the rest. */
static wb_box extent_of(const wb_plane *planes, uint32_t count, double growth) {
    wb_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (const wb_plane *a = planes; a < planes + count; a++) {
        for (const wb_plane *b = planes; b < a; b++) {
            const wb_point3 way = wb_cross(a->normal, b->normal);
            if (wb_size_of(way) < 1e-9)
                continue;
            const wb_point3 mix = wb_minus(wb_times(b->normal, a->offset + growth),
                                           wb_times(a->normal, b->offset + growth));
            const wb_point3 start = wb_times(wb_cross(mix, way), 1 / wb_dot(way, way));
            double low = -INFINITY;
            double high = INFINITY;
            for (const wb_plane *c = planes; c < planes + count && low <= high; c++) {
                const double room = growth - wb_height_over(*c, start);
                const double slope = wb_dot(c->normal, way);
                if (fabs(slope) < 1e-14)
                    high = c == a || c == b || room >= -1e-3 * fabs(growth) ? high : NAN;
                else if (slope > 0)
                    high = MIN(high, room / slope);
                else
                    low = MAX(low, room / slope);
            }
            if (low <= high) /* false for NaN: the line is outside a parallel plane */
                box = wb_box_with(wb_box_with(box, wb_plus(start, wb_times(way, low))),
                                  wb_plus(start, wb_times(way, high)));
        }
    }
    return box;
}

/* Six more planes make a cube, which only an unbounded solid reaches. A plane that is further than
 * 1e12 stands for no wall, and does not set the scale. */
static bool planes_fit(hull_input in, hull_tolerance tolerance, wb_solid_status status) {
    const uint32_t count = in.count + 6;
    g_autofree wb_plane *planes = g_new(wb_plane, count);
    double furthest = 0;
    for (uint32_t i = 0; i < in.count; i++) {
        planes[i] = wb_unit_plane(in.planes[i]);
        furthest = MAX(furthest, planes[i].offset < 1e12 ? fabs(planes[i].offset) : 0);
    }
    furthest = furthest > 0 ? furthest : 1;
    for (uint32_t i = 0; i < 6; i++) {
        const wb_point3 axis = {i / 2 == 0, i / 2 == 1, i / 2 == 2};
        planes[in.count + i] = (wb_plane){wb_times(axis, i % 2 ? -1 : 1), 1e6 * furthest};
    }
    /* A polygon, a line or a point is given some thickness, which rounding cannot take away. */
    const wb_box box =
        extent_of(planes, count, (status == WB_SOLID_FLAT ? 1e-9 : 1e-11) * furthest);
    if (box.low.x > box.high.x)
        return status == WB_SOLID_EMPTY;
    const bool is_open = MAX(wb_size_of(box.low), wb_size_of(box.high)) > 0.999e6 * furthest;
    if (status != WB_SOLID_FLAT)
        return is_open && status == WB_SOLID_UNBOUNDED;
    const double size = is_open ? 0 : wb_size_of(wb_minus(box.high, box.low));
    const wb_box core =
        extent_of(planes, count, -HULL_LEEWAY * tolerance.of_size * size - 1e-9 * furthest);
    return core.low.x > core.high.x;
}

bool hull_status_fits(hull_input in, hull_tolerance tolerance, wb_solid_status status) {
    if (!is_valid(in))
        return status == WB_SOLID_INVALID;
    if (status == WB_SOLID)
        return in.count >= 4;
    if (in.planes)
        return planes_fit(in, tolerance, status);
    return in.count ? status == WB_SOLID_FLAT && are_flat(in, tolerance) : status == WB_SOLID_EMPTY;
}
