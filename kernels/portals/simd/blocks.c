/* A block of pixels crosses portals as one for as long as its corners and its least and most depth
 * prove that every pixel would. Most blocks end that way, and are filled with one id. */
#include "core/scratch.h"
#include "portals/simd/block.h"

enum { PIXELS_PER_THREAD = 1 << 15, BLOCKS_IN_A_RUN = 64 };

typedef struct job {
    const wb_portal_buffers *buffers;
    const wb_portal_images *images;
    size_t shares, room;
    workspace all;
} job;

/* Floats in the order of these integers; NaN lies beyond the infinities. It is its own inverse. */
WB_INLINE wb_ints ordered(wb_ints bits) {
    return bits ^ (wb_ints)((wb_lanes)(bits >> 31) >> 1);
}

static span depth_span(const block *k) {
    const span unknown = {-INFINITY, INFINITY};
    if (k->width < WB_LANES)
        return unknown;
    wb_ints least = (wb_ints){0} + INT32_MAX;
    wb_ints most = ~least;
    for (uint32_t row = 0; row < k->height; row++) {
#pragma GCC unroll 4
        for (uint32_t x = 0; x < SIDE; x += WB_LANES) {
            const wb_ints depths = ordered((wb_ints)wb_floats_load(
                k->depth_rows + row * k->depth_stride + WB_MIN(x, k->width - WB_LANES)));
            least = wb_ints_min(least, depths);
            most = wb_ints_max(most, depths);
        }
    }
    const float low = ((wb_floats)ordered(wb_ints_least(least)))[0];
    const float high = ((wb_floats)ordered(~wb_ints_least(~most)))[0];
    return !(low <= high)               ? unknown
           : k->buffers->depth_sign > 0 ? (span){low, high}
                                        : (span){-high, -low};
}

/* Their spans may overlap while one is still behind the other at every pixel. */
WB_INLINE bool is_behind(const block *k, const wb_outline *far, const wb_outline *near) {
    const float *f = far->depth;
    const float *n = near->depth;
    const float rounding = wb_rounding_of(fabsf(f[0]) + fabsf(n[0]), fabsf(f[1]) + fabsf(n[1]),
                                          fabsf(f[2]) + fabsf(n[2]), k->left + SIDE, k->top + SIDE);
    return span_over(k, f[0] - n[0], f[1] - n[1], f[2] - n[2]).least > 2 * rounding;
}

WB_INLINE bool is_crossed_first(const block *k, const stop *at, const candidate *candidates,
                                uint32_t count, uint32_t which) {
    const wb_outline *o = candidates[which].outline;
    if (candidates[which].cutting || is_masked(o) || !(depths_over(k, o).most < k->depths.least) ||
        (at->last && !is_behind(k, o, at->last)))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (i != which && !is_behind(k, candidates[i].outline, o))
            return false;
    return true;
}

/* Returns whether all the pixels end at the stop. Depths are read only if a portal is in the way.
 */
static bool cross_together(block *k, stop *at, candidate *candidates) {
    uint32_t place = wb_list_find(k->list, at->group.first, 0);
    if (list_candidates(k, at->group, &place, candidates) == 0)
        return true;
    k->depths = depth_span(k);
    for (place = 0;;) {
        place = wb_list_find(k->list, at->group.first, place);
        const uint32_t count = list_candidates(k, at->group, &place, candidates);
        uint32_t nearest = 0;
        for (uint32_t i = 1; i < count; i++)
            if (depths_over(k, candidates[i].outline).least <
                depths_over(k, candidates[nearest].outline).least)
                nearest = i;
        if (count == 0 || !is_crossed_first(k, at, candidates, count, nearest))
            return count == 0;
        const wb_outline *o = candidates[nearest].outline;
        *at = (stop){o->exit, o->next, o};
    }
}

/* The plain blocks of a run are written row by row, which memory takes faster than squares. */
static void fill_plain(uint32_t *ids, size_t stride, uint32_t width, uint32_t height,
                       const uint32_t *volumes, uint64_t plain) {
    for (uint32_t row = 0; row < height; row++, ids += stride) {
        for (uint64_t left = plain; left; left &= left - 1) {
            const uint32_t first = wb_lowest_bit(left) * SIDE;
            const uint32_t volume = volumes[first / SIDE];
            for (uint32_t x = first; first + SIDE > width && x < width; x++)
                ids[x] = volume;
            for (uint32_t x = 0; first + SIDE <= width && x < SIDE; x += WB_LANES)
                wb_lanes_store(ids + first + x, wb_lanes_splat(volume));
        }
    }
}

