/* Proves a plan's status, and that its pieces cover it once.
 *
 * Each piece is convex and runs counter-clockwise once, so it winds once round just its own points.
 * Sides that run both ways cancel, and what is left is the plan's outline. So the windings add up
 * to the plan's, which is simple: each point inside is in one piece, and no other in any. */
#include "specs/decompose/decompose.h"

#include <glib.h>
#include <stdlib.h>

typedef struct proof {
    wb_job *job;
    const wb_point2 *points;
    uint32_t count;
    uint32_t stride;   /* to the next point counter-clockwise */
    double step;       /* by which a point may be off; 0 for whole points */
    GHashTable *sides; /* that have not been cancelled */
    bool *is_corner;
} proof;

static double distance(wb_point2 a, wb_point2 b) {
    return hypot(b.x - a.x, b.y - a.y);
}

static void *key_of(uint32_t from, uint32_t to) {
    return GUINT_TO_POINTER(from << 16 | to);
}

/* False if it is there already. */
static bool add_side(const proof *p, uint32_t from, uint32_t to) {
    return g_hash_table_remove(p->sides, key_of(to, from)) ||
           g_hash_table_add(p->sides, key_of(from, to));
}

/* 1 if the point is over a step to the left of the line, -1 if to the right, and else 0. */
static int side_of(const proof *p, uint32_t from, uint32_t to, uint32_t point, double step) {
    const wb_point2 a = p->points[from];
    const wb_point2 b = p->points[to];
    const double turn = wb_turn(a, b, p->points[point]);
    const double margin = step * (fabs(b.x - a.x) + fabs(b.y - a.y));
    return (turn > margin) - (turn < -margin);
}

static bool lies_on(const proof *p, uint32_t from, uint32_t to, uint32_t point) {
    const wb_point2 at = p->points[point];
    return side_of(p, from, to, point, p->step) == 0 &&
           MAX(distance(p->points[from], at), distance(at, p->points[to])) <=
               distance(p->points[from], p->points[to]) + p->step;
}

static bool take_piece(const proof *p, const uint32_t *corners, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (corners[i] >= p->count)
            return wb_fail(p->job, "has a corner that is no point of the plan");
    double turning = 0;
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t from = corners[i];
        p->is_corner[from] = true;
        const uint32_t to = corners[(i + 1) % count];
        const wb_point2 a = p->points[corners[(i + count - 1) % count]];
        const wb_point2 b = p->points[from];
        const wb_point2 c = p->points[to];
        if (from == to || wb_turn(a, b, c) < -p->step * (distance(a, b) + distance(b, c)))
            return wb_fail(p->job, "is not convex at (%g, %g)", b.x, b.y);
        area += wb_turn(p->points[corners[0]], b, c) + p->step * distance(b, c);
        turning +=
            fabs(atan2(wb_turn(a, b, c), (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y)));
        if (!add_side(p, from, to))
            return wb_fail(p->job, "overlaps another along its side from (%g, %g)", b.x, b.y);
    }
    return (count >= 3 && area > 0 && turning < 3 * G_PI) ||
           wb_fail(p->job, "does not go round once");
}

/* How many of the outline's edges a side stands for, or 0 if it leaves the outline. */
static uint32_t edges_along(const proof *p, uint32_t from, uint32_t to) {
    uint32_t edges = 1;
    for (uint32_t i = from; (i = (i + p->stride) % p->count) != to; edges++)
        if (!lies_on(p, from, to, i))
            return 0;
    return edges;
}

static bool add_in_parts(const proof *p, uint32_t from, uint32_t to) {
    for (uint32_t i = 0; i < p->count; i++)
        if (p->is_corner[i] && lies_on(p, from, to, i) &&
            MIN(distance(p->points[from], p->points[i]), distance(p->points[i], p->points[to])) >
                4 * p->step)
            return add_in_parts(p, from, i) && add_in_parts(p, i, to);
    return add_side(p, from, to);
}

/* A side may run past another piece's corner, and then cancels in parts. */
static bool split_sides(const proof *p) {
    g_autoptr(GList) sides = g_hash_table_get_keys(p->sides);
    for (const GList *each = sides; each; each = each->next) {
        const uint32_t from = GPOINTER_TO_UINT(each->data) >> 16;
        const uint32_t to = GPOINTER_TO_UINT(each->data) & 0xFFFF;
        if (!edges_along(p, from, to) && g_hash_table_remove(p->sides, each->data) &&
            !add_in_parts(p, from, to))
            return wb_fail(p->job, "two pieces overlap beside (%g, %g)", p->points[from].x,
                           p->points[from].y);
    }
    return true;
}

static bool check_outline(const proof *p) {
    g_autoptr(GList) sides = g_hash_table_get_keys(p->sides);
    uint32_t covered = 0;
    for (const GList *each = sides; each; each = each->next) {
        const uint32_t from = GPOINTER_TO_UINT(each->data) >> 16;
        const uint32_t edges = edges_along(p, from, GPOINTER_TO_UINT(each->data) & 0xFFFF);
        if (edges == 0)
            return wb_fail(p->job, "there is a gap or an overlap along the side from (%g, %g)",
                           p->points[from].x, p->points[from].y);
        covered += edges;
    }
    return covered == p->count || wb_fail(p->job, "the pieces do not cover the plan once");
}

