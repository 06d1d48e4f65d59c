/* The kernel `simd`. A block of 32x32 pixels crosses portals as one for as long as its corners and
 * its least and most depth prove that every pixel would. Most blocks end that way, and are filled
 * with one id. The rest go on pixel by pixel, in vectors, in pixels.c.
 *
 *     +-----+-----+-----+-----+
 *     |  1  |  +--|-----|--+  |    A door from volume 1 into volume 2. The blocks with a
 *     +-----+--|--+-----+--|--+    number are filled; those that its edges cut are not.
 *     |  1  |  |  |  2  |  |  |
 *     +-----+--|--+-----+--|--+
 *
 * Cost: a write for each pixel, and a read where the tile lists a portal; a step for each portal
 * that a whole block tries; and a vector's step for each that the pixels of a cut block try.
 * Source: the test of a block by its corners is that of tiled rasterisers, as in Greene,
 * "Hierarchical Polygon Tiling with Coverage Masks", 1996. */
#include "core/scratch.h"
#include "portals/simd/block.h"

constexpr int PIXELS_PER_THREAD = 1 << 15;
constexpr int BLOCKS_IN_A_RUN = 32;

typedef struct job {
    const wb_portal_buffers *buffers;
    const wb_portal_images *images;
    size_t shares, capacity;
    workspace all;
    bool streams;
} job;

/* Turns the bits of floats into integers with the same order, by flipping all but the sign of the
 * negative ones: -1 is BF800000 and becomes C07FFFFF, which is over -2's BFFFFFFF. NaN lies beyond
 * the infinities. It is its own inverse. */
WB_INLINE wb_ints ordered(wb_ints bits) {
    return bits ^ (wb_ints)((wb_lanes)(bits >> 31) >> 1);
}

/* Blocks side by side. Memory is read and written along their rows, which it takes much faster than
 * squares. */
typedef struct run {
    block blocks[BLOCKS_IN_A_RUN];
    position positions[BLOCKS_IN_A_RUN];
    uint32_t count;
} run;

/* Finds the least and most depth of each block with a bit in `wanted`. A span stays unknown where
 * there is a NaN. */
static void find_depth_spans(run *r, uint32_t wanted) {
    wb_ints least[BLOCKS_IN_A_RUN];
    wb_ints most[BLOCKS_IN_A_RUN];
    for (uint32_t left = wanted; left; left &= left - 1)
        most[wb_lowest_bit(left)] = ~(least[wb_lowest_bit(left)] = (wb_ints){} + INT32_MAX);
    const float *depths = r->blocks->depth_rows;
    for (uint32_t row = 0; wanted && row < r->blocks->height;
         row++, depths += r->blocks->depth_stride) {
        for (uint32_t left = wanted; left; left &= left - 1) {
            const size_t i = wb_lowest_bit(left);
            wb_ints low = least[i];
            wb_ints high = most[i];
#pragma GCC unroll 8
            for (size_t x = 0; x < SIDE; x += WB_LANES) {
                const wb_ints own = ordered((wb_ints)wb_floats_load(depths + i * SIDE + x));
                low = wb_ints_min(low, own);
                high = wb_ints_max(high, own);
            }
            least[i] = low;
            most[i] = high;
        }
    }
    for (; wanted; wanted &= wanted - 1) {
        const size_t i = wb_lowest_bit(wanted);
        const float low = ((wb_floats)ordered(wb_ints_least(least[i])))[0];
        const float high = ((wb_floats)ordered(~wb_ints_least(~most[i])))[0];
        if (low <= high)
            r->blocks[i].depths =
                r->blocks->buffers->depth_sign > 0 ? (span){low, high} : (span){-high, -low};
    }
}

/* A depth or a floor, over a block. */
typedef struct depth_plane {
    float a, b, c;
    span values;
} depth_plane;

WB_INLINE depth_plane depth_of(const candidate *c) {
    return (depth_plane){c->outline->depth[0], c->outline->depth[1], c->outline->depth[2],
                         c->depths};
}

/* Whether one is behind the other at every pixel, which it can be even if their spans overlap. */
WB_INLINE bool is_behind(const block *k, depth_plane far, depth_plane near) {
    if (far.values.least > near.values.most)
        return true;
    const float rounding =
        wb_rounding_of(fabsf(far.a) + fabsf(near.a), fabsf(far.b) + fabsf(near.b),
                       fabsf(far.c) + fabsf(near.c), k->left + SIDE, k->top + SIDE);
    return span_over(k, far.a - near.a, far.b - near.b, far.c - near.c).least > 2 * rounding;
}

WB_INLINE bool is_crossed_first(const block *k, const candidate *candidates, uint32_t count,
                                const candidate *c) {
    if (c->cutting || is_masked(c->outline) || !(c->depths.most < k->depths.least))
        return false;
    for (const candidate *other = candidates; other < candidates + count; other++)
        if (other != c && !is_behind(k, depth_of(other), depth_of(c)))
            return false;
    return true;
}

/* Moves the block through the portals that all its pixels cross, and returns whether they all end
 * there. More crossings than the list has are a cycle. */
