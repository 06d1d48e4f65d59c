/* A flood fill with a stack, on a flat copy of the board. The copy has an empty margin, and every
 * other row starts one byte later, so that the six neighbours are the same six offsets everywhere:
 *
 *       -step-1   -step
 *     -1      cell      +1
 *         +step   +step+1
 *
 * A bubble is erased when it is reached, and what is left at the end drops. O(cells). */
#include "core/bits.h"
#include "core/invariants.h"

#include <string.h>
#include <worldbench/bubbles_kernel.h>

/* The last buffers, so that `auto` can call this beside its own. */
enum { CELLS = WB_CONTEXT_BUFFERS - 2, STACK };

typedef struct board {
    const wb_boards *shape;
    uint8_t *cells;
    uint32_t *stack;
    size_t step; /* to the neighbour on the lower left */
} board;

static size_t row_start(const board *b, size_t y) {
    return (y + 1) * b->step + 1 + (y + 1 + (b->shape->stagger == WB_STAGGER_EVEN_ROWS)) / 2;
}

/* Erases what connects to the first `count` entries of the stack, which are erased already. With a
 * colour, it follows only that, and leaves the whole group on the stack. Returns their number. */
WB_INLINE size_t erase(const board *b, size_t count, uint8_t colour, bool by_colour) {
    uint8_t *restrict cells = b->cells;
    uint32_t *restrict stack = b->stack;
    const size_t offsets[] = {1, -(size_t)1, b->step, b->step + 1, -b->step, -b->step - 1};
    size_t done = 0;
    while (by_colour ? done < count : count > 0) {
        const size_t from = stack[by_colour ? done : --count];
        done++;
#pragma GCC unroll 6
        for (size_t k = 0; k < 6; k++) {
            const size_t cell = from + offsets[k];
            if (by_colour ? cells[cell] == colour : cells[cell]) {
                cells[cell] = 0;
                stack[count++] = (uint32_t)cell;
            }
        }
    }
    return done;
}

static uint32_t shoot(const board *b, wb_shot shot) {
    b->stack[0] = (uint32_t)(row_start(b, shot.cell.y) + shot.cell.x);
    const size_t group = erase(b, 1, shot.colour, true);
    if (group >= WB_POPPING_GROUP)
        return (uint32_t)group;
    for (size_t i = 0; i < group; i++)
        b->cells[b->stack[i]] = shot.colour;
    return 0;
}

static void erase_hanging(const board *b) {
    const wb_boards *shape = b->shape;
    size_t count = 0;
    for (size_t y = 0; y < (shape->anchors ? shape->height : 1); y++) {
        const size_t start = row_start(b, y);
        for (size_t x = 0; x < shape->width; x++) {
            if (!wb_is_anchor(shape, x, y))
                continue;
            b->stack[count] = (uint32_t)(start + x);
            count += b->cells[start + x] != 0;
            b->cells[start + x] = 0;
        }
    }
    erase(b, count, 0, false);
}

/* Writes that every bubble which was not erased drops, and returns their number. */
static uint32_t write_drops(const board *b, uint8_t *restrict fates) {
    const size_t width = b->shape->width;
    uint32_t dropped = 0;
    for (size_t y = 0; y < b->shape->height; y++) {
        const uint8_t *left = b->cells + row_start(b, y);
        for (size_t x = 0; x < width; x++) {
            dropped += left[x] != 0;
            if (fates)
                fates[y * width + x] = left[x] != 0;
        }
    }
    return dropped;
}

static void write_pops(const board *b, const uint32_t *group, size_t count, uint8_t *fates) {
    for (size_t i = 0; i < count; i++) {
        size_t y = 2 * (size_t)group[i] / (2 * b->step + 1) - 1;
        y -= group[i] < row_start(b, y);
        WB_ASSERT(y < b->shape->height && group[i] - row_start(b, y) < b->shape->width);
        fates[y * b->shape->width + group[i] - row_start(b, y)] = WB_BUBBLE_POPS;
    }
}

static wb_status run(wb_context *context, const wb_bubbles_job *job) {
    const wb_boards *boards = &job->boards;
    const size_t cells = (size_t)boards->width * boards->height;
    board b = {boards, .step = (size_t)boards->width + 1};
    const size_t bytes = row_start(&b, (size_t)boards->height + 1);
    b.cells = wb_scratch(context, CELLS, bytes);
    uint32_t *stack = wb_scratch_array(context, STACK, cells + 1, sizeof *stack);
    if (!b.cells || !stack)
        return WB_OUT_OF_MEMORY;
    memset(b.cells, 0, bytes);
    for (size_t i = 0; i < boards->count; i++) {
        for (size_t y = 0; y < boards->height; y++)
            memcpy(b.cells + row_start(&b, y), wb_board_row(boards, i, y), boards->width);
        b.stack = stack;
        const uint32_t popped = job->shots && job->shots[i].colour ? shoot(&b, job->shots[i]) : 0;
        b.stack += popped;
        erase_hanging(&b);
        uint8_t *fates = job->fates ? job->fates + i * cells : nullptr;
        const uint32_t dropped = write_drops(&b, fates);
        if (fates)
            write_pops(&b, stack, popped, fates);
        if (job->tallies)
            job->tallies[i] = (wb_bubble_tally){popped, dropped};
    }
    return WB_OK;
}

const wb_kernel wb_bubbles_stack = {
    .spec = "bubbles",
    .name = "stack",
    .summary = "a flood fill on a flat array with a margin",
    .functions = &(const wb_bubbles_functions){.run = run},
};
