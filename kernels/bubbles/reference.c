/* The contract, step by step, on a copy of each board. */
#include "core/topology.h"

#include <string.h>
#include <worldbench/bubbles_kernel.h>

enum { COLOURS, MARKS, FOUND };
enum { UNSEEN, GROUPED, HANGING };

typedef struct board {
    wb_topology topology;
    uint8_t *colours, *marks;
    wb_point *found;
} board;

static size_t index_of(const board *b, wb_point cell) {
    return (size_t)cell.y * (size_t)b->topology.width + (size_t)cell.x;
}

/* Marks and counts the bubbles that connect to one: those of its colour, or for HANGING all. */
static uint32_t spread(const board *b, wb_point start, uint8_t mark) {
    const uint8_t colour = b->colours[index_of(b, start)];
    uint32_t count = 0;
    b->marks[index_of(b, start)] = mark;
    b->found[count++] = start;
    for (uint32_t next = 0; next < count; next++) {
        for (int k = 0; k < b->topology.degree; k++) {
            wb_point cell;
            if (!wb_neighbor(&b->topology, b->found[next], k, &cell))
                continue;
            const size_t i = index_of(b, cell);
            if (b->marks[i] != mark &&
                (mark == HANGING ? b->colours[i] : b->colours[i] == colour)) {
                b->marks[i] = mark;
                b->found[count++] = cell;
            }
        }
    }
    return count;
}

static uint32_t shoot(const board *b, wb_shot shot) {
    const wb_point cell = {(int32_t)shot.cell.x, (int32_t)shot.cell.y};
    b->colours[index_of(b, cell)] = shot.colour;
    const uint32_t group = spread(b, cell, GROUPED);
    if (group < WB_POPPING_GROUP)
        return 0;
    for (uint32_t i = 0; i < group; i++)
        b->colours[index_of(b, b->found[i])] = 0;
    return group;
}

static wb_bubble_tally play(const board *b, const wb_boards *boards, wb_shot shot, uint8_t *fates) {
    wb_bubble_tally tally = {shot.colour ? shoot(b, shot) : 0, 0};
    for (wb_point cell = {0, 0}; cell.y < b->topology.height; cell.y++)
        for (cell.x = 0; cell.x < b->topology.width; cell.x++)
            if (b->colours[index_of(b, cell)] && b->marks[index_of(b, cell)] != HANGING &&
                wb_is_anchor(boards, (size_t)cell.x, (size_t)cell.y))
                spread(b, cell, HANGING);
    for (size_t i = 0; i < (size_t)boards->width * boards->height; i++) {
        const bool drops = b->colours[i] && b->marks[i] != HANGING;
        const bool pops = !b->colours[i] && b->marks[i] == GROUPED;
        tally.dropped += drops;
        if (fates && drops)
            fates[i] = WB_BUBBLE_DROPS;
        else if (fates)
            fates[i] = pops ? WB_BUBBLE_POPS : WB_BUBBLE_STAYS;
    }
    return tally;
}

static wb_status run(wb_context *context, const wb_bubbles_job *job) {
    const wb_boards *boards = &job->boards;
    const size_t cells = (size_t)boards->width * boards->height;
    board b = {.colours = wb_scratch(context, COLOURS, cells),
               .marks = wb_scratch(context, MARKS, cells),
               .found = wb_scratch_array(context, FOUND, cells, sizeof *b.found)};
    if (!b.colours || !b.marks || !b.found)
        return WB_OUT_OF_MEMORY;
    wb_topology_init(&b.topology, (wb_adjacency){WB_CONNECT_HEX, boards->stagger, WB_WRAP_NONE},
                     boards->width, boards->height);
    for (size_t i = 0; i < boards->count; i++) {
        for (size_t y = 0; y < boards->height; y++)
            memcpy(b.colours + y * boards->width, wb_board_row(boards, i, y), boards->width);
        memset(b.marks, UNSEEN, cells);
        const wb_bubble_tally tally = play(&b, boards, job->shots ? job->shots[i] : (wb_shot){},
                                           job->fates ? job->fates + i * cells : nullptr);
        if (job->tallies)
            job->tallies[i] = tally;
    }
    return WB_OK;
}

const wb_kernel wb_bubbles_reference = {
    .spec = "bubbles",
    .name = "reference",
    .summary = "flood fills, as the contract words them",
    .functions = &(const wb_bubbles_functions){.run = run},
};
