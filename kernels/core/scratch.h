/* The numbered buffers of a wb_context, beyond what worldbench/kernel.h offers, and plain blocks
 * from its allocator. */
#ifndef WB_CORE_SCRATCH_H
#define WB_CORE_SCRATCH_H

#include "core/sizes.h"

#include <worldbench/kernel.h>

void wb_scratch_release(wb_context *context, int index);
void wb_scratch_release_all(wb_context *context);

/* Returns a buffer with room for `count` elements and with its old contents, or NULL. It is cheap
 * enough for an inner loop. */
static inline void *wb_scratch_fit(wb_context *context, int index, size_t count, size_t size) {
    const wb_buffer *buffer = &context->buffers[index];
    const size_t bytes = wb_size_product(count, size);
    return bytes <= buffer->bytes ? buffer->data : wb_scratch_extend(context, index, bytes);
}

/* Grows a buffer to `count` elements, keeping its contents, and points `pointer` at it. If memory
 * runs out it is false, and leaves `pointer` alone. */
#define WB_KEEP(context, index, pointer, count)                                                    \
    (wb_scratch_reserve(context, index, wb_size_product(count, sizeof(typeof(*(pointer))))) &&     \
     ((pointer) = (context)->buffers[index].data, true))

static inline bool wb_scratch_reserve(wb_context *context, int index, size_t bytes) {
    const wb_buffer *buffer = &context->buffers[index];
    return (buffer->data && bytes <= buffer->bytes) || wb_scratch_extend(context, index, bytes);
}

/* A block of zeros straight from the allocator, or NULL. */
void *wb_zeroed(const wb_allocator *allocator, size_t bytes);

/* Gives a block back, unless it is NULL. The allocator is a copy, since it may lie in the block. */
void wb_release(wb_allocator allocator, void *block, size_t bytes);

#endif
