/* Writes labels: each segment's number is spread over its columns once, and masked for each row. */
#include "core/invariants.h"
#include "label/bitrun/bitrun.h"
#include "label/sizing.h"

/* What is read and written to paint one or both rows of a band, from some word on. */
typedef struct row_output {
    const uint64_t *ends;
    const uint32_t *numbers;
    const uint64_t *cells[2];
    uint32_t *labels[2];
    size_t rows;
    bool stream;
} row_output;

/* Writes `count` columns from x on, which are at most a vector. */
WB_INLINE void write_rows(const row_output *out, size_t x, size_t count, wb_lanes numbers) {
    WB_ASSERT(count <= WB_LANES);
#pragma GCC unroll 2
    for (size_t row = 0; row < out->rows; row++) {
        const wb_lanes labels = wb_lanes_keep(out->cells[row], x, numbers);
        if (count == WB_LANES)
            wb_labels_write(out->labels[row] + x, labels, out->stream);
        else
            wb_labels_write_first(out->labels[row] + x, labels, count, out->stream);
    }
}

WB_INLINE void paint_vector(row_output *out, size_t x, size_t count) {
    const unsigned ends = wb_lanes_at(out->ends, x);
    write_rows(out, x, count, wb_lanes_spread(out->numbers, ends));
    out->numbers += wb_lanes_count(ends);
}

WB_INLINE void paint_word(row_output *out) {
    const uint64_t ends = *out->ends;
    if (ends << 1 == 0) {
        const wb_lanes only_number = wb_lanes_splat(*out->numbers);
#pragma GCC unroll 16
        for (size_t x = 0; x < 64; x += WB_LANES)
            write_rows(out, x, WB_LANES, only_number);
        out->numbers += ends >> 63;
        return;
    }
#pragma GCC unroll 16
    for (size_t x = 0; x < 64; x += WB_LANES)
        paint_vector(out, x, WB_LANES);
}

/* Paints so many columns, and returns the numbers of those after. */
WB_INLINE const uint32_t *paint(row_output out, size_t width) {
    for (; width >= 64; width -= 64) {
        paint_word(&out);
        out.ends++;
#pragma GCC unroll 2
        for (size_t row = 0; row < out.rows; row++) {
            out.cells[row]++;
            out.labels[row] += 64;
        }
    }
#pragma GCC unroll 16
    for (size_t x = 0; x < 64; x += WB_LANES) {
        if (x + WB_LANES > width) {
            if (x < width)
                paint_vector(&out, x, width % WB_LANES);
            break;
        }
        paint_vector(&out, x, WB_LANES);
    }
    return out.numbers;
}

/* Paints one row with streaming stores. Its *lead* is the labels before the first aligned address.
 * Those are written singly, and the masks of the rest are shifted to match. */
WB_INLINE void stream_row(row_output out, size_t width) {
    constexpr int WORDS = 64;
    const unsigned lead = wb_labels_lead(out.labels[0]);
    write_rows(&out, 0, lead, wb_lanes_spread(out.numbers, wb_lanes_at(out.ends, 0)));
    out.numbers += wb_popcount(*out.ends & wb_low_bits(lead));
    for (size_t x = lead; x < width; x += 64 * WORDS) {
        const size_t count = WB_MIN(width - x, 64 * WORDS);
        uint64_t ends[WORDS];
        uint64_t cells[WORDS + 1];
        for (size_t i = 0, k = x / 64; i < wb_ceil_div(count, 64); i++, k++) {
            const size_t next = WB_MIN(k + 1, (width - 1) / 64);
            ends[i] = out.ends[k] >> lead | out.ends[next] << 1 << (63 - lead);
            cells[i] = out.cells[0][k] >> lead | out.cells[0][next] << 1 << (63 - lead);
        }
        out.numbers =
            paint((row_output){ends, out.numbers, {cells}, {out.labels[0] + x}, 1, true}, count);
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
                stream_row((row_output){masks.ends,
                                        numbers,
                                        {row ? masks.bottom : masks.top},
                                        {top + row * job.label_stride},
                                        1,
                                        true},
                           job.grid.width);
        } else if (rows == 2) {
            paint((row_output){masks.ends,
                               numbers,
                               {masks.top, masks.bottom},
                               {top, top + job.label_stride},
                               2,
                               false},
                  job.grid.width);
        } else {
            paint((row_output){masks.ends, numbers, {masks.top}, {top}, 1, false}, job.grid.width);
        }
    }
    if (stream)
        wb_stream_fence();
}
