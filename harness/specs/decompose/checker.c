/* A proof that needs no reference. Each piece is convex and runs counter-clockwise once, so it
 * winds once round just its own points. Sides that run both ways cancel, and what is left is the
 * plan's outline. So the windings add up to the plan's: each point inside is in one piece, and no
 * other in any. */
#include "specs/decompose/decompose.h"

typedef struct proof {
    const wb_point2 *points;
    uint32_t count;
    uint32_t stride;   /* to the next point counter-clockwise */
    double step;       /* by which a point may be off */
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

static bool lies_on(const proof *p, uint32_t from, uint32_t to, uint32_t point) {
    const wb_point2 a = p->points[from];
    const wb_point2 b = p->points[to];
    const wb_point2 at = p->points[point];
    return fabs(wb_turn(a, b, at)) <= p->step * (fabs(b.x - a.x) + fabs(b.y - a.y)) &&
           distance(a, at) + distance(at, b) <= distance(a, b) + 2 * p->step;
}

static bool take_piece(const proof *p, const uint32_t *corners, uint32_t count, GError **error) {
    for (uint32_t i = 0; i < count; i++)
        if (corners[i] >= p->count)
            return fail(error, "has a corner that is no point of the plan");
    double turning = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t from = corners[i];
        p->is_corner[from] = true;
        const uint32_t to = corners[(i + 1) % count];
        const wb_point2 a = p->points[corners[(i + count - 1) % count]];
        const wb_point2 b = p->points[from];
        const wb_point2 c = p->points[to];
        if (from == to || wb_turn(a, b, c) < -p->step * (distance(a, b) + distance(b, c)))
            return fail(error, "is not convex at (%g, %g)", b.x, b.y);
        turning +=
            fabs(atan2(wb_turn(a, b, c), (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y)));
        if (!add_side(p, from, to))
            return fail(error, "overlaps another along its side from (%g, %g)", b.x, b.y);
    }
    return (count >= 3 && turning < 3 * G_PI) || fail(error, "does not go round once");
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
static bool split_sides(const proof *p, GError **error) {
    g_autoptr(GList) sides = g_hash_table_get_keys(p->sides);
    for (const GList *each = sides; each; each = each->next) {
        const uint32_t from = GPOINTER_TO_UINT(each->data) >> 16;
        const uint32_t to = GPOINTER_TO_UINT(each->data) & 0xFFFF;
        if (!edges_along(p, from, to) && g_hash_table_remove(p->sides, each->data) &&
            !add_in_parts(p, from, to))
            return fail(error, "two pieces overlap beside (%g, %g)", p->points[from].x,
                        p->points[from].y);
    }
    return true;
}

static bool check_outline(const proof *p, GError **error) {
    g_autoptr(GList) sides = g_hash_table_get_keys(p->sides);
    uint32_t covered = 0;
    for (const GList *each = sides; each; each = each->next) {
        const uint32_t from = GPOINTER_TO_UINT(each->data) >> 16;
        const uint32_t edges = edges_along(p, from, GPOINTER_TO_UINT(each->data) & 0xFFFF);
        if (edges == 0)
            return fail(error, "there is a gap or an overlap along the side from (%g, %g)",
                        p->points[from].x, p->points[from].y);
        covered += edges;
    }
    return covered == p->count || fail(error, "the pieces do not cover the plan once");
}

bool decompose_check(const wb_point2 *points, uint32_t count, const wb_pieces *pieces,
                     GError **error) {
    g_autoptr(GHashTable) sides = g_hash_table_new(nullptr, nullptr);
    g_autofree bool *is_corner = g_new0(bool, count);
    double area = 0;
    double reach = 0;
    for (uint32_t i = 1; i < count; i++) {
        area += wb_turn(points[0], points[i - 1], points[i]);
        reach = MAX(reach, distance(points[0], points[i]));
    }
    /* A little over the contract's tolerance. */
    const double far = count ? distance((wb_point2){}, points[0]) : 0;
    const double step = 0x1p-18 * reach + (far <= 1024 * reach ? 0x1p-21 * far : 0);
    const proof p = {points, count, area > 0 ? 1 : count - 1, step, sides, is_corner};
    for (uint32_t piece = 0; piece < pieces->count; piece++) {
        const uint32_t start = wb_start_of(pieces->ends, piece);
        if (pieces->ends[piece] < start || pieces->ends[piece] > 3 * count)
            return fail(error, "the end of piece %u is out of order", piece + 1);
        if (!take_piece(&p, pieces->corners + start, pieces->ends[piece] - start, error)) {
            g_prefix_error(error, "piece %u ", piece + 1);
            return false;
        }
    }
    return split_sides(&p, error) && check_outline(&p, error);
}
