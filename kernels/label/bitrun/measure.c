/* Region statistics from the masks, a segment at a time, without looking at a cell or a label. A
 * segment that crosses words is taken in pieces. */
#include "core/simd/tables.h"
#include "label/bitrun/bitrun.h"

/* The sum of the positions of the set bits, taken one binary digit of the position at a time. */
static uint32_t sum_of_positions(uint64_t bits) {
    return wb_popcount(bits & 0xAAAAAAAAAAAAAAAA) + 2 * wb_popcount(bits & 0xCCCCCCCCCCCCCCCC) +
           4 * wb_popcount(bits & 0xF0F0F0F0F0F0F0F0) + 8 * wb_popcount(bits & 0xFF00FF00FF00FF00) +
           16 * wb_popcount(bits & 0xFFFF0000FFFF0000) + 32 * wb_popcount(bits >> 32);
}

/* `top` and `bottom` are a piece's cells from its first column, x, on. Every column has a cell. */
WB_INLINE void add_piece(wb_region_sums *sums, uint64_t top, uint64_t bottom, uint64_t x,
                         uint64_t y, uint64_t repeats) {
    const uint64_t both = top & bottom;
    const uint64_t length = wb_popcount(top | bottom);
    const uint64_t in_bottom = wb_popcount(bottom);
    const uint64_t area = wb_popcount(top) + in_bottom;
    const uint64_t offsets =
        length * (length - 1) / 2 +
        (__builtin_expect(both < 256, 1) ? wb_position_sum_table[both] : sum_of_positions(both));
    const uint64_t copies = repeats + 1;
    wb_region_add(sums, &(wb_region_sums){{
                            .min_x = (uint32_t)x,
                            .min_y = (uint32_t)(y + !top),
                            .max_x = (uint32_t)(x + length - 1),
                            .max_y = (uint32_t)(y + 2 * repeats + (bottom != 0)),
                            .area = copies * area,
                            .sum_x = copies * (area * x + offsets),
                            .sum_y = copies * (area * (y + repeats) + in_bottom),
                        }});
}

WB_INLINE void measure_band(const bitrun *b, size_t index, size_t repeats) {
    const bitrun_masks band = bitrun_masks_at(b, b->band_words[index]);
    wb_region_sums *sums = b->sums;
    for (size_t word = 0; word < b->words; word++) {
        const uint32_t *number = b->segment_labels + band.segments_before[word];
        uint64_t top = band.top[word];
        uint64_t bottom = band.bottom[word];
        uint64_t ends = band.ends[word];
        /* Only a word's first piece can be empty. */
        const uint64_t empty = ends && !((top | bottom) & (ends ^ (ends - 1)));
        number += empty;
        for (ends &= ends - empty; top | bottom; ends &= ends - 1) {
            const uint64_t piece = ends ^ (ends - 1);
            const unsigned first = wb_lowest_bit(top | bottom);
            add_piece(sums + *number++ - 1, (top & piece) >> first, (bottom & piece) >> first,
                      64 * word + first, 2 * index, repeats);
            top &= ~piece;
            bottom &= ~piece;
        }
    }
}

void bitrun_measure_band(const bitrun *b, size_t index, size_t repeats) {
    if (repeats)
        measure_band(b, index, repeats);
    else
        measure_band(b, index, 0);
}
