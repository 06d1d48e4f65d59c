/* What a kernel of the spec `bubbles` implements. The contract is in bubbles.h. */
#ifndef WORLDBENCH_BUBBLES_KERNEL_H
#define WORLDBENCH_BUBBLES_KERNEL_H

#include <worldbench/bubbles.h>
#include <worldbench/kernel.h>

WB_BEGIN_API

/* One call, already validated. The boards have cells and a stride. Their count is that of the
 * answers, and their board_stride is 0 if all share one board. */
typedef struct wb_bubbles_job {
    wb_boards boards;
    const wb_shot *shots; /* NULL for none */
    uint8_t *fates;
    wb_bubble_tally *tallies;
    void *state; /* from `create` */
} wb_bubbles_job;

/* Only `run` is required. */
typedef struct wb_bubbles_functions {
    wb_status (*run)(wb_context *context, const wb_bubbles_job *job);
    wb_status (*create)(wb_context *context, void **state);
    void (*destroy)(void *state);
} wb_bubbles_functions;

static inline const uint8_t *wb_board_row(const wb_boards *boards, size_t board, size_t y) {
    return boards->cells + board * boards->board_stride + y * boards->stride;
}

static inline bool wb_row_is_shifted(const wb_boards *boards, size_t y) {
    return (y % 2 == 1) == (boards->stagger == WB_STAGGER_ODD_ROWS);
}

static inline bool wb_is_anchor(const wb_boards *boards, size_t x, size_t y) {
    return boards->anchors ? boards->anchors[y * boards->width + x] != 0 : y == 0;
}

WB_END_API

#endif
