/* The mask arithmetic of `bitrun`: where segments end, and how they touch the band above. A batch
 * is one long row of bits here, so narrow grids fill the vectors too. */
#include "label/bitrun/bitrun.h"

/* For each of `marks`, the first of `bits` at or after it.
 *
 * Adding a mark to the clear bits sends a carry along them to the next set one. The same sum, on
 * one bit for each word, takes carries that leave a word across the empty words after it. With bit
 * 0 on the left:
 *
 *     bits             ...1..1
 *     marks            .1.....
 *     ~bits + marks    1..111.
 *     that & bits      ...1...
 */
WB_INLINE wb_words first_from(wb_words marks, wb_words bits, unsigned *carry) {
    const wb_words moving = marks & ~bits;
    const wb_words sum = ~bits + moving;
    const unsigned leaving = wb_words_signs(moving | (~bits & ~sum));
    const unsigned passing = wb_words_zero(bits) & ~leaving;
    const unsigned arriving = (passing + 2 * leaving + *carry) ^ passing;
    *carry = arriving >> WB_WORDS;
    return bits & (sum | marks | (~bits - wb_words_of_mask(arriving % (1U << WB_WORDS))));
}

WB_INLINE wb_words from_left(const uint64_t *words) {
    return WB_FROM_LEFT(wb_words_load(words), wb_words_load(words - 1));
}

WB_INLINE wb_words from_right(const uint64_t *words) {
    return WB_FROM_RIGHT(wb_words_load(words), wb_words_load(words + 1));
}

/* The 2x2 blocks that a diagonal crosses. */
WB_INLINE wb_words diagonal_links(wb_diagonals diagonals, wb_words upper_left, wb_words upper_right,
                                  wb_words lower_left, wb_words lower_right) {
    return (upper_left & lower_right & diagonals.falling) |
           (lower_left & upper_right & diagonals.rising);
}

/* Writes `ends`. A segment ends just before the next starts: at an open column with no link to its
 * left. */
WB_INLINE void find_ends(bitrun_masks masks, const uint64_t *last_columns, size_t count,
                         wb_diagonals diagonals) {
    diagonals.falling = WB_FROM_RIGHT(diagonals.falling, diagonals.falling);
    diagonals.rising = WB_FROM_RIGHT(diagonals.rising, diagonals.rising);
    for (size_t i = 0; i < count; i += WB_WORDS) {
        const wb_words top = wb_words_load(masks.top + i);
        const wb_words bottom = wb_words_load(masks.bottom + i);
        const wb_words top_right = from_right(masks.top + i);
        const wb_words bottom_right = from_right(masks.bottom + i);
        const wb_words links = (top & top_right) | (bottom & bottom_right) |
                               diagonal_links(diagonals, top, top_right, bottom, bottom_right);
        wb_words_store(masks.ends + i,
                       ((top_right | bottom_right) & ~links) | wb_words_load(last_columns + i));
    }
}

static void count_segments(bitrun_masks masks, size_t count) {
    uint32_t segments = masks.segments_before[0];
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        masks.segments_before[i + 1] = segments += wb_popcount(masks.ends[i]);
}

/* The columns at which a band touches the one above. A diagonal contact is taken at its right
 * column, so its left cell must be in the segment that covers that column. That holds for every
 * adjacency but hexes in shifted columns. */
WB_INLINE wb_words find_contacts(const uint64_t *up, const uint64_t *top,
                                 const uint64_t *last_columns, wb_diagonals diagonals) {
    const wb_words diagonal = diagonal_links(diagonals, from_left(up), wb_words_load(up),
                                             from_left(top), wb_words_load(top));
    const wb_words first_columns = wb_words_load(last_columns - 1) >> 63;
    return (wb_words_load(up) & wb_words_load(top)) | (diagonal & ~first_columns);
}

WB_INLINE void find_sources(bitrun_masks masks, size_t words, bitrun_strip strip, size_t count,
                            wb_diagonals diagonals) {
    unsigned carries[4] = {};
    for (size_t i = 0; i < count; i += WB_WORDS) {
        const wb_words contacts = find_contacts(masks.bottom - words + i, masks.top + i,
                                                strip.last_columns + i, diagonals);
        const wb_words ends = wb_words_load(masks.ends + i);
        const wb_words starts = from_left(masks.ends + i);
        /* A contact says something new only after one of the two bands has begun a segment. */
        const wb_words first = first_from(starts, contacts, &carries[0]);
        const wb_words first_above =
            first_from(from_left(masks.ends - words + i), contacts, &carries[1]);
        const wb_words untouched = ends & ~first_from(contacts, ends, &carries[2]);
        const wb_words with_top = first_from(wb_words_load(masks.top + i), ends, &carries[3]);
        wb_words_store(strip.sources[BITRUN_NEW_IN_TOP] + i, untouched & with_top);
        wb_words_store(strip.sources[BITRUN_NEW_IN_BOTTOM] + i, untouched & ~with_top);
        wb_words_store(strip.sources[BITRUN_FIRST_CONTACT] + i, first);
        wb_words_store(strip.sources[BITRUN_MORE_CONTACTS] + i, first_above & ~first);
    }
}

WB_INLINE void mark_busy_words(const uint64_t *sources, uint64_t *busy, size_t count) {
    for (; count >= 64; count -= 64, sources += 64) {
        uint64_t idle = 0;
#pragma GCC unroll 32
        for (unsigned i = 0; i < 64; i += WB_WORDS)
            idle |= (uint64_t)wb_words_zero(wb_words_load(sources + i)) << i;
        *busy++ = ~idle;
    }
    uint64_t idle = 0;
    for (unsigned i = 0; i < count; i += WB_WORDS)
        idle |= (uint64_t)wb_words_zero(wb_words_load(sources + i)) << i;
    *busy = ~idle & wb_low_bits((unsigned)count);
}

WB_INLINE void find_segments(const bitrun *b, const bitrun_strip *strip, bitrun_masks masks,
                             size_t count, wb_diagonals within, wb_diagonals between) {
    find_ends(masks, strip->last_columns, count, within);
    count_segments(masks, count);
    find_sources(masks, b->words, *strip, count, between);
}

void bitrun_find_segments(const bitrun *b, const bitrun_strip *strip, size_t first_word,
                          size_t count) {
    const wb_diagonals none = {0, 0};
    const wb_diagonals all = {UINT64_MAX, UINT64_MAX};
    const wb_diagonals *rows = b->topology.below_row;
    const bitrun_masks masks = bitrun_masks_at(b, first_word);
    /* Constant diagonals let the compiler drop their terms. */
    if (b->topology.degree == 4)
        find_segments(b, strip, masks, count, none, none);
    else if (b->topology.degree == 8)
        find_segments(b, strip, masks, count, all, all);
    else
        find_segments(b, strip, masks, count, rows[0], bitrun_leaves_diagonals(b) ? none : rows[1]);
    for (int kind = 0; kind < BITRUN_SOURCE_KINDS; kind++)
        mark_busy_words(strip->sources[kind], strip->busy_words[kind], count);
}
