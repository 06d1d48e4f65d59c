/* A piece that is still to be cut, laid out for vectors, and the search in it for a cut from a
 * reflex corner. Products of floats round, but never past each other, so `<` between two is sure
 * and `<=` misses nothing. Whatever passes is then decided exactly. */
#ifndef WB_DECOMPOSE_RING_H
#define WB_DECOMPOSE_RING_H

#include "core/invariants.h"
#include "core/simd.h"

#include <worldbench/decompose_kernel.h>

/* A corner's tag is the side that starts at it, and these. */
constexpr uint32_t WB_REFLEX = UINT32_C(1) << 31;
constexpr uint32_t WB_TRIED = UINT32_C(1) << 30;
constexpr uint32_t WB_SIDE_BITS = 0xFFFFU;

/* The coordinates wrap round to [-1] and [count], and a vector past those can be read. */
typedef struct wb_ring {
    float *xs, *ys;
    uint32_t *tags;
    int32_t count;
    float slack;
} wb_ring;

/* A target's key is its kind, then the square of its distance, and then its index. */
constexpr int WB_INDEX_BITS = 14;
constexpr int WB_KIND_SHIFT = 29;
constexpr int WB_NO_KEY = INT32_MAX;

/* Whether a cut leaves its own corner convex, and whether the other too where that was reflex. */
typedef enum wb_cut_kind {
    WB_RESOLVES_BOTH,
    WB_RESOLVES_OWN,
    WB_RESOLVES_OTHER,
    WB_RESOLVES_NEITHER
} wb_cut_kind;

typedef struct wb_offsets {
    wb_floats x, y;
} wb_offsets;

WB_INLINE wb_point2 wb_corner(wb_ring r, int32_t i) {
    return (wb_point2){r.xs[i], r.ys[i]};
}

/* From corner `from` to a vector of corners. */
WB_INLINE wb_offsets wb_offsets_to(wb_ring r, int32_t from, int32_t first) {
    return (wb_offsets){wb_floats_load(r.xs + first) - r.xs[from],
                        wb_floats_load(r.ys + first) - r.ys[from]};
}

WB_INLINE wb_offsets wb_offset_between(wb_ring r, int32_t from, int32_t to) {
    return (wb_offsets){wb_floats_splat(r.xs[to] - r.xs[from]),
                        wb_floats_splat(r.ys[to] - r.ys[from])};
}

/* The lanes in which b is surely clockwise of a. */
WB_INLINE wb_ints wb_is_right_of(wb_offsets a, wb_offsets b) {
    return a.x * b.y < a.y * b.x;
}

WB_INLINE wb_ints wb_is_well_right_of(wb_offsets a, wb_offsets b, wb_floats margin) {
    return a.x * b.y + margin < a.y * b.x;
}

WB_INLINE wb_ints wb_indices_from(int32_t first) {
    return (wb_ints)wb_lanes_from((uint32_t)first);
}

/* Gives each corner in a range a key as a target from corner `own`, and returns the least. */
WB_INLINE int32_t wb_rate_targets(wb_ring r, int32_t own, bool seeks_pairs, int32_t first,
                                  int32_t end, int32_t *keys) {
    const wb_offsets in = wb_offset_between(r, own - 1, own);
    const wb_offsets out = wb_offset_between(r, own, own + 1);
    wb_ints least = (wb_ints){} + WB_NO_KEY;
    for (int32_t i = first; i < end; i += WB_LANES) {
        const wb_offsets to = wb_offsets_to(r, own, i);
        const wb_floats margin = r.slack * ((wb_floats)((wb_ints)to.x & INT32_MAX) +
                                            (wb_floats)((wb_ints)to.y & INT32_MAX));
        const wb_ints past_in = wb_is_well_right_of(in, to, margin);
        const wb_ints past_out = wb_is_well_right_of(out, to, margin);
        const wb_ints is_behind = wb_is_well_right_of(wb_offsets_to(r, own, i - 1), to, margin) |
                                  wb_is_well_right_of(to, wb_offsets_to(r, own, i + 1), margin);
        const wb_ints is_convex = (wb_ints)wb_lanes_load(r.tags + i) >= 0;
        const wb_ints index = wb_indices_from(i);
        const wb_ints is_out = (past_in & past_out) | (index >= end) | (index == own);
        const wb_ints distance = ((wb_ints)(to.x * to.x + to.y * to.y) & -(1 << WB_INDEX_BITS)) &
                                 ((1 << WB_KIND_SHIFT) - 1);
        const wb_ints key =
            distance | index |
            ((past_in | past_out | (is_behind & is_convex)) & WB_RESOLVES_OTHER << WB_KIND_SHIFT) |
            ((is_behind | is_convex | -!seeks_pairs) & WB_RESOLVES_OWN << WB_KIND_SHIFT);
        const wb_ints kept = (key | is_out) & WB_NO_KEY;
        memcpy(keys + i, &kept, sizeof kept);
        least = wb_ints_min(least, kept);
    }
    return wb_ints_least(least)[0];
}

