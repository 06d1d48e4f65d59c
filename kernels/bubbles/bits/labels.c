/* Flooding a plane through hex `label`: the regions that hold a reached cell are reached. That
 * costs the same however the bubbles wind. */
#include "bubbles/bits/bits.h"

typedef struct regions {
    const planes *planes;
    const uint32_t *labels;
    size_t stride, strips;
    uint8_t *is_reached;
    uint32_t least, most, count; /* of the reached labels */
} regions;

/* Marks the regions that have a reached cell. One cell of each run is enough. */
static void mark_reached(regions *r) {
    const planes *p = r->planes;
    for (size_t y = 0; y < p->boards->height; y++) {
        for (size_t i = 0; i < p->words; i++) {
            const uint64_t word = p->reached[y * p->stride + i];
            for (uint64_t cells = word & ~(word << 1); cells; cells &= cells - 1) {
                const uint32_t label = r->labels[y * r->stride + 64 * i + wb_lowest_bit(cells)];
                WB_ASSERT(label != 0);
                r->least = WB_MIN(r->least, label);
                r->most = WB_MAX(r->most, label);
                r->count += !r->is_reached[label];
                r->is_reached[label] = true;
            }
        }
    }
}

static uint64_t in_range(const uint32_t *labels, uint32_t least, uint32_t count) {
    uint64_t word = 0;
#pragma GCC unroll 16
    for (unsigned x = 0; x < 64; x += WB_LANES)
        word |= (uint64_t)wb_lanes_below(wb_lanes_load(labels + x) - least, wb_lanes_splat(count))
                << x;
    return word;
}

/* Sets `reached` from the marked regions, for one strip of rows. Labels are in raster order, so
 * those of the top row, like that of one seed, are a range. */
static void write_strip(void *argument, size_t strip) {
    const regions *r = argument;
    const planes *p = r->planes;
    const bool is_range = r->count == 0 || r->most - r->least + 1 == r->count;
    const size_t end = wb_share_start(p->boards->height, strip + 1, r->strips);
    for (size_t y = wb_share_start(p->boards->height, strip, r->strips); y < end; y++) {
        for (size_t i = 0; i < p->words; i++) {
            const uint32_t *labels = r->labels + y * r->stride + 64 * i;
            const uint64_t open = p->open[y * p->stride + i];
            uint64_t word = is_range ? in_range(labels, r->least, r->count) & open : 0;
            for (uint64_t cells = is_range ? 0 : open; cells; cells &= cells - 1)
                word |= (uint64_t)r->is_reached[labels[wb_lowest_bit(cells)]]
                        << wb_lowest_bit(cells);
            p->reached[y * p->stride + i] = word;
        }
    }
}

wb_status flood_by_labels(wb_context *context, bits_state *state, const planes *p) {
    constexpr int CELLS_PER_STRIP = 1 << 18;
    const wb_boards *boards = p->boards;
    wb_labeler **labeler = &state->labelers[boards->stagger];
    const wb_label_options options = {
        {"auto", nullptr, WB_VARIANT_ISA, context->threads, context->allocator, context->jobs},
        {WB_CONNECT_HEX, boards->stagger, WB_WRAP_NONE},
        false};
    wb_status status = *labeler ? WB_OK : wb_label_create(&options, labeler);
    const size_t cells = (size_t)boards->width * boards->height;
    uint32_t *labels = wb_scratch_array(context, BITS_LABELS, cells + 64, sizeof *labels);
    if (status != WB_OK || !labels)
        return status != WB_OK ? status : WB_OUT_OF_MEMORY;
    memset(labels + cells, 0, 64 * sizeof *labels);
    const wb_grid grid = {p->open, boards->width, boards->height, p->stride * sizeof *p->open,
                          WB_CELL_BITS};
    wb_label_result result;
    if ((status = wb_label_run(*labeler, &grid, labels, 0, &result)) != WB_OK)
        return status;
    regions r = {p,
                 labels,
                 boards->width,
                 WB_MIN((size_t)context->threads, cells / CELLS_PER_STRIP + 1),
                 wb_scratch_extend(context, BITS_MARKS, (size_t)result.count + 1),
                 .least = UINT32_MAX};
    if (!r.is_reached)
        return WB_OUT_OF_MEMORY;
    memset(r.is_reached, false, (size_t)result.count + 1);
    mark_reached(&r);
    if (r.count == result.count)
        memcpy(p->reached, p->open, boards->height * p->stride * sizeof *p->open);
    else
        wb_parallel_for(context, r.strips, write_strip, &r);
    return WB_OK;
}
