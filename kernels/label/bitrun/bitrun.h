/* The data that the steps of `bitrun` share. The idea is in bitrun.c. */
#ifndef WB_LABEL_BITRUN_H
#define WB_LABEL_BITRUN_H

#include "core/simd.h"
#include "core/topology.h"
#include "label/regions.h"

/* Two rows, as masks of `words` words each. A segment reaches over the empty columns after it, and
 * the first over those before it too, so the segment of column x is the number of `ends` below x.
 */
typedef struct bitrun_band {
    uint64_t *top, *bottom, *ends;
    uint32_t *labels; /* provisional, one for each segment */
    uint32_t segments;
} bitrun_band;

/* Where a band's labels are. One that repeats the band above shares that one's. */
typedef struct bitrun_band_index {
    uint32_t first, segments;
} bitrun_band_index;

/* For one word of a band: where its segments get their labels. */
typedef struct bitrun_sources {
    uint64_t first_contacts; /* a segment copies the label above its first contact */
    uint64_t more_contacts;  /* these may join two sets */
    uint64_t new_in_top;     /* the ends of segments without a contact and with a top cell */
    uint64_t new_in_bottom;  /* the ends of the other segments without a contact */
} bitrun_sources;

/* The bands of one thread. */
typedef struct bitrun_strip {
    size_t first_band, end_band;
    uint32_t first_label, end_label;   /* first_label is a multiple of 64 */
    uint32_t first_region, end_region; /* those that start here, counted from 0 */
    bitrun_sources *sources;           /* of the band in hand */
    uint32_t *numbers;                 /* of the segments of the band in hand */
} bitrun_strip;

typedef struct bitrun {
    const wb_label_job *job;
    wb_topology topology;
    size_t words, bands, strip_count;
    bitrun_strip *strips;
    uint64_t *masks;
    bitrun_band_index *band_index;
    uint32_t *segment_labels;
    uint32_t *parents;      /* of provisional labels; in the end, their numbers */
    uint64_t *roots;        /* a bit for each provisional label */
    uint32_t *roots_before; /* for each word of `roots` */
    uint32_t region_count;

    /* A set that a seam merges into another gets a stand-in: an extra entry of `parents` that
     * already holds its number, so that no strip waits for another to be numbered. */
    uint32_t first_stand_in, stand_in_count;
    uint32_t *stand_in_numbers;
    wb_region_sums *sums; /* one for each region, and then one for each stand-in */
} bitrun;

enum {
    BITRUN_STRIPS,
    BITRUN_STRIP_SCRATCH,
    BITRUN_MASKS,
    BITRUN_BAND_INDEX,
    BITRUN_SEGMENT_LABELS,
    BITRUN_PARENTS,
    BITRUN_ROOTS,
    BITRUN_ROOTS_BEFORE,
    BITRUN_SEAM_PAIRS,
    BITRUN_STAND_IN_NUMBERS,
    BITRUN_SUMS,
};

WB_INLINE bitrun_band bitrun_masks_at(const bitrun *b, size_t band) {
    uint64_t *top = b->masks + 3 * b->words * band;
    return (bitrun_band){.top = top, .bottom = top + b->words, .ends = top + 2 * b->words};
}

/* A band that has been scanned. */
WB_INLINE bitrun_band bitrun_band_at(const bitrun *b, size_t band) {
    bitrun_band found = bitrun_masks_at(b, band);
    found.labels = b->segment_labels + b->band_index[band].first;
    found.segments = b->band_index[band].segments;
    return found;
}

WB_INLINE bool bitrun_band_repeats(const bitrun *b, const bitrun_strip *strip, size_t band) {
    return band > strip->first_band && b->band_index[band].first == b->band_index[band - 1].first &&
           b->band_index[band].segments == b->band_index[band - 1].segments;
}

/* The segment, counted within the word, of the lowest column in `columns`. */
WB_INLINE unsigned bitrun_segment_of(uint64_t ends, uint64_t columns) {
    return wb_popcount(ends & wb_below_lowest(columns));
}

#define bitrun_label WB_PER_ISA(wb_bitrun_label)
#define bitrun_scan_strip WB_PER_ISA(wb_bitrun_scan_strip)
#define bitrun_join_seams WB_PER_ISA(wb_bitrun_join_seams)
#define bitrun_mark_roots WB_PER_ISA(wb_bitrun_mark_roots)
#define bitrun_count_regions WB_PER_ISA(wb_bitrun_count_regions)
#define bitrun_number_strip WB_PER_ISA(wb_bitrun_number_strip)
#define bitrun_measure_band WB_PER_ISA(wb_bitrun_measure_band)
#define bitrun_paint_band WB_PER_ISA(wb_bitrun_paint_band)

/* bitrun.c: the whole kernel, on at most `threads` of the context's. */
wb_status bitrun_label(wb_context *context, const wb_label_job *job, size_t threads,
                       wb_label_result *result);

/* scan.c: packs the strip's bands, gives each segment a label and unites those that touch. */
void bitrun_scan_strip(const bitrun *b, bitrun_strip *strip);

/* seams.c: unites sets across strips and wrapped edges. Lists the labels that thereby stop being
 * roots in `stand_in_numbers`. False if memory ran out. */
bool bitrun_join_seams(bitrun *b, wb_context *context);

/* number.c: in this order, with the seams after the first. */
void bitrun_mark_roots(const bitrun *b, const bitrun_strip *strip);
void bitrun_count_regions(bitrun *b);
void bitrun_number_strip(const bitrun *b, const bitrun_strip *strip);

/* measure.c: adds a band, and the `repeats` equal ones below it, to the sums of its `numbers`. */
void bitrun_measure_band(const bitrun *b, size_t index, size_t repeats, const uint32_t *numbers);

/* paint.c: writes a band's labels from the `numbers` of its segments. */
void bitrun_paint_band(const bitrun *b, size_t band, const uint32_t *numbers);

#endif
