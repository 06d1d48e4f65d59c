/* Finds the pairs. So that each is found once, a unit (u) is tested against two stretches: the
 * units after it in its own row of cells, and those in reach in the next row.
 *
 *     . . . . u # # # .
 *     . # # # # # # # .
 *
 * Cells go by where the units were built, and distances by where they are now. */
#include "neighbors/in_order.h"
#include "neighbors/simd/collect.h"

constexpr int BATCH = 128;
constexpr int KEYS_AHEAD = 1024;

typedef struct pairing {
    const sorted_grid *grid;
    float limit, reach;
} pairing;

/* The keys of a batch's stretches. A unit is irregular if its cells run past the end of a folded
 * table, or rounding has put a further row in reach. */
typedef struct stretches {
    uint32_t own_last[BATCH], next_first[BATCH], next_last[BATCH], is_irregular[BATCH];
} stretches;

WB_INLINE void find_stretches(const wb_layout *layout, const float *xs, const float *ys,
                              size_t count, float reach, bool folded, stretches *restrict s) {
    for (size_t i = 0; i < count; i++) {
        const int32_t left = wb_cell_on(layout->x, xs[i] - reach, folded);
        const uint32_t columns = (uint32_t)(wb_cell_on(layout->x, xs[i] + reach, folded) - left);
        const int32_t row = wb_cell_on(layout->y, ys[i], folded);
        const uint32_t own_first = wb_key(layout, left, row);
        s->own_last[i] = own_first + columns;
        s->next_first[i] = (own_first + layout->row_step) & layout->key_mask;
        s->next_last[i] = s->next_first[i] + columns;
        s->is_irregular[i] = (wb_cell_on(layout->y, ys[i] + reach, folded) - row > 1) |
                             (folded && (s->own_last[i] | s->next_last[i]) > layout->key_mask);
    }
}

static void collect_pairs(void *argument, uint32_t first, uint32_t end) {
    collect_rest(argument, first, end, true);
}

/* Pairs a unit whose cells are not two plain stretches. Returns the new count of the stage. */
[[gnu::noinline]] static size_t pair_irregular(const pairing *p, collector c, uint32_t unit) {
    const sorted_grid *g = p->grid;
    const wb_layout *layout = &g->layout;
    const wb_vec2 at = {g->built_xs[unit], g->built_ys[unit]};
    const int32_t left = wb_cell_on(layout->x, at.x - p->reach, layout->folded);
    const int32_t right = wb_cell_on(layout->x, at.x + p->reach, layout->folded);
    const int32_t row = wb_cell_on(layout->y, at.y, layout->folded);
    const int32_t bottom = wb_cell_on(layout->y, at.y + p->reach, layout->folded);
    const uint32_t last = wb_key(layout, right, row);
    const bool wraps = last < wb_key_at(layout, at, layout->folded);
    collect_pairs(&c, unit + 1, wraps ? g->count : g->ends[last]);
    if (wraps)
        collect_pairs(&c, 0, g->ends[last]);
    if (bottom > row)
        wb_window_visit(layout, g->ends,
                        (wb_window){wb_key(layout, left, row + 1), (uint32_t)(right - left),
                                    (uint32_t)(bottom - row - 1)},
                        layout->folded, collect_pairs, &c);
    return c.count;
}

/* The results for the first OWN_USUAL and NEXT_USUAL units of a batch's stretches. Testing them all
 * before any is collected keeps each loop's chain of dependent steps short, so that the CPU
 * overlaps many units. */
typedef struct tested {
    uint32_t own_end[BATCH], next_start[BATCH], next_end[BATCH];
    uint32_t own[BATCH], next[BATCH]; /* a bit for each that is within the radius */
} tested;

constexpr int OWN_USUAL = (8 + WB_LANES - 1) / WB_LANES * WB_LANES;
constexpr int NEXT_USUAL = 16;

