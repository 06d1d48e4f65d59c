/* Ear clipping. An *ear* is a convex corner whose triangle holds no other point, and every simple
 * polygon but a triangle has two (Meisters, 1975). Ears are cut off until a triangle is left:
 *
 *          b
 *         / \
 *        a===c---d        b is an ear, and the cut a-c clips it
 *        |       |
 *        f-------e
 *
 * O(n^2). Hertel and Mehlhorn (1983) then take out the cuts that are not needed, which leaves at
 * most four times the fewest pieces. */
#include "decompose/cuts.h"

typedef struct clipper {
    wb_cuts cuts;
    /* The points that are not convex. A triangle that holds any point holds one of these. */
    wb_point2 *reflex_points;
    uint32_t reflex_count;
    bool *is_no_ear; /* of each point, until a neighbour is clipped */
} clipper;

static bool is_at(wb_point2 a, wb_point2 b) {
    return a.x == b.x && a.y == b.y;
}

static bool is_ear(const clipper *k, uint32_t side) {
    const wb_point2 a = wb_start_of_side(&k->cuts, k->cuts.sides[side].previous);
    const wb_point2 b = wb_start_of_side(&k->cuts, side);
    const wb_point2 c = wb_start_of_side(&k->cuts, k->cuts.sides[side].next);
    if (wb_turn(a, b, c) <= 0)
        return false;
    for (const wb_point2 *p = k->reflex_points; p < k->reflex_points + k->reflex_count; p++)
        if (WB_MIN(WB_MIN(wb_turn(a, b, *p), wb_turn(b, c, *p)), wb_turn(c, a, *p)) >= 0 &&
            !is_at(*p, a) && !is_at(*p, b) && !is_at(*p, c))
            return false;
    return true;
}

static wb_cuts triangulate(const wb_polygon *o) {
    clipper k = {.cuts = wb_cuts_start(o)};
    k.reflex_points = k.cuts.spare;
    k.is_no_ear = (bool *)(k.reflex_points + o->count);
    for (const wb_point2 *p = o->points; p < o->points + o->count; p++) {
        k.is_no_ear[p - o->points] = false;
        k.reflex_points[k.reflex_count] = *p;
        k.reflex_count += wb_turn(p[-1], p[0], p[1]) <= 0;
    }
    const wb_side *sides = k.cuts.sides;
    for (uint32_t left = o->count, side = 0; left > 3;) {
        const wb_side own = sides[side];
        if (k.is_no_ear[own.from] || !is_ear(&k, side)) {
            k.is_no_ear[own.from] = true;
            side = own.next;
            continue;
        }
        k.is_no_ear[sides[own.previous].from] = k.is_no_ear[sides[own.next].from] = false;
        wb_cuts_add(&k.cuts, own.previous, own.next);
        /* Passing the neighbour over avoids fans of slivers. */
        side = sides[own.next].next;
        left--;
    }
    return k.cuts;
}

static uint32_t cut_into_triangles(const wb_polygon *outline, uint32_t *corners, uint32_t *ends) {
    const wb_cuts cuts = triangulate(outline);
    return wb_cuts_finish(&cuts, corners, ends);
}

static uint32_t cut_and_prune(const wb_polygon *outline, uint32_t *corners, uint32_t *ends) {
    const wb_cuts cuts = triangulate(outline);
    wb_cuts_prune(&cuts);
    return wb_cuts_finish(&cuts, corners, ends);
}

const wb_kernel wb_decompose_reference = {
    .spec = "decompose",
    .name = "reference",
    .summary = "clips ears, and leaves the triangles",
    .threading = WB_THREADED,
    .functions = &(const wb_decompose_functions){cut_into_triangles, WB_MAX_PLAN_POINTS},
};

const wb_kernel wb_decompose_hertel_mehlhorn = {
    .spec = "decompose",
    .name = "hertel-mehlhorn",
    .summary = "clips ears, and takes out the cuts that are not needed",
    .threading = WB_THREADED,
    .functions = &(const wb_decompose_functions){cut_and_prune, WB_MAX_PLAN_POINTS},
};
