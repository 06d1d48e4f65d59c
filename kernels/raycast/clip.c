/* Clips a ray by all of a usual shape's facets at once. */
#include "core/quads.h"
#include "raycast/traverse.h"

constexpr int MOST_FACETS = 8;
constexpr int PARTS = MOST_FACETS / WB_WORDS;

/* Where each lane finds its facet, by their count. The last facet repeats, which changes nothing.
 */
#define PLACE(lane, count) (4 * WB_MIN(lane, (count) - 1))
#define PLACES(n)                                                                                  \
    {PLACE(0, n), PLACE(1, n), PLACE(2, n), PLACE(3, n),                                           \
     PLACE(4, n), PLACE(5, n), PLACE(6, n), PLACE(7, n)}
static const uint32_t places[MOST_FACETS][16] = {{0},       PLACES(2), PLACES(3), PLACES(4),
                                                 PLACES(5), PLACES(6), PLACES(7), PLACES(8)};

WB_INLINE wb_doubles dot(const wb_doubles *normal, wb_vec3 v) {
    return normal[0] * (double)v.x + normal[1] * (double)v.y + normal[2] * (double)v.z;
}

WB_INLINE wb_doubles or_infinity(wb_doubles values, wb_words is_kept) {
    return (wb_doubles)(((wb_words)values & is_kept) | (~is_kept & UINT64_C(0x7FF) << 52));
}

/* The least of the values, and the first side that has it. */
WB_INLINE double least_of(const wb_doubles *parts, uint32_t *side) {
    wb_doubles least = parts[0];
    for (int part = 1; part < PARTS; part++)
        least = wb_doubles_min(least, parts[part]);
    least = wb_doubles_least(least);
    unsigned sides = 0;
    for (int part = 0; part < PARTS; part++)
        sides |= wb_words_signs((wb_words)(parts[part] == least)) << part * WB_WORDS;
    *side = wb_lowest_bit(sides);
    return least[0];
}

void wb_clip(const wb_shape *shapes, uint32_t shape, const wb_ray *ray, wb_intersection *best) {
    const wb_shape *s = &shapes[shape];
    WB_ASSERT(s->facet_count > 0);
    wb_doubles ways[2][PARTS]; /* in, negated, and out */
    wb_words grazes = {};
#pragma GCC unroll 4
    for (int part = 0; part < PARTS; part++) {
        const wb_quads facets = wb_quads_gather(
            s->facets, places[WB_MIN(s->facet_count, MOST_FACETS) - 1] + part / 2 * WB_LANES);
        wb_doubles plane[4];
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++)
            plane[k] = wb_floats_widen((wb_floats)facets.part[k], part % 2);
        const wb_doubles depth = plane[3] - dot(plane, ray->origin);
        const wb_doubles rate = dot(plane, ray->direction);
        const wb_doubles t = depth / rate;
        grazes |= (wb_words)((rate == 0) & (depth <= 0));
        ways[0][part] = or_infinity(-t, (wb_words)(rate < 0));
        ways[1][part] = or_infinity(t, (wb_words)(rate > 0));
    }
    if (s->facet_count > MOST_FACETS || wb_words_signs(grazes) || best->after) {
        wb_intersect_shape(shapes, shape, ray, best);
        return;
    }
    uint32_t sides[2];
    const double ts[] = {-least_of(ways[0], sides), least_of(ways[1], sides + 1)};
    const bool is_leaving = ts[0] <= ray->start;
    const double t = ts[is_leaving];
    if ((ts[0] <= ts[1]) & (t > ray->start) && wb_is_better(t, is_leaving, shape, best))
        *best =
            (wb_intersection){t, shape, sides[is_leaving], is_leaving, ts[0] < ray->start, nullptr};
}
