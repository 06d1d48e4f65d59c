#include "core/batch.h"

#include "core/bits.h"
#include "core/invariants.h"

wb_status wb_batch_init(wb_batch *batch, const wb_context *context, const void *inputs,
                        const uint32_t *ends, size_t count, uint32_t most_inputs,
                        uint32_t inputs_per_thread) {
    *batch = (wb_batch){ends, count, .shares = 1};
    if (count > most_inputs)
        return WB_TOO_LARGE;
    if (count && !ends)
        return WB_INVALID_ARGUMENT;
    for (size_t i = 0; i < count; batch->total = ends[i++]) {
        if (ends[i] < batch->total)
            return WB_INVALID_ARGUMENT;
        batch->largest = WB_MAX(batch->largest, ends[i] - batch->total);
    }
    if (batch->total > most_inputs)
        return WB_TOO_LARGE;
    const size_t useful = WB_MIN(count, batch->total / inputs_per_thread);
    batch->shares = WB_MAX(1, WB_MIN((size_t)context->threads, useful));
    return batch->total && !inputs ? WB_INVALID_ARGUMENT : WB_OK;
}

size_t wb_batch_share_start(const wb_batch *batch, size_t share) {
    WB_ASSERT(share <= batch->shares);
    if (share == 0 || share == batch->shares)
        return share ? batch->count : 0;
    const size_t inputs = wb_share_start(batch->total, share, batch->shares);
    /* A binary search for the part that holds that input. */
    size_t first = 0;
    for (size_t size = batch->count; size > 1; size -= size / 2)
        first += batch->ends[first + size / 2 - 1] <= inputs ? size / 2 : 0;
    return first;
}
