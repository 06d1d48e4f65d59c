/* Each pixel tries the portals of its volume that its tile lists, as a shader does. */
#include "portals/lists.h"

static wb_status resolve(wb_context *, const wb_portal_buffers *b, const wb_portal_images *images) {
    for (uint32_t y = 0; y < b->height; y++)
        for (uint32_t x = 0; x < b->width; x++)
            images->ids[y * images->id_stride + x] = wb_follow_list(
                b->outlines, wb_list_at(b, x, y),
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
