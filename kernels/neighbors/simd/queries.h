/* Queries in an order that suits the cache, a batch at a time. */
#ifndef WB_NEIGHBORS_QUERIES_H
#define WB_NEIGHBORS_QUERIES_H

#include "neighbors/simd/sorted.h"

typedef struct query {
    wb_vec2 at;
    float radius;
    uint32_t number;
} query;

typedef struct query_list {
    const sorted_grid *grid;
    const wb_queries *given;
    const query *sorted; /* NULL if they are taken as they come, or are the units */
} query_list;

/* Sorts many points roughly by their cells. False if memory ran out. */
bool grid_order_queries(query_list *list);

constexpr int QUERY_BATCH = 64;

typedef struct query_batch {
    float xs[QUERY_BATCH], ys[QUERY_BATCH], radii[QUERY_BATCH];
    float limits[QUERY_BATCH]; /* of the distance, in the window */
    uint32_t numbers[QUERY_BATCH];
    uint32_t keys[QUERY_BATCH], more_columns[QUERY_BATCH], more_rows[QUERY_BATCH];
} query_batch;

WB_INLINE query given_query(const wb_queries *given, size_t i) {
    return (query){given->points[i], given->radii ? given->radii[i] : given->radius, (uint32_t)i};
}

WB_INLINE void put_query(query_batch *b, size_t i, query q) {
    b->xs[i] = q.at.x;
    b->ys[i] = q.at.y;
    b->radii[i] = q.radius;
    b->numbers[i] = q.number;
}

/* What a search must add to a radius's reach. */
WB_INLINE float slack_of(const sorted_grid *g) {
    return g->xs == g->built_xs ? 0 : g->slack;
}

WB_INLINE void find_windows(const sorted_grid *g, query_batch *restrict b, size_t count, float most,
                            bool folded) {
    const wb_layout layout = g->layout;
    const float slack = slack_of(g);
    for (size_t i = 0; i < count; i++) {
        const float radius = WB_MIN(b->radii[i], most);
        const float reach = wb_reach(radius) + slack;
        b->limits[i] = radius * radius;
        const wb_window w = wb_window_at(&layout, (wb_vec2){b->xs[i], b->ys[i]}, reach, folded);
        b->keys[i] = w.key;
        b->more_columns[i] = w.more_columns;
        b->more_rows[i] = w.more_rows;
    }
}

WB_INLINE void load_queries(const query_list *list, size_t first, size_t count,
                            query_batch *restrict b) {
    const sorted_grid *g = list->grid;
    const wb_queries given = *list->given;
    WB_ASSERT(count <= QUERY_BATCH);
    for (size_t i = 0; list->sorted && i < count; i++)
        put_query(b, i, list->sorted[first + i]);
    for (size_t i = 0; !list->sorted && given.points && i < count; i++)
        put_query(b, i, given_query(&given, first + i));
    for (size_t i = 0, unit = first; !given.points && i < count; i++, unit++)
        put_query(b, i,
                  (query){{g->xs[unit], g->ys[unit]},
                          given.radii ? given.radii[g->ids[unit]] : given.radius,
                          g->ids[unit]});
}

/* Loads queries and finds their windows, for a radius of at most `most`. */
WB_INLINE void load_batch(const query_list *list, size_t first, size_t count, float most,
                          bool folded, query_batch *restrict b) {
    load_queries(list, first, count, b);
    find_windows(list->grid, b, count, most, folded);
}

/* The teams of the batch that starts at `first`. Those of given points are gathered into `spare`.
 */
WB_INLINE const uint8_t *teams_of(const query_list *list, const query_batch *b, size_t first,
                                  size_t count, uint8_t *spare) {
    const wb_queries *given = list->given;
    for (size_t i = 0; given->points && i < count; i++)
        spare[i] = given->teams[b->numbers[i]];
    return given->points ? spare : list->grid->teams + first;
}

WB_INLINE wb_window window_of(const query_batch *b, size_t i) {
    return (wb_window){b->keys[i], b->more_columns[i], b->more_rows[i]};
}

#endif
