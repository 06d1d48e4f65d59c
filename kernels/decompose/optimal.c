/* The fewest pieces, by dynamic programming after Greene (1983). The *part* of the plan from point
 * i to point j, closed by a cut, has one piece on that cut. That piece is a convex chain from i to
 * j. Each *link* of the chain is an edge of the plan, or a cut that closes a smaller part:
 *
 *          k-------l
 *         /         \        fewest(i, j) = 1 + fewest(i, k) + fewest(k, l) + fewest(l, j)
 *        i===========j       for the best chain i, k, l, j
 *
 * O(n^5) at worst, and far less where points see few others. */
#include "core/bits.h"
#include "core/invariants.h"

#include <string.h>
#include <worldbench/decompose_kernel.h>

constexpr int MOST = 128;
constexpr int NEVER = 255;

typedef struct tables {
    const wb_point2 *points;
    uint32_t count;
    bool is_link[MOST][MOST];
    uint8_t fewest[MOST][MOST], second[MOST][MOST]; /* for a part; its piece's second point */
    /* For a chain that ends in a link, by the link's end and start: its parts' pieces, and the
     * point before. */
    uint8_t cost[MOST][MOST], before[MOST][MOST];
} tables;

static bool is_reflex(const wb_point2 *p) {
    return wb_turn(p[-1], p[0], p[1]) < 0;
}

static bool lies_between(wb_point2 a, wb_point2 b, wb_point2 p) {
    return wb_turn(a, b, p) == 0 && (p.x - a.x) * (b.x - p.x) + (p.y - a.y) * (b.y - p.y) > 0;
}

static bool is_cut(const tables *t, const wb_point2 *a, const wb_point2 *b) {
    const bool left_of_last = wb_turn(a[-1], *a, *b) > 0;
    const bool left_of_next = wb_turn(*a, a[1], *b) > 0;
    if (is_reflex(a) ? !left_of_last && !left_of_next : !left_of_last || !left_of_next)
        return false;
    for (const wb_point2 *p = t->points; p < t->points + t->count; p++)
        if (lies_between(*a, *b, *p) || (wb_turn(*a, *b, p[0]) * wb_turn(*a, *b, p[1]) < 0 &&
                                         wb_turn(p[0], p[1], *a) * wb_turn(p[0], p[1], *b) < 0))
            return false;
    return true;
}

static bool is_convex(const tables *t, uint32_t a, uint32_t b, uint32_t c) {
    return wb_turn(t->points[a], t->points[b], t->points[c]) >= 0;
}

/* The cheapest start of a link to `end`, for a chain that goes on to `next`. */
static uint32_t best_before(const tables *t, uint32_t first, uint32_t end, uint32_t next) {
    uint32_t best = NEVER;
    for (uint32_t start = first, least = NEVER; start < end; start++)
        if (t->cost[end][start] < least && is_convex(t, start, end, next))
            least = t->cost[end][best = start];
    return best;
}

/* Finds all convex chains that start with a link, and the parts that they close. */
static void grow_chains(tables *t, uint32_t first, uint32_t second) {
    for (uint32_t end = second; end < t->count; end++)
        memset(t->cost[end] + first, NEVER, end - first);
    t->cost[second][first] = t->fewest[first][second];
    for (uint32_t end = second; end < t->count; end++) {
        const uint32_t last = best_before(t, first, end, end);
        if (last == NEVER)
            continue;
        for (uint32_t next = end + 1; next < t->count; next++) {
            const uint32_t start = t->is_link[end][next] && is_convex(t, first, second, next) &&
                                           is_convex(t, end, next, first)
                                       ? best_before(t, first, end, next)
                                       : NEVER;
            if (start != NEVER) {
                t->cost[next][end] = (uint8_t)(t->cost[end][start] + t->fewest[end][next]);
                t->before[next][end] = (uint8_t)start;
            }
        }
        if (end > second && t->is_link[first][end] &&
            t->cost[end][last] + 1 < t->fewest[first][end]) {
            t->fewest[first][end] = (uint8_t)(t->cost[end][last] + 1);
            t->second[first][end] = (uint8_t)second;
        }
    }
}

/* Writes the pieces of a part after `count` others, and returns the new count. */
static uint32_t write_part(tables *t, uint32_t first, uint32_t end, uint32_t *corners,
                           uint32_t *ends, uint32_t count) {
    WB_ASSERT(t->fewest[first][end] != NEVER);
    grow_chains(t, first, t->second[first][end]);
    uint8_t chain[MOST] = {(uint8_t)end, (uint8_t)best_before(t, first, end, end)};
    uint32_t length = 2;
    for (; chain[length - 1] != first; length++)
        chain[length] = t->before[chain[length - 2]][chain[length - 1]];
    const uint32_t start = wb_start_of(ends, count);
    for (uint32_t i = 0; i < length; i++)
        corners[start + i] = chain[length - 1 - i];
    ends[count++] = start + length;
    for (uint32_t i = 1; i < length; i++)
        if (chain[i - 1] > chain[i] + 1)
            count = write_part(t, chain[i], chain[i - 1], corners, ends, count);
    return count;
}

static uint32_t cut(const wb_polygon *outline, uint32_t *corners, uint32_t *ends) {
    static_assert(sizeof(tables) <= WB_DECOMPOSE_SCRATCH(0), "the tables fit");
    WB_ASSERT(outline->count >= 3 && outline->count <= MOST);
    tables *t = outline->scratch;
    const wb_point2 *p = t->points = outline->points;
    const uint32_t count = t->count = outline->count;
    for (uint32_t first = count - 1; first-- > 0;) {
        /* A cut between two convex corners is never needed. */
        for (uint32_t end = first + 1; end < count; end++) {
            t->is_link[first][end] =
                end == first + 1 || end - first == count - 1 ||
                ((is_reflex(p + first) || is_reflex(p + end)) && is_cut(t, p + first, p + end));
            t->fewest[first][end] = end == first + 1 ? 0 : NEVER;
        }
        for (uint32_t second = first + 1; second < count; second++)
            if (t->is_link[first][second])
                grow_chains(t, first, second);
    }
    return write_part(t, 0, count - 1, corners, ends, 0);
}

const wb_kernel wb_decompose_optimal = {
    .spec = "decompose",
    .name = "optimal",
    .summary = "the fewest pieces, by dynamic programming; up to 128 points",
    .threading = WB_THREADED,
    .functions = &(const wb_decompose_functions){cut, MOST},
};
