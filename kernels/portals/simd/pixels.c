/* The pixels of a block that an edge crosses. A pass takes all that are in one volume through its
 * portals, so it has no branch that depends on a pixel. */
#include "portals/simd/block.h"

/* The depth, floor and volume of each pixel of a block. */
typedef struct pixels {
    wb_floats xs[ROW_VECTORS];
    wb_floats depths[SIDE][ROW_VECTORS], floors[SIDE][ROW_VECTORS];
    wb_lanes volumes[SIDE][ROW_VECTORS];
} pixels;

WB_INLINE wb_ints select_ints(wb_ints where, wb_ints then, wb_ints otherwise) {
    return (then & where) | (otherwise & ~where);
}

WB_INLINE wb_floats value_at(float a, float b, float c, wb_floats xs, float y) {
    return a * xs + (b * y + c);
}

/* A mask's column or row, from the values of two opposite edges, by binary search. */
WB_INLINE wb_ints mask_places(wb_floats from, wb_floats to) {
    wb_floats place = {};
#pragma GCC unroll 3
    for (int step = 4; step > 0; step /= 2) {
        const wb_floats tried = place + (float)step;
        place =
            (wb_floats)select_ints(tried * (from + to) <= 8 * from, (wb_ints)tried, (wb_ints)place);
    }
    return __builtin_convertvector(place, wb_ints);
}

