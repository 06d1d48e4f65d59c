/* Drops the points along a straight wall that rounding has moved off its line. Left in, each would
 * be a corner, and the pieces between them slivers.
 *
 * A corner is *slight* if it is nearly in line with its two neighbours. A run of slight corners
 * goes only if all of it is in line with the corners at its ends, so a finely curved wall stays. */
#include "decompose/plan.h"

constexpr uint32_t DROPPED = UINT32_MAX;

/* A cheap test of the whole outline, which is never false if it has a slight corner. */
static bool may_have_slight_corner(const wb_point2 *points, uint32_t count, double tolerance) {
    double least = 1;
    for (const wb_point2 *p = points; p < points + count; p++) {
        const double span = fabs(p[1].x - p[-1].x) + fabs(p[1].y - p[-1].y);
        const double excess = fabs(wb_turn(p[-1], p[0], p[1])) - 2 * tolerance * span;
        least = WB_MIN(least, excess);
    }
    return least <= 0;
}

static bool is_slight(const wb_point2 *p, double tolerance) {
    return wb_lies_between(p[-1], p[0], p[1], 2 * tolerance);
}

/* Marks the points after `from` and before `to`, which count on round the ring. */
static void drop_if_straight(const wb_point2 *points, uint32_t *sources, uint32_t count,
                             uint32_t from, uint32_t to, double tolerance) {
    for (uint32_t i = from + 1; i < to; i++)
        if (!wb_lies_between(points[from % count], points[i % count], points[to % count],
                             tolerance))
            return;
    for (uint32_t i = from + 1; i < to; i++)
        sources[i % count] = DROPPED;
}

uint32_t wb_outline_straighten(wb_point2 *points, uint32_t *sources, uint32_t count,
                               double tolerance) {
    if (!may_have_slight_corner(points, count, tolerance))
        return count;
    uint32_t first = 0;
    while (first < count && is_slight(points + first, tolerance))
        first++;
    for (uint32_t from = first, to = first + 1; first < count && to <= first + count; to++) {
        if (is_slight(points + to % count, tolerance))
            continue;
        drop_if_straight(points, sources, count, from, to, tolerance);
        from = to;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        points[kept] = points[i];
        sources[kept] = sources[i];
        kept += sources[i] != DROPPED;
    }
    return kept;
}
