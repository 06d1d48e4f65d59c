#include "mutants.h"

#include <worldbench/bubbles_kernel.h>

typedef enum fault {
    NONE,
    IGNORES_THE_STRIDE,
    IGNORES_THE_STAGGER,
    IGNORES_THE_ANCHORS,
    HAS_7_BIT_COLOURS,
    LOSES_COLUMNS_PAST_A_WORD,
    SKIPS_A_PARTIAL_VECTOR,
    FIRES_A_SHOT_OF_NO_COLOUR,
    COUNTS_ONLY_WITH_FATES,
} fault;

/* Gives `reference` a copy of one board. */
static wb_status run_board(fault f, wb_context *context, wb_bubbles_job job, size_t board) {
    const wb_boards given = job.boards;
    const size_t cells = (size_t)given.width * given.height;
    const size_t stride = f == IGNORES_THE_STRIDE ? given.width : given.stride;
    uint8_t *copy = wb_scratch(context, WB_CONTEXT_BUFFERS - 1, cells);
    if (!copy)
        return WB_OUT_OF_MEMORY;
    for (size_t i = 0; i < cells; i++) {
        const size_t x = i % given.width;
        copy[i] = wb_board_row(&given, board, 0)[i / given.width * stride + x];
        if (f == HAS_7_BIT_COLOURS)
            copy[i] &= 127;
        if (f == LOSES_COLUMNS_PAST_A_WORD && x >= 64)
            copy[i] = 0;
    }
    wb_shot shot = job.shots ? job.shots[board] : (wb_shot){};
    if (f == FIRES_A_SHOT_OF_NO_COLOUR && !shot.colour)
        shot.colour = 1;
    job.boards = (wb_boards){copy,
                             given.width,
                             given.height,
                             1,
                             given.width,
                             cells,
                             f == IGNORES_THE_STAGGER ? WB_STAGGER_ODD_ROWS : given.stagger,
                             f == IGNORES_THE_ANCHORS ? nullptr : given.anchors};
    job.shots = job.shots ? &shot : nullptr;
    job.fates = job.fates ? job.fates + board * cells : nullptr;
    job.tallies =
        job.tallies && (job.fates || f != COUNTS_ONLY_WITH_FATES) ? job.tallies + board : nullptr;
    return ((const wb_bubbles_functions *)functions_of("bubbles", "reference"))->run(context, &job);
}

static wb_status run_with(fault f, wb_context *context, const wb_bubbles_job *job) {
    size_t count = job->boards.count;
    if (f == SKIPS_A_PARTIAL_VECTOR && count > 8)
        count -= count % 8;
    wb_status status = WB_OK;
    for (size_t board = 0; board < count && status == WB_OK; board++)
        status = run_board(f, context, *job, board);
    return status;
}

#define KERNEL(name, fault)                                                                        \
    static wb_status run_##fault(wb_context *context, const wb_bubbles_job *job) {                 \
        return run_with(fault, context, job);                                                      \
    }                                                                                              \
    static const wb_kernel fault##_kernel = {                                                      \
        "bubbles", name, #fault, .functions = &(const wb_bubbles_functions){.run = run_##fault}}

KERNEL("faithful", NONE);
KERNEL("mutant-stride", IGNORES_THE_STRIDE);
KERNEL("mutant-stagger", IGNORES_THE_STAGGER);
KERNEL("mutant-anchors", IGNORES_THE_ANCHORS);
KERNEL("mutant-colours", HAS_7_BIT_COLOURS);
KERNEL("mutant-wide", LOSES_COLUMNS_PAST_A_WORD);
KERNEL("mutant-batch", SKIPS_A_PARTIAL_VECTOR);
KERNEL("mutant-no-shot", FIRES_A_SHOT_OF_NO_COLOUR);
KERNEL("mutant-tallies", COUNTS_ONLY_WITH_FATES);

MUTANTS(&NONE_kernel, &IGNORES_THE_STRIDE_kernel, &IGNORES_THE_STAGGER_kernel,
        &IGNORES_THE_ANCHORS_kernel, &HAS_7_BIT_COLOURS_kernel, &LOSES_COLUMNS_PAST_A_WORD_kernel,
        &SKIPS_A_PARTIAL_VECTOR_kernel, &FIRES_A_SHOT_OF_NO_COLOUR_kernel,
        &COUNTS_ONLY_WITH_FATES_kernel);
