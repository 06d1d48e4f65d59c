/* Buffers that grow on demand and are kept. */
#include "core/scratch.h"

#include "core/invariants.h"

#include <string.h>

constexpr int CACHE_LINE = 64;
constexpr int SMALLEST_EXTENSION = 4096;

void *wb_zeroed(const wb_allocator *allocator, size_t bytes) {
    void *block = allocator->allocate(allocator->user, bytes);
    return block ? memset(block, 0, bytes) : nullptr;
}

void wb_release(wb_allocator allocator, void *block, size_t bytes) {
    if (block)
        allocator.release(allocator.user, block, bytes);
}

static void release(const wb_allocator *allocator, wb_buffer *buffer) {
    wb_release(*allocator, buffer->block, buffer->bytes + CACHE_LINE);
    *buffer = (wb_buffer){};
}

static wb_buffer allocate(const wb_allocator *allocator, size_t bytes) {
    char *block =
        bytes < SIZE_MAX / 2 ? allocator->allocate(allocator->user, bytes + CACHE_LINE) : nullptr;
    if (!block)
        return (wb_buffer){};
    return (wb_buffer){block + (-(uintptr_t)block & (CACHE_LINE - 1)), bytes, block};
}

void *wb_scratch(wb_context *context, int index, size_t bytes) {
    WB_ASSERT(index >= 0 && index < WB_CONTEXT_BUFFERS);
    wb_buffer *buffer = &context->buffers[index];
    if (!buffer->data || bytes > buffer->bytes) {
        release(&context->allocator, buffer);
        *buffer = allocate(&context->allocator, bytes);
    }
    return buffer->data;
}

void *wb_scratch_array(wb_context *context, int index, uint64_t count, size_t size) {
    return wb_scratch(context, index, wb_size_product(count, size));
}

void *wb_scratch_extend(wb_context *context, int index, size_t bytes) {
    WB_ASSERT(index >= 0 && index < WB_CONTEXT_BUFFERS);
    wb_buffer *buffer = &context->buffers[index];
    if (buffer->data && bytes <= buffer->bytes)
        return buffer->data;
    size_t doubled = buffer->bytes < SMALLEST_EXTENSION ? SMALLEST_EXTENSION : 2 * buffer->bytes;
    wb_buffer larger = allocate(&context->allocator, bytes > doubled ? bytes : doubled);
    if (!larger.data)
        return nullptr;
    if (buffer->data)
        memcpy(larger.data, buffer->data, buffer->bytes);
    release(&context->allocator, buffer);
    *buffer = larger;
    return larger.data;
}

void wb_scratch_release(wb_context *context, int index) {
    release(&context->allocator, &context->buffers[index]);
}

void wb_scratch_release_all(wb_context *context) {
    for (int index = 0; index < WB_CONTEXT_BUFFERS; index++)
        release(&context->allocator, &context->buffers[index]);
}
