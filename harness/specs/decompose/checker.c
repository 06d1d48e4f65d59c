/* A proof that needs no reference. Each piece is convex and runs counter-clockwise once, so it
 * winds once round just its own points. Sides that run both ways cancel, and what is left is the
 * plan's outline. So the windings add up to the plan's: each point inside is in one piece, and no
 * other in any. */
#include "specs/decompose/decompose.h"

typedef struct proof {
    const wb_point2 *points;
    uint32_t count;
    double step;       /* of the lattice, doubled */
    GHashTable *sides; /* that have not been cancelled */
} proof;

static double distance(wb_point2 a, wb_point2 b) {
    return hypot(b.x - a.x, b.y - a.y);
}

static void *key_of(uint32_t from, uint32_t to) {
    return GUINT_TO_POINTER(from << 16 | to);
}

static bool take_piece(const proof *p, const uint32_t *corners, uint32_t count, GError **error) {
    for (uint32_t i = 0; i < count; i++)
        if (corners[i] >= p->count)
            return fail(error, "has a corner that is no point of the plan");
    double turning = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t from = corners[i];
        const uint32_t to = corners[(i + 1) % count];
        const wb_point2 a = p->points[corners[(i + count - 1) % count]];
        const wb_point2 b = p->points[from];
        const wb_point2 c = p->points[to];
        if (from == to || wb_turn(a, b, c) < -p->step * (distance(a, b) + distance(b, c)))
            return fail(error, "is not convex at (%g, %g)", b.x, b.y);
        turning +=
            fabs(atan2(wb_turn(a, b, c), (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y)));
        if (!g_hash_table_remove(p->sides, key_of(to, from)) &&
            !g_hash_table_add(p->sides, key_of(from, to)))
            return fail(error, "overlaps another along its side from (%g, %g)", b.x, b.y);
    }
    return (count >= 3 && turning < 3 * G_PI) || fail(error, "does not go round once");
}

/* Whether a side is the outline's way between its ends. Returns how many edges it stands for. */
static uint32_t edges_along(const proof *p, uint32_t from, uint32_t to, uint32_t stride) {
    const wb_point2 a = p->points[from];
    const wb_point2 b = p->points[to];
    uint32_t edges = 1;
    for (uint32_t i = (from + stride) % p->count; i != to; i = (i + stride) % p->count, edges++)
        if (fabs(wb_turn(a, b, p->points[i])) > p->step * distance(a, b) ||
            distance(a, p->points[i]) + distance(p->points[i], b) > distance(a, b) + 2 * p->step)
            return 0;
    return edges;
}

static bool check_outline(const proof *p, GError **error) {
    double area = 0;
    for (uint32_t i = 2; i < p->count; i++)
        area += wb_turn(p->points[0], p->points[i - 1], p->points[i]);
    GHashTableIter each;
    g_hash_table_iter_init(&each, p->sides);
    uint32_t covered = 0;
    for (void *key; g_hash_table_iter_next(&each, &key, NULL);) {
        const uint32_t from = GPOINTER_TO_UINT(key) >> 16;
        const uint32_t edges =
            edges_along(p, from, GPOINTER_TO_UINT(key) & 0xFFFF, area > 0 ? 1 : p->count - 1);
        if (edges == 0)
            return fail(error, "there is a gap or an overlap along the side from (%g, %g)",
                        p->points[from].x, p->points[from].y);
        covered += edges;
    }
    return covered == p->count || fail(error, "the pieces do not cover the plan once");
}

bool decompose_check(const wb_point2 *points, uint32_t count, const wb_pieces *pieces,
                     GError **error) {
    g_autoptr(GHashTable) sides = g_hash_table_new(NULL, NULL);
    proof p = {points, count, 0, sides};
    for (uint32_t i = 0; i < count; i++)
        p.step = MAX(p.step, 0x1p-20 * distance(points[0], points[i]));
    for (uint32_t piece = 0; piece < pieces->count; piece++) {
        const uint32_t start = wb_start_of(pieces->ends, piece);
        if (pieces->ends[piece] < start || pieces->ends[piece] > 3 * count)
            return fail(error, "the end of piece %u is out of order", piece + 1);
        if (!take_piece(&p, pieces->corners + start, pieces->ends[piece] - start, error)) {
            g_prefix_error(error, "piece %u ", piece + 1);
            return false;
        }
    }
    return check_outline(&p, error);
}
