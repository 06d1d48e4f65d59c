/* Writes labels: each segment's number is spread over its columns once, and masked for each row. */
#include "label/bitrun/bitrun.h"
#include "label/sizing.h"

/* One word of a band. */
typedef struct brush {
    const uint64_t *ends, *top, *bottom;
    const uint32_t *numbers;
} brush;

/* Paints `count` columns from x on, which are at most a vector. */
WB_INLINE void stroke(brush *with, size_t x, size_t count, uint32_t *top, uint32_t *bottom,
                      bool stream) {
    const unsigned ends = wb_lanes_at(with->ends, x);
    const wb_lanes spread = wb_lanes_spread(with->numbers, ends);
    with->numbers += wb_lanes_count(ends);
    if (count == WB_LANES) {
        wb_labels_write(bottom + x, wb_lanes_keep(with->bottom, x, spread), stream);
        wb_labels_write(top + x, wb_lanes_keep(with->top, x, spread), stream);
    } else {
        wb_lanes_store_first(bottom + x, wb_lanes_keep(with->bottom, x, spread), count);
        wb_lanes_store_first(top + x, wb_lanes_keep(with->top, x, spread), count);
    }
}

/* Paints a word that lies within one segment. */
WB_INLINE void fill(const brush *with, uint32_t *top, uint32_t *bottom, bool stream) {
    const wb_lanes number = wb_lanes_splat(*with->numbers);
#pragma GCC unroll 16
    for (size_t x = 0; x < 64; x += WB_LANES) {
        wb_labels_write(bottom + x, wb_lanes_keep(with->bottom, x, number), stream);
        wb_labels_write(top + x, wb_lanes_keep(with->top, x, number), stream);
    }
}

WB_INLINE void paint_rows(bitrun_masks masks, const uint32_t *numbers, size_t width, uint32_t *top,
                          uint32_t *bottom, bool stream) {
    size_t i = 0;
    for (; i < width / 64; i++, top += 64, bottom += 64) {
        brush with = {masks.ends + i, masks.top + i, masks.bottom + i, numbers};
        if (masks.ends[i] << 1 == 0) {
            fill(&with, top, bottom, stream);
            numbers += masks.ends[i] >> 63;
            continue;
        }
#pragma GCC unroll 16
        for (size_t x = 0; x < 64; x += WB_LANES)
            stroke(&with, x, WB_LANES, top, bottom, stream);
        numbers = with.numbers;
    }
    const size_t rest = width % 64;
    brush with = {masks.ends + i, masks.top + i, masks.bottom + i, numbers};
#pragma GCC unroll 16
    for (size_t x = 0; x < 64; x += WB_LANES) {
        if (x + WB_LANES > rest) {
            if (x < rest)
                stroke(&with, x, rest % WB_LANES, top, bottom, false);
            break;
        }
        stroke(&with, x, WB_LANES, top, bottom, stream);
    }
}

void bitrun_paint_bands(const bitrun *b, size_t first, size_t end) {
    const wb_label_job job = *b->job;
    const bool stream = wb_labels_stream(&job);
    for (size_t band = first; band < end; band++) {
        const bitrun_masks masks = bitrun_masks_at(b, b->band_words[band]);
        const uint32_t *numbers = b->segment_labels + *masks.segments_before;
        uint32_t *top = job.labels + 2 * band * job.label_stride;
        /* A last band of one row paints its empty bottom row under the top one. */
        const bool one_row = 2 * band + 1 == job.grid.height;
        uint32_t *bottom = one_row ? top : top + job.label_stride;
        if (stream && !one_row)
            paint_rows(masks, numbers, job.grid.width, top, bottom, true);
        else
            paint_rows(masks, numbers, job.grid.width, top, bottom, false);
    }
    if (stream)
        wb_stream_fence();
}
