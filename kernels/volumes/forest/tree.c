/* Builds a cell's tree. A cell with many shapes is cut until its parts have few. A shape that a cut
 * crosses goes to both sides, and a budget of such copies keeps the tree's size linear. */
#include "volumes/forest/cuts.h"

/* A part has at most 7/8 of the shapes, so the lists on a path from the root fit in 8 times the
 * first. */
constexpr int COPIES = 8;
constexpr int PATH_ROOM = 8;

/* Tests one shape after another. */
static uint32_t chain(wb_bsp_builder *b, const wb_shape_set *c) {
    const wb_region_box box = wb_region_box_of(&c->region);
    uint32_t rest = WB_OUTSIDE;
    for (uint32_t i = c->count; i-- > 0;) {
        const wb_shape *shape = c->shapes[i];
        uint32_t link = wb_builder_leaf(b, shape);
        for (const wb_facet *f = shape->facets; f < shape->facets + shape->facet_count; f++) {
            const int side = wb_region_side(&box, f);
            link = side < 0 ? rest : link;
            if (side != 0)
                continue;
            const wb_half half = wb_half_of(b, f);
            link =
                wb_builder_node(b, (wb_node){half.offset, half.normal, half.is_above ? rest : link,
                                             half.is_above ? link : rest});
        }
        rest = link;
    }
    return rest;
}

/* A long shape that is oblique misses most of the cells that its box meets. */
static void drop_distant(wb_shape_set *c) {
    const wb_region_box box = wb_region_box_of(&c->region);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        const wb_shape *shape = c->shapes[kept] = c->shapes[i];
        uint32_t facet = 0;
        while (facet < shape->facet_count && wb_region_side(&box, &shape->facets[facet]) >= 0)
            facet++;
        kept += facet == shape->facet_count;
    }
    c->count = kept;
}

static uint32_t build_subtree(wb_bsp_builder *b, wb_shape_set c, uint64_t budget) {
    uint32_t root;
    if (c.count <= WB_MOST_PARTITIONED &&
        wb_partition(b, c.shapes, c.count, &c.region, (uint32_t)WB_MIN(budget, 3 * c.count), &root))
        return root;
    const wb_cut by = wb_best_cut(&c);
    const uint64_t both = (uint64_t)by.below + by.above;
    if (by.below == c.count || both > budget)
        return chain(b, &c);
    WB_ASSERT(WB_MAX(by.below, by.above) <= (uint64_t)c.count * 7 / 8);
    const uint64_t share = both ? budget * by.below / both : 0;
    const uint32_t above = build_subtree(b, wb_side_of(&c, by, true), budget - share);
    const uint32_t below = build_subtree(b, wb_side_of(&c, by, false), share);
    const uint32_t normal =
        by.axis == WB_OBLIQUE ? wb_builder_normal(b, by.normal) : (uint32_t)by.axis;
    return wb_builder_node(b, (wb_node){by.at, normal, below, above});
}

bool wb_bsp_build(wb_bsp_builder *b, const wb_cell_size *layout, const int32_t *cell,
                  wb_bsp *tree) {
    wb_shape_set c = {.count = b->shape_count};
    b->shape_count = b->node_count = b->normal_count = 0;
    b->has_failed = false;
    if (!WB_KEEP(&b->memory, WB_BUILDER_SHAPES, b->shapes, PATH_ROOM * (size_t)c.count + 1))
        return false;
    c.shapes = b->shapes;
    const int layer = wb_layer_of(cell);
    const wb_cell_size size = layer == WB_BASE_LAYER ? *layout : wb_layer_size(layout, layer);
    for (int axis = 0; axis < 3; axis++) {
        c.region.low[axis] =
            (double)(cell[axis] - (axis ? 0 : wb_layer_shift(layer))) * size.size[axis];
        c.region.high[axis] = c.region.low[axis] + size.size[axis];
    }
    if (c.count > WB_MOST_PARTITIONED)
        drop_distant(&c);
    return wb_builder_finish(b, build_subtree(b, c, (uint64_t)COPIES * c.count), tree);
}