static bool cross_together(const block *k, position *at, candidate *candidates) {
    depth_plane floor = {.values = {-INFINITY, -INFINITY}};
    for (uint32_t place = 0, crossed = 0; crossed <= k->list.count; crossed++) {
        place = wb_list_find(k->list, at->group.first, place);
        const uint32_t count = list_candidates(k, at->group, &place, candidates);
        const candidate *nearest = candidates;
        for (uint32_t i = 1; i < count; i++)
            nearest = candidates[i].depths.least < nearest->depths.least ? &candidates[i] : nearest;
        if (count == 0 || !is_crossed_first(k, candidates, count, nearest))
            return count == 0;
        const wb_outline *o = nearest->outline;
        if (o->floor != WB_NO_FLOOR) {
            const depth_plane raised = {o->depth[0], o->depth[1], o->floor,
                                        span_over(k, o->depth[0], o->depth[1], o->floor)};
            if (!is_behind(k, raised, floor))
                return false;
            floor = raised;
            at->last = o;
        }
        at->volume = o->exit;
        at->group = o->next;
    }
    return false;
}

/* Fills each block that has a bit in `plain` with its volume. */
WB_INLINE void fill(const run *r, uint32_t plain, uint32_t *ids, size_t stride, bool streams) {
    WB_ASSERT(r->count > 0 && r->count <= BLOCKS_IN_A_RUN);
    const uint32_t last = r->count - 1;
    const uint32_t rest = plain >> last & 1 ? r->blocks[last].width % SIDE : 0;
    plain &= ~((uint32_t)(rest > 0) << last);
    for (uint32_t row = 0, height = r->blocks->height; row < height; row++, ids += stride) {
        for (uint32_t left = plain; left; left &= left - 1) {
            const size_t i = wb_lowest_bit(left);
            const wb_lanes volume = wb_lanes_splat(r->positions[i].volume);
#pragma GCC unroll 8
            for (size_t x = 0; x < SIDE; x += WB_LANES)
                wb_ids_store(ids + i * SIDE + x, volume, streams);
        }
        for (size_t x = 0; x < rest; x++)
            ids[(size_t)last * SIDE + x] = r->positions[last].volume;
    }
}

/* Resolves the run of blocks from a column on. Depths are read only where a portal may be in the
 * way. A block that the image's edge cuts short does without their span. */
static void resolve_run(const job *j, const workspace *w, uint32_t first, uint32_t top) {
    const wb_portal_buffers *b = j->buffers;
    const wb_portal_images *images = j->images;
    const uint32_t height = WB_MIN(b->height - top, SIDE);
    run r;
    r.count = 0;
    uint32_t listing = 0;
    uint32_t whole = 0;
    uint32_t left = first;
    do {
        const uint32_t width = WB_MIN(b->width - left, SIDE);
        r.blocks[r.count] = (block){b,
                                    wb_list_at(b, left, top),
                                    left,
                                    top,
                                    width,
                                    height,
                                    {(float)left, (float)(left + width - 1)},
                                    {(float)top, (float)(top + height - 1)},
                                    {-INFINITY, INFINITY},
                                    images->depths + top * images->depth_stride + left,
                                    images->depth_stride};
        r.positions[r.count] = (position){b->volume, b->group, nullptr};
        listing |= (uint32_t)(r.blocks[r.count].list.count > 0) << r.count;
        whole |= (uint32_t)(width == SIDE) << r.count;
    } while (++r.count < BLOCKS_IN_A_RUN && (left += SIDE) < b->width);
    find_depth_spans(&r, listing & whole);
    uint32_t divided = 0;
    for (; listing; listing &= listing - 1) {
        const unsigned i = wb_lowest_bit(listing);
        WB_ASSERT(r.blocks[i].list.count < j->capacity);
        divided |= (uint32_t)!cross_together(&r.blocks[i], &r.positions[i], w->candidates) << i;
    }
    uint32_t *ids = images->ids + top * images->id_stride + first;
    const uint32_t plain = (uint32_t)wb_low_bits(r.count) & ~divided;
    if (j->streams)
        fill(&r, plain, ids, images->id_stride, true);
    else
        fill(&r, plain, ids, images->id_stride, false);
    for (; divided; divided &= divided - 1) {
        const size_t i = wb_lowest_bit(divided);
        follow_pixels(&r.blocks[i], r.positions[i], w, ids + i * SIDE, images->id_stride,
                      j->streams);
    }
}

/* Threads take turns by bands, since the work is mostly in one part of the image. */
static void resolve_share(void *argument, size_t share) {
    const job *j = argument;
    const size_t own = share * j->capacity;
    const workspace w = {j->all.candidates + own, j->all.waiting + own, j->all.is_waiting + own};
    memset(w.is_waiting, 0, j->capacity);
    for (size_t top = share * SIDE; top < j->buffers->height; top += j->shares * SIDE)
        for (uint32_t left = 0; left < j->buffers->width; left += BLOCKS_IN_A_RUN * SIDE)
            resolve_run(j, &w, left, (uint32_t)top);
    wb_stream_fence();
}

static wb_status resolve(wb_context *context, const wb_portal_buffers *b,
                         const wb_portal_images *images) {
    uint32_t longest = 0;
    for (uint32_t tile = 0; tile < b->tile_columns * b->tile_rows; tile++)
        longest = WB_MAX(longest, b->starts[tile + 1] - b->starts[tile]);
    const size_t shares =
        WB_MIN((size_t)context->threads, (size_t)b->width * b->height / PIXELS_PER_THREAD + 1);
    /* Threads keep to cache lines of their own. */
    job j = {b, images, shares, .capacity = (longest / 64 + 1) * (size_t)64};
    j.streams = wb_ids_stream(b, images);
    if (!WB_KEEP(context, 0, j.all.candidates, wb_size_product(shares, j.capacity)) ||
        !WB_KEEP(context, 1, j.all.waiting, wb_size_product(shares, j.capacity)) ||
        !WB_KEEP(context, 2, j.all.is_waiting, wb_size_product(shares, j.capacity)))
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
