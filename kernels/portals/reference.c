/* Each pixel tries every portal of the volume that it is in. */
#include <worldbench/portals_kernel.h>

static wb_status resolve(wb_context *, const wb_portal_buffers *b, const wb_portal_images *images) {
    for (uint32_t y = 0; y < b->height; y++) {
        for (uint32_t x = 0; x < b->width; x++) {
            wb_passage p = wb_passage_at(b, x, y, images->depths[y * images->depth_stride + x]);
            while (wb_passage_step(&p, b->outlines) != WB_NO_OUTLINE)
                continue;
            images->ids[y * images->id_stride + x] = p.volume;
        }
    }
    return WB_OK;
}

const wb_kernel wb_portals_reference = {
    .spec = "portals",
    .name = "reference",
    .summary = "each pixel tries every portal of the volume that it is in",
    .functions = &(const wb_portals_functions){.resolve = resolve},
};
