#include "neighbors/simd/queries.h"

/* A smaller grid stays in the cache by itself, and fewer queries share too little of it. */
constexpr int SORTED_FROM_UNITS = 20000;
constexpr int SORTED_FROM_QUERIES = 4096;
constexpr int QUERIES_PER_BAND = 256;
constexpr int MOST_BANDS = 1024;

bool grid_order_queries(query_list *list) {
    const sorted_grid *g = list->grid;
    const wb_queries given = *list->given;
    if (!given.points || g->count < SORTED_FROM_UNITS || given.count < SORTED_FROM_QUERIES)
        return true;
    query *sorted = nullptr;
    uint32_t *keys = nullptr;
    if (!WB_KEEP(g->context, GRID_RECORDS, sorted, given.count + 8) ||
        !WB_KEEP(g->context, GRID_KEYS, keys, given.count))
        return false;
    unsigned shift = 0;
    while ((g->layout.keys - 1) >> shift >= WB_MIN(given.count / QUERIES_PER_BAND, MOST_BANDS))
        shift++;
    find_keys(&g->layout, given.points, given.count, keys);
    uint32_t places[MOST_BANDS] = {};
    for (size_t i = 0; i < given.count; i++)
        places[keys[i] >> shift]++;
    sizes_to_starts(places, MOST_BANDS, 0);
    for (size_t i = 0; i < given.count; i++) {
        query *to = sorted + places[keys[i] >> shift]++;
        __builtin_prefetch(to + 8, 1);
        *to = given_query(&given, i);
    }
    list->sorted = sorted;
    return true;
}
