/* Greedy cuts from reflex corners, which are those of over 180 degrees. A cut *resolves* a corner
 * if it leaves both angles there convex. Each reflex corner is cut to the nearest corner that it
 * sees and that resolves it, or else to one that helps. `auto` first looks for cuts that resolve
 * two:
 *
 *          +---+
 *          |   |
 *      +---a===b---+        the cut a-b resolves both a and b
 *      |           |
 *      +-----------+
 *
 * A search reads the whole piece, a vector at a time, so it is O(n^2), but the pieces soon shrink.
 * Taking out spare cuts afterwards is from Hertel and Mehlhorn (1983). */
#include "decompose/cuts.h"
#include "decompose/ring.h"

typedef struct cutter {
    wb_cuts cuts;
    int32_t *keys;
    uint32_t jump;
} cutter;

static void close_ring(wb_ring r) {
    r.xs[-1] = r.xs[r.count - 1];
    r.ys[-1] = r.ys[r.count - 1];
    r.xs[r.count] = r.xs[0];
    r.ys[r.count] = r.ys[0];
}

WB_INLINE wb_ring part_of(wb_ring r, int32_t first, int32_t count) {
    return (wb_ring){r.xs + first, r.ys + first, r.tags + first, count, r.slack};
}

/* Copies corners, and up to a vector too many. `to` is before `from`, or clear of it. */
WB_INLINE void copy_corners(wb_ring to, wb_ring from) {
    for (int32_t i = 0; i < from.count; i += WB_LANES) {
        const wb_floats xs = wb_floats_load(from.xs + i);
        const wb_floats ys = wb_floats_load(from.ys + i);
        wb_lanes_store(to.tags + i, wb_lanes_load(from.tags + i));
        memcpy(to.xs + i, &xs, sizeof xs);
        memcpy(to.ys + i, &ys, sizeof ys);
    }
}

WB_INLINE void retag(wb_ring r, int32_t i, uint32_t side) {
    r.tags[i] = (r.tags[i] & WB_TRIED) | side |
                WB_REFLEX * wb_is_reflex(wb_corner(r, i - 1), wb_corner(r, i), wb_corner(r, i + 1),
                                         r.slack);
}

/* Cuts a piece in two. Leaves the larger part in *r and puts the other in *rest, after it. Returns
 * where `own` now is.
 */
WB_INLINE int32_t split(cutter *c, wb_ring *r, int32_t own, int32_t target, wb_ring *rest) {
    const int32_t low = WB_MIN(own, target);
    const int32_t high = WB_MAX(own, target);
    WB_ASSERT(high - low >= 2 && high - low <= r->count - 2);
    const uint32_t low_side = r->tags[low] & WB_SIDE_BITS;
    const uint32_t high_side = r->tags[high] & WB_SIDE_BITS;
    const uint32_t cut = wb_cuts_add(&c->cuts, low_side, high_side);
    const wb_ring tail = part_of(*r, high, r->count - high);
    wb_ring inner = part_of(*r, low, high - low + 1);
    wb_ring outer = part_of(*r, 0, low + 1 + tail.count);
    const bool keeps_inner = inner.count > outer.count;
    const wb_ring moved = keeps_inner ? part_of(*r, 0, low + 1) : inner;
    *rest = part_of(*r, r->count + WB_LANES + 2, WB_MIN(inner.count, outer.count));
    copy_corners(*rest, moved);
    *(keeps_inner ? &outer : &inner) = *rest;
    copy_corners(part_of(outer, low + 1, 0), tail);
    close_ring(inner);
    close_ring(outer);
    retag(inner, 0, low_side);
    retag(inner, inner.count - 1, cut + 1);
    retag(outer, low, cut);
    retag(outer, low + 1, high_side);
    *r = keeps_inner ? inner : outer;
    return keeps_inner ? own - low : low + (own == high);
}

/* The first corner from `first` on whose tag has just WB_REFLEX among `bits`, or the count or more.
 */
WB_INLINE int32_t next_reflex(wb_ring r, int32_t first, uint32_t bits) {
    for (; first < r.count; first += WB_LANES) {
        const unsigned found =
            wb_lanes_equal(wb_lanes_load(r.tags + first) & bits, wb_lanes_splat(WB_REFLEX));
        if (found)
            return first + (int32_t)wb_lowest_bit(found);
    }
    return first;
}

static void cut_pairs_first(cutter *c, wb_ring r);

WB_INLINE int32_t cut_off(cutter *c, wb_ring *r, int32_t own, int32_t target) {
    wb_ring rest;
    own = split(c, r, own, target, &rest);
    if (next_reflex(rest, 0, WB_REFLEX) < rest.count)
        cut_pairs_first(c, rest);
    return own;
}

