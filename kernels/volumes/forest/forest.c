/* Building all the trees at once, and changing one. */
#include "volumes/forest/forest.h"

/* What a volume usually needs at most. */
constexpr int QUADS_PER_VOLUME = 20;
constexpr int CELLS_PER_VOLUME = 4;

bool wb_forest_set(wb_forest *f, const int32_t *cell, const wb_bsp *tree) {
    const uint32_t old = wb_map_get(&f->roots, cell);
    uint32_t root;
    if (!wb_pool_insert(&f->pool, tree, &root))
        return false;
    const bool is_set = wb_map_set(&f->roots, cell, root);
    wb_pool_remove(&f->pool, is_set ? old : root);
    const int layer = wb_layer_of(cell);
    if (is_set && layer != WB_BASE_LAYER) {
        WB_ASSERT(!old || f->layer_cells[layer] > 0);
        f->layer_cells[layer] += (uint32_t)((root != 0) - (old != 0));
        f->layers = (f->layers & ~(1U << layer)) | (uint32_t)(f->layer_cells[layer] > 0) << layer;
    }
    return is_set;
}

static uint32_t root_in_layer(const wb_forest *f, int layer, wb_vec3 p) {
    if (layer == WB_BASE_LAYER)
        return wb_map_at_point(&f->roots, &f->lists.layout, p);
    const wb_cell_size size = wb_layer_size(&f->lists.layout, layer);
    const int32_t x = wb_cell_along(&size, 0, p.x);
    if (abs(x) >= WB_LAYER_REACH)
        return WB_OUTSIDE;
    return wb_map_get(&f->roots,
                      (const int32_t[]){x + wb_layer_shift(layer), wb_cell_along(&size, 1, p.y),
                                        wb_cell_along(&size, 2, p.z)});
}

uint32_t wb_forest_find_in_layers(const wb_forest *f, wb_vec3 p) {
    wb_shape best = {.id = WB_OUTSIDE};
    for (uint32_t left = f->layers | 1U << WB_BASE_LAYER; left; left &= left - 1) {
        wb_shape found = {.id = root_in_layer(f, (int)wb_lowest_bit(left), p)};
        while (found.id & WB_NODE_BIT) {
            const wb_node *node = &f->pool.quads[found.id & ~WB_NODE_BIT].node;
            if (node->below == node->above)
                memcpy(&found.priority, &node->offset, sizeof found.priority);
            found.id = wb_forest_step(f, node, p);
        }
        if (found.id != WB_OUTSIDE && (best.id == WB_OUTSIDE || wb_outranks(&found, &best)))
            best = found;
    }
    return best.id;
}

/* Empties the map of roots. Its dense window takes in the options' bounds, if it can. */
static bool reset_roots(wb_forest *f, const wb_volumes_options *o) {
    const wb_lists *lists = &f->lists;
    const wb_box b = o->bounds;
    wb_cell_range range =
        wb_cells_of(&lists->layout, (const float[]){(float)b.low.x, (float)b.low.y, (float)b.low.z},
                    (const float[]){(float)b.high.x, (float)b.high.y, (float)b.high.z});
    const bool has_bounds = f->has_layout && wb_count_cells(range) > 0;
    range = wb_range_with(range, lists->window);
    const double most =
        WB_MAX(1 << 22, lists->map.dense_count + 16.0 * CELLS_PER_VOLUME * o->room_for);
    if (has_bounds && wb_count_cells(range) <= most)
        return wb_map_reset(&f->roots, o->common.allocator, range, most);
    return wb_map_reset(&f->roots, o->common.allocator, lists->window, lists->map.dense_count) &&
           wb_map_reserve(&f->roots,
                          WB_MAX(lists->map.slots_used, (size_t)CELLS_PER_VOLUME * o->room_for));
}

wb_status wb_forest_lay_out(wb_forest *f, const wb_scene *scene, wb_cell_size layout) {
    const wb_volumes_options *o = scene->options;
    const wb_lists *lists = &f->lists;
    f->builder.memory.allocator = o->common.allocator;
    const wb_status status = wb_lists_make(&f->lists, scene, layout, wb_layering_to_build(scene));
    if (status != WB_OK)
        return status;
    f->layers = 0;
    memset(f->layer_cells, 0, sizeof f->layer_cells);
    f->priorities = lists->priorities;
    f->layered_priorities = lists->layered_priorities;
    if (!reset_roots(f, o) ||
        !wb_pool_reset(&f->pool, o->common.allocator,
                       wb_size_product(QUADS_PER_VOLUME, WB_MAX(scene->count, o->room_for))))
        return WB_OUT_OF_MEMORY;
    for (uint32_t place = 0; place < wb_map_places(&lists->map); place++) {
        const uint32_t link = *wb_map_link_at(&lists->map, place);
        if (!link)
            continue;
        int32_t cell[3];
        wb_bsp tree;
        wb_map_cell_at(&lists->map, place, cell);
        if (!wb_builder_add(&f->builder, lists, link) ||
            !wb_bsp_build(&f->builder, &layout, cell, &tree) || !wb_forest_set(f, cell, &tree))
            return WB_OUT_OF_MEMORY;
    }
    return WB_OK;
}

wb_status wb_forest_build(void *state, const wb_scene *scene) {
    wb_forest *f = state;
    f->has_layout = scene->count || scene->options->cell_size > 0;
    return wb_forest_lay_out(f, scene, wb_layout_for(scene));
}

wb_volume_buffers wb_forest_buffers(const void *state) {
    const wb_forest *f = state;
    const wb_cell_map *map = &f->roots;
    wb_volume_buffers b = {.slot_count = map->slot_count,
                           map->slot_shift,
                           f->pool.count,
                           map->dense,
                           map->slots,
                           f->pool.quads,
                           f->layers};
    for (int axis = 0; axis < 3; axis++) {
        b.cell_size[axis] = f->lists.layout.size[axis];
        b.origin[axis] = map->origin[axis];
        b.extent[axis] = map->extent[axis];
    }
    return b;
}

void wb_forest_release(void *state) {
    wb_forest *f = state;
    wb_lists_release(&f->lists);
    wb_scratch_release_all(&f->roots.memory);
    wb_scratch_release_all(&f->pool.memory);
    wb_scratch_release_all(&f->builder.memory);
}
