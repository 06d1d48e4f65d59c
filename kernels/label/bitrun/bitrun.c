/* Labeling on bit masks, two rows at a time.
 *
 * A *band* is two rows. Within it, a connected piece covers an unbroken range of columns whatever
 * the adjacency, so a few word operations cut the band into such *segments*. A *contact* is a place
 * where a segment touches one of the band above. A segment copies the label above its first
 * contact, and only further contacts are real unions.
 *
 *     band above    1 1 # 2 2 # # #     # is blocked
 *                   # 1 # 2 # # # #
 *     this band     # a a a # # b b     a copies label 1, and unites it with 2;
 *                   # # # a a # b #     b has no contact, and takes a new label
 *
 * At the end each segment's number is spread over its columns, a vector at a time. Each thread
 * takes a *strip* of bands, and the seams between strips are joined afterwards.
 *
 * Cost: one read of the cells and one write of the labels, plus a few cycles for each segment. It
 * reserves about 4 bytes a cell, and touches 0.22 a cell plus 4 for each segment and label.
 *
 * Source: runs of bits and row pairs are due to Lee, Allegretti, Bolelli and Grana, "Fast Run-Based
 * Connected Components Labeling for Bitonal Images" (2021), for 8-connected grids. */
#include "label/bitrun/bitrun.h"

#include "core/invariants.h"
#include "core/sizes.h"

enum { WORKSPACE, SUMS };

/* A batch of this many words, with its sources, fits the L1 cache. */
constexpr int BATCH_WORDS = 256;

static size_t round_up_64(size_t value) {
    return wb_ceil_div(value, 64) * 64;
}

/* Hands out the parts of one buffer. Without a base it only adds up their sizes. */
typedef struct layout {
    char *base;
    size_t bytes;
} layout;

static void *take(layout *from, size_t count, size_t item_bytes) {
    void *part = from->base ? from->base + from->bytes : nullptr;
    const size_t bytes = wb_size_product(count, item_bytes);
    from->bytes = wb_size_sum(wb_size_sum(from->bytes, bytes), -bytes % 64);
    return part;
}

static void lay_out_batch(const bitrun *b, bitrun_strip *strip, layout *from) {
    const size_t words = b->batch_bands * b->words;
    for (int kind = 0; kind < BITRUN_SOURCE_KINDS; kind++) {
        strip->sources[kind] = take(from, words + WB_WORDS, sizeof(uint64_t));
        strip->busy_words[kind] = take(from, words / 64 + 1, sizeof(uint64_t));
    }
    take(from, 1, sizeof(uint64_t)); /* last_columns[-1] */
    strip->last_columns = take(from, words + WB_WORDS, sizeof(uint64_t));
    strip->band_of_word = take(from, words, sizeof(uint32_t));
    strip->pairs = take(from, 64 * words + BITRUN_SLACK, sizeof *strip->pairs);
    strip->next_new_labels = take(from, 2 * b->batch_bands, sizeof(uint32_t));
}

/* Places all the arrays from `base` on, and returns their bytes. Everything is sized for the worst
 * case, a segment in every column, so no thread ever allocates. Pages that a grid does not need are
 * never touched. */
