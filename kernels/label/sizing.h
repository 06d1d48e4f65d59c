/* What the tuned kernels decide by the size of the grid. */
#ifndef WB_LABEL_SIZING_H
#define WB_LABEL_SIZING_H

#include "core/simd.h"

#include <worldbench/label_kernel.h>

/* The least work for a thread. A smaller share saves less time than it takes to hand it over. */
constexpr uint32_t WB_CELLS_PER_THREAD = 56U << 10;

WB_INLINE size_t wb_label_useful_threads(const wb_context *context, const wb_label_job *job) {
    size_t shares = (size_t)job->grid.width * job->grid.height / WB_CELLS_PER_THREAD;
    return WB_MAX(1, WB_MIN(shares, (size_t)context->threads));
}

/* Labels are written past the cache from this size up. Such streaming stores save reading each line
 * before it is written, but take twice as long as plain ones while the output still fits the last
 * cache. */
constexpr uint32_t WB_STREAM_FROM_CELLS = 5U << 20;

/* The least width at which unaligned rows are streamed, since their ends go one label at a time. */
constexpr int WB_STREAM_FROM_WIDTH = 256;

WB_INLINE bool wb_labels_stream(const wb_label_job *job) {
    uintptr_t row_starts = (uintptr_t)job->labels | job->label_stride * sizeof *job->labels;
    return (size_t)job->grid.width * job->grid.height >= WB_STREAM_FROM_CELLS &&
           (row_starts % WB_STREAM_ALIGNMENT == 0 || job->grid.width >= WB_STREAM_FROM_WIDTH);
}

/* How many labels come before the first that can be streamed. */
WB_INLINE unsigned wb_labels_lead(const uint32_t *labels) {
    return (unsigned)(-(uintptr_t)labels % WB_STREAM_ALIGNMENT / sizeof *labels);
}

WB_INLINE void wb_labels_write(uint32_t *to, wb_lanes lanes, bool stream) {
    if (stream)
        wb_lanes_stream(to, lanes);
    else
        wb_lanes_store(to, lanes);
}

/* Writes fewer labels than a vector has. Among streamed stores, a plain one would wait for its line
 * to be read. */
WB_INLINE void wb_labels_write_first(uint32_t *to, wb_lanes lanes, size_t count, bool stream) {
    for (size_t i = 0; stream && i < count; i++)
        wb_stream_one(to + i, lanes[i]);
    if (!stream)
        wb_lanes_store_first(to, lanes, count);
}

#endif
