/* The units within a radius of each query, and the raw candidates of one. */
#include "neighbors/in_order.h"
#include "neighbors/simd/collect.h"
#include "neighbors/simd/queries.h"

typedef struct asking {
    query_list list;
    wb_span *spans;

} asking;

WB_INLINE void collect_ids(void *argument, uint32_t first, uint32_t end) {
    flush_if_full(argument, false);
    collect(argument, first, end, 16, false);
}

WB_INLINE void answer(const asking *a, size_t first, size_t end, wb_sink *sink, bool folded) {
    const sorted_grid *g = a->list.grid;
    const wb_layout layout = g->layout;
    const uint32_t *ends = g->ends;
    const size_t base = sink->count;
    stage staged;
    staged.sink = sink;
    collector c = {g->xs, g->ys, g->ids, .stage = &staged};
    for (uint32_t start = 0; first < end; first += QUERY_BATCH) {
        const size_t count = WB_MIN(end - first, QUERY_BATCH);
        query_batch b;
        load_batch(&a->list, first, count, INFINITY, folded, &b);
        for (size_t i = 0; i < count; i++) {
            c.x = wb_floats_splat(b.xs[i]);
            c.y = wb_floats_splat(b.ys[i]);
            c.limit = wb_floats_splat(b.radii[i] * b.radii[i]);
            wb_window_visit(&layout, ends, window_of(&b, i), folded, collect_ids, &c);
            const uint32_t next = (uint32_t)(sink->count - base + c.count);
            a->spans[b.numbers[i]] = (wb_span){start, next - start};
            start = next;
        }
    }
    flush_stage(&staged, c.count, false);
}

static void answer_queries(void *argument, size_t first, size_t end, wb_sink *sink) {
    const asking *a = argument;
    if (a->list.grid->layout.folded)
        answer(a, first, end, sink, true);
    else
        answer(a, first, end, sink, false);
}

static void shift_spans(void *argument, size_t first, size_t end, size_t start) {
    const asking *a = argument;
    for (size_t i = first; start && i < end; i++)
        a->spans[a->list.sorted          ? a->list.sorted[i].number
                 : a->list.given->points ? i
                                         : a->list.grid->ids[i]]
            .first += (uint32_t)start;
}

wb_status grid_within(void *state, const wb_queries *queries, wb_span *spans, wb_sink *ids) {
    const sorted_grid *g = state;
    asking a = {{g, queries, NULL}, spans};
    const wb_producer producer = {answer_queries, shift_spans, &a, queries->count,
                                  sizeof(uint32_t)};
    return grid_order_queries(&a.list)
               ? wb_produce_in_order(g->context, GRID_OUTPUT, &producer,
                                     useful_shares(g->context, queries->count), ids)
               : WB_OUT_OF_MEMORY;
}

typedef struct copier {
    const uint32_t *ids;
    wb_sink *sink;
} copier;

static void copy_ids(void *argument, uint32_t first, uint32_t end) {
    const copier *c = argument;
    const size_t start = c->sink->count;
    c->sink->count += end - first;
    if (first < end && c->sink->count <= c->sink->capacity)
        memcpy((uint32_t *)c->sink->items + start, c->ids + first, (end - first) * sizeof *c->ids);
}

wb_status grid_candidates(void *state, wb_vec2 point, float radius, wb_sink *ids) {
    const sorted_grid *g = state;
    const wb_window w =
        wb_window_at(&g->layout, point, wb_reach(radius) + g->slack, g->layout.folded);
    wb_window_visit(&g->layout, g->ends, w, g->layout.folded, copy_ids, &(copier){g->ids, ids});
    return WB_OK;
}