static size_t lay_out(bitrun *b, char *base) {
    const size_t width = b->job->grid.width;
    layout from = {base, 0};
    b->strips = take(&from, b->strip_count, sizeof *b->strips);
    size_t labels = BITRUN_SLACK;
    size_t words = 0;
    for (size_t i = 0, band = 0; i < b->strip_count; i++) {
        bitrun_strip unplaced;
        bitrun_strip *strip = base ? &b->strips[i] : &unplaced;
        strip->first_band = band;
        strip->end_band = band = wb_share_start(b->bands, i + 1, b->strip_count);
        strip->first_label = (uint32_t)labels;
        strip->first_word = words + b->words + 1;
        lay_out_batch(b, strip, &from);
        labels += round_up_64((band - strip->first_band) * width) + 2 * BITRUN_SLACK;
        words = strip->first_word + (band - strip->first_band) * b->words + 2 * WB_WORDS;
    }
    b->masks.top = take(&from, words, sizeof(uint64_t));
    b->masks.bottom = take(&from, words, sizeof(uint64_t));
    b->masks.ends = take(&from, words, sizeof(uint64_t));
    b->masks.segments_before = take(&from, words, sizeof(uint32_t));
    b->band_words = take(&from, b->bands, sizeof(uint32_t));
    b->roots = take(&from, labels / 64, sizeof(uint64_t));
    b->roots_before = take(&from, labels / 64, sizeof(uint32_t));

    const size_t seam_pairs = (b->strip_count - 1 + b->topology.wrap_y) * width +
                              (b->topology.wrap_x ? 3 * (size_t)b->job->grid.height : 0);
    const size_t proxies = WB_MIN(seam_pairs, labels);
    b->first_proxy = (uint32_t)labels;
    b->proxy_numbers = take(&from, proxies, sizeof(uint32_t));
    b->seam_pairs = take(&from, seam_pairs, sizeof *b->seam_pairs);
    b->segment_labels = take(&from, labels, sizeof(uint32_t));
    b->parents = take(&from, labels + proxies, sizeof(uint32_t));
    return from.bytes;
}

static void scan_task(void *argument, size_t index) {
    const bitrun *b = argument;
    bitrun_scan_strip(b, &b->strips[index]);
    bitrun_mark_roots(b, &b->strips[index]);
}

static void output_task(void *argument, size_t index) {
    const bitrun *b = argument;
    bitrun_number_strip(b, &b->strips[index]);
    bitrun_output_strip(b, &b->strips[index]);
}

static void finish_task(void *argument, size_t index) {
    const bitrun *b = argument;
    const bitrun_strip *strip = &b->strips[index];
    wb_regions_finish(b->sums + strip->first_region, strip->end_region - strip->first_region);
}

wb_status bitrun_label(wb_context *context, const wb_label_job *job, size_t threads,
                       wb_label_result *result) {
    WB_ASSERT(threads > 0 && job->grid.width > 0 && job->grid.height > 0);
    bitrun b = {.job = job,
                .words = wb_ceil_div(job->grid.width, 64),
                .bands = wb_ceil_div(job->grid.height, 2)};
    b.strip_count = WB_MIN(threads, b.bands);
    b.batch_bands = WB_MIN(b.bands, wb_ceil_div(BATCH_WORDS, b.words));
    wb_topology_init(&b.topology, job->adjacency, job->grid.width, job->grid.height);
    char *workspace = wb_scratch(context, WORKSPACE, lay_out(&b, nullptr));
    if (!workspace)
        return WB_OUT_OF_MEMORY;
    lay_out(&b, workspace);

    wb_parallel_for(context, b.strip_count, scan_task, &b);
    bitrun_join_seams(&b);
    bitrun_count_regions(&b);
    result->count = b.region_count;

    if (job->stats) {
        size_t sums = (size_t)b.region_count + b.proxy_count;
        b.sums = wb_scratch_array(context, SUMS, sums, sizeof *b.sums);
        if (!b.sums)
            return WB_OUT_OF_MEMORY;
        wb_regions_clear(b.sums + b.region_count, b.proxy_count);
    }
    if (job->labels || job->stats)
        wb_parallel_for(context, b.strip_count, output_task, &b);
    if (b.sums) {
        for (size_t i = 0; i < b.proxy_count; i++)
            wb_region_add(&b.sums[b.proxy_numbers[i] - 1], &b.sums[b.region_count + i]);
        wb_parallel_for(context, b.strip_count, finish_task, &b);
        result->regions = &b.sums->finished;
    }
    return WB_OK;
}

static wb_status run(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    return bitrun_label(context, job, (size_t)context->threads, result);
}

const wb_kernel WB_PER_ISA(wb_label_bitrun) = {
    .spec = "label",
    .name = "bitrun",
    .summary = "union-find over segments of bit-packed row pairs; SIMD",
    .isa = WB_VARIANT_ISA,
    .threading = WB_THREADED,
    .features = WB_LABEL_ANY_ADJACENCY | WB_LABEL_CONVERSIONS,
    .functions = &(const wb_label_functions){.run = run},
};
