/* The first step of `bitrun`: from cells to segments with provisional labels. */
#include "core/forest.h"
#include "core/pack.h"
#include "label/bitrun/contacts.h"

/* For each of `marks`, the first of `bits` at or after it. Adding a mark to the clear bits sends a
 * carry along them to the next set one; a carry out of the word is a mark on the next word. */
WB_INLINE uint64_t first_from(uint64_t marks, uint64_t bits, uint64_t *carry) {
    uint64_t sum;
    marks |= *carry;
    *carry = __builtin_add_overflow(~bits, marks & ~bits, &sum);
    return (sum | marks) & bits;
}

/* The columns that two rows join to the one on their left by a diagonal. */
WB_INLINE uint64_t diagonal_links(wb_diagonals diagonals, uint64_t upper, uint64_t upper_left,
                                  uint64_t lower, uint64_t lower_left) {
    return (diagonals.falling & upper_left & lower) | (diagonals.rising & lower_left & upper);
}

WB_INLINE uint64_t segment_starts(wb_diagonals diagonals, uint64_t top, uint64_t previous_top,
                                  uint64_t bottom, uint64_t previous_bottom) {
    uint64_t top_left = wb_from_left(top, previous_top);
    uint64_t bottom_left = wb_from_left(bottom, previous_bottom);
    uint64_t links = (top & top_left) | (bottom & bottom_left) |
                     diagonal_links(diagonals, top, top_left, bottom, bottom_left);
    return (top | bottom) & ~links;
}

WB_INLINE void find_ends(bitrun_band band, size_t words, uint32_t width, wb_diagonals diagonals) {
    const uint64_t *restrict top = band.top;
    const uint64_t *restrict bottom = band.bottom;
    uint64_t *restrict ends = band.ends;
    ends[0] = segment_starts(diagonals, top[0], 0, bottom[0], 0);
    for (size_t i = 1; i < words; i++)
        ends[i] = segment_starts(diagonals, top[i], top[i - 1], bottom[i], bottom[i - 1]);
    /* A segment ends just before the next starts, and the last at the last column. */
    for (size_t i = 0; i + 1 < words; i++)
        ends[i] = wb_from_right(ends[i], ends[i + 1]);
    ends[words - 1] = ends[words - 1] >> 1 | UINT64_C(1) << (width - 1) % 64;
    /* Empty columns at the left are no segment. */
    if (!((top[0] | bottom[0]) & 1)) {
        while (!*ends)
            ends++;
        *ends &= *ends - 1;
    }
}

typedef struct band_counts {
    uint32_t segments, new_in_top, new_in_bottom;
} band_counts;

/* A diagonal contact is taken at its right column, so its left cell must be in the segment that
 * covers that column. That holds for every adjacency but hexes in shifted columns. */
WB_INLINE band_counts find_sources(bitrun_band upper, bitrun_band band, size_t words,
                                   bool has_upper, wb_diagonals diagonals,
                                   bitrun_sources *restrict sources) {
    band_counts counts = {0};
    uint64_t previous_up = 0;
    uint64_t previous_top = 0;
    uint64_t previous_ends = UINT64_MAX;
    uint64_t previous_any_ends = UINT64_MAX;
    uint64_t carries[4] = {0};
    for (size_t i = 0; i < words; i++) {
        const uint64_t up = has_upper ? upper.bottom[i] : 0;
        const uint64_t top = band.top[i];
        const uint64_t ends = band.ends[i];
        const uint64_t any_ends = ends | upper.ends[i];
        const uint64_t contacts =
            (up & top) | diagonal_links(diagonals, up, wb_from_left(up, previous_up), top,
                                        wb_from_left(top, previous_top));
        /* A contact says something new only after one of the two bands has begun a segment. */
        uint64_t first = first_from(wb_from_left(ends, previous_ends), contacts, &carries[0]);
        uint64_t news =
            first_from(wb_from_left(any_ends, previous_any_ends), contacts, &carries[1]);
        uint64_t untouched = ends & ~first_from(contacts, ends, &carries[2]);
        uint64_t with_top = first_from(top, ends, &carries[3]);
        sources[i] =
            (bitrun_sources){first, news & ~first, untouched & with_top, untouched & ~with_top};
        counts.segments += wb_popcount(ends);
        counts.new_in_top += wb_popcount(untouched & with_top);
        counts.new_in_bottom += wb_popcount(untouched & ~with_top);
        previous_up = up;
        previous_top = top;
        previous_ends = ends;
        previous_any_ends = any_ends;
    }
    return counts;
}

