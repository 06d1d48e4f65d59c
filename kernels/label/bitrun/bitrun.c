/* Labeling on bit masks, two rows at a time.
 *
 * Within a band of two rows, a connected piece covers an unbroken range of columns whatever the
 * adjacency, so a few word operations cut the band into such segments. A segment copies the label
 * of its first contact in the band above; only further contacts are real unions. At the end each
 * segment's number is spread over its columns, a vector at a time. Threads take strips of bands.
 *
 * Runs of bits and row pairs are due to Lee, Allegretti, Bolelli and Grana, "Fast Run-Based
 * Connected Components Labeling for Bitonal Images" (2021), for 8-connected grids.
 *
 * Cost: one read of the cells and one write of the labels, plus a few cycles for each segment. It
 * reserves about 4 bytes a cell, and touches 0.2 a cell plus 4 for each segment and label. */
#include "label/bitrun/bitrun.h"

/* Vector stores may run this far past the end of a list. */
enum {
    SLACK = 64
};

static size_t round_up_64(size_t value) {
    return wb_ceil_div(value, 64) * 64;
}

/* Gives each strip the labels for its worst case, a segment in every column, and returns the end
 * of the last range. */
static size_t divide_into_strips(const bitrun *b, char *scratch, size_t scratch_per_strip) {
    size_t next_label = 0;
    for (size_t i = 0; i < b->strip_count; i++, scratch += scratch_per_strip) {
        bitrun_strip *strip = &b->strips[i];
        strip->first_band = wb_share_start(b->bands, i, b->strip_count);
        strip->end_band = wb_share_start(b->bands, i + 1, b->strip_count);
        strip->first_label = (uint32_t)next_label;
        strip->sources = (bitrun_sources *)scratch;
        strip->numbers = (uint32_t *)(strip->sources + b->words);
        next_label +=
            round_up_64((strip->end_band - strip->first_band) * b->job->grid.width) + SLACK;
    }
    return next_label;
}

static bool reserve(bitrun *b, wb_context *context) {
    const size_t width = b->job->grid.width;
    size_t per_strip =
        round_up_64(b->words * sizeof(bitrun_sources) + (width + SLACK) * sizeof(uint32_t));
    char *scratch = wb_scratch(context, BITRUN_STRIP_SCRATCH, b->strip_count * per_strip);
    b->strips = wb_scratch(context, BITRUN_STRIPS, b->strip_count * sizeof *b->strips);
    if (!scratch || !b->strips)
        return false;

    const size_t labels = divide_into_strips(b, scratch, per_strip);
    const size_t seams = b->strip_count - 1 + b->topology.wrap_y;
    const size_t most_stand_ins = 2 * width * seams + (b->topology.wrap_x ? 2 * b->bands : 0);
    b->first_stand_in = (uint32_t)labels;
    b->masks = wb_scratch(context, BITRUN_MASKS, 3 * b->words * b->bands * sizeof *b->masks);
    b->band_index = wb_scratch(context, BITRUN_BAND_INDEX, b->bands * sizeof *b->band_index);
    b->segment_labels = wb_scratch(context, BITRUN_SEGMENT_LABELS, labels * sizeof(uint32_t));
    b->parents = wb_scratch(context, BITRUN_PARENTS, (labels + most_stand_ins) * sizeof(uint32_t));
    b->roots = wb_scratch(context, BITRUN_ROOTS, labels / 64 * sizeof *b->roots);
    b->roots_before = wb_scratch(context, BITRUN_ROOTS_BEFORE, labels / 64 * sizeof(uint32_t));
    b->stand_in_numbers =
        wb_scratch(context, BITRUN_STAND_IN_NUMBERS, most_stand_ins * sizeof(uint32_t));
    return b->masks && b->band_index && b->segment_labels && b->parents && b->roots &&
           b->roots_before && b->stand_in_numbers;
}

static void scan_task(void *argument, size_t index) {
    const bitrun *b = argument;
    bitrun_scan_strip(b, &b->strips[index]);
    bitrun_mark_roots(b, &b->strips[index]);
}

static void look_up_numbers(const uint32_t *restrict labels, const uint32_t *restrict parents,
                            uint32_t *restrict numbers, size_t count) {
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        numbers[i] = parents[labels[i]];
}

/* With statistics, a stand-in's number names its own sums until its band has been measured. */
static void replace_stand_ins(const bitrun *b, uint32_t *numbers, size_t count) {
    const uint32_t first = b->region_count + 1;
    const uint32_t *real = b->stand_in_numbers;
    for (size_t i = 0; i < count; i++) {
        uint32_t number = numbers[i];
        uint32_t replacement = real[WB_MAX(number, first) - first];
        numbers[i] = number >= first ? replacement : number;
    }
}

static void output_task(void *argument, size_t index) {
    const bitrun *b = argument;
    const bitrun_strip *strip = &b->strips[index];
    bitrun_number_strip(b, strip);
    if (b->sums)
        wb_regions_clear(b->sums + strip->first_region, strip->end_region - strip->first_region);
    for (size_t band = strip->first_band, end; band < strip->end_band; band = end) {
        for (end = band + 1; end < strip->end_band && bitrun_band_repeats(b, strip, end);)
            end++;
        bitrun_band scanned = bitrun_band_at(b, band);
        look_up_numbers(scanned.labels, b->parents, strip->numbers, scanned.segments);
        if (b->sums)
            bitrun_measure_band(b, band, end - band - 1, strip->numbers);
        if (!b->job->labels)
            continue;
        if (b->sums && b->stand_in_count)
            replace_stand_ins(b, strip->numbers, scanned.segments);
        for (size_t same = band; same < end; same++)
            bitrun_paint_band(b, same, strip->numbers);
    }
    wb_stream_fence();
}

static void finish_task(void *argument, size_t index) {
    const bitrun *b = argument;
    const bitrun_strip *strip = &b->strips[index];
    wb_regions_finish(b->sums + strip->first_region, strip->end_region - strip->first_region);
}

wb_status bitrun_label(wb_context *context, const wb_label_job *job, size_t threads,
                       wb_label_result *result) {
    bitrun b = {.job = job,
                .words = wb_ceil_div(job->grid.width, 64),
                .bands = wb_ceil_div(job->grid.height, 2)};
    b.strip_count = WB_MIN(threads, b.bands);
    wb_topology_init(&b.topology, job->adjacency, job->grid.width, job->grid.height);
    if (!reserve(&b, context))
        return WB_OUT_OF_MEMORY;

    wb_parallel_for(context, b.strip_count, scan_task, &b);
    if (!bitrun_join_seams(&b, context))
        return WB_OUT_OF_MEMORY;
    bitrun_count_regions(&b);
    result->count = b.region_count;

    if (job->stats) {
        size_t sums = (size_t)b.region_count + b.stand_in_count;
        b.sums = wb_scratch(context, BITRUN_SUMS, sums * sizeof *b.sums);
        if (!b.sums)
            return WB_OUT_OF_MEMORY;
        wb_regions_clear(b.sums + b.region_count, b.stand_in_count);
    }
    if (job->labels || job->stats)
        wb_parallel_for(context, b.strip_count, output_task, &b);
    if (b.sums) {
        for (size_t i = 0; i < b.stand_in_count; i++)
            wb_region_add(&b.sums[b.stand_in_numbers[i] - 1], &b.sums[b.region_count + i]);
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
