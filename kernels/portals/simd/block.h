/* A square of pixels within one tile, and what can be said of an outline for all of them at once.
 * Rounding never changes the order of two values, so a function is least and most at corners. */
#ifndef WB_PORTALS_SIMD_BLOCK_H
#define WB_PORTALS_SIMD_BLOCK_H

#include "portals/lists.h"
#include "portals/project.h"
#include "portals/store.h"

constexpr int SIDE = 1 << WB_LEAST_TILE_SHIFT;
constexpr int ROW_VECTORS = SIDE / WB_LANES;

typedef struct span {
    float least, most;
} span;

typedef struct block {
    const wb_portal_buffers *buffers;
    wb_tile_list list;
    uint32_t left, top, width, height;
    span xs, ys;
    span depths; /* with the view's sign */
    const float *depth_rows;
    size_t depth_stride;
} block;

/* An outline that some pixel of a block may cross. */
typedef struct candidate {
    const wb_outline *outline;
    unsigned cutting; /* a bit for each edge that some pixel is outside */
    span depths;
} candidate;

/* Where all the pixels of a block have got to. */
typedef struct position {
    uint32_t volume;
    wb_outline_group group;
    const wb_outline *last; /* whose floor they have, or NULL */
} position;

/* One thread's scratch memory. Each array holds the longest list, and one more. `is_waiting` is all
 * false between blocks. */
typedef struct workspace {
    candidate *candidates;
    position *waiting;
    bool *is_waiting;
} workspace;

/* The least and most of a * x + (b * y + c) in a block. */
WB_INLINE span span_over(const block *k, float a, float b, float c) {
    const float xs[] = {a * k->xs.least, a * k->xs.most};
    const float ys[] = {b * k->ys.least + c, b * k->ys.most + c};
    return (span){WB_MIN(xs[0], xs[1]) + WB_MIN(ys[0], ys[1]),
                  WB_MAX(xs[0], xs[1]) + WB_MAX(ys[0], ys[1])};
}

WB_INLINE bool is_masked(const wb_outline *o) {
    return o->mask[0] | o->mask[1];
}

/* The edges that are negative at a corner, as a bit each. */
WB_INLINE unsigned edges_outside(const wb_outline *o, float x, float y) {
    static const uint32_t first[WB_LANES] = {};
    const wb_floats a = (wb_floats)wb_lanes_of_records((const void *)o->a, first);
    const wb_floats b = (wb_floats)wb_lanes_of_records((const void *)o->b, first);
    const wb_floats c = (wb_floats)wb_lanes_of_records((const void *)o->c, first);
    return wb_lanes_signs((wb_lanes)(a * x + (b * y + c))) & 15;
}

/* Lists those of a group's outlines that may matter, from *place in the list, and moves that past
 * them. */
WB_INLINE uint32_t list_candidates(const block *k, wb_outline_group group, uint32_t *place,
                                   candidate *candidates) {
    uint32_t count = 0;
    for (; *place < k->list.count && k->list.items[*place] < group.end; ++*place) {
        const wb_outline *o = &k->buffers->outlines[k->list.items[*place]];
        const unsigned a = edges_outside(o, k->xs.least, k->ys.least);
        const unsigned b = edges_outside(o, k->xs.most, k->ys.least);
        const unsigned c = edges_outside(o, k->xs.least, k->ys.most);
        const unsigned d = edges_outside(o, k->xs.most, k->ys.most);
        const span depths = span_over(k, o->depth[0], o->depth[1], o->depth[2]);
        candidates[count] = (candidate){o, a | b | c | d, depths};
        if (!(a & b & c & d) && depths.least < k->depths.most)
            count++;
    }
    return count;
}

/* pixels.c: takes the pixels on from where they all are, each its own way. */
#define follow_pixels WB_PER_ISA(wb_portals_follow_pixels)
void follow_pixels(const block *k, position from, const workspace *w, uint32_t *ids,
                   size_t id_stride, bool streams);

#endif
