/* For each cell, the shapes whose boxes meet it, in order of rank. */
#ifndef WB_VOLUMES_LISTS_H
#define WB_VOLUMES_LISTS_H

#include "volumes/layers.h"

/* Marks a list's last item. */
constexpr uint32_t WB_LAST_ITEM = UINT32_C(1) << 31;

/* The lowest and highest priority of some shapes. */
typedef struct wb_priorities {
    int32_t low, high;
} wb_priorities;

constexpr wb_priorities WB_NO_PRIORITIES = {INT32_MAX, INT32_MIN};

WB_INLINE wb_priorities wb_priorities_with(wb_priorities a, wb_priorities b) {
    return (wb_priorities){WB_MIN(a.low, b.low), WB_MAX(a.high, b.high)};
}

/* All zeros is ready to be made. */
typedef struct wb_lists {
    wb_scene scene;
    wb_cell_size layout;
    wb_layering layering;
    wb_cell_range range;         /* of all the shapes in the base */
    wb_cell_range window;        /* of nearly all of those */
    wb_cell_range layered_range; /* of the others */
    wb_priorities priorities, layered_priorities;
    wb_cell_map map; /* to where each list starts */
    uint32_t *items; /* places in the scene */
    uint32_t item_count, cell_count;
    wb_context memory;
} wb_lists;

wb_status wb_lists_make(wb_lists *lists, const wb_scene *scene, wb_cell_size layout,
                        wb_layering layering);

/* The wb_scene_functions of a state that is just lists. */
wb_status wb_lists_build(void *lists, const wb_scene *scene);
void wb_lists_release(void *lists);

/* Takes an item from the list at *link, which becomes 0 after the last. */
WB_INLINE uint32_t wb_next_item(const wb_lists *lists, uint32_t *link) {
    const uint32_t item = lists->items[*link];
    *link = item & WB_LAST_ITEM ? 0 : *link + 1;
    return item & ~WB_LAST_ITEM;
}

#endif
