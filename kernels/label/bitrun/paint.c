/* Writes labels: each segment's number is spread over its columns once, and masked for each row. */
#include "label/bitrun/bitrun.h"
#include "label/sizing.h"

/* One or both rows of a band, from some word on. */
typedef struct brush {
    const uint64_t *ends;
    const uint32_t *numbers;
    const uint64_t *cells[2];
    uint32_t *labels[2];
    size_t rows;
    bool stream;
} brush;

/* Writes `count` columns from x on, which are at most a vector. */
WB_INLINE void write_rows(const brush *with, size_t x, size_t count, wb_lanes numbers) {
#pragma GCC unroll 2
    for (size_t row = 0; row < with->rows; row++) {
        const wb_lanes labels = wb_lanes_keep(with->cells[row], x, numbers);
        if (count == WB_LANES)
            wb_labels_write(with->labels[row] + x, labels, with->stream);
        else
            wb_labels_write_first(with->labels[row] + x, labels, count, with->stream);
    }
}

WB_INLINE void stroke(brush *with, size_t x, size_t count) {
    const unsigned ends = wb_lanes_at(with->ends, x);
    write_rows(with, x, count, wb_lanes_spread(with->numbers, ends));
    with->numbers += wb_lanes_count(ends);
}

WB_INLINE void paint_word(brush *with) {
    const uint64_t ends = *with->ends;
    if (ends << 1 == 0) {
        const wb_lanes only_number = wb_lanes_splat(*with->numbers);
#pragma GCC unroll 16
        for (size_t x = 0; x < 64; x += WB_LANES)
            write_rows(with, x, WB_LANES, only_number);
        with->numbers += ends >> 63;
        return;
    }
#pragma GCC unroll 16
    for (size_t x = 0; x < 64; x += WB_LANES)
        stroke(with, x, WB_LANES);
}

/* Returns the numbers of the columns after. */
WB_INLINE const uint32_t *paint(brush with, size_t width) {
    for (; width >= 64; width -= 64) {
        paint_word(&with);
        with.ends++;
#pragma GCC unroll 2
        for (size_t row = 0; row < with.rows; row++) {
            with.cells[row]++;
            with.labels[row] += 64;
        }
    }
#pragma GCC unroll 16
    for (size_t x = 0; x < 64; x += WB_LANES) {
        if (x + WB_LANES > width) {
            if (x < width)
                stroke(&with, x, width % WB_LANES);
            break;
        }
        stroke(&with, x, WB_LANES);
    }
    return with.numbers;
}

/* After the row's lead, its masks are shifted to match. */
WB_INLINE void stream_row(brush with, size_t width) {
    constexpr int WORDS = 64;
    const unsigned lead = wb_labels_lead(with.labels[0]);
    write_rows(&with, 0, lead, wb_lanes_spread(with.numbers, wb_lanes_at(with.ends, 0)));
    with.numbers += wb_popcount(*with.ends & wb_low_bits(lead));
    for (size_t x = lead; x < width; x += 64 * WORDS) {
        const size_t count = WB_MIN(width - x, 64 * WORDS);
        uint64_t ends[WORDS];
        uint64_t cells[WORDS + 1];
        for (size_t i = 0, k = x / 64; i < wb_ceil_div(count, 64); i++, k++) {
            const size_t next = WB_MIN(k + 1, (width - 1) / 64);
            ends[i] = with.ends[k] >> lead | with.ends[next] << 1 << (63 - lead);
            cells[i] = with.cells[0][k] >> lead | with.cells[0][next] << 1 << (63 - lead);
        }
        with.numbers =
            paint((brush){ends, with.numbers, {cells}, {with.labels[0] + x}, 1, true}, count);
    }
}

void bitrun_paint_bands(const bitrun *b, size_t first, size_t end) {
    const wb_label_job job = *b->job;
    const bool stream = wb_labels_stream(&job);
    for (size_t band = first; band < end; band++) {
        const bitrun_masks masks = bitrun_masks_at(b, b->band_words[band]);
        const uint32_t *numbers = b->segment_labels + *masks.segments_before;
        uint32_t *top = job.labels + 2 * band * job.label_stride;
        const size_t rows = WB_MIN(2, job.grid.height - 2 * band);
        if (stream) {
            /* Streaming to two rows at once is four times slower than to one after the other. */
            for (size_t row = 0; row < rows; row++)
                stream_row((brush){masks.ends,
                                   numbers,
                                   {row ? masks.bottom : masks.top},
                                   {top + row * job.label_stride},
                                   1,
                                   true},
                           job.grid.width);
        } else if (rows == 2) {
            paint((brush){masks.ends,
                          numbers,
                          {masks.top, masks.bottom},
                          {top, top + job.label_stride},
                          2,
                          false},
                  job.grid.width);
        } else {
            paint((brush){masks.ends, numbers, {masks.top}, {top}, 1, false}, job.grid.width);
        }
    }
    if (stream)
        wb_stream_fence();
}
