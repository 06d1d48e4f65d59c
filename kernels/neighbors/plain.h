/* What the plain kernels share. Each sorts the units in its own way, and can name the *stretches*,
 * or ranges of the sorted units, that may lie near a point. The distance tests are the same for
 * all. */
#ifndef WB_NEIGHBORS_PLAIN_H
#define WB_NEIGHBORS_PLAIN_H

#include "core/scratch.h"
#include "neighbors/layout.h"

typedef struct wb_entry {
    wb_vec2 at; /* now */
    uint32_t id;
    uint8_t team;
} wb_entry;

typedef struct wb_plain wb_plain;

typedef void wb_stretch_visitor(void *argument, uint32_t first, uint32_t end);

/* Visits, once each, all entries that were built within `reach` of the point along both axes. */
typedef void wb_plain_search(const wb_plain *plain, wb_vec2 point, float reach,
                             wb_stretch_visitor *visit, void *argument);

/* The first member of a kernel's state. */
struct wb_plain {
    wb_entry *entries;
    uint32_t count;
    float slack, side;
    wb_plain_search *search;
};

/* How many of the context's buffers this file takes. */
constexpr int WB_PLAIN_BUFFERS = 2;

/* Makes a state of `bytes`, with entries that are still to be written, or returns NULL. */
void *wb_plain_start(wb_context *context, const wb_neighbors_job *job, size_t bytes,
                     wb_plain_search *search, void **state);

static inline wb_entry wb_entry_of(const wb_neighbors_job *job, uint32_t id) {
    return (wb_entry){job->positions[id], id, job->teams ? job->teams[id] : 0};
}

/* A counting sort by keys under `key_count`. Leaves in ends[k] where key k ends, and 0 in ends[-1].
 */
void wb_plain_sort(wb_plain *plain, const wb_neighbors_job *job, const uint32_t *keys,
                   uint32_t *ends, size_t key_count);

#define WB_PLAIN_FUNCTIONS(build)                                                                  \
    {                                                                                              \
        build,           wb_plain_move,    wb_plain_pairs,                                         \
        wb_plain_within, wb_plain_nearest, wb_plain_candidates,                                    \
        nullptr}

void wb_plain_move(void *state, const wb_vec2 *positions);
wb_status wb_plain_pairs(void *state, float radius, wb_sink *pairs);
wb_status wb_plain_within(void *state, const wb_queries *queries, wb_span *spans, wb_sink *ids);
wb_status wb_plain_nearest(void *state, const wb_queries *queries, uint32_t *ids);
wb_status wb_plain_candidates(void *state, wb_vec2 point, float radius, wb_sink *ids);

#endif
