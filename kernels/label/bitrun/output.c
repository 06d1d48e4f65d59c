/* The last step of `bitrun`: gives segments their numbers, and measures and paints them. It takes a
 * group of bands at a time, so that their numbers stay in the cache. */
#include "core/invariants.h"
#include "label/bitrun/bitrun.h"

constexpr int GROUP_SEGMENTS = 2048;

static void look_up_numbers(uint32_t *restrict labels, const uint32_t *restrict parents,
                            size_t count) {
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        labels[i] = parents[labels[i]];
}

/* Replaces the numbers of proxies by those of their regions. With statistics, a proxy has a number
 * and sums of its own until its band has been measured. */
static void replace_proxies(const bitrun *b, uint32_t *numbers, size_t count) {
    const uint32_t first = b->region_count + 1;
    const uint32_t *real = b->proxy_numbers;
    for (size_t i = 0; i < count; i++) {
        uint32_t number = numbers[i];
        uint32_t replacement = real[WB_MAX(number, first) - first];
        numbers[i] = number >= first ? replacement : number;
    }
}

/* Clears the sums of the regions that first appear among these numbers, just before they are
 * measured, so that they are still in the cache. Returns how many are cleared by now. */
static uint32_t clear_new_regions(const bitrun *b, const uint32_t *numbers, size_t count,
                                  uint32_t cleared, uint32_t end_region) {
    uint32_t highest = cleared;
    for (size_t i = 0; i < count; i++) {
        const uint32_t number = numbers[i] <= end_region ? numbers[i] : 0;
        highest = WB_MAX(highest, number);
    }
    wb_regions_clear(b->sums + cleared, highest - cleared);
    return highest;
}

static void measure_bands(const bitrun *b, size_t first, size_t end) {
    for (size_t band = first, next; band < end; band = next) {
        for (next = band + 1; next < end && b->band_words[next] == b->band_words[band];)
            next++;
        bitrun_measure_band(b, band, next - band - 1);
    }
}

void bitrun_output_strip(const bitrun *b, const bitrun_strip *strip) {
    const uint32_t *segments_before = b->masks.segments_before;
    uint32_t cleared = strip->first_region;
    for (size_t band = strip->first_band, end; band < strip->end_band; band = end) {
        const uint32_t first_segment = segments_before[b->band_words[band]];
        /* Repeated bands have the same first segment, and so are never parted. */
        for (end = band + 1; end < strip->end_band &&
                             segments_before[b->band_words[end]] - first_segment < GROUP_SEGMENTS;)
            end++;
        uint32_t *numbers = b->segment_labels + first_segment;
        const size_t count = segments_before[b->band_words[end - 1] + b->words] - first_segment;
        WB_ASSERT(count > 0);
        look_up_numbers(numbers, b->parents, count);
        if (b->sums) {
            cleared = clear_new_regions(b, numbers, count, cleared, strip->end_region);
            measure_bands(b, band, end);
        }
        if (b->sums && b->proxy_count && b->job->labels)
            replace_proxies(b, numbers, count);
        if (b->job->labels)
            bitrun_paint_bands(b, band, end);
    }
}
