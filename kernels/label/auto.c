/* What library users get: `bitrun`, on as many threads as the grid can keep busy. */
#include "label/bitrun/bitrun.h"
#include "label/sizing.h"

static wb_status run(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    return bitrun_label(context, job, wb_label_useful_threads(context, job), result);
}

const wb_kernel WB_PER_ISA(wb_label_auto) = {
    .spec = "label",
    .name = "auto",
    .summary = "the default: bitrun, on as many threads as the size repays",
    .isa = WB_VARIANT_ISA,
    .threading = WB_THREADED,
    .features = WB_LABEL_ANY_ADJACENCY | WB_LABEL_CONVERSIONS,
    .functions = &(const wb_label_functions){.run = run},
};
