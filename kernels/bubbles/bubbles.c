/* The typed API of `bubbles`. */
#include "core/bits.h"
#include "core/instance.h"
#include "core/overlap.h"

#include <string.h>
#include <worldbench/bubbles_kernel.h>

WB_DECLARE_KERNELS(bubbles);

struct wb_bubbles {
    wb_instance instance;
    wb_bubbles_functions kernel;
    void *state;
};

wb_status wb_bubbles_create(const wb_options *options, wb_bubbles **solver) {
    if (!solver)
        return WB_INVALID_ARGUMENT;
    const wb_options chosen = options ? *options : wb_default_options();
    wb_status status;
    wb_bubbles *made = *solver =
        wb_instance_create(&chosen, wb_bubbles_kernels(), sizeof *made, &status);
    if (!made)
        return status;
    made->kernel = *(const wb_bubbles_functions *)made->instance.kernel->functions;
    if (made->kernel.create)
        status = made->kernel.create(&made->instance.context, &made->state);
    if (status != WB_OK) {
        wb_bubbles_destroy(made);
        *solver = nullptr;
    }
    return status;
}

void wb_bubbles_destroy(wb_bubbles *solver) {
    if (!solver)
        return;
    if (solver->state && solver->kernel.destroy)
        solver->kernel.destroy(solver->state);
    wb_instance_destroy(&solver->instance);
}

static inline wb_status prepare(const wb_boards *given, wb_boards *boards) {
    const uint64_t cells = (uint64_t)given->width * given->height;
    const size_t stride = given->stride ? given->stride : given->width;
    /* A copy of the whole would wait for the caller's stores of the parts. */
    *boards = (wb_boards){.cells = given->cells,
                          .width = given->width,
                          .height = given->height,
                          .count = given->count,
                          .stride = stride,
                          .board_stride =
                              given->board_stride ? given->board_stride : stride * given->height,
                          .stagger = given->stagger,
                          .anchors = given->anchors};
    if (cells > WB_MAX_CELLS)
        return WB_TOO_LARGE;
    if ((unsigned)given->stagger > WB_STAGGER_EVEN_ROWS || boards->stride < given->width ||
        (!given->cells && cells && given->count))
        return WB_INVALID_ARGUMENT;
    return WB_OK;
}

static inline wb_footprint board_at(const wb_boards *b, size_t i) {
    return (wb_footprint){b->cells + i * b->board_stride, b->width, b->stride, b->height};
}

[[gnu::cold, gnu::noinline]] static bool overlaps_a_board(const wb_boards *b, const void *output,
                                                          size_t bytes) {
    for (size_t i = 0; b->cells && i < b->count; i++)
        if (wb_overlap(board_at(b, i), (wb_footprint){output, bytes, 0, 1}))
            return true;
    return false;
}

/* A call on one small board is short, so the boards are first tried as a whole, gaps and all. */
WB_INLINE bool overlaps_input(const wb_bubbles_job *job, wb_footprint output) {
    const wb_boards *b = &job->boards;
    const wb_footprint all = {b->cells, b->stride * b->height, b->board_stride, b->count};
    return output.start &&
           ((wb_may_overlap(output, all) && overlaps_a_board(b, output.start, output.row_bytes)) ||
            (b->anchors &&
             wb_overlap(output, WB_ARRAY_FOOTPRINT(b->anchors, (size_t)b->width * b->height))) ||
            (job->shots && wb_overlap(output, WB_ARRAY_FOOTPRINT(job->shots, b->count))));
}

WB_INLINE wb_status run(wb_bubbles *solver, const wb_bubbles_job *job) {
    const size_t cells = (size_t)job->boards.width * job->boards.height;
    const wb_footprint fates = WB_ARRAY_FOOTPRINT(job->fates, job->boards.count * cells);
    const wb_footprint tallies = WB_ARRAY_FOOTPRINT(job->tallies, job->boards.count);
    if (wb_overlap(fates, tallies) || overlaps_input(job, fates) || overlaps_input(job, tallies))
        return WB_INVALID_ARGUMENT;
    if (job->boards.count && job->boards.width && job->boards.height)
        return solver->kernel.run(&solver->instance.context, job);
    if (job->tallies)
        memset(job->tallies, 0, job->boards.count * sizeof *job->tallies);
    return WB_OK;
}

wb_status wb_bubbles_anchor(wb_bubbles *solver, const wb_boards *boards, uint8_t *fates,
                            wb_bubble_tally *tallies) {
    if (!solver || !boards)
        return WB_INVALID_ARGUMENT;
    wb_bubbles_job job = {.fates = fates, .tallies = tallies, .state = solver->state};
    const wb_status status = prepare(boards, &job.boards);
    return status == WB_OK ? run(solver, &job) : status;
}

wb_status wb_bubbles_shoot(wb_bubbles *solver, const wb_boards *boards, const wb_shot *shots,
                           size_t shot_count, uint8_t *fates, wb_bubble_tally *tallies) {
    if (!solver || !boards || (shot_count && !shots) ||
        (boards->count != 1 && boards->count != shot_count))
        return WB_INVALID_ARGUMENT;
    wb_bubbles_job job = {.shots = shots, fates, tallies, solver->state};
    const wb_status status = prepare(boards, &job.boards);
    if (status != WB_OK)
        return status;
    job.boards.count = shot_count;
    if (boards->count == 1)
        job.boards.board_stride = 0;
    for (size_t i = 0; i < shot_count; i++) {
        const wb_cell cell = shots[i].cell;
        if (shots[i].colour && (cell.x >= boards->width || cell.y >= boards->height ||
                                wb_board_row(&job.boards, i, cell.y)[cell.x]))
            return WB_OUT_OF_RANGE;
    }
    return run(solver, &job);
}
