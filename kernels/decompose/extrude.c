/* From pieces to volumes. */
#include "core/scratch.h"
#include "decompose/plan.h"

/* A piece is convex on the lattice, so a side that rounding has turned takes its direction from
 * there. The offset is taken at the same end whichever way the side runs. */
static wb_plane wall_of(const wb_point2 *points, const wb_lattice *lattice, uint32_t from,
                        uint32_t to) {
    const wb_point2 at = points[WB_MIN(from, to)];
    const wb_point2 a = wb_on_lattice(lattice, points[from]);
    const wb_point2 b = wb_on_lattice(lattice, points[to]);
    const wb_point3 own = {points[to].y - points[from].y, points[from].x - points[to].x, 0};
    const wb_point3 rounded = {b.y - a.y, a.x - b.x, 0};
    const wb_point3 normal =
        fabs(wb_cross(own, rounded).z) <= 0x1p-18 * wb_dot(own, rounded) ? own : rounded;
    return (wb_plane){normal, normal.x * at.x + normal.y * at.y};
}

/* Where two walls are nearly in line, rounding to float32 lets each shave a long strip off the
 * other, which would be a crack between two pieces. Such walls move out by more than that rounding.
 */
static void seal(wb_plane *walls, const wb_point2 *points, const uint32_t *corners,
                 uint32_t count) {
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        const uint32_t next = i + 1 < count ? i + 1 : 0;
        const wb_point2 at = points[corners[i]];
        const wb_point3 a = wb_unit(walls[i].normal);
        const wb_point3 b = wb_unit(walls[next].normal);
        const wb_point2 from = points[corners[before]];
        const wb_point2 to = points[corners[next]];
        const double length = WB_MAX(fabs(at.x - from.x) + fabs(at.y - from.y),
                                     fabs(at.x - to.x) + fabs(at.y - to.y));
        const double rounding = 0x1p-22 * (fabs(at.x) + fabs(at.y) + length);
        const double sine = fabs(wb_cross(a, b).z);
        if (sine == 0 || sine * length > 256 * rounding || wb_dot(a, b) < 0.5)
            continue;
        const double margin = rounding + (sine < 0x1p-16 ? sine * length : 0);
        walls[i].offset += margin * wb_dot(a, walls[i].normal);
        walls[next].offset += margin * wb_dot(b, walls[next].normal);
    }
}

wb_status wb_decompose_extrude(wb_decomposer *decomposer, const wb_plans *plans,
                               const wb_pieces *pieces, double bottom, double top,
                               wb_volumes *volumes) {
    if (!decomposer || !plans || !pieces || !volumes || !(bottom < top && isfinite(top - bottom)))
        return WB_INVALID_ARGUMENT;
    size_t count = 0;
    size_t walls = 0;
    for (const wb_pieces *each = pieces; each < pieces + plans->count; count += each++->count)
        walls += wb_start_of(each->ends, each->count);
    wb_plane *planes = nullptr;
    uint32_t *ends = nullptr;
    if (!WB_KEEP(&decomposer->instance.work, WB_WALLS, planes, walls + 2 * count) ||
        !WB_KEEP(&decomposer->instance.work, WB_WALL_ENDS, ends, count))
        return WB_OUT_OF_MEMORY;
    *volumes = (wb_volumes){planes, ends, count};
    uint32_t used = 0;
    for (size_t plan = 0; plan < plans->count; plan++) {
        const wb_pieces *own = &pieces[plan];
        const uint32_t start = wb_start_of(plans->ends, plan);
        wb_lattice lattice;
        if (own->count == 0 || wb_lattice_for(plans->points + start, plans->ends[plan] - start,
                                              &lattice) != WB_PLAN_CUT)
            continue;
        for (uint32_t piece = 0; piece < own->count; piece++) {
            planes[used++] = (wb_plane){{0, 0, -1}, -bottom};
            planes[used++] = (wb_plane){{0, 0, 1}, top};
            uint32_t from = own->corners[own->ends[piece] - 1];
            const uint32_t first = wb_start_of(own->ends, piece);
            const uint32_t sides = own->ends[piece] - first;
            for (uint32_t i = first; i < own->ends[piece]; from = own->corners[i++])
                planes[used++] = wall_of(plans->points + start, &lattice, from, own->corners[i]);
            seal(planes + used - sides, plans->points + start, own->corners + first, sides);
            *ends++ = used;
        }
    }
    return WB_OK;
}
