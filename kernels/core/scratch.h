#ifndef WB_CORE_SCRATCH_H
#define WB_CORE_SCRATCH_H

#include <worldbench/kernel.h>

void wb_scratch_release_all(wb_context *context);

/* Room for `count` elements in a buffer that fills as it goes. Cheap enough for an inner loop. */
static inline void *wb_scratch_fit(wb_context *context, int index, size_t count, size_t size) {
    const wb_buffer *buffer = &context->buffers[index];
    return count * size <= buffer->bytes ? buffer->data
                                         : wb_scratch_extend(context, index, count * size);
}

#endif
