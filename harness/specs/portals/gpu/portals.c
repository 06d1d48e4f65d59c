/* `portals` on the GPU: the library walks and bins, and a shader resolves. */
#include "specs/common/gpu/gpu.h"

#include <worldbench/portals_kernel.h>

/* The function that engines share, and then a program that calls it. */
static const char SHADER[] = {
#embed "../../../../kernels/shaders/worldbench_portals.glsl" suffix(, )
#embed "portals.comp" suffix(, 0)
};

constexpr int GROUP_SIDE = 8;

/* The shader's uniform block. */
typedef struct settings {
    uint32_t volume;
    float depth_sign;
    wb_outline_group group;
    uint32_t tile_shift, tile_columns, padding[2], width, top, rows, unused;
} settings;

static wb_status upload_lists(pipeline *p, const wb_portal_buffers *b) {
    const size_t starts = (size_t)b->tile_columns * b->tile_rows + 1;
    wb_status status = pipeline_open(p, SHADER);
    if (status == WB_OK)
        status = pipeline_put(p, LOOKUP, b->outlines, b->outline_count * sizeof *b->outlines);
    if (status == WB_OK)
        status = pipeline_put(p, LOOKUP + 1, b->starts, starts * sizeof *b->starts);
    if (status == WB_OK)
        status = pipeline_put(p, LOOKUP + 2, b->items, b->item_count * sizeof *b->items);
    return status;
}

static wb_status resolve(wb_context *context, const wb_portal_buffers *b,
                         const wb_portal_images *images) {
    const bool is_new = !context->buffers[0].data;
    pipeline *p = wb_scratch(context, 0, sizeof *p);
    if (!p)
        return WB_OUT_OF_MEMORY;
    if (is_new)
        *p = (pipeline){};
    wb_status status = upload_lists(p, b);
    settings s = {b->volume,     b->depth_sign,   b->group,
                  b->tile_shift, b->tile_columns, .width = b->width};
    const size_t row_bytes = b->width * sizeof(float);
    for (; status == WB_OK && s.top < b->height; s.top += s.rows) {
        s.rows = MIN(b->height - s.top, MOST_AT_ONCE / b->width);
        status = pipeline_put(p, SETTINGS, &s, sizeof s);
        if (status == WB_OK)
            status =
                pipeline_upload(p, INPUTS, images->depths + s.top * images->depth_stride,
                                (rows){s.rows, row_bytes, images->depth_stride * sizeof(float)});
        if (status == WB_OK)
            status = pipeline_run(p, (b->width - 1) / GROUP_SIDE + 1, (s.rows - 1) / GROUP_SIDE + 1,
                                  images->ids + s.top * images->id_stride,
                                  (rows){s.rows, row_bytes, images->id_stride * sizeof(uint32_t)});
    }
    return status;
}

static void release(wb_context *context) {
    if (context->buffers[0].data)
        pipeline_close(context->buffers[0].data);
}

const wb_kernel portals_on_gpu = {
    .spec = "portals",
    .name = "gpu",
    .summary = "as walked, in an OpenGL compute shader",
    .features = WB_PORTALS_TILES | WB_PORTALS_NARROWS,
    .functions = &(const wb_portals_functions){resolve, release},
    .device = &gpu,
};
