/* The default kernel: `simd`, but all pairs for so few units that any index costs more. */
#include "neighbors/simd/sorted.h"

constexpr int MOST_UNINDEXED = 16;

extern const wb_kernel wb_neighbors_reference, WB_PER_ISA(wb_neighbors_simd);

typedef struct choice {
    const wb_neighbors_functions *kernel;
    void *state; /* one of the next */
    void *unindexed, *indexed;
} choice;

static wb_status build(wb_context *context, const wb_neighbors_job *job, void **state) {
    if (!*state && (*state = wb_scratch(context, GRID_BUFFERS, sizeof(choice))))
        memset(*state, 0, sizeof(choice));
    choice *c = *state;
    if (!c)
        return WB_OUT_OF_MEMORY;
    const bool are_few = job->count <= MOST_UNINDEXED;
    for (size_t i = 0; are_few && i < job->count; i++)
        if (!isfinite(job->positions[i].x) || !isfinite(job->positions[i].y))
            return WB_NOT_FINITE;
    c->kernel = (are_few ? &wb_neighbors_reference : &WB_PER_ISA(wb_neighbors_simd))->functions;
    void **own = are_few ? &c->unindexed : &c->indexed;
    const wb_status status = c->kernel->build(context, job, own);
    c->state = *own;
    return status;
}

static void move(void *state, const wb_vec2 *positions) {
    const choice *c = state;
    c->kernel->move(c->state, positions);
}

static wb_status pairs(void *state, float radius, wb_sink *found) {
    const choice *c = state;
    return c->kernel->pairs(c->state, radius, found);
}

static wb_status within(void *state, const wb_queries *queries, wb_span *spans, wb_sink *ids) {
    const choice *c = state;
    return c->kernel->within(c->state, queries, spans, ids);
}

static wb_status nearest(void *state, const wb_queries *queries, uint32_t *ids) {
    const choice *c = state;
    return c->kernel->nearest(c->state, queries, ids);
}

static wb_status candidates(void *state, wb_vec2 point, float radius, wb_sink *ids) {
    const choice *c = state;
    return c->kernel->candidates(c->state, point, radius, ids);
}

static void destroy(void *state) {
    const choice *c = state;
    if (c->indexed)
        grid_destroy(c->indexed);
}

const wb_kernel WB_PER_ISA(wb_neighbors_auto) = {
    .spec = "neighbors",
    .name = "auto",
    .summary = "the default: simd, or all pairs of a few units",
    .isa = WB_VARIANT_ISA,
    .threading = WB_THREADED,
    .features = WB_NEIGHBORS_CHECKS_UNITS,
    .functions = &(const wb_neighbors_functions){build, move, pairs, within, nearest, candidates,
                                                 destroy},
};
