/* The first step of `bitrun`: from cells to segments with provisional labels.
 *
 * Each kind of source gets a loop of its own over just the words that have any, since a branch on
 * whether a word has some would be mispredicted more often than not. */
#include "core/forest.h"
#include "core/invariants.h"
#include "core/pack.h"
#include "label/bitrun/contacts.h"

/* From this many segments a word, vector work for every column costs less than loops over bits. */
constexpr int DENSE_SEGMENTS = 9;

/* Pairs are listed this many at a time, so that most words take one turn of the loop. */
constexpr int PAIRS_AT_ONCE = 4;

/* The bands that are labelled together, and the same words of the band above each. */
typedef struct batch {
    const bitrun *b;
    bitrun_strip *strip;
    bitrun_masks masks, above;
    size_t bands, words;
} batch;

/* Runs the statement after it with `word` at each word of the batch that has sources of a kind. */
#define FOR_BUSY_WORDS(word, in, kind)                                                             \
    for (size_t group_ = 0, word; group_ < (in).words; group_ += 64)                               \
        for (uint64_t busy_ = (in).strip->busy_words[kind][group_ / 64];                           \
             busy_ && ((word) = group_ + wb_lowest_bit(busy_), true); busy_ &= busy_ - 1)

/* Sets aside the new labels of each band. They follow raster order: in each band all those with a
 * top cell, and then the rest. An empty first segment counts as the first of the rest, but takes
 * the label before, and is never looked at. */
static void reserve_new_labels(batch in) {
    uint32_t *next = in.strip->next_new_labels;
    const uint32_t *band_of_word = in.strip->band_of_word;
    memset(next, 0, 2 * in.bands * sizeof *next);
    for (size_t kind = BITRUN_NEW_IN_TOP; kind <= BITRUN_NEW_IN_BOTTOM; kind++) {
        const uint64_t *sources = in.strip->sources[kind];
        FOR_BUSY_WORDS (i, in, kind)
            next[2 * band_of_word[i] + kind] += wb_popcount(sources[i]);
    }
    uint32_t label = in.strip->end_label;
    for (size_t band = 0, word = 0; band < in.bands; band++, word += in.b->words) {
        const uint32_t in_top = next[2 * band];
        const uint32_t in_bottom = next[2 * band + 1];
        next[2 * band] = label;
        label += in_top - (uint32_t)(~(in.masks.top[word] | in.masks.bottom[word]) & 1);
        next[2 * band + 1] = label;
        label += in_bottom;
    }
    uint32_t *parents = in.b->parents;
    for (uint32_t fresh = in.strip->end_label; fresh < label; fresh += WB_LANES)
        wb_lanes_store(parents + fresh, wb_lanes_from(fresh));
    in.strip->end_label = label;
}

/* Labels the segments that have no contact above. */
static void give_new_labels(batch in, size_t kind) {
    const uint64_t *sources = in.strip->sources[kind];
    const uint32_t *band_of_word = in.strip->band_of_word;
    uint32_t *next_labels = in.strip->next_new_labels + kind;
    uint32_t *segment_labels = in.b->segment_labels;
    FOR_BUSY_WORDS (i, in, kind) {
        uint32_t *labels = segment_labels + in.masks.segments_before[i];
        uint32_t *next = &next_labels[2 * band_of_word[i]];
        uint32_t label = *next;
        uint64_t at = sources[i];
        const uint64_t ends = in.masks.ends[i];
        do
            labels[wb_popcount(ends & wb_below_lowest(at))] = label++;
        while (at &= at - 1);
        *next = label;
    }
}

/* Labels the other segments, each from above its first contact. */
static void copy_labels_down(batch in) {
    const uint64_t *sources = in.strip->sources[BITRUN_FIRST_CONTACT];
    uint32_t *segment_labels = in.b->segment_labels;
    FOR_BUSY_WORDS (i, in, BITRUN_FIRST_CONTACT) {
        uint32_t *labels = segment_labels + in.masks.segments_before[i];
        const uint32_t *above = segment_labels + in.above.segments_before[i];
        const uint64_t ends = in.masks.ends[i];
        const uint64_t ends_above = in.above.ends[i];
        uint64_t at = sources[i];
        do {
            const uint64_t before = wb_below_lowest(at);
            labels[wb_popcount(ends & before)] = above[wb_popcount(ends_above & before)];
        } while (at &= at - 1);
    }
}

