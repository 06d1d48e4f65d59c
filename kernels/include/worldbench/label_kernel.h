/* What a kernel of the spec `label` implements. The contract is in label.h. */
#ifndef WORLDBENCH_LABEL_KERNEL_H
#define WORLDBENCH_LABEL_KERNEL_H

#include <worldbench/kernel.h>
#include <worldbench/label.h>

WB_BEGIN_API

enum wb_label_feature : uint32_t {
    WB_LABEL_4 = 1 << 0,
    WB_LABEL_8 = 1 << 1,
    WB_LABEL_HEX = 1 << 2,
    WB_LABEL_WRAP = 1 << 3,
    WB_LABEL_ANY_ADJACENCY = WB_LABEL_4 | WB_LABEL_8 | WB_LABEL_HEX | WB_LABEL_WRAP,
    /* The library supplies these three around a kernel that lacks them, unless it is a peer. */
    WB_LABEL_STATS = 1 << 4,
    WB_LABEL_BITS = 1 << 5,
    WB_LABEL_NO_LABELS = 1 << 6,
    WB_LABEL_CONVERSIONS = WB_LABEL_STATS | WB_LABEL_BITS | WB_LABEL_NO_LABELS,
};

/* One call, already validated: the grid has cells, neither stride is 0, and the job asks only for
 * features that the kernel declares. */
typedef struct wb_label_job {
    wb_grid grid;
    wb_adjacency adjacency;
    bool stats;
    uint32_t *labels;
    size_t label_stride;
    void *state; /* from `create` */
} wb_label_job;

/* Only `run` is required. */
typedef struct wb_label_functions {
    wb_status (*run)(wb_context *context, const wb_label_job *job, wb_label_result *result);
    wb_status (*create)(wb_context *context, void **state);
    void (*destroy)(wb_context *context, void *state);
    /* For peers alone: rewrites the last run's answer, which is in the peer's own numbering and
     * layout, as the contract has it. The harness keeps this outside the clock. */
    wb_status (*normalize)(const wb_label_job *job, wb_label_result *result);
} wb_label_functions;

/* The feature bits that a call of this kind needs and the kernel cannot be run with. */
uint32_t wb_label_missing_features(const wb_kernel *kernel, const wb_label_options *options,
                                   wb_cell_format format, bool with_labels);

/* After a successful wb_label_run on a peer, calls its `normalize`. Otherwise does nothing. */
wb_status wb_label_normalize(wb_labeler *labeler, wb_label_result *result);

WB_END_API

#endif
