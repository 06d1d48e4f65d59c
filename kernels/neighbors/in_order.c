#include "neighbors/in_order.h"

#include "core/bits.h"

#include <string.h>

constexpr int BLOCK_INPUTS = 4096;
constexpr int BYTES_PER_INPUT = 192;
constexpr int BLOCK_BYTES = BLOCK_INPUTS * BYTES_PER_INPUT;

typedef struct block {
    alignas(64) size_t first;
    size_t end, start, count;
    alignas(64) char items[BLOCK_BYTES];
} block;

typedef struct rounds {
    const wb_producer *producer;
    const wb_sink *sink;
    block *blocks;
    size_t next, shares;
} rounds;

/* A block that outgrew its buffer was only counted, and is made again in its place. */
static void place(const rounds *r, const block *b) {
    const wb_producer *p = r->producer;
    if (b->first == b->end || b->start + b->count > r->sink->capacity)
        return;
    if (b->count * p->item_bytes > BLOCK_BYTES)
        p->produce(p->argument, b->first, b->end,
                   &(wb_sink){r->sink->items, b->start + b->count, b->start});
    else if (b->count)
        memcpy((char *)r->sink->items + b->start * p->item_bytes, b->items,
               b->count * p->item_bytes);
    if (p->placed)
        p->placed(p->argument, b->first, b->end, b->start);
}

static void run_round(void *argument, size_t share) {
    const rounds *r = argument;
    const wb_producer *p = r->producer;
    block *b = &r->blocks[share];
    place(r, b);
    const size_t inputs = WB_MIN(p->inputs - r->next, r->shares * BLOCK_INPUTS);
    b->first = r->next + wb_share_start(inputs, share, r->shares);
    b->end = r->next + wb_share_start(inputs, share + 1, r->shares);
    wb_sink own = {b->items, BLOCK_BYTES / p->item_bytes, 0};
    if (b->first < b->end)
        p->produce(p->argument, b->first, b->end, &own);
    b->count = own.count;
}

wb_status wb_produce_in_order(wb_context *context, int buffer, const wb_producer *producer,
                              size_t shares, wb_sink *sink) {
    if (shares == 1) {
        producer->produce(producer->argument, 0, producer->inputs, sink);
        if (producer->placed)
            producer->placed(producer->argument, 0, producer->inputs, 0);
        return WB_OK;
    }
    rounds r = {producer, sink, wb_scratch_array(context, buffer, shares, sizeof(block)), 0,
                shares};
    if (!r.blocks)
        return WB_OUT_OF_MEMORY;
    for (block *b = r.blocks; b < r.blocks + shares; b++)
        b->first = b->end = 0;
    for (bool is_last = false; !is_last; r.next = r.blocks[shares - 1].end) {
        is_last = r.next == producer->inputs;
        wb_parallel_for(context, shares, run_round, &r);
        for (block *b = r.blocks; b < r.blocks + shares; b++) {
            b->start = sink->count;
            sink->count += b->count;
        }
    }
    return WB_OK;
}
