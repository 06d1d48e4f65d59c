/* Collecting the units of a stretch that are within a distance. Whole vectors are stored, so ids go
 * to a small stage with room to spare, and from there to the sink. */
#ifndef WB_NEIGHBORS_COLLECT_H
#define WB_NEIGHBORS_COLLECT_H

#include "neighbors/simd/sorted.h"

/* The stage is emptied once it holds STAGE ids. Between two tests of that come at most SPARE. */
enum { STAGE = 512, SPARE = 96 };

typedef struct stage {
    uint32_t found[STAGE + SPARE];
    uint32_t askers[STAGE + SPARE]; /* for pairs */
    wb_sink *sink;
} stage;

typedef struct collector {
    const float *xs, *ys;
    const uint32_t *ids;
    wb_floats x, y, limit;
    wb_lanes asker;
    stage *stage;
    size_t count;
} collector;

/* Not inlined, so that the callers keep their registers. */
static __attribute__((noinline, unused)) void flush_stage(stage *s, size_t count, bool pairs) {
    wb_sink *sink = s->sink;
    const size_t start = sink->count;
    sink->count += count;
    if (sink->count > sink->capacity || count == 0)
        return;
    if (!pairs) {
        memcpy((uint32_t *)sink->items + start, s->found, count * sizeof *s->found);
        return;
    }
    wb_pair *restrict to = (wb_pair *)sink->items + start;
    for (size_t i = 0; i < count; i++)
        to[i] = (wb_pair){s->askers[i], s->found[i]};
}

WB_INLINE void flush_if_full(collector *c, bool pairs) {
    if (__builtin_expect(c->count >= STAGE, 0)) {
        flush_stage(c->stage, c->count, pairs);
        c->count = 0;
    }
}

/* Tests `width` units from `first`, of which those in `wanted` count. */
WB_INLINE void collect_lanes(collector *c, size_t first, unsigned wanted, unsigned width,
                             bool pairs) {
#pragma GCC unroll 4
    for (unsigned lane = 0; lane < width; lane += WB_LANES) {
        const unsigned mask =
            wb_floats_at_most(distances(c->xs, c->ys, first + lane, c->x, c->y), c->limit) &
            wanted >> lane;
        wb_lanes_store(c->stage->found + c->count,
                       wb_lanes_compress(mask, wb_lanes_load(c->ids + first + lane)));
        if (pairs)
            wb_lanes_store(c->stage->askers + c->count, c->asker);
        c->count += wb_lanes_count(mask);
    }
}

/* The first `usual` units are tested whether or not there are so many. */
WB_INLINE void collect(collector *c, uint32_t first, uint32_t end, unsigned usual, bool pairs) {
    const unsigned width = WB_MAX(usual, WB_LANES);
    collect_lanes(c, first, first_lanes(end - first), width, pairs);
    if (__builtin_expect(end - first <= width, 1))
        return;
    for (first += width; first < end; first += 16) {
        flush_if_full(c, pairs);
        collect_lanes(c, first, first_lanes(end - first), 16, pairs);
    }
}

#endif
