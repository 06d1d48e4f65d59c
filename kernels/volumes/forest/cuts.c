/* Most sets of shapes part along the sides of their boxes. Long oblique shapes have boxes that all
 * overlap, and part only along their own facets. */
#include "volumes/forest/cuts.h"

#include "volumes/extent.h"

constexpr uint32_t SAMPLES = 5;
constexpr uint32_t OBLIQUE_SAMPLES = 2;
constexpr uint32_t MOST_FACETS_TRIED = 8;

static const wb_shape *sample_of(const wb_shape_set *c, uint32_t sample) {
    return c->shapes[(uint64_t)((sample + 1) * 0x9E3779B9U) * c->count >> 32];
}

static uint32_t cost_of(wb_cut c) {
    return c.below + c.above + WB_MAX(c.below, c.above);
}

static wb_cut better_of(const wb_shape_set *c, wb_cut best, wb_cut tried) {
    const bool shrinks = WB_MAX(tried.below, tried.above) <= (uint64_t)c->count * 7 / 8;
    return shrinks && cost_of(tried) < cost_of(best) ? tried : best;
}

static wb_cut cut_along_axis(const wb_shape_set *c, int axis, float at) {
    wb_cut made = {axis, .at = at};
    for (uint32_t i = 0; i < c->count; i++) {
        made.below += c->shapes[i]->low[axis] < at;
        made.above += c->shapes[i]->high[axis] > at;
    }
    return made;
}

/* The heights that a node may find for the shape's points. Its own facets round, and so does the
 * node. */
static wb_extent heights_of(const wb_region_box *region, const wb_shape *s, wb_vec3 normal) {
    const wb_box own = wb_box_of_shape(s);
    const wb_box shared = {{WB_MAX(own.low.x, region->low.x), WB_MAX(own.low.y, region->low.y),
                            WB_MAX(own.low.z, region->low.z)},
                           {WB_MIN(own.high.x, region->high.x), WB_MIN(own.high.y, region->high.y),
                            WB_MIN(own.high.z, region->high.z)}};
    const wb_extent extent = wb_shape_extent(s, &shared, wb_widen(normal));
    return (wb_extent){extent.low - 2 * region->rounding, extent.high + 2 * region->rounding};
}

/* A cut with this normal, at the mean of the shapes' middles. */
static wb_cut oblique_cut(const wb_shape_set *c, wb_vec3 normal) {
    const wb_region_box region = wb_region_box_of(&c->region);
    double sum = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        const wb_extent heights = heights_of(&region, c->shapes[i], normal);
        sum += (heights.low + heights.high) / 2;
    }
    wb_cut made = {WB_OBLIQUE, normal, .at = (float)(sum / c->count)};
    for (uint32_t i = 0; i < c->count; i++) {
        const wb_extent heights = heights_of(&region, c->shapes[i], normal);
        made.below += heights.low < made.at;
        made.above += heights.high >= made.at;
    }
    return made;
}

/* A cut is good if it nearly halves the set, and copies few. */
static bool is_good(const wb_shape_set *c, wb_cut cut) {
    return cost_of(cut) <= 2 * (uint64_t)c->count;
}

wb_cut wb_best_cut(const wb_shape_set *c) {
    wb_cut best = {.below = c->count, .above = c->count};
    for (uint32_t sample = 0; sample < 3 * SAMPLES; sample++) {
        const int axis = (int)(sample % 3);
        const wb_shape *shape = sample_of(c, sample);
        const float at = sample % 2 ? shape->low[axis] : shape->high[axis];
        if (at > c->region.low[axis] && at < c->region.high[axis])
            best = better_of(c, best, cut_along_axis(c, axis, at));
    }
    for (uint32_t sample = 0; sample < OBLIQUE_SAMPLES; sample++) {
        const wb_shape *shape = sample_of(c, sample);
        const uint32_t count = WB_MIN(shape->facet_count, MOST_FACETS_TRIED);
        for (const wb_facet *f = shape->facets; f < shape->facets + count && !is_good(c, best); f++)
            if (!wb_is_along_an_axis(f->normal))
                best = better_of(c, best, oblique_cut(c, f->normal));
    }
    return best;
}

static bool reaches_side(const wb_region_box *region, const wb_shape *s, wb_cut by, bool is_above) {
    if (by.axis != WB_OBLIQUE)
        return is_above ? s->high[by.axis] > by.at : s->low[by.axis] < by.at;
    const wb_extent heights = heights_of(region, s, by.normal);
    return is_above ? heights.high >= by.at : heights.low < by.at;
}

wb_shape_set wb_side_of(const wb_shape_set *c, wb_cut by, bool is_above) {
    const wb_region_box region = wb_region_box_of(&c->region);
    wb_shape_set part = {c->shapes + c->count, 0, c->region};
    if (by.axis != WB_OBLIQUE)
        (is_above ? part.region.low : part.region.high)[by.axis] = by.at;
    for (uint32_t i = 0; i < c->count; i++) {
        part.shapes[part.count] = c->shapes[i];
        part.count += reaches_side(&region, c->shapes[i], by, is_above);
    }
    WB_ASSERT(part.count == (is_above ? by.above : by.below));
    return part;
}
