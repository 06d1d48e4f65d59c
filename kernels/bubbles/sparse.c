/* The usual first version: a hash map from position to bubble, a stack, and a list of neighbours
 * that is built for each bubble as it is visited. O(bubbles), with a large constant. */
#include "core/bits.h"

#include <string.h>
#include <worldbench/bubbles_kernel.h>

enum { BUBBLES, BUCKETS, STACK };

typedef struct bubble {
    wb_cell cell;
    uint8_t colour, fate;
    struct bubble *next; /* in its bucket */
} bubble;

typedef struct bubble_map {
    const wb_boards *boards;
    bubble *bubbles, **buckets, **stack;
    size_t count;
    unsigned bucket_bits;
} bubble_map;

static bubble **bucket_of(const bubble_map *map, wb_cell cell) {
    const uint64_t key = (uint64_t)cell.y << 32 | cell.x;
    return &map->buckets[key * 0x9E3779B97F4A7C15 >> (64 - map->bucket_bits)];
}

/* Every bubble drops until it is found to hang. */
static bubble *insert(bubble_map *map, wb_cell cell, uint8_t colour) {
    bubble **bucket = bucket_of(map, cell);
    map->bubbles[map->count] = (bubble){cell, colour, WB_BUBBLE_DROPS, *bucket};
    return *bucket = &map->bubbles[map->count++];
}

static size_t list_neighbors(const bubble_map *map, wb_cell at, bubble **list) {
    const uint32_t beside = wb_row_is_shifted(map->boards, at.y) ? at.x + 1 : at.x - 1;
    const wb_cell cells[] = {{at.x - 1, at.y},   {at.x + 1, at.y}, {at.x, at.y - 1},
                             {beside, at.y - 1}, {at.x, at.y + 1}, {beside, at.y + 1}};
    size_t count = 0;
    for (size_t k = 0; k < 6; k++) {
        bubble *found = *bucket_of(map, cells[k]);
        while (found && (found->cell.x != cells[k].x || found->cell.y != cells[k].y))
            found = found->next;
        if (found)
            list[count++] = found;
    }
    return count;
}

/* Changes the fate of a bubble and of all that connect to it and share its present one. To hang,
 * they need not share its colour. */
static uint32_t spread(const bubble_map *map, bubble *start, uint8_t fate) {
    const uint8_t old = start->fate;
    uint32_t count = 0;
    bubble **top = map->stack;
    start->fate = fate;
    for (*top++ = start; top > map->stack; count++) {
        bubble *neighbors[6];
        const bubble *from = *--top;
        const size_t found = list_neighbors(map, from->cell, neighbors);
        for (size_t k = 0; k < found; k++) {
            if (neighbors[k]->fate == old &&
                (fate == WB_BUBBLE_STAYS || neighbors[k]->colour == start->colour)) {
                neighbors[k]->fate = fate;
                *top++ = neighbors[k];
            }
        }
    }
    return count;
}

static wb_bubble_tally play(bubble_map *map, size_t board, wb_shot shot) {
    const wb_boards *boards = map->boards;
    map->count = 0;
    memset(map->buckets, 0, sizeof(bubble *) << map->bucket_bits);
    for (wb_cell cell = {0, 0}; cell.y < boards->height; cell.y++)
        for (cell.x = 0; cell.x < boards->width; cell.x++)
            if (wb_board_row(boards, board, cell.y)[cell.x])
                insert(map, cell, wb_board_row(boards, board, cell.y)[cell.x]);
    bubble *placed = shot.colour ? insert(map, shot.cell, shot.colour) : nullptr;
    uint32_t popped = placed ? spread(map, placed, WB_BUBBLE_POPS) : 0;
    if (placed && popped < WB_POPPING_GROUP)
        popped -= spread(map, placed, WB_BUBBLE_DROPS);
    uint32_t hanging = 0;
    for (bubble *b = map->bubbles; b < map->bubbles + map->count; b++)
        if (b->fate == WB_BUBBLE_DROPS && wb_is_anchor(boards, b->cell.x, b->cell.y))
            hanging += spread(map, b, WB_BUBBLE_STAYS);
    return (wb_bubble_tally){popped, (uint32_t)map->count - popped - hanging};
}

static wb_status run(wb_context *context, const wb_bubbles_job *job) {
    const size_t cells = (size_t)job->boards.width * job->boards.height;
    bubble_map map = {&job->boards, .bucket_bits = 64 - (unsigned)__builtin_clzll(cells)};
    map.bubbles = wb_scratch_array(context, BUBBLES, cells, sizeof(bubble));
    map.buckets =
        wb_scratch_array(context, BUCKETS, UINT64_C(1) << map.bucket_bits, sizeof(bubble *));
    map.stack = wb_scratch_array(context, STACK, cells, sizeof(bubble *));
    if (!map.bubbles || !map.buckets || !map.stack)
        return WB_OUT_OF_MEMORY;
    for (size_t i = 0; i < job->boards.count; i++) {
        const wb_bubble_tally tally = play(&map, i, job->shots ? job->shots[i] : (wb_shot){});
        if (job->tallies)
            job->tallies[i] = tally;
        uint8_t *fates =
            job->fates ? memset(job->fates + i * cells, WB_BUBBLE_STAYS, cells) : nullptr;
        for (const bubble *b = map.bubbles; fates && b < map.bubbles + map.count; b++)
            fates[(size_t)b->cell.y * job->boards.width + b->cell.x] = b->fate;
    }
    return WB_OK;
}

const wb_kernel wb_bubbles_sparse = {
    .spec = "bubbles",
    .name = "sparse",
    .summary = "a hash map of bubbles, a stack and a list of neighbours for each",
    .functions = &(const wb_bubbles_functions){.run = run},
};
