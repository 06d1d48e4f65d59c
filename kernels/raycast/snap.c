/* An edge of a face is its line with another plane, cut short by the rest. Only the lines within
 * reach are worked out, so no mesh is kept. */
#include "raycast/snap.h"

#include "core/bits.h"

/* Planes at a smaller angle, in radians, are parallel. */
constexpr double PARALLEL = 1e-6;

/* The stretch of foot + s * along that is in the volume. */
static bool find_ends(const wb_plane *planes, uint32_t count, wb_point3 foot, wb_point3 along,
                      double *ends) {
    const double slack = 0x1p-22 * wb_size_of(foot);
    ends[0] = -INFINITY;
    ends[1] = INFINITY;
    for (const wb_plane *p = planes; p < planes + count; p++) {
        const double rate = wb_dot(p->normal, along);
        const double depth = -wb_height_over(*p, foot);
        if (rate < -PARALLEL)
            ends[0] = WB_MAX(ends[0], depth / rate);
        else if (rate > PARALLEL)
            ends[1] = WB_MIN(ends[1], depth / rate);
        else if (depth < -slack)
            return false;
    }
    return ends[0] <= ends[1] + slack;
}

/* A coordinate that is 0 but for the rounding of doubles would still show in float32. */
static wb_point3 without_noise(wb_point3 p, double size) {
    const double noise = 0x1p-40 * size;
    return (wb_point3){fabs(p.x) < noise ? 0 : p.x, fabs(p.y) < noise ? 0 : p.y,
                       fabs(p.z) < noise ? 0 : p.z};
}

wb_snap wb_snap_point(const wb_plane *planes, uint32_t count, uint32_t side, double reach,
                      wb_point3 *point) {
    const wb_point3 normal = planes[side].normal;
    const wb_point3 start =
        wb_minus(*point, wb_times(normal, wb_height_over(planes[side], *point)));
    wb_snap snap = WB_ON_FACE;
    double least = reach * reach;
    for (const wb_plane *p = planes; p < planes + count; p++) {
        const wb_point3 line = wb_cross(normal, p->normal);
        const double square = wb_dot(line, line);
        const double depth = -wb_height_over(*p, start);
        if (square < PARALLEL * PARALLEL || depth * depth > reach * reach * square)
            continue;
        const wb_point3 outwards = wb_cross(line, normal);
        const wb_point3 foot = wb_plus(start, wb_times(outwards, depth / square));
        const wb_point3 along = wb_unit(line);
        double ends[2];
        if (!find_ends(planes, count, foot, along, ends))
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
    if (snap != WB_ON_FACE)
        *point = without_noise(*point, wb_size_of(start) + wb_size_of(*point));
    return snap;
}
