/* Writes labels: each segment's number is spread over its columns once, and masked for each row. */
#include "label/bitrun/bitrun.h"
#include "label/sizing.h"

WB_INLINE void paint_rows(bitrun_band band, const uint32_t *numbers, size_t width, uint32_t *top,
                          uint32_t *bottom, bool stream) {
    size_t word = 0;
    for (; word < width / 64; word++, top += 64, bottom += 64) {
        const uint64_t ends = band.ends[word];
        const uint64_t top_cells = band.top[word];
        const uint64_t bottom_cells = band.bottom[word];
#pragma GCC unroll 16
        for (unsigned x = 0; x < 64; x += WB_LANES) {
            wb_lanes spread = wb_lanes_spread(numbers, wb_lanes_of(ends, x));
            numbers += wb_lanes_count(wb_lanes_of(ends, x));
            wb_labels_write(bottom + x, wb_lanes_keep(wb_lanes_of(bottom_cells, x), spread),
                            stream);
            wb_labels_write(top + x, wb_lanes_keep(wb_lanes_of(top_cells, x), spread), stream);
        }
    }
    const size_t rest = width % 64;
    for (unsigned x = 0; x < rest; x += WB_LANES) {
        wb_lanes spread = wb_lanes_spread(numbers, wb_lanes_of(band.ends[word], x));
        numbers += wb_lanes_count(wb_lanes_of(band.ends[word], x));
        wb_lanes bottom_labels = wb_lanes_keep(wb_lanes_of(band.bottom[word], x), spread);
        wb_lanes top_labels = wb_lanes_keep(wb_lanes_of(band.top[word], x), spread);
        if (rest - x >= WB_LANES) {
            wb_labels_write(bottom + x, bottom_labels, stream);
            wb_labels_write(top + x, top_labels, stream);
        } else {
            wb_lanes_store_first(bottom + x, bottom_labels, rest - x);
            wb_lanes_store_first(top + x, top_labels, rest - x);
        }
    }
}

void bitrun_paint_band(const bitrun *b, size_t band, const uint32_t *numbers) {
    const wb_label_job *job = b->job;
    uint32_t *top = job->labels + 2 * band * job->label_stride;
    /* A last band of one row paints its empty bottom row under the top one. */
    const bool one_row = 2 * band + 1 == job->grid.height;
    uint32_t *bottom = one_row ? top : top + job->label_stride;
    if (wb_labels_stream(job) && !one_row)
        paint_rows(bitrun_masks_at(b, band), numbers, job->grid.width, top, bottom, true);
    else
        paint_rows(bitrun_masks_at(b, band), numbers, job->grid.width, top, bottom, false);
}