WB_INLINE bool wb_edge_blocks(wb_point2 from, wb_point2 to, wb_point2 a, wb_point2 b) {
    const double side_a = wb_turn(from, to, a);
    const double side_b = wb_turn(from, to, b);
    if (side_a * side_b != 0)
        return side_a < 0 && side_b > 0 && wb_turn(a, b, from) > 0 && wb_turn(a, b, to) < 0;
    const wb_point2 p = side_a == 0 ? a : b;
    return (p.x - from.x) * (to.x - p.x) + (p.y - from.y) * (to.y - p.y) > 0;
}

/* An edge that hides the target, or -1. Only one that faces `own` can be the first in the way,
 * and those at the ends of the cut never are. */
WB_INLINE int32_t wb_find_blocker(wb_ring r, int32_t own, int32_t target) {
    const wb_offsets cut = wb_offset_between(r, own, target);
    const int32_t before_own = (own ? own : r.count) - 1;
    const int32_t before_target = (target ? target : r.count) - 1;
    for (int32_t i = 0; i < r.count; i += WB_LANES) {
        const wb_offsets a = wb_offsets_to(r, own, i);
        const wb_offsets b = wb_offsets_to(r, own, i + 1);
        const wb_ints index = wb_indices_from(i);
        const wb_ints is_clear =
            wb_is_right_of(a, cut) | wb_is_right_of(cut, b) | wb_is_right_of(a, b) |
            wb_is_right_of(wb_offsets_to(r, target, i + 1), wb_offsets_to(r, target, i)) |
            (index == own) | (index == before_own) | (index == target) | (index == before_target);
        for (unsigned left = wb_lanes_equal((wb_lanes)is_clear, (wb_lanes){}); left;
             left &= left - 1) {
            const int32_t edge = i + (int32_t)wb_lowest_bit(left);
            if (edge < r.count && wb_edge_blocks(wb_corner(r, own), wb_corner(r, target),
                                                 wb_corner(r, edge), wb_corner(r, edge + 1)))
                return edge;
        }
    }
    return -1;
}

/* Discards a target and all that are hidden behind an edge, and returns the least key left. */
WB_INLINE int32_t wb_discard_hidden(wb_ring r, int32_t own, int32_t target, int32_t edge,
                                    int32_t *keys) {
    const wb_offsets a = wb_offset_between(r, own, edge);
    const wb_offsets b = wb_offset_between(r, own, edge + 1);
    const wb_offsets along = wb_offset_between(r, edge, edge + 1);
    wb_ints least = (wb_ints){} + WB_NO_KEY;
    for (int32_t i = 0; i < r.count; i += WB_LANES) {
        const wb_offsets to = wb_offsets_to(r, own, i);
        const wb_ints is_out = (wb_is_right_of(to, a) & wb_is_right_of(b, to) &
                                wb_is_right_of(along, wb_offsets_to(r, edge, i))) |
                               (wb_indices_from(i) == target);
        const wb_ints kept = ((wb_ints)wb_lanes_load((uint32_t *)keys + i) | is_out) & WB_NO_KEY;
        memcpy(keys + i, &kept, sizeof kept);
        least = wb_ints_min(least, kept);
    }
    return wb_ints_least(least)[0];
}

WB_INLINE bool wb_leads_inside(wb_ring r, int32_t own, int32_t target) {
    const wb_point2 to = wb_corner(r, target);
    return WB_MAX(wb_turn(wb_corner(r, own - 1), wb_corner(r, own), to),
                  wb_turn(wb_corner(r, own), wb_corner(r, own + 1), to)) > 0;
}

/* The nearest of the next few corners either way whose cut would resolve both, if `own` sees it, or
 * -1. */
WB_INLINE int32_t wb_find_double_cut(wb_ring r, int32_t own, int32_t *keys) {
    constexpr int WINDOW = 8;
    const int32_t first = WB_MAX(0, WB_MIN(own - WINDOW / 2, r.count - WINDOW));
    const int32_t key = wb_rate_targets(r, own, true, first, WB_MIN(first + WINDOW, r.count), keys);
    const int32_t target = key & ((1 << WB_INDEX_BITS) - 1);
    return key >> WB_KIND_SHIFT == WB_RESOLVES_BOTH && wb_leads_inside(r, own, target) &&
                   wb_find_blocker(r, own, target) < 0
               ? target
               : -1;
}

/* The best corner that `own` sees. A reflex one always sees some. */
WB_INLINE int32_t wb_find_target(wb_ring r, int32_t own, bool seeks_pairs, int32_t *keys) {
    for (int32_t key = wb_rate_targets(r, own, seeks_pairs, 0, r.count, keys);;) {
        WB_ASSERT(key != WB_NO_KEY);
        const int32_t target = key & ((1 << WB_INDEX_BITS) - 1);
        const int32_t edge =
            wb_leads_inside(r, own, target) ? wb_find_blocker(r, own, target) : own;
        if (edge < 0)
            return target;
        key = wb_discard_hidden(r, own, target, edge, keys);
    }
}

#endif
