/* Region statistics from the masks, a segment at a time, without looking at a cell or a label. */
#include "label/bitrun/bitrun.h"

/* The sum of the positions of the set bits, taken one binary digit of the position at a time. */
WB_INLINE uint64_t sum_of_positions(uint64_t bits) {
    return wb_popcount(bits & 0xAAAAAAAAAAAAAAAA) + 2 * wb_popcount(bits & 0xCCCCCCCCCCCCCCCC) +
           4 * wb_popcount(bits & 0xF0F0F0F0F0F0F0F0) + 8 * wb_popcount(bits & 0xFF00FF00FF00FF00) +
           16 * wb_popcount(bits & 0xFFFF0000FFFF0000) + 32 * wb_popcount(bits >> 32);
}

void bitrun_measure_band(const bitrun *b, size_t index, size_t repeats, const uint32_t *numbers) {
    const bitrun_band band = bitrun_masks_at(b, index);
    const uint32_t y = (uint32_t)(2 * index);
    const uint64_t copies = repeats + 1;
    wb_region_sums *sums = b->sums;
    for (size_t word = 0; word < b->words; word++) {
        const uint32_t x = (uint32_t)(64 * word);
        const uint64_t top = band.top[word];
        const uint64_t bottom = band.bottom[word];
        uint64_t ends = band.ends[word];
        const uint32_t *number = numbers;
        numbers += wb_popcount(ends);
        uint64_t left = top | bottom;
        if (ends && !(left & (ends ^ (ends - 1)))) {
            ends &= ends - 1;
            number++;
        }
        for (; left; ends &= ends - 1) {
            const uint64_t columns = left & (ends ^ (ends - 1));
            left ^= columns;
            const uint64_t both = columns & top & bottom;
            const uint32_t first = wb_lowest_bit(columns);
            const uint32_t length = wb_popcount(columns);
            const uint64_t area = length + wb_popcount(both);
            const uint64_t in_bottom = wb_popcount(columns & bottom);
            const uint64_t sum_x =
                area * x + length * (2 * first + length - 1) / 2 + sum_of_positions(both);
            const wb_region_sums part = {{
                .min_x = x + first,
                .min_y = y + !(columns & top),
                .max_x = x + first + length - 1,
                .max_y = y + (uint32_t)(2 * repeats) + (in_bottom != 0),
                .area = copies * area,
                .sum_x = copies * sum_x,
                .sum_y = copies * (area * (y + repeats) + in_bottom),
            }};
            wb_region_add(&sums[*number++ - 1], &part);
        }
    }
}
