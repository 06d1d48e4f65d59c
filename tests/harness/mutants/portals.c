#include "mutants.h"

#include <worldbench/portals_kernel.h>

typedef enum fault {
    NONE,
    IGNORES_THE_DEPTH_STRIDE,
    IGNORES_THE_ID_STRIDE,
    LOSES_A_RAGGED_COLUMN,
    IGNORES_MASKS,
    TAKES_THE_LAST_OF_A_TIE,
    CROSSES_AT_ITS_OWN_DEPTH,
    TAKES_NAN_AS_FAR,
    RAISES_THE_FLOOR_TOO_FAR,
    ASSUMES_REVERSED_DEPTHS,
    ASSUMES_SMALL_TILES,
    STOPS_ANYWHERE_IN_A_CYCLE,
    HAS_16_BIT_IDS,
} fault;

static uint32_t follow(fault f, const wb_portal_buffers *b, uint32_t x, uint32_t y, float depth) {
    const uint32_t shift = f == ASSUMES_SMALL_TILES ? WB_LEAST_TILE_SHIFT : b->tile_shift;
    const uint32_t *start = &b->starts[(y >> shift) * b->tile_columns + (x >> shift)];
    wb_passage p = wb_passage_at(b, x, y, depth);
    if (f == ASSUMES_REVERSED_DEPTHS)
        p.depth = -depth;
    if (f == TAKES_NAN_AS_FAR && isnan(depth))
        p.depth = INFINITY;
    if (f == CROSSES_AT_ITS_OWN_DEPTH)
        p.depth = nextafterf(p.depth, INFINITY);
    while (f != STOPS_ANYWHERE_IN_A_CYCLE || p.outer_run < b->outline_count) {
        const wb_outline *best = nullptr;
        float nearest = p.depth;
        for (uint32_t i = start[0]; i < start[1] && b->items[i] < p.group.end; i++) {
            if (b->items[i] < p.group.first)
                continue;
            wb_outline o = b->outlines[b->items[i]];
            if (f == IGNORES_MASKS)
                o.mask[0] = o.mask[1] = 0;
            float limit =
                f == TAKES_THE_LAST_OF_A_TIE && best ? nextafterf(nearest, INFINITY) : nearest;
            if (wb_passage_meets(&p, &o, &limit)) {
                best = &b->outlines[b->items[i]];
                nearest = limit;
            }
        }
        if (!best)
            break;
        wb_passage_cross(&p, best, nearest);
        if (f == RAISES_THE_FLOOR_TOO_FAR)
            p.last = nextafterf(nearest, INFINITY);
    }
    return f == HAS_16_BIT_IDS ? p.volume & 0xFFFF : p.volume;
}

static wb_status resolve_with(fault f, const wb_portal_buffers *b, const wb_portal_images *images) {
    const size_t depth_stride = f == IGNORES_THE_DEPTH_STRIDE ? b->width : images->depth_stride;
    const size_t id_stride = f == IGNORES_THE_ID_STRIDE ? b->width : images->id_stride;
    const uint32_t width = b->width - (f == LOSES_A_RAGGED_COLUMN && b->width % 8);
    for (uint32_t y = 0; y < b->height; y++)
        for (uint32_t x = 0; x < width; x++)
            images->ids[y * id_stride + x] =
                follow(f, b, x, y, images->depths[y * depth_stride + x]);
    return WB_OK;
}

#define KERNEL(name, fault)                                                                        \
    static wb_status resolve_##fault(wb_context *, const wb_portal_buffers *b,                     \
                                     const wb_portal_images *images) {                             \
        return resolve_with(fault, b, images);                                                     \
    }                                                                                              \
    static const wb_kernel fault##_kernel = {                                                      \
        "portals", name, #fault, .features = WB_PORTALS_TILES | WB_PORTALS_NARROWS,                \
        .functions = &(const wb_portals_functions){.resolve = resolve_##fault}}

KERNEL("faithful", NONE);
KERNEL("mutant-depth-stride", IGNORES_THE_DEPTH_STRIDE);
KERNEL("mutant-id-stride", IGNORES_THE_ID_STRIDE);
KERNEL("mutant-ragged", LOSES_A_RAGGED_COLUMN);
KERNEL("mutant-masks", IGNORES_MASKS);
KERNEL("mutant-ties", TAKES_THE_LAST_OF_A_TIE);
KERNEL("mutant-own-depth", CROSSES_AT_ITS_OWN_DEPTH);
KERNEL("mutant-nan", TAKES_NAN_AS_FAR);
KERNEL("mutant-floor", RAISES_THE_FLOOR_TOO_FAR);
KERNEL("mutant-reversed", ASSUMES_REVERSED_DEPTHS);
KERNEL("mutant-tiles", ASSUMES_SMALL_TILES);
KERNEL("mutant-cycle", STOPS_ANYWHERE_IN_A_CYCLE);
KERNEL("mutant-16-bits", HAS_16_BIT_IDS);

MUTANTS(&NONE_kernel, &IGNORES_THE_DEPTH_STRIDE_kernel, &IGNORES_THE_ID_STRIDE_kernel,
        &LOSES_A_RAGGED_COLUMN_kernel, &IGNORES_MASKS_kernel, &TAKES_THE_LAST_OF_A_TIE_kernel,
        &CROSSES_AT_ITS_OWN_DEPTH_kernel, &TAKES_NAN_AS_FAR_kernel,
        &RAISES_THE_FLOOR_TOO_FAR_kernel, &ASSUMES_REVERSED_DEPTHS_kernel,
        &ASSUMES_SMALL_TILES_kernel, &STOPS_ANYWHERE_IN_A_CYCLE_kernel, &HAS_16_BIT_IDS_kernel);
