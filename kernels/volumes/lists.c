/* A counting sort of the shapes into their cells. */
#include "volumes/lists.h"

constexpr int MOST_ITEMS = 1 << 26;
constexpr int MOST_PER_SHAPE = 16;
constexpr int DENSE_PER_ITEM = 4;

static const wb_cell_range NO_CELLS = {{WB_FAR_CELL, WB_FAR_CELL, WB_FAR_CELL},
                                       {-WB_FAR_CELL, -WB_FAR_CELL, -WB_FAR_CELL}};

static wb_cell_range cells_of_shape(const wb_lists *l, uint32_t place) {
    const wb_shape *shape = &l->scene.shapes[place];
    return l->layering.most_cells == INFINITY
               ? wb_cells_of(&l->layout, shape->low, shape->high)
               : wb_layered_cells_of(&l->layering, &l->layout, shape);
}

static bool is_layered(wb_cell_range range) {
    return wb_layer_of(range.low) != WB_BASE_LAYER;
}

static wb_status measure(wb_lists *l) {
    wb_cell_range ranges[] = {
        NO_CELLS, {{INT32_MAX, WB_FAR_CELL, WB_FAR_CELL}, {0, -WB_FAR_CELL, -WB_FAR_CELL}}};
    wb_priorities priorities[] = {WB_NO_PRIORITIES, WB_NO_PRIORITIES};
    double items = 0;
    for (uint32_t i = 0; i < l->scene.count; i++) {
        const wb_cell_range own = cells_of_shape(l, i);
        const int32_t priority = l->scene.shapes[i].priority;
        const int part = is_layered(own);
        items += wb_count_cells(own);
        ranges[part] = wb_range_with(ranges[part], own);
        priorities[part] =
            wb_priorities_with(priorities[part], (wb_priorities){priority, priority});
    }
    for (int axis = 0; axis < 3; axis++)
        if (ranges[0].low[axis] < -WB_FAR_CELL / 2 || ranges[0].high[axis] > WB_FAR_CELL / 2)
            return WB_TOO_LARGE;
    if (items > MOST_ITEMS + (double)MOST_PER_SHAPE * l->scene.count)
        return WB_TOO_LARGE;
    l->range = ranges[0];
    l->layered_range = ranges[1];
    l->priorities = priorities[0];
    l->layered_priorities = priorities[1];
    l->item_count = (uint32_t)items;
    return WB_OK;
}

/* The cells of most shapes. Real maps have a few far brushes, so this leaves out those over five
 * times as far from the middle as the average. */
static wb_cell_range without_outliers(const wb_lists *l) {
    double middle[3] = {};
    double spread[3] = {};
    const wb_shape *const end = l->scene.shapes + l->scene.count;
    for (const wb_shape *s = l->scene.shapes; s < end; s++)
        for (int axis = 0; axis < 3; axis++)
            middle[axis] += (double)s->low[axis] / l->scene.count;
    for (const wb_shape *s = l->scene.shapes; s < end; s++)
        for (int axis = 0; axis < 3; axis++)
            spread[axis] += fabs(s->low[axis] - middle[axis]) / l->scene.count;
    wb_cell_range core = NO_CELLS;
    for (uint32_t i = 0; i < l->scene.count; i++) {
        const wb_cell_range own = cells_of_shape(l, i);
        bool is_outlier = is_layered(own);
        for (int axis = 0; axis < 3; axis++)
            is_outlier |= fabs(l->scene.shapes[i].low[axis] - middle[axis]) >
                          5 * spread[axis] + l->layout.size[axis];
        core = is_outlier ? core : wb_range_with(core, own);
    }
    return core;
}

static bool count_items(wb_lists *l) {
    for (uint32_t i = 0; i < l->scene.count; i++) {
        const wb_cell_range own = cells_of_shape(l, i);
        int32_t cell[3];
        WB_EACH_CELL (cell, own) {
            if (!wb_map_set(&l->map, cell, wb_map_get(&l->map, cell) + 1))
                return false;
        }
    }
    return true;
}

/* Each list fills from its end, so its link finishes at its start. */
static void place_items(wb_lists *l) {
    memset(l->items, 0, ((size_t)l->item_count + 1) * sizeof *l->items);
    l->cell_count = 0;
    for (uint32_t place = 0, end = 1; place < wb_map_places(&l->map); place++) {
        uint32_t *link = wb_map_link_at(&l->map, place);
        end += *link;
        WB_ASSERT(end - 1 <= l->item_count);
        l->items[end - 1] = WB_LAST_ITEM;
        l->cell_count += *link != 0;
        *link = *link ? end : 0;
    }
    for (uint32_t i = l->scene.count; i-- > 0;) {
        const wb_cell_range own = cells_of_shape(l, i);
        int32_t cell[3];
        WB_EACH_CELL (cell, own) {
            uint32_t *dense = wb_map_dense(&l->map, cell);
            l->items[--*(dense ? dense : &wb_map_slot(&l->map, cell)->link)] |= i;
        }
    }
}

wb_status wb_lists_make(wb_lists *l, const wb_scene *scene, wb_cell_size layout,
                        wb_layering layering) {
    l->scene = *scene;
    l->layering = layering;
    l->layout = layout;
    l->memory.allocator = scene->options->common.allocator;
    const wb_status status = measure(l);
    if (status != WB_OK)
        return status;
    const double most_dense = (double)DENSE_PER_ITEM * l->item_count + 4096;
    l->window = wb_count_cells(l->range) <= most_dense ? l->range : without_outliers(l);
    if (!wb_map_reset(&l->map, l->memory.allocator, l->window, most_dense) ||
        !WB_KEEP(&l->memory, 0, l->items, (size_t)l->item_count + 1) || !count_items(l))
        return WB_OUT_OF_MEMORY;
    place_items(l);
    return WB_OK;
}

wb_status wb_lists_build(void *lists, const wb_scene *scene) {
    return wb_lists_make(lists, scene, wb_layout_for(scene), WB_BASE_ONLY);
}

void wb_lists_release(void *lists) {
    wb_scratch_release_all(&((wb_lists *)lists)->map.memory);
    wb_scratch_release_all(&((wb_lists *)lists)->memory);
}
