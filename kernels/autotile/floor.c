/* Not an autotiling: reads every cell and writes every frame, which any kernel must do at least. */
#include "autotile/tiler.h"
#include "core/simd.h"

typedef struct copy {
    const wb_autotile_job *job;
    size_t strips;
} copy;

/* As fast as memcpy within the caches, and faster past them. */
static void copy_flags(const uint8_t *cells, uint8_t *frames, size_t count) {
    size_t x = 0;
#pragma GCC unroll 4
    for (; x + WB_BYTES <= count; x += WB_BYTES)
        wb_bytes_store(frames + x, wb_bytes_flags(wb_bytes_load(cells + x)));
    memcpy(frames + x, cells + x, count - x);
}

static void copy_strip(void *argument, size_t strip) {
    const copy *c = argument;
    const wb_autotile_job *job = c->job;
    const size_t width = job->grid.width;
    const size_t top = wb_share_start(job->grid.height, strip, c->strips);
    const size_t bottom = wb_share_start(job->grid.height, strip + 1, c->strips);
    const size_t rows_at_once =
        job->grid.stride == width && job->frame_stride == width ? bottom - top : 1;
    for (size_t y = top; y < bottom; y += rows_at_once)
        copy_flags(wb_grid_row(&job->grid, y), job->frames + y * job->frame_stride,
                   width * rows_at_once);
}

static wb_status run(wb_context *context, const wb_autotile_job *job) {
    copy c = {job, wb_autotile_strips(context, job)};
    wb_parallel_for(context, c.strips, copy_strip, &c);
    return WB_OK;
}

const wb_kernel WB_PER_ISA(wb_autotile_floor) = {
    .spec = "autotile",
    .name = "floor",
    .summary = "only reads the cells and writes the frames: the physical limit",
    .isa = WB_VARIANT_ISA,
    .role = WB_ROLE_FLOOR,
    .threading = WB_THREADED,
    .functions = &(const wb_autotile_functions){.run = run},
};