/* Cuts a piece until it is convex. A cut that resolves two corners saves a piece, so those that are
 * easily found come first. Jumping about for the rest tends to halve the piece, where going in
 * order would cut off a little at a time. */
static void cut_pairs_first(cutter *c, wb_ring r) {
    for (int32_t own = 0; (own = next_reflex(r, own, WB_REFLEX | WB_TRIED)) < r.count;) {
        const int32_t target = wb_find_double_cut(r, own, c->keys);
        if (target < 0)
            r.tags[own++] |= WB_TRIED;
        else
            own = cut_off(c, &r, own, target);
    }
    for (;;) {
        c->jump += 0x9E3779B9;
        int32_t own = next_reflex(
            r, r.count > 32 ? (int32_t)((uint64_t)c->jump * (uint32_t)r.count >> 32) : 0,
            WB_REFLEX);
        if (own >= r.count && (own = next_reflex(r, 0, WB_REFLEX)) >= r.count)
            return;
        cut_off(c, &r, own, wb_find_target(r, own, true, c->keys));
    }
}

/* The reflex corner that turns furthest, or -1. */
static int32_t worst_corner(wb_ring r) {
    int32_t worst = -1;
    double least = INFINITY;
    for (int32_t i = 0; (i = next_reflex(r, i, WB_REFLEX)) < r.count; i++) {
        const wb_point2 a = wb_corner(r, i - 1);
        const wb_point2 b = wb_corner(r, i);
        const wb_point2 c = wb_corner(r, i + 1);
        const double cotangent =
            ((b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y)) / -wb_turn(a, b, c);
        worst = cotangent < least ? i : worst;
        least = WB_MIN(least, cotangent);
    }
    return worst;
}

static void cut_worst_first(cutter *c, wb_ring r) {
    for (int32_t own; (own = worst_corner(r)) >= 0;) {
        wb_ring rest;
        split(c, &r, own, wb_find_target(r, own, false, c->keys), &rest);
        cut_worst_first(c, rest);
    }
}

/* Makes the ring of the whole outline, with room after each piece for one of about half its size.
 * The plan is doubled so that the squares of distances all have the same top bits. */
static wb_ring start(const wb_polygon *o, cutter *c) {
    const uint32_t room = 2 * o->count + (34 - (uint32_t)__builtin_clz(o->count)) * (WB_LANES + 6);
    *c = (cutter){.cuts = wb_cuts_start(o)};
    float *floats = memset(c->cuts.spare, 0, 3 * room * sizeof *floats);
    const wb_ring r = {floats + 1, floats + room + 1, (uint32_t *)(floats + 2 * room),
                       (int32_t)o->count, 2 * o->slack};
    c->keys = (int32_t *)(floats + 3 * room);
    for (int32_t i = 0; i < r.count; i++) {
        const wb_point2 *p = o->points + i;
        r.xs[i] = (float)(2 * p->x);
        r.ys[i] = (float)(2 * p->y);
        r.tags[i] = (uint32_t)i | (wb_turn(p[-1], p[0], p[1]) < 0 ? WB_REFLEX : 0);
    }
    close_ring(r);
    return r;
}

static uint32_t cut_plainly(const wb_polygon *outline, uint32_t *corners, uint32_t *ends) {
    cutter c;
    cut_worst_first(&c, start(outline, &c));
    return wb_cuts_finish(&c.cuts, corners, ends);
}

static uint32_t cut_sparingly(const wb_polygon *outline, uint32_t *corners, uint32_t *ends) {
    cutter c;
    cut_pairs_first(&c, start(outline, &c));
    wb_cuts_prune(&c.cuts);
    return wb_cuts_finish(&c.cuts, corners, ends);
}

const wb_kernel WB_PER_ISA(wb_decompose_reflex) = {
    .spec = "decompose",
    .name = "reflex",
    .summary = "cuts from the worst corner to the nearest that resolves it",
    .isa = WB_VARIANT_ISA,
    .threading = WB_THREADED,
    .functions = &(const wb_decompose_functions){cut_plainly, WB_MAX_PLAN_POINTS},
};

const wb_kernel WB_PER_ISA(wb_decompose_auto) = {
    .spec = "decompose",
    .name = "auto",
    .summary =
        "the default: cuts that resolve two corners, then one, and takes out those not needed",
    .isa = WB_VARIANT_ISA,
    .threading = WB_THREADED,
    .functions = &(const wb_decompose_functions){cut_sparingly, WB_MAX_PLAN_POINTS},
};
