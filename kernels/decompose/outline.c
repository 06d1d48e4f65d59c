/* From a user's plan to a clean outline on the lattice. */
#include "decompose/plan.h"

#include <string.h>

typedef struct cleaner {
    const wb_point2 *plan;
    wb_point2 *points;
    uint32_t *sources;
    double rounding; /* how far off a line its own points may be */
} cleaner;

/* Whether two points of the lattice count as one. An edge of a few steps has no direction to speak
 * of. */
static bool is_same(wb_point2 a, wb_point2 b) {
    return WB_MAX(fabs(a.x - b.x), fabs(a.y - b.y)) < 4;
}

/* Whether kept point `b` lies on the way from `a` to `c`, before rounding. */
WB_INLINE bool is_passed(const cleaner *k, uint32_t a, uint32_t b, uint32_t c) {
    const wb_point2 p = k->plan[k->sources[a]];
    const wb_point2 q = k->plan[k->sources[b]];
    const wb_point2 r = k->plan[k->sources[c]];
    return fabs(wb_turn(p, q, r)) <= k->rounding * (fabs(r.x - p.x) + fabs(r.y - p.y)) &&
           (q.x - p.x) * (r.x - q.x) + (q.y - p.y) * (r.y - q.y) > 0;
}

/* Drops the spare points where the last point joins the first. Returns how many are left. */
static uint32_t clean_seam(const cleaner *k, uint32_t end) {
    uint32_t first = 0;
    while (end - first >= 3) {
        if (is_same(k->points[end - 1], k->points[first]) || is_passed(k, end - 2, end - 1, first))
            end--;
        else if (is_passed(k, end - 1, first, first + 1))
            first++;
        else
            break;
    }
    if (first) {
        memmove(k->points, k->points + first, (end - first) * sizeof *k->points);
        memmove(k->sources, k->sources + first, (end - first) * sizeof *k->sources);
    }
    return end - first;
}

static void turn_counter_clockwise(const cleaner *k, uint32_t count) {
    int64_t area = 0;
    for (uint32_t i = 2; i < count; i++)
        area += (int64_t)wb_turn(k->points[0], k->points[i - 1], k->points[i]);
    for (uint32_t i = 0, j = count - 1; area < 0 && i < j; i++, j--) {
        const wb_point2 point = k->points[i];
        const uint32_t source = k->sources[i];
        k->points[i] = k->points[j];
        k->sources[i] = k->sources[j];
        k->points[j] = point;
        k->sources[j] = source;
    }
}

static void wrap_round(wb_point2 *points, uint32_t count) {
    points[-1] = points[count - 1];
    points[count] = points[0];
}

/* Whether the points are whole units apart, given that they lay on the lattice. */
static bool are_whole(const wb_point2 *points, uint32_t count, double scale) {
    int32_t bits = 0;
    for (uint32_t i = 0; i < count; i++)
        bits |= (int32_t)points[i].x | (int32_t)points[i].y;
    return bits == 0 || (bits & -bits) >= scale;
}

/* A plan's tolerance. Points may have been rounded to float32, unless that would have left little
 * of the plan. */
static double tolerance_for(double size, double reach) {
    return 0x1p-20 * size + (reach <= 256 * size ? 0x1p-22 * reach : 0);
}

wb_plan_status wb_lattice_for(const wb_point2 *plan, uint32_t count, wb_lattice *lattice) {
    wb_box box = {{INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, 0}};
    unsigned is_valid = 1;
    for (uint32_t i = 0; i < count; i++) {
        is_valid &= (unsigned)(fabs(plan[i].x) < 1e60) & (fabs(plan[i].y) < 1e60);
        box = wb_box_with(box, (wb_point3){plan[i].x, plan[i].y, 0});
    }
    const double size = wb_size_of(wb_minus(box.high, box.low));
    const double reach = WB_MAX(wb_size_of(box.low), wb_size_of(box.high));
    *lattice = (wb_lattice){{box.low.x, box.low.y},
                            (1 << (WB_LATTICE_BITS - 1)) * wb_normalizer(size),
                            size,
                            reach,
                            tolerance_for(size, reach)};
    if (!is_valid)
        return WB_PLAN_INVALID;
    return count < 3 || size < 1e-60 ? WB_PLAN_FLAT : WB_PLAN_CUT;
}

wb_plan_status wb_outline_make(const wb_point2 *plan, uint32_t count, wb_point2 *points,
                               uint32_t *sources, wb_polygon *outline) {
    wb_lattice l;
    const wb_plan_status status = wb_lattice_for(plan, count, &l);
    if (status != WB_PLAN_CUT)
        return status;
    const cleaner k = {plan, points, sources, 1e-15 * l.reach + 1e-12 * l.size};
    uint32_t end = 0;
    double moved = 0;
    for (uint32_t i = 0; i < count; i++) {
        const wb_point2 point = wb_on_lattice(&l, plan[i]);
        moved += fabs((plan[i].x - l.origin.x) * l.scale - point.x) +
                 fabs((plan[i].y - l.origin.y) * l.scale - point.y);
        if (end && is_same(point, points[end - 1]))
            continue;
        for (sources[end] = i; end >= 2 && is_passed(&k, end - 2, end - 1, end);)
            sources[--end] = i;
        points[end++] = point;
    }
    outline->count = end = clean_seam(&k, end);
    if (end < 3)
        return WB_PLAN_FLAT;
    const bool is_exact = moved == 0 && are_whole(points, end, l.scale);
    outline->slack = is_exact ? 0 : (float)(l.tolerance * l.scale / 2);
    wrap_round(points, end);
    if (!is_exact)
        outline->count = wb_outline_straighten(points, sources, end, l.tolerance * l.scale);
    if (outline->count < 3)
        return WB_PLAN_FLAT;
    turn_counter_clockwise(&k, outline->count);
    wrap_round(points, outline->count);
    return WB_PLAN_CUT;
}