/* New labels follow raster order: all those with a top cell, and then the rest. */
WB_INLINE void label_segments(bitrun_band upper, bitrun_band band, size_t words,
                              const bitrun_sources *sources, uint32_t next_in_top,
                              uint32_t next_in_bottom, uint32_t *parents) {
    const uint32_t *above = upper.labels;
    uint32_t *labels = band.labels;
    for (size_t i = 0; i < words; i++) {
        const uint64_t ends = band.ends[i];
        const uint64_t up_ends = upper.ends[i];
        for (uint64_t at = sources[i].first_contacts; at; at &= at - 1)
            labels[bitrun_segment_of(ends, at)] = above[bitrun_segment_of(up_ends, at)];
        for (uint64_t at = sources[i].new_in_top; at; at &= at - 1)
            labels[bitrun_segment_of(ends, at)] = next_in_top++;
        for (uint64_t at = sources[i].new_in_bottom; at; at &= at - 1)
            labels[bitrun_segment_of(ends, at)] = next_in_bottom++;
        for (uint64_t at = sources[i].more_contacts; at; at &= at - 1) {
            uint32_t *label = &labels[bitrun_segment_of(ends, at)];
            uint32_t other = above[bitrun_segment_of(up_ends, at)];
            if (*label != other)
                *label = wb_forest_unite(parents, *label, other);
        }
        labels += wb_popcount(ends);
        above += wb_popcount(up_ends);
    }
}

static void unite_contact(void *parents, uint32_t upper_label, uint32_t lower_label) {
    wb_forest_unite(parents, upper_label, lower_label);
}

/* Whether all four rows are the same, as they are along the straight walls of most maps. */
WB_INLINE bool repeats(bitrun_band upper, bitrun_band band, size_t words) {
    for (size_t i = 0; i < words; i++)
        if ((band.top[i] ^ band.bottom[i]) | (band.top[i] ^ upper.top[i]) |
            (band.top[i] ^ upper.bottom[i]))
            return false;
    return true;
}

WB_INLINE void pack_band(const wb_grid *grid, size_t index, bitrun_band band, size_t words) {
    wb_pack_row(grid, 2 * index, band.top);
    if (2 * index + 1 < grid->height)
        wb_pack_row(grid, 2 * index + 1, band.bottom);
    else
        memset(band.bottom, 0, words * sizeof *band.bottom);
}

WB_INLINE void scan_strip(const bitrun *b, bitrun_strip *strip, wb_diagonals within,
                          wb_diagonals between, bool diagonals_apart) {
    const wb_grid grid = b->job->grid;
    const size_t words = b->words;
    uint32_t *parents = b->parents;
    uint32_t next_label = strip->first_label;
    uint32_t next_segment = strip->first_label;
    for (size_t index = strip->first_band; index < strip->end_band; index++) {
        const bool has_upper = index > strip->first_band;
        bitrun_band band = bitrun_masks_at(b, index);
        band.labels = b->segment_labels + next_segment;
        const bitrun_band upper = has_upper ? bitrun_band_at(b, index - 1) : band;
        pack_band(&grid, index, band, words);
        if (has_upper && repeats(upper, band, words)) {
            memcpy(band.ends, upper.ends, words * sizeof *band.ends);
            b->band_index[index] = b->band_index[index - 1];
            continue;
        }

        find_ends(band, words, grid.width, within);
        band_counts counts =
            find_sources(upper, band, words, has_upper,
                         diagonals_apart ? (wb_diagonals){0, 0} : between, strip->sources);
        const uint32_t end_label = next_label + counts.new_in_top + counts.new_in_bottom;
        for (uint32_t label = next_label; label < end_label; label += WB_LANES)
            wb_lanes_store(parents + label, wb_lanes_from(label));
        label_segments(upper, band, words, strip->sources, next_label,
                       next_label + counts.new_in_top, parents);
        if (diagonals_apart && has_upper)
            bitrun_visit_contacts(upper, band, words, between, false, unite_contact, parents);

        b->band_index[index] = (bitrun_band_index){next_segment, counts.segments};
        next_segment += counts.segments;
        next_label = end_label;
    }
    strip->end_label = next_label;
}

void bitrun_scan_strip(const bitrun *b, bitrun_strip *strip) {
    const wb_diagonals none = {0, 0};
    const wb_diagonals all = {UINT64_MAX, UINT64_MAX};
    const wb_diagonals *rows = b->topology.below_row;
    /* Constant diagonals let the compiler drop their terms. */
    if (b->topology.degree == 4)
        scan_strip(b, strip, none, none, false);
    else if (b->topology.degree == 8)
        scan_strip(b, strip, all, all, false);
    else
        scan_strip(b, strip, rows[0], rows[1], rows[0].falling && rows[0].rising);
}
