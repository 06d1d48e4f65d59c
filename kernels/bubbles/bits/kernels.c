/* The four kernels on bits. They differ in whether small boards are flooded singly or a vector at a
 * time, and in whether large ones are flooded or labeled. bits.h has the idea. */
#include "bubbles/bits/bits.h"

/* A smaller share saves less time than it takes to hand it to a waiting thread. */
constexpr int WORDS_PER_THREAD = 512;

static wb_status create(wb_context *context, void **state) {
    bits_state *made = *state = wb_scratch(context, BITS_STATE, sizeof *made);
    if (made)
        *made = (bits_state){};
    return made ? WB_OK : WB_OUT_OF_MEMORY;
}

static void destroy(void *state) {
    wb_label_destroy(((bits_state *)state)->labelers[0]);
    wb_label_destroy(((bits_state *)state)->labelers[1]);
}

WB_INLINE const small_shape *shape_for(const wb_bubbles_job *job) {
    small_shape *shape = &((bits_state *)job->state)->shape;
    if (shape->width != job->boards.width || shape->height != job->boards.height ||
        shape->stagger != job->boards.stagger)
        *shape = small_shape_of(&job->boards);
    return shape;
}

typedef struct shared {
    const small_shape *shape;
    const wb_bubbles_job *job;
    size_t shares;
} shared;

static void solve_share(void *argument, size_t share) {
    const shared *s = argument;
    small_boards_solve(s->shape, s->job, wb_share_start(s->job->boards.count, share, s->shares),
                       wb_share_start(s->job->boards.count, share + 1, s->shares), false);
}

WB_INLINE wb_status solve(wb_context *context, const wb_bubbles_job *job, bool one_by_one,
                          flood_method method) {
    const small_shape *shape = shape_for(job);
    if (!shape->words)
        return large_boards_solve(context, job, method);
    const size_t shares =
        WB_MIN((size_t)context->threads, job->boards.count * shape->words / WORDS_PER_THREAD);
    if (shares > 1)
        wb_parallel_for(context, shares, solve_share, &(shared){shape, job, shares});
    else
        small_boards_solve(shape, job, 0, job->boards.count, one_by_one);
    return WB_OK;
}

static wb_status run_bitboard(wb_context *context, const wb_bubbles_job *job) {
    return solve(context, job, true, BY_BITS);
}

static wb_status run_batch(wb_context *context, const wb_bubbles_job *job) {
    return solve(context, job, false, BY_BITS);
}

static wb_status run_label(wb_context *context, const wb_bubbles_job *job) {
    return large_boards_solve(context, job, BY_LABELS);
}

/* A tall, narrow board goes to `stack`, since a plane gives each row a whole word. */
static wb_status run_auto(wb_context *context, const wb_bubbles_job *job) {
    constexpr int NARROWEST_PLANE = 10;
    extern const wb_kernel wb_bubbles_stack;
    if (job->boards.width < NARROWEST_PLANE && !shape_for(job)->words)
        return ((const wb_bubbles_functions *)wb_bubbles_stack.functions)->run(context, job);
    return solve(context, job, false, BY_EITHER);
}

#define KERNEL(id, kernel_threading, kernel_summary)                                               \
    const wb_kernel WB_PER_ISA(wb_bubbles_##id) = {                                                \
        .spec = "bubbles",                                                                         \
        .name = #id,                                                                               \
        .summary = (kernel_summary),                                                               \
        .isa = WB_VARIANT_ISA,                                                                     \
        .threading = (kernel_threading),                                                           \
        .functions = &(const wb_bubbles_functions){run_##id, create, destroy},                     \
    }

KERNEL(bitboard, WB_SERIAL, "floods one board at a time, as bits");
KERNEL(batch, WB_THREADED, "floods a vector of small boards at a time");
KERNEL(label, WB_THREADED, "labels the hex regions, and keeps those on an anchor");
KERNEL(auto, WB_THREADED, "the default: batch, which turns to label where a large board winds");