/* Negative where the outline does not cover the pixel. No edge is ever -0. */
WB_INLINE wb_ints misses(const wb_outline *o, wb_floats xs, float y, bool has_mask) {
    wb_floats e[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        e[i] = value_at(o->a[i], o->b[i], o->c[i], xs, y);
    const wb_ints outside = (wb_ints)e[0] | (wb_ints)e[1] | (wb_ints)e[2] | (wb_ints)e[3];
    if (!has_mask)
        return outside;
    const wb_ints bit = 8 * mask_places(e[0], e[2] * o->mask_scales[1]) +
                        mask_places(e[3], e[1] * o->mask_scales[0]);
    const wb_ints word = select_ints(bit > 31, (wb_ints)wb_lanes_splat(o->mask[1]),
                                     (wb_ints)wb_lanes_splat(o->mask[0]));
    return outside | (wb_ints)((wb_lanes)word << (wb_lanes)(~bit & 31));
}

/* What must be tested to find which pixels of a block an outline covers. */
typedef enum coverage { WHOLE, ONE_EDGE, EDGES, MASKED } coverage;

WB_INLINE coverage coverage_of(const candidate *c) {
    if (is_masked(c->outline))
        return MASKED;
    if (c->cutting & (c->cutting - 1))
        return EDGES;
    return c->cutting ? ONE_EDGE : WHOLE;
}

/* All ones where the outline covers the pixel. `line` is the a, b and c of the one edge that
 * matters, if `how` says so. */
WB_INLINE wb_ints covers(const wb_outline *o, coverage how, const float *line, wb_floats xs,
                         float y) {
    if (how == WHOLE)
        return ~(wb_ints){};
    if (how == ONE_EDGE)
        return value_at(line[0], line[1], line[2], xs, y) >= 0;
    return ~(misses(o, xs, y, how == MASKED) >> 31);
}

/* What a pass has found so far, where there are several candidates. */
typedef struct nearest_hits {
    wb_floats nearest[SIDE][ROW_VECTORS];
    wb_floats floors[SIDE][ROW_VECTORS]; /* that the nearest would set */
    wb_lanes exits[SIDE][ROW_VECTORS];
} nearest_hits;

WB_INLINE wb_floats select_floats(wb_ints where, wb_floats then, wb_floats otherwise) {
    return (wb_floats)select_ints(where, (wb_ints)then, (wb_ints)otherwise);
}

/* Tries an outline on the pixels in a volume, and returns whether any could cross it. They are
 * noted in `r`, or cross at once if that is NULL. `has_floors` may be false if no candidate has a
 * floor, as among convex rooms. */
WB_INLINE bool try_outline(pixels *p, const block *k, uint32_t volume, const candidate *c,
                           coverage how, bool has_floors, nearest_hits *r) {
    const wb_outline o = *c->outline;
    const unsigned edge = how == ONE_EDGE ? wb_lowest_bit(c->cutting) : 0;
    const float line[] = {o.a[edge], o.b[edge], o.c[edge]};
    const wb_ints is_outer = (wb_ints)wb_lanes_splat(-o.is_outer);
    wb_ints any = {};
    for (uint32_t row = 0; row < k->height; row++) {
        const float y = (float)(k->top + row);
#pragma GCC unroll 4
        for (int i = 0; i < ROW_VECTORS; i++) {
            const wb_floats depth = value_at(o.depth[0], o.depth[1], o.depth[2], p->xs[i], y);
            wb_ints crosses =
                (p->volumes[row][i] == volume) & (depth < (r ? r->nearest : p->depths)[row][i]);
            if (has_floors)
                crosses &= (depth > p->floors[row][i]) | is_outer;
            crosses &= covers(&o, how, line, p->xs[i], y);
            if (has_floors) {
                const wb_floats raised = value_at(o.depth[0], o.depth[1], o.floor, p->xs[i], y);
                wb_floats *floor = &(r ? r->floors : p->floors)[row][i];
                *floor = select_floats(r ? crosses : crosses & (raised > *floor), raised, *floor);
            }
            if (r)
                r->nearest[row][i] = select_floats(crosses, depth, r->nearest[row][i]);
            wb_lanes *exit = &(r ? r->exits : p->volumes)[row][i];
            *exit = (wb_lanes)select_ints(crosses, (wb_ints)wb_lanes_splat(o.exit), (wb_ints)*exit);
            any |= crosses;
        }
    }
    return wb_words_any((wb_words)any);
}

WB_INLINE bool try_candidate(pixels *p, const block *k, uint32_t volume, const candidate *c,
                             bool has_floors, nearest_hits *r) {
    switch (coverage_of(c)) {
    case WHOLE:
        return try_outline(p, k, volume, c, WHOLE, has_floors, r);
    case ONE_EDGE:
        return try_outline(p, k, volume, c, ONE_EDGE, has_floors, r);
    case EDGES:
        return try_outline(p, k, volume, c, EDGES, has_floors, r);
    default:
        return try_outline(p, k, volume, c, MASKED, has_floors, r);
    }
}

/* Takes the pixels in a volume through one portal each. Keeps the candidates that a pixel may have
 * crossed, and returns how many. */
WB_INLINE uint32_t pass_with(pixels *p, const block *k, uint32_t volume, candidate *candidates,
                             uint32_t count, bool has_floors) {
    if (count <= 1)
        return count && try_candidate(p, k, volume, candidates, has_floors, nullptr);
    nearest_hits r;
    memcpy(r.nearest, p->depths, sizeof r.nearest);
    memcpy(r.exits, p->volumes, sizeof r.exits);
    if (has_floors)
        memcpy(r.floors, p->floors, sizeof r.floors);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        candidates[kept] = candidates[i];
        kept += try_candidate(p, k, volume, &candidates[i], has_floors, &r);
    }
    for (uint32_t row = 0; kept && row < k->height; row++)
        for (int i = 0; i < ROW_VECTORS; i++) {
            if (has_floors)
                p->floors[row][i] = select_floats(r.floors[row][i] > p->floors[row][i],
                                                  r.floors[row][i], p->floors[row][i]);
            p->volumes[row][i] = r.exits[row][i];
        }
    return kept;
}

static uint32_t pass(pixels *p, const block *k, uint32_t volume, candidate *candidates,
                     uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (candidates[i].outline->floor != WB_NO_FLOOR)
            return pass_with(p, k, volume, candidates, count, true);
    return pass_with(p, k, volume, candidates, count, false);
}