/* Unites the sets of two labels. Nearly every root is at most two steps away, so those are taken
 * without a branch. */
WB_INLINE void unite_labels(void *forest, uint32_t one, uint32_t other) {
    uint32_t *parents = forest;
    uint32_t a = parents[parents[one]];
    uint32_t b = parents[parents[other]];
    if (__builtin_expect(((parents[a] ^ a) | (parents[b] ^ b)) != 0, 0)) {
        a = wb_forest_find(parents, a);
        b = wb_forest_find(parents, b);
    }
    const uint32_t root = WB_MIN(a, b);
    parents[a ^ b ^ root] = root;
    parents[one] = root;
    parents[other] = root;
}

/* Lists the two labels at each further contact, and then unites those that differ. */
static void unite_more_contacts(batch in) {
    const uint64_t *sources = in.strip->sources[BITRUN_MORE_CONTACTS];
    const uint32_t *segment_labels = in.b->segment_labels;
    uint32_t (*pairs)[2] = in.strip->pairs;
    size_t count = 0;
    FOR_BUSY_WORDS (i, in, BITRUN_MORE_CONTACTS) {
        const uint32_t *labels = segment_labels + in.masks.segments_before[i];
        const uint32_t *above = segment_labels + in.above.segments_before[i];
        const uint64_t ends = in.masks.ends[i];
        const uint64_t ends_above = in.above.ends[i];
        uint64_t at = sources[i];
        uint32_t (*pair)[2] = pairs + count;
        count += wb_popcount(at);
        do {
#pragma GCC unroll 4
            for (int step = 0; step < PAIRS_AT_ONCE; step++, at &= at - 1, pair++) {
                const uint64_t before = wb_below_lowest(at);
                (*pair)[0] = above[wb_popcount(ends_above & before)];
                (*pair)[1] = labels[wb_popcount(ends & before)];
            }
        } while (pair < pairs + count);
    }
    uint32_t *parents = in.b->parents;
    for (size_t i = 0; i < count; i++)
        if (pairs[i][0] != pairs[i][1])
            unite_labels(parents, pairs[i][0], pairs[i][1]);
}

/* Does the work of give_new_labels and copy_labels_down without a branch. Each segment has one
 * source, so choosing a label at every column and keeping those at the sources lists them all. */
static void label_densely(batch in) {
    uint32_t *labels = in.b->segment_labels + *in.masks.segments_before;
    const uint64_t *ends_above = in.above.ends;
    const uint64_t *in_top = in.strip->sources[BITRUN_NEW_IN_TOP];
    const uint64_t *in_bottom = in.strip->sources[BITRUN_NEW_IN_BOTTOM];
    const uint64_t *copied = in.strip->sources[BITRUN_FIRST_CONTACT];
    const size_t words = in.b->words;
    for (size_t band = 0, i = 0; band < in.bands; band++) {
        wb_lanes next_in_top = wb_lanes_splat(in.strip->next_new_labels[2 * band]);
        wb_lanes next_in_bottom = wb_lanes_splat(in.strip->next_new_labels[2 * band + 1]);
        const uint32_t *above = in.b->segment_labels + in.above.segments_before[i];
        for (size_t end = i + words; i < end; i++) {
            const uint64_t any = in_top[i] | in_bottom[i] | copied[i];
#pragma GCC unroll 16
            for (size_t x = 0; x < 64; x += WB_LANES) {
                const unsigned ends = wb_lanes_at(ends_above + i, x);
                const unsigned top = wb_lanes_at(in_top + i, x);
                const unsigned bottom = wb_lanes_at(in_bottom + i, x);
                const unsigned sources = wb_lanes_at(&any, x);
                wb_lanes chosen = wb_lanes_number(top, next_in_top, wb_lanes_spread(above, ends));
                chosen = wb_lanes_number(bottom, next_in_bottom, chosen);
                wb_lanes_store(labels, wb_lanes_compress(sources, chosen));
                above += wb_lanes_count(ends);
                labels += wb_lanes_count(sources);
                next_in_top += wb_lanes_total(top);
                next_in_bottom += wb_lanes_total(bottom);
            }
        }
    }
}

