/* A batch is many small problems in one list of inputs. Each problem is a *part* of the list, given
 * by where it ends. A *share* is the parts that one thread takes. */
#ifndef WB_CORE_BATCH_H
#define WB_CORE_BATCH_H

#include <worldbench/geometry.h>
#include <worldbench/kernel.h>

typedef struct wb_batch {
    const uint32_t *ends;
    size_t count, shares;
    uint32_t total, largest; /* inputs in all, and in one part */
} wb_batch;

/* Checks the ends, and takes a thread for every so many inputs. */
wb_status wb_batch_init(wb_batch *batch, const wb_context *context, const void *inputs,
                        const uint32_t *ends, size_t count, uint32_t most_inputs,
                        uint32_t inputs_per_thread);

/* The first part of a share. Shares have about as many inputs each. */
size_t wb_batch_share_start(const wb_batch *batch, size_t share);

#endif