static void resolve_run(const job *j, const workspace *w, uint32_t first, uint32_t top) {
    const wb_portal_buffers *b = j->buffers;
    const wb_portal_images *images = j->images;
    const uint32_t width = WB_MIN(b->width - first, BLOCKS_IN_A_RUN * SIDE);
    const uint32_t height = WB_MIN(b->height - top, SIDE);
    uint32_t *ids = images->ids + top * images->id_stride + first;
    uint32_t volumes[BLOCKS_IN_A_RUN];
    uint64_t plain = 0;
    for (uint32_t x = 0; x < width; x += SIDE) {
        const uint32_t left = first + x;
        const uint32_t own = WB_MIN(width - x, SIDE);
        block k = {b,
                   wb_list_at(b, left, top),
                   left,
                   top,
                   own,
                   height,
                   {(float)left, (float)(left + own - 1)},
                   {(float)top, (float)(top + height - 1)},
                   {-INFINITY, INFINITY},
                   images->depths + top * images->depth_stride + left,
                   images->depth_stride};
        stop at = {b->volume, b->group, NULL};
        if (cross_together(&k, &at, w->candidates))
            plain |= UINT64_C(1) << x / SIDE;
        else
            follow_pixels(&k, at, w, ids + x, images->id_stride);
        volumes[x / SIDE] = at.volume;
    }
    fill_plain(ids, images->id_stride, width, height, volumes, plain);
}

/* Threads take turns by bands, since the work is mostly in one part of the image. */
static void resolve_share(void *argument, size_t share) {
    const job *j = argument;
    const size_t own = share * j->room;
    const workspace w = {j->all.candidates + own, j->all.waiting + own, j->all.is_waiting + own};
    memset(w.is_waiting, 0, j->room);
    for (size_t top = share * SIDE; top < j->buffers->height; top += j->shares * SIDE)
        for (uint32_t left = 0; left < j->buffers->width; left += BLOCKS_IN_A_RUN * SIDE)
            resolve_run(j, &w, left, (uint32_t)top);
}

static wb_status resolve(wb_context *context, const wb_portal_buffers *b,
                         const wb_portal_images *images) {
    uint32_t longest = 0;
    for (uint32_t tile = 0; tile < b->tile_columns * b->tile_rows; tile++)
        longest = WB_MAX(longest, b->starts[tile + 1] - b->starts[tile]);
    const size_t shares =
        WB_MIN((size_t)context->threads, (size_t)b->width * b->height / PIXELS_PER_THREAD + 1);
    /* Threads keep to cache lines of their own. */
    job j = {b, images, shares, .room = (longest / 64 + 1) * (size_t)64};
    if (!WB_KEEP(context, 0, j.all.candidates, shares * j.room) ||
        !WB_KEEP(context, 1, j.all.waiting, shares * j.room) ||
        !WB_KEEP(context, 2, j.all.is_waiting, shares * j.room))
        return WB_OUT_OF_MEMORY;
    wb_parallel_for(context, shares, resolve_share, &j);
    return WB_OK;
}

static const wb_portals_functions functions = {.resolve = resolve};

const wb_kernel WB_PER_ISA(wb_portals_simd) = {
    .spec = "portals",
    .name = "simd",
    .summary = "as walked, but a tile crosses portals as one until an edge divides it",
    .isa = WB_VARIANT_ISA,
    .threading = WB_THREADED,
    .features = WB_PORTALS_TILES | WB_PORTALS_NARROWS,
    .functions = &functions,
};

const wb_kernel WB_PER_ISA(wb_portals_auto) = {
    .spec = "portals",
    .name = "auto",
    .summary = "the default: simd",
    .isa = WB_VARIANT_ISA,
    .threading = WB_THREADED,
    .features = WB_PORTALS_TILES | WB_PORTALS_NARROWS,
    .functions = &functions,
};
