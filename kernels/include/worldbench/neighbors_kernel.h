/* What a kernel of the spec `neighbors` implements. The contract is in neighbors.h. Compile a
 * kernel with -ffp-contract=off. */
#ifndef WORLDBENCH_NEIGHBORS_KERNEL_H
#define WORLDBENCH_NEIGHBORS_KERNEL_H

#include <float.h>
#include <math.h>
#include <worldbench/kernel.h>
#include <worldbench/neighbors.h>

WB_BEGIN_API

enum wb_neighbors_feature : uint32_t {
    /* Its `build` returns WB_NOT_FINITE by itself, which saves a pass over the units. */
    WB_NEIGHBORS_CHECKS_UNITS = 1 << 0,
};

/* Validated, and with at least one unit. The arrays last only for the call. */
typedef struct wb_neighbors_job {
    const wb_vec2 *positions;
    const uint8_t *teams; /* or NULL */
    uint32_t count;
    float radius;
    float slack; /* no unit will move further than this, rounding and all */
} wb_neighbors_job;

/* A kernel counts all its output, and writes what fits. */
typedef struct wb_sink {
    void *items;
    size_t capacity, count;
} wb_sink;

/* All but `destroy` are required. Queries are validated, and there is at least one. */
typedef struct wb_neighbors_functions {
    /* *state is NULL at first, and then whatever the last call left. */
    wb_status (*build)(wb_context *context, const wb_neighbors_job *job, void **state);
    void (*move)(void *state, const wb_vec2 *positions);
    wb_status (*pairs)(void *state, float radius, wb_sink *pairs);
    wb_status (*within)(void *state, const wb_queries *queries, wb_span *spans, wb_sink *ids);
    wb_status (*nearest)(void *state, const wb_queries *queries, uint32_t *ids);
    wb_status (*candidates)(void *state, wb_vec2 point, float radius, wb_sink *ids);
    void (*destroy)(void *state);
} wb_neighbors_functions;

static inline float wb_distance(wb_vec2 a, wb_vec2 b) {
    const float dx = a.x - b.x;
    const float dy = a.y - b.y;
    return dx * dx + dy * dy;
}

/* Points that are within a radius are truly no further apart than this, however their distance was
 * rounded, and even if it underflowed or the square of the radius overflowed. */
static inline float wb_reach(float radius) {
    return radius < 1e19F ? radius * 1.00001F + 1e-18F : INFINITY;
}

WB_END_API

#endif