static void label_batch(const bitrun *b, bitrun_strip *strip, size_t first_word) {
    const size_t words = strip->end_word - first_word;
    WB_ASSERT(words % b->words == 0 && words <= b->batch_bands * b->words);
    const batch in = {b,
                      strip,
                      bitrun_masks_at(b, first_word),
                      bitrun_masks_at(b, first_word - b->words),
                      words / b->words,
                      words};
    /* What the last vector reads beyond the batch. */
    memset(in.masks.top + words, 0, (WB_WORDS + 1) * sizeof *in.masks.top);
    memset(in.masks.bottom + words, 0, (WB_WORDS + 1) * sizeof *in.masks.bottom);
    bitrun_find_segments(b, strip, first_word, words);
    reserve_new_labels(in);
    if (in.masks.segments_before[words] - in.masks.segments_before[0] >= DENSE_SEGMENTS * words) {
        label_densely(in);
    } else {
        give_new_labels(in, BITRUN_NEW_IN_TOP);
        give_new_labels(in, BITRUN_NEW_IN_BOTTOM);
        copy_labels_down(in);
    }
    unite_more_contacts(in);
    for (size_t word = first_word; bitrun_leaves_diagonals(b) && word < strip->end_word;
         word += b->words)
        bitrun_visit_contacts(b, bitrun_masks_at(b, word - b->words), bitrun_masks_at(b, word),
                              b->topology.below_row[1], false, unite_labels, b->parents);
}

/* Whether a band and the one above are four equal rows, as along straight walls. */
WB_INLINE bool repeats(const uint64_t *top, const uint64_t *bottom, size_t words) {
    for (size_t i = 0; i < words; i++)
        if ((top[i] ^ bottom[i]) | (top[i] ^ (top - words)[i]) | (top[i] ^ (bottom - words)[i]))
            return false;
    return true;
}

/* Packs bands until the batch is full, and returns the next band. */
static size_t pack_batch(const bitrun *b, bitrun_strip *strip, size_t band) {
    const wb_grid grid = b->job->grid;
    const size_t words = b->words;
    const size_t first_word = strip->first_word;
    const size_t end_band = strip->end_band;
    size_t word = strip->end_word;
    for (const size_t full = word + b->batch_bands * words; band < end_band && word < full;
         band++) {
        uint64_t *top = b->masks.top + word;
        uint64_t *bottom = b->masks.bottom + word;
        wb_pack_row(&grid, 2 * band, top);
        if (2 * band + 1 < grid.height)
            wb_pack_row(&grid, 2 * band + 1, bottom);
        else
            memset(bottom, 0, words * sizeof *bottom);
        if (word == first_word || !repeats(top, bottom, words))
            word += words;
        b->band_words[band] = (uint32_t)(word - words);
    }
    strip->end_word = word;
    return band;
}

/* Readies a strip for its first batch. Above its first band lies an empty one, and one more word to
 * its left. */
static void prepare_strip(const bitrun *b, bitrun_strip *strip) {
    const size_t words = b->words;
    const bitrun_masks before = bitrun_masks_at(b, strip->first_word - words - 1);
    for (size_t i = 0; i <= words; i++) {
        before.top[i] = before.bottom[i] = 0;
        before.ends[i] = i == words ? UINT64_C(1) << 63 : 0;
        before.segments_before[i + 1] = strip->first_label;
    }
    memset(strip->last_columns, 0,
           (b->batch_bands * words + WB_WORDS) * sizeof *strip->last_columns);
    strip->last_columns[-1] = UINT64_C(1) << 63;
    for (uint32_t band = 0; band < b->batch_bands; band++) {
        strip->last_columns[(band + 1) * words - 1] = UINT64_C(1) << 63;
        for (size_t i = 0; i < words; i++)
            strip->band_of_word[band * words + i] = band;
    }
    b->parents[strip->first_label - 1] = 0;
    strip->end_word = strip->first_word;
    strip->end_label = strip->first_label;
}

void bitrun_scan_strip(const bitrun *b, bitrun_strip *strip) {
    prepare_strip(b, strip);
    for (size_t band = strip->first_band; band < strip->end_band;) {
        const size_t first_word = strip->end_word;
        band = pack_batch(b, strip, band);
        label_batch(b, strip, first_word);
    }
}
