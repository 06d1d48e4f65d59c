/* The units within a radius of each query, and the raw candidates of one. */
#include "neighbors/in_order.h"
#include "neighbors/simd/collect.h"
#include "neighbors/simd/queries.h"

typedef struct within_task {
    query_list list;
    wb_span *spans;
} within_task;

constexpr int USUAL_ROWS = 4;
constexpr int MOST_STRETCHES = USUAL_ROWS * QUERY_BATCH;

/* A batch's stretches are listed, then tested, then collected. So no branch depends on how many
 * rows a query has, and each loop's chain of dependent steps is short. */
typedef struct stretches {
    size_t count;
    uint32_t query; /* of the next to be added */
    uint32_t queries[MOST_STRETCHES], starts[MOST_STRETCHES], ends[MOST_STRETCHES];
    uint32_t totals[QUERY_BATCH]; /* the sink's count after each query */
    query_batch batch;
    collector collector;
} stretches;

WB_INLINE void centre_on(collector *c, const query_batch *b, size_t i) {
    c->x = wb_floats_splat(b->xs[i]);
    c->y = wb_floats_splat(b->ys[i]);
    c->limit = wb_floats_splat(b->limits[i]);
}

static void collect_listed(stretches *s) {
    collector c = s->collector;
    const wb_sink *sink = c.stage->sink;
    const size_t count = s->count;
    WB_ASSERT(count <= MOST_STRETCHES);
    uint32_t within[MOST_STRETCHES];
    for (size_t i = 0; i < count; i++) {
        centre_on(&c, &s->batch, s->queries[i]);
        within[i] = test_lanes(&c, s->starts[i], 16);
    }
    for (size_t i = 0; i < count; i++)
        within[i] &= (1U << WB_MIN(s->ends[i] - s->starts[i], 16)) - 1;
    for (size_t i = 0; i < count; i++) {
        const uint32_t start = s->starts[i];
        flush_if_full(&c, false);
        keep_lanes(&c, start, within[i], 16, false);
        if (__builtin_expect(start + 16 < s->ends[i], 0)) {
            centre_on(&c, &s->batch, s->queries[i]);
            collect_rest(&c, start + 16, s->ends[i], false);
        }
        s->totals[s->queries[i]] = (uint32_t)(sink->count + c.count);
    }
    s->collector.count = c.count;
    s->count = 0;
}

static void list_stretch(void *argument, uint32_t first, uint32_t end) {
    stretches *s = argument;
    if (s->count == MOST_STRETCHES)
        collect_listed(s);
    s->queries[s->count] = s->query;
    s->starts[s->count] = first;
    s->ends[s->count++] = end;
}

WB_INLINE void list_batch(const sorted_grid *g, stretches *s, uint32_t queries, bool folded) {
    const wb_layout layout = g->layout;
    const uint32_t *ends = g->ends;
    size_t count = 0;
    for (uint32_t i = 0; i < queries; i++) {
        const wb_window w = window_of(&s->batch, i);
        uint32_t key = w.key;
        bool is_usual = w.more_rows < USUAL_ROWS && count + USUAL_ROWS <= MOST_STRETCHES &&
                        (!folded || wb_window_is_distinct(&layout, w));
#pragma GCC unroll 4
        for (uint32_t row = 0; row < USUAL_ROWS; row++) {
            is_usual = is_usual && (!folded || key + w.more_columns <= layout.key_mask);
            if (!is_usual)
                break;
            s->queries[count + row] = i;
            s->starts[count + row] = (ends - 1)[key];
            s->ends[count + row] = ends[key + w.more_columns];
            key = (key + (layout.row_step & -(uint32_t)(row < w.more_rows))) & layout.key_mask;
        }
        if (__builtin_expect(is_usual, 1)) {
            count += w.more_rows + 1;
            continue;
        }
        s->count = count;
        s->query = i;
        wb_window_visit(&layout, ends, w, folded, list_stretch, s);
        count = s->count;
    }
    s->count = count;
}

WB_INLINE void answer(const within_task *a, size_t first, size_t end, wb_sink *sink, bool folded) {
    const sorted_grid *g = a->list.grid;
    const uint32_t base = (uint32_t)sink->count;
    stage staged;
    staged.sink = sink;
    stretches s;
    s.collector = (collector){.xs = g->xs, g->ys, g->ids, .stage = &staged};
    for (uint32_t start = base; first < end; first += QUERY_BATCH) {
        const uint32_t count = (uint32_t)WB_MIN(end - first, QUERY_BATCH);
        load_batch(&a->list, first, count, INFINITY, folded, &s.batch);
        for (size_t i = 0; i < count; i++)
            __builtin_prefetch(a->spans + s.batch.numbers[i], 1);
        list_batch(g, &s, count, folded);
        collect_listed(&s);
        for (size_t i = 0; i < count; start = s.totals[i++])
            a->spans[s.batch.numbers[i]] = (wb_span){start - base, s.totals[i] - start};
    }
    flush_stage(&staged, s.collector.count, false);
}

static void answer_queries(void *argument, size_t first, size_t end, wb_sink *sink) {
    const within_task *a = argument;
    if (a->list.grid->layout.folded)
        answer(a, first, end, sink, true);
    else
        answer(a, first, end, sink, false);
}

/* The caller's number for the query that is answered in place i. */
WB_INLINE size_t query_number(const query_list *list, size_t i) {
    if (list->sorted)
        return list->sorted[i].number;
    return list->given->points ? i : list->grid->ids[i];
}

static void shift_spans(void *argument, size_t first, size_t end, size_t start) {
    const within_task *a = argument;
    for (size_t i = first; start && i < end; i++)
        a->spans[query_number(&a->list, i)].first += (uint32_t)start;
}

wb_status grid_within(void *state, const wb_queries *queries, wb_span *spans, wb_sink *ids) {
    const sorted_grid *g = state;
    within_task a = {{g, queries, nullptr}, spans};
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