/* Follows each pixel alone, for a block whose passes do not come to an end, as they would not if a
 * pixel is in a cycle. */
static void follow_singly(pixels *p, const block *k) {
    for (uint32_t row = 0; row < k->height; row++)
        for (uint32_t x = 0; x < k->width; x++) {
            const float depth = k->depth_rows[row * k->depth_stride + x];
            p->volumes[row][x / WB_LANES][x % WB_LANES] =
                wb_follow_list(k->buffers->outlines, k->list,
                               wb_passage_at(k->buffers, k->left + x, k->top + row, depth));
        }
}

/* Loads the pixels. Past the image's right edge the depth is NaN, so nothing is crossed. */
static void start(pixels *p, const block *k, position from) {
    for (uint32_t i = 0; i < ROW_VECTORS; i++)
        p->xs[i] =
            __builtin_convertvector((wb_ints)wb_lanes_from(k->left + i * WB_LANES), wb_floats);
    static const wb_outline none = {.floor = -INFINITY};
    const wb_outline *last = from.last ? from.last : &none;
    const float line[] = {last->depth[0], last->depth[1], last->floor, k->buffers->depth_sign};
    for (uint32_t row = 0; row < k->height; row++) {
        const float *depths = k->depth_rows + row * k->depth_stride;
        if (k->width < SIDE)
            depths = memcpy(memset(p->depths[row], 0xFF, sizeof p->depths[row]), depths,
                            k->width * sizeof *depths);
#pragma GCC unroll 4
        for (size_t i = 0; i < ROW_VECTORS; i++) {
            p->depths[row][i] = wb_floats_load(depths + i * WB_LANES) * line[3];
            p->floors[row][i] =
                value_at(line[0], line[1], line[2], p->xs[i], (float)(k->top + row));
            p->volumes[row][i] = wb_lanes_splat(from.volume);
        }
    }
}

void follow_pixels(const block *k, position from, const workspace *w, uint32_t *ids,
                   size_t id_stride, bool streams) {
    pixels p;
    start(&p, k, from);
    /* A ring of the volumes that pixels have entered, each known by its first place in the list. */
    const uint32_t capacity = k->list.count + 1;
    w->waiting[0] = from;
    size_t passes_left = 4 * (size_t)capacity + 16;
    for (uint32_t head = 0, tail = 1, place = 0; head != tail;
         head = head + 1 < capacity ? head + 1 : 0) {
        const position at = w->waiting[head];
        place = wb_list_find(k->list, at.group.first, place);
        w->is_waiting[place] = false;
        if (passes_left == 0)
            continue;
        passes_left--;
        const uint32_t crossed = pass(&p, k, at.volume, w->candidates,
                                      list_candidates(k, at.group, &place, w->candidates));
        for (uint32_t i = 0; i < crossed; i++) {
            const wb_outline *o = w->candidates[i].outline;
            const uint32_t next = wb_list_find(k->list, o->next.first, place);
            if (next == k->list.count || k->list.items[next] >= o->next.end || w->is_waiting[next])
                continue;
            WB_ASSERT(tail != head);
            w->is_waiting[next] = true;
            w->waiting[tail] = (position){o->exit, o->next, o};
            tail = tail + 1 < capacity ? tail + 1 : 0;
        }
    }
    if (passes_left == 0)
        follow_singly(&p, k);
    for (uint32_t row = 0, height = k->height, width = k->width; row < height;
         row++, ids += id_stride) {
        if (width < SIDE) {
            memcpy(ids, p.volumes[row], width * sizeof *ids);
            continue;
        }
#pragma GCC unroll 4
        for (size_t i = 0; i < ROW_VECTORS; i++)
            wb_ids_store(ids + i * WB_LANES, p.volumes[row][i], streams);
    }
}
