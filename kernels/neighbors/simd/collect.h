/* Collecting the units of a stretch that are within a distance. Whole vectors are stored, so ids go
 * to a *stage*, a small buffer with room to spare, and from there to the sink. */
#ifndef WB_NEIGHBORS_COLLECT_H
#define WB_NEIGHBORS_COLLECT_H

#include "neighbors/simd/sorted.h"

/* The stage is emptied once it holds STAGE ids. Between two tests of that come at most SPARE. */
constexpr int STAGE = 512;
constexpr int SPARE = 96;

typedef struct stage {
    uint32_t found[STAGE + SPARE];
    uint32_t own_ids[STAGE + SPARE]; /* for pairs */
    wb_sink *sink;
} stage;

typedef struct collector {
    wb_floats x, y, limit;
    wb_lanes own_id;
    const float *xs, *ys;
    const uint32_t *ids;
    stage *stage;
    size_t count;
} collector;

/* Moves the stage to the sink. It is not inlined, so that the callers keep their registers. */
[[gnu::noinline, maybe_unused]] static void flush_stage(stage *s, size_t count, bool pairs) {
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
        to[i] = (wb_pair){s->own_ids[i], s->found[i]};
}

WB_INLINE void flush_if_full(collector *c, bool pairs) {
    if (__builtin_expect(c->count >= STAGE, 0)) {
        flush_stage(c->stage, c->count, pairs);
        c->count = 0;
    }
}

/* A bit for each of `width` units from `first` that is within the distance. */
WB_INLINE unsigned test_lanes(const collector *c, size_t first, unsigned width) {
    unsigned within = 0;
#pragma GCC unroll 4
    for (unsigned lane = 0; lane < width; lane += WB_LANES)
        within |= wb_floats_at_most(distances(c->xs, c->ys, first + lane, c->x, c->y), c->limit)
                  << lane;
    return within;
}

WB_INLINE void keep_lanes(collector *c, size_t first, unsigned within, unsigned width, bool pairs) {
#pragma GCC unroll 4
    for (unsigned lane = 0; lane < width; lane += WB_LANES) {
        const unsigned mask =
            lane + WB_LANES < width ? within >> lane & first_lanes(WB_LANES) : within >> lane;
        WB_ASSERT(c->count + WB_LANES <= STAGE + SPARE);
        wb_lanes_store(c->stage->found + c->count,
                       wb_lanes_compress(mask, wb_lanes_load(c->ids + first + lane)));
        if (pairs)
            wb_lanes_store(c->stage->own_ids + c->count, c->own_id);
        c->count += wb_lanes_count(mask);
    }
}

WB_INLINE void collect_sixteen(collector *c, uint32_t first, uint32_t end, bool pairs) {
    flush_if_full(c, pairs);
    keep_lanes(c, first, test_lanes(c, first, 16) & first_lanes(end - first), 16, pairs);
}

/* Collects from a whole stretch. `first` may be past its end. */
WB_INLINE void collect_rest(collector *c, uint32_t first, uint32_t end, bool pairs) {
    for (; first < end; first += 16)
        collect_sixteen(c, first, end, pairs);
}

#endif
