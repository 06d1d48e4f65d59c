/* Not a labeling: reads every cell and writes every label, which any kernel must do at least. */
#include "core/grid.h"
#include "label/sizing.h"

typedef struct copy {
    const wb_label_job *job;
    size_t strips;
} copy;

WB_INLINE void widen(const uint8_t *cells, uint32_t *labels, size_t count, bool stream) {
    size_t x = 0;
    for (; stream && x < wb_labels_lead(labels); x++)
        wb_stream_one(labels + x, cells[x]);
#pragma GCC unroll 4
    for (; x + WB_LANES <= count; x += WB_LANES)
        wb_labels_write(labels + x, wb_lanes_widen(cells + x), stream);
    for (; x < count; x++)
        wb_labels_write_first(labels + x, wb_lanes_splat(cells[x]), 1, stream);
}

static void copy_strip(void *argument, size_t strip) {
    const copy *c = argument;
    const wb_label_job *job = c->job;
    const size_t width = job->grid.width;
    const size_t top = wb_share_start(job->grid.height, strip, c->strips);
    const size_t bottom = wb_share_start(job->grid.height, strip + 1, c->strips);
    const bool stream = wb_labels_stream(job);
    const size_t rows_at_once =
        job->grid.stride == width && job->label_stride == width ? bottom - top : 1;
    for (size_t y = top; y < bottom; y += rows_at_once) {
        const uint8_t *cells = wb_grid_row(&job->grid, y);
        uint32_t *labels = job->labels + y * job->label_stride;
        if (stream)
            widen(cells, labels, width * rows_at_once, true);
        else
            widen(cells, labels, width * rows_at_once, false);
    }
    if (stream)
        wb_stream_fence();
}

static wb_status run(wb_context *context, const wb_label_job *job, wb_label_result *) {
    copy c = {job, wb_label_useful_threads(context, job)};
    wb_parallel_for(context, c.strips, copy_strip, &c);
    return WB_OK;
}

const wb_kernel WB_PER_ISA(wb_label_floor) = {
    .spec = "label",
    .name = "floor",
    .summary = "only reads the cells and writes the labels: the physical limit",
    .isa = WB_VARIANT_ISA,
    .role = WB_ROLE_FLOOR,
    .threading = WB_THREADED,
    .features = WB_LABEL_ANY_ADJACENCY | WB_LABEL_STATS,
    .functions = &(const wb_label_functions){.run = run},
};
