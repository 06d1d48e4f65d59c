/* Each pixel tries the portals of its volume that its tile lists, as a shader does. */
#include "portals/lists.h"

static uint32_t follow(const wb_outline *outlines, wb_tile_list list, wb_passage p) {
    for (uint32_t place = 0;;) {
        const wb_outline *best = nullptr;
        float nearest = p.depth;
        for (place = wb_list_find(list, p.group.first, place);
             place < list.count && list.items[place] < p.group.end; place++)
            if (wb_passage_meets(&p, &outlines[list.items[place]], &nearest))
                best = &outlines[list.items[place]];
        if (!best)
            return p.volume;
        wb_passage_cross(&p, best, nearest);
    }
}

static wb_status resolve(wb_context *, const wb_portal_buffers *b, const wb_portal_images *images) {
    for (uint32_t y = 0; y < b->height; y++)
        for (uint32_t x = 0; x < b->width; x++)
            images->ids[y * images->id_stride + x] =
                follow(b->outlines, wb_list_at(b, x, y),
                       wb_passage_at(b, x, y, images->depths[y * images->depth_stride + x]));
    return WB_OK;
}

static const wb_portals_functions functions = {.resolve = resolve};

const wb_kernel wb_portals_tiled = {
    .spec = "portals",
    .name = "tiled",
    .summary = "lists every portal by tile of the screen",
    .features = WB_PORTALS_TILES,
    .functions = &functions,
};

const wb_kernel wb_portals_walked = {
    .spec = "portals",
    .name = "walked",
    .summary = "lists only the portals that a walk from the view's volume can see",
    .features = WB_PORTALS_TILES | WB_PORTALS_NARROWS,
    .functions = &functions,
};
