/* An edge of a face is its line with another facet, cut short by the rest. Only the lines within
 * reach are worked out, so no mesh is kept. */
#include "raycast/snap.h"

#include "core/bits.h"

/* Facets at a smaller angle, in radians, are parallel. */
constexpr double PARALLEL = 1e-6;

static double depth_in(const wb_facet *f, wb_point3 p) {
    return f->offset - wb_dot(wb_widen(f->normal), p);
}

/* The stretch of foot + s * along that is in the shape. */
static bool find_ends(const wb_shape *shape, wb_point3 foot, wb_point3 along, double *ends) {
    const double slack = 0x1p-22 * wb_size_of(foot);
    ends[0] = -INFINITY;
    ends[1] = INFINITY;
    for (const wb_facet *f = shape->facets; f < shape->facets + shape->facet_count; f++) {
        const double rate = wb_dot(wb_widen(f->normal), along);
        if (rate < -PARALLEL)
            ends[0] = WB_MAX(ends[0], depth_in(f, foot) / rate);
        else if (rate > PARALLEL)
            ends[1] = WB_MIN(ends[1], depth_in(f, foot) / rate);
        else if (depth_in(f, foot) < -slack)
            return false;
    }
    return ends[0] <= ends[1] + slack;
}

wb_snap wb_snap_point(const wb_shape *shape, uint32_t side, double reach, wb_point3 *point) {
    const wb_point3 normal = wb_widen(shape->facets[side].normal);
    const wb_point3 start = *point;
    wb_snap snap = WB_ON_FACE;
    double least = reach * reach;
    for (const wb_facet *f = shape->facets; f < shape->facets + shape->facet_count; f++) {
        const wb_point3 line = wb_cross(normal, wb_widen(f->normal));
        const double square = wb_dot(line, line);
        const double depth = depth_in(f, start);
        if (square < PARALLEL * PARALLEL || depth * depth > reach * reach * square)
            continue;
        const wb_point3 outwards = wb_cross(line, normal);
        const wb_point3 foot = wb_plus(start, wb_times(outwards, depth / square));
        const wb_point3 along = wb_unit(line);
        double ends[2];
        if (!find_ends(shape, foot, along, ends))
            continue;
        const double end = fabs(ends[0]) <= fabs(ends[1]) ? ends[0] : ends[1];
        const double to_line = depth * depth / square;
        const double to_corner = to_line + end * end;
        if (to_corner <= (snap == WB_ON_CORNER ? least : reach * reach)) {
            *point = wb_plus(foot, wb_times(along, end));
            least = to_corner;
            snap = WB_ON_CORNER;
        } else if (snap != WB_ON_CORNER && to_line <= least && ends[0] <= 0 && ends[1] >= 0) {
            *point = foot;
            least = to_line;
            snap = WB_ON_EDGE;
        }
    }
    return snap;
}
