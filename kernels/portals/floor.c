/* Not an answer: reads every depth and writes every id. */
#include "portals/store.h"

typedef struct copy {
    const wb_portal_buffers *buffers;
    const wb_portal_images *images;
    size_t strips;
} copy;

static void copy_strip(void *argument, size_t strip) {
    const copy *c = argument;
    const size_t width = c->buffers->width;
    const bool streams = wb_ids_stream(c->buffers, c->images);
    const size_t end = wb_share_start(c->buffers->height, strip + 1, c->strips);
    for (size_t y = wb_share_start(c->buffers->height, strip, c->strips); y < end; y++) {
        const float *depths = c->images->depths + y * c->images->depth_stride;
        uint32_t *ids = c->images->ids + y * c->images->id_stride;
        size_t x = 0;
#pragma GCC unroll 4
        for (; x + WB_LANES <= width; x += WB_LANES)
            wb_ids_store(ids + x, (wb_lanes)wb_floats_load(depths + x) >> 1, streams);
        memcpy(ids + x, depths + x, (width - x) * sizeof *ids);
    }
    wb_stream_fence();
}

static wb_status resolve(wb_context *context, const wb_portal_buffers *buffers,
                         const wb_portal_images *images) {
    copy c = {buffers, images, (size_t)context->threads};
    wb_parallel_for(context, c.strips, copy_strip, &c);
    return WB_OK;
}

const wb_kernel WB_PER_ISA(wb_portals_floor) = {
    .spec = "portals",
    .name = "floor",
    .summary = "only reads each depth and writes each id",
    .isa = WB_VARIANT_ISA,
    .role = WB_ROLE_FLOOR,
    .threading = WB_THREADED,
    .functions = &(const wb_portals_functions){.resolve = resolve},
};
