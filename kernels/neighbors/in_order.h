/* Output of unknown length from several threads, in the order that one thread would give it.
 *
 * The work goes in rounds. In each, a thread copies the block that it made last to its place, which
 * is known by then, and makes another in a buffer of its own that stays in its cache. */
#ifndef WB_NEIGHBORS_IN_ORDER_H
#define WB_NEIGHBORS_IN_ORDER_H

#include <worldbench/neighbors_kernel.h>

typedef struct wb_producer {
    /* Adds the output of the inputs from `first` up to `end`. */
    void (*produce)(void *argument, size_t first, size_t end, wb_sink *sink);
    /* Learns where in the whole their output starts. May be NULL. */
    void (*placed)(void *argument, size_t first, size_t end, size_t start);
    void *argument;
    size_t inputs, item_bytes;
} wb_producer;

/* Takes one buffer of the context. */
wb_status wb_produce_in_order(wb_context *context, int buffer, const wb_producer *producer,
                              size_t shares, wb_sink *sink);

#endif