WB_INLINE void test_batch(const pairing *p, size_t first, size_t count, bool folded,
                          const char *output, stretches *restrict s, tested *restrict t) {
    const sorted_grid *g = p->grid;
    const wb_layout layout = g->layout;
    find_stretches(&layout, g->built_xs + first, g->built_ys + first, count, p->reach, folded, s);
    const uint32_t *ends = g->ends;
    const uint32_t mask = layout.key_mask;
    for (size_t i = 0; i < count; i++) {
        t->own_end[i] = ends[folded ? s->own_last[i] & mask : s->own_last[i]];
        t->next_start[i] = (ends - 1)[s->next_first[i]];
        t->next_end[i] = ends[folded ? s->next_last[i] & mask : s->next_last[i]];
    }
    collector c = {.xs = g->xs, g->ys, .limit = wb_floats_splat(p->limit)};
    for (size_t i = 0; i < count; i++) {
        /* This loop has loads to spare, and the others would wait for memory. */
        __builtin_prefetch(output + 64 * i, 1);
        __builtin_prefetch(ends + s->next_first[i] + KEYS_AHEAD);
        if (folded) {
            __builtin_prefetch(ends + s->own_last[i] + KEYS_AHEAD);
            __builtin_prefetch((i % 2 ? c.xs : c.ys) + t->next_start[i] + BATCH);
        }
        c.x = wb_floats_splat(c.xs[first + i]);
        c.y = wb_floats_splat(c.ys[first + i]);
        t->own[i] = test_lanes(&c, first + i + 1, OWN_USUAL);
        t->next[i] = test_lanes(&c, t->next_start[i], NEXT_USUAL);
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t own_count = t->own_end[i] - ((uint32_t)first + i + 1);
        const uint32_t next_count = t->next_end[i] - t->next_start[i];
        t->own[i] &= (1U << WB_MIN(own_count, OWN_USUAL)) - 1;
        t->next[i] &= (1U << WB_MIN(next_count, NEXT_USUAL)) - 1;
        s->is_irregular[i] |= (uint32_t)((own_count > OWN_USUAL) | (next_count > NEXT_USUAL)) << 1;
    }
}

WB_INLINE void centre_on(collector *c, size_t unit) {
    c->x = wb_floats_splat(c->xs[unit]);
    c->y = wb_floats_splat(c->ys[unit]);
    c->own_id = wb_lanes_splat(c->ids[unit]);
}

static void pair_units(void *argument, size_t first, size_t end, wb_sink *sink) {
    const pairing *p = argument;
    const sorted_grid *g = p->grid;
    stage staged;
    staged.sink = sink;
    collector c = {
        .xs = g->xs, g->ys, g->ids, .limit = wb_floats_splat(p->limit), .stage = &staged};
    for (; first < end; first += BATCH) {
        const size_t count = WB_MIN(end - first, BATCH);
        stretches s;
        tested t;
        const char *output = sink->count < sink->capacity
                                 ? (const char *)((wb_pair *)sink->items + sink->count)
                                 : (const char *)&staged;
        if (g->layout.folded)
            test_batch(p, first, count, true, output, &s, &t);
        else
            test_batch(p, first, count, false, output, &s, &t);
        for (size_t i = 0, unit = first; i < count; i++, unit++) {
            flush_if_full(&c, true);
            if (__builtin_expect(!s.is_irregular[i], 1)) {
                c.own_id = wb_lanes_splat(c.ids[unit]);
                keep_lanes(&c, unit + 1, t.own[i], OWN_USUAL, true);
                keep_lanes(&c, t.next_start[i], t.next[i], NEXT_USUAL, true);
                continue;
            }
            centre_on(&c, unit);
            if (s.is_irregular[i] & 1) {
                c.count = pair_irregular(p, c, (uint32_t)unit);
                continue;
            }
            keep_lanes(&c, unit + 1, t.own[i], OWN_USUAL, true);
            collect_rest(&c, (uint32_t)unit + 1 + OWN_USUAL, t.own_end[i], true);
            keep_lanes(&c, t.next_start[i], t.next[i], NEXT_USUAL, true);
            collect_rest(&c, t.next_start[i] + NEXT_USUAL, t.next_end[i], true);
        }
    }
    flush_stage(&staged, c.count, true);
}

/* With no bound on the reach, each unit is paired with all that are after it. */
static void pair_all(void *argument, size_t first, size_t end, wb_sink *sink) {
    const pairing *p = argument;
    const sorted_grid *g = p->grid;
    stage staged;
    staged.sink = sink;
    collector c = {
        .xs = g->xs, g->ys, g->ids, .limit = wb_floats_splat(p->limit), .stage = &staged};
    for (size_t unit = first; unit < end; unit++) {
        centre_on(&c, unit);
        collect_pairs(&c, (uint32_t)unit + 1, g->count);
    }
    flush_stage(&staged, c.count, true);
}

wb_status grid_pairs(void *state, float radius, wb_sink *pairs) {
    const sorted_grid *g = state;
    WB_ASSERT(radius <= g->radius);
    pairing p = {g, radius * radius, wb_reach(radius) + (g->xs == g->built_xs ? 0 : 2 * g->slack)};
    const wb_producer producer = {p.reach <= g->side ? pair_units : pair_all, nullptr, &p, g->count,
                                  sizeof(wb_pair)};
    return wb_produce_in_order(g->context, GRID_OUTPUT, &producer,
                               useful_shares(g->context, g->count), pairs);
}