/* Edges are pairs of points. To cross, the ends of each must be over a step from the other. */
static bool cross(const proof *p, const uint32_t *e, const uint32_t *f, double step) {
    return side_of(p, e[0], e[1], f[0], step) * side_of(p, e[0], e[1], f[1], step) < 0 &&
           side_of(p, f[0], f[1], e[0], step) * side_of(p, f[0], f[1], e[1], step) < 0;
}

/* Whether an end of one edge, which they do not share, lies on the other. */
static bool touch(const proof *p, const uint32_t *e, const uint32_t *f) {
    for (int i = 0; i < 2; i++)
        if ((f[i] != e[0] && f[i] != e[1] && lies_on(p, e[0], e[1], f[i])) ||
            (e[i] != f[0] && e[i] != f[1] && lies_on(p, f[0], f[1], e[i])))
            return true;
    return false;
}

typedef struct edge {
    uint32_t ends[2];
    double left, right;
} edge;

static int by_left(const void *one, const void *other) {
    const double ahead = ((const edge *)one)->left - ((const edge *)other)->left;
    return (ahead > 0) - (ahead < 0);
}

/* Tries the pairs of edges that overlap along x. Only whole points are sure to touch. */
static bool check_simple(const proof *p) {
    g_autofree edge *edges = g_new(edge, p->count);
    uint32_t count = 0;
    for (uint32_t from = 0, i = 1; i <= p->count; i++) {
        const wb_point2 a = p->points[from];
        const wb_point2 b = p->points[i % p->count];
        if (a.x != b.x || a.y != b.y) {
            edges[count++] = (edge){{from, i}, MIN(a.x, b.x), MAX(a.x, b.x)};
            from = i;
        }
    }
    if (count < 3)
        return wb_fail(p->job, "it is flat");
    edges[count - 1].ends[1] = 0;
    qsort(edges, count, sizeof *edges, by_left);
    for (const edge *e = edges; e < edges + count; e++)
        for (const edge *f = e + 1; f < edges + count && f->left <= e->right; f++)
            if (cross(p, e->ends, f->ends, p->step) || (p->step == 0 && touch(p, e->ends, f->ends)))
                return wb_fail(p->job, "the edges from points %u and %u meet", e->ends[0],
                               f->ends[0]);
    return true;
}

/* The two edges that the answer names are in the plan's own order. */
static bool check_crossing(proof p, const uint32_t (*edges)[2]) {
    p.stride = 1;
    for (int i = 0; i < 2; i++)
        if (MAX(edges[i][0], edges[i][1]) >= p.count || !edges_along(&p, edges[i][0], edges[i][1]))
            return wb_fail(p.job, "it names an edge that the plan does not have");
    return cross(&p, edges[0], edges[1], 0) || touch(&p, edges[0], edges[1]) ||
           wb_fail(p.job, "the edges that it names do not meet");
}

static bool check_pieces(const proof *p, const wb_pieces *pieces) {
    for (uint32_t piece = 0; piece < pieces->count; piece++) {
        const uint32_t start = wb_start_of(pieces->ends, piece);
        if (pieces->ends[piece] < start || pieces->ends[piece] > 3 * p->count)
            return wb_fail(p->job, "the end of piece %u is out of order", piece + 1);
        if (!take_piece(p, pieces->corners + start, pieces->ends[piece] - start))
            return wb_fail(p->job, "piece %u ", piece + 1);
    }
    return split_sides(p) && check_outline(p);
}

bool decompose_certify(wb_job *job, const wb_point2 *points, uint32_t count,
                       const wb_pieces *pieces) {
    bool is_valid = true;
    bool is_whole = true;
    double area = 0;
    uint32_t furthest = 0;
    for (uint32_t i = 0; i < count; i++) {
        is_valid &= fabs(points[i].x) < 1e60 && fabs(points[i].y) < 1e60;
        is_whole &= points[i].x == floor(points[i].x) && points[i].y == floor(points[i].y);
        area += wb_turn(points[0], points[i], points[(i + 1) % count]);
        if (distance(points[0], points[i]) > distance(points[0], points[furthest]))
            furthest = i;
    }
    if (is_valid == (pieces->status == WB_PLAN_INVALID) || pieces->status > WB_PLAN_INVALID ||
        (pieces->status != WB_PLAN_CUT && pieces->count))
        return wb_fail(job, "it has the wrong status");
    /* A little over the contract's tolerance. */
    const double reach = count ? distance(points[0], points[furthest]) : 0;
    const double far = count ? distance((wb_point2){}, points[0]) : 0;
    const double step = 0x1p-18 * reach + (far <= 1024 * reach ? 0x1p-21 * far : 0);
    g_autoptr(GHashTable) sides = g_hash_table_new(nullptr, nullptr);
    g_autofree bool *is_corner = g_new0(bool, count);
    const proof p = {
        job,   points,   count, area > 0 ? 1 : count - 1, is_whole && reach <= 0x1p19 ? 0 : step,
        sides, is_corner};
    if (pieces->status == WB_PLAN_CUT)
        return check_simple(&p) && check_pieces(&p, pieces);
    if (pieces->status == WB_PLAN_CROSSING)
        return check_crossing(p, pieces->crossing);
    for (uint32_t i = 0; is_valid && reach >= 1e-60 && i < count; i++)
        if (side_of(&p, 0, furthest, i, 2 * p.step))
            return wb_fail(job, "it is wrongly called flat");
    return true;
}
