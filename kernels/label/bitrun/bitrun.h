/* The data that the steps of `bitrun` share. The idea is in bitrun.c. */
#ifndef WB_LABEL_BITRUN_H
#define WB_LABEL_BITRUN_H

#include "core/simd.h"
#include "core/topology.h"
#include "label/regions.h"

/* Vectors may run this many elements past the end of a list. */
constexpr int BITRUN_SLACK = 64;

/* The grid as masks. A *band* is two rows, and a *segment* is a connected piece of a band together
 * with the empty columns after it. One always starts at column 0, and is empty if that column is.
 * `ends` marks the last column of each, so a column's segment is the number of ends before it.
 *
 *     top        . 1 1 . . . 1 . 1 .     4-connected; 1 is open
 *     bottom     . . 1 1 1 . 1 . . 1
 *     segment    0 1 1 1 1 1 2 2 3 4     the last reaches to the end of the band's last word
 *     ends       1 . . . . 1 . 1 1 .
 *
 * Bands come one after another, so the word above word i is word i - words. */
typedef struct bitrun_masks {
    uint64_t *top, *bottom, *ends;
    uint32_t *segments_before; /* counted so as to index `segment_labels` */
} bitrun_masks;

/* A *source* is a column at which a segment gets a label, or finds two labels equal. Each kind is a
 * mask. A *contact* is a column at which a segment touches the band above. */
enum {
    BITRUN_NEW_IN_TOP,    /* the ends of segments with a top cell and no contact above */
    BITRUN_NEW_IN_BOTTOM, /* the ends of the other segments without a contact */
    BITRUN_FIRST_CONTACT, /* a segment copies the label above its first contact */
    BITRUN_MORE_CONTACTS, /* these may join two sets */
    BITRUN_SOURCE_KINDS,
};

/* A strip is the bands of one thread, which scans them in batches that fit the L1 cache. */
typedef struct bitrun_strip {
    alignas(64) size_t first_band; /* threads must not share a cache line */
    size_t end_band;
    size_t first_word, end_word;
    uint32_t first_label, end_label;   /* first_label is a multiple of 64 */
    uint32_t first_region, end_region; /* those that start here, counted from 0 */

    /* For the words of the current batch. */
    uint64_t *sources[BITRUN_SOURCE_KINDS];
    uint64_t *busy_words[BITRUN_SOURCE_KINDS]; /* a bit for each word of `sources` that is not 0 */
    uint64_t *last_columns; /* the top bit in a band's last word; from index -1 */
    uint32_t *band_of_word;

    uint32_t (*pairs)[2];      /* of labels to unite */
    uint32_t *next_new_labels; /* two for each band */
} bitrun_strip;

typedef struct bitrun {
    const wb_label_job *job;
    wb_topology topology;
    size_t words; /* in a band */
    size_t bands, batch_bands, strip_count;
    bitrun_strip *strips;
    bitrun_masks masks;
    uint32_t *band_words; /* each band's first; one that repeats the band above shares its words */
    uint32_t *segment_labels; /* provisional; in the end, numbers */
    uint32_t *parents;        /* of provisional labels; in the end, their numbers */
    uint64_t *roots;          /* a bit for each provisional label */
    uint32_t *roots_before;   /* for each word of `roots` */
    uint32_t region_count;

    /* A set that a seam merges into another gets a proxy: an extra entry of `parents` that
     * already holds its number, so that no strip waits for another to be numbered. */
    uint32_t first_proxy, proxy_count;
    uint32_t *proxy_numbers;
    uint32_t (*seam_pairs)[2];
    wb_region_sums *sums; /* one for each region, and then one for each proxy */
} bitrun;

/* The masks from a word on. */
WB_INLINE bitrun_masks bitrun_masks_at(const bitrun *b, size_t word) {
    const bitrun_masks all = b->masks;
    return (bitrun_masks){all.top + word, all.bottom + word, all.ends + word,
                          all.segments_before + word};
}

/* The segment of the lowest of `columns` in word i. */
WB_INLINE size_t bitrun_segment_of(bitrun_masks masks, size_t i, uint64_t columns) {
    return (size_t)masks.segments_before[i] + wb_popcount(masks.ends[i] & wb_below_lowest(columns));
}

#define bitrun_label WB_PER_ISA(wb_bitrun_label)
#define bitrun_scan_strip WB_PER_ISA(wb_bitrun_scan_strip)
#define bitrun_find_segments WB_PER_ISA(wb_bitrun_find_segments)
#define bitrun_join_seams WB_PER_ISA(wb_bitrun_join_seams)
#define bitrun_mark_roots WB_PER_ISA(wb_bitrun_mark_roots)
#define bitrun_count_regions WB_PER_ISA(wb_bitrun_count_regions)
#define bitrun_number_strip WB_PER_ISA(wb_bitrun_number_strip)
#define bitrun_output_strip WB_PER_ISA(wb_bitrun_output_strip)
#define bitrun_measure_band WB_PER_ISA(wb_bitrun_measure_band)
#define bitrun_paint_bands WB_PER_ISA(wb_bitrun_paint_bands)

/* bitrun.c: the whole kernel, on at most `threads` of the context's. */
wb_status bitrun_label(wb_context *context, const wb_label_job *job, size_t threads,
                       wb_label_result *result);

/* scan.c: packs the strip's bands, gives each segment a label and unites those that touch. */
void bitrun_scan_strip(const bitrun *b, bitrun_strip *strip);

/* segments.c: for a batch of `count` packed words, finds ends, segments_before and the sources.
 * Hexes in shifted columns get no sources for their diagonal contacts. */
void bitrun_find_segments(const bitrun *b, const bitrun_strip *strip, size_t first_word,
                          size_t count);

/* Whether diagonal contacts get no sources, which is so for hexes in shifted columns. */
WB_INLINE bool bitrun_leaves_diagonals(const bitrun *b) {
    return b->topology.degree == 6 &&
           b->topology.below_row[0].falling == b->topology.below_row[1].falling;
}

/* seams.c: unites sets across strips and wrapped edges. Lists the labels that thereby stop being
 * roots in `proxy_numbers`. */
void bitrun_join_seams(bitrun *b);

/* number.c: in this order, with the seams after the first. */
void bitrun_mark_roots(const bitrun *b, const bitrun_strip *strip);
void bitrun_count_regions(bitrun *b);
void bitrun_number_strip(const bitrun *b, const bitrun_strip *strip);

/* output.c: gives the segments of a numbered strip their numbers, and measures and paints them. */
void bitrun_output_strip(const bitrun *b, const bitrun_strip *strip);

/* measure.c: adds a band, and the `repeats` equal ones below it, to the sums. */
void bitrun_measure_band(const bitrun *b, size_t index, size_t repeats);

/* paint.c: writes the labels of bands `first` to `end` - 1. */
void bitrun_paint_bands(const bitrun *b, size_t first, size_t end);

#endif
