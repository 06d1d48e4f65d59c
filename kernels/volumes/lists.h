/* For each cell, the shapes whose boxes meet it, in order of rank. */
#ifndef WB_VOLUMES_LISTS_H
#define WB_VOLUMES_LISTS_H

#include "volumes/cells.h"

/* Marks a list's last item. */
constexpr uint32_t WB_LAST_ITEM = UINT32_C(1) << 31;

/* All zeros is ready to be made. */
typedef struct wb_lists {
    wb_scene scene;
    wb_cell_size layout;
    wb_cell_range range;  /* of them all */
    wb_cell_range window; /* of nearly all */
    wb_cell_map map;      /* to where each list starts */
    uint32_t *items;      /* places in the scene */
    uint32_t item_count, cell_count;
    wb_context memory;
} wb_lists;

wb_status wb_lists_make(wb_lists *lists, const wb_scene *scene, wb_cell_size layout);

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
