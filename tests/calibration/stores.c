/* For scripts/calibrate-gate: kernels of `label` that show whether a turn depends on the one
 * before. Turns go through this list forwards and backwards, so one copy of `auto` always follows a
 * kernel that has pushed the shared output out of the caches, and another never does. */
#include <emmintrin.h>
#include <worldbench/label_kernel.h>

static wb_status plain(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    static const wb_label_functions *inner;
    if (!inner)
        inner = wb_find_kernel(wb_builtin_kernels(), "label", "auto", wb_isa_default())->functions;
    return inner->run(context, job, result);
}

/* Writes every label again, with streaming stores. */
static wb_status streaming(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    static uint32_t row[4096];
    if (job->grid.width > sizeof row / sizeof *row)
        return WB_UNSUPPORTED;
    const wb_status status = plain(context, job, result);
    for (size_t y = 0; job->labels && y < job->grid.height; y++) {
        uint32_t *labels = job->labels + y * job->label_stride;
        __builtin_memcpy(row, labels, job->grid.width * sizeof *row);
        for (size_t x = 0; x < job->grid.width; x++)
            _mm_stream_si32((int *)labels + x, (int)row[x]);
    }
    _mm_sfence();
    return status;
}

#define KERNEL(name, function)                                                                     \
    &(const wb_kernel){"label", name, "auto",                                                      \
                       .features = WB_LABEL_ANY_ADJACENCY | WB_LABEL_CONVERSIONS,                  \
                       .functions = &(const wb_label_functions){.run = (function)}}

static const wb_kernel *const kernels[] = {
    KERNEL("streaming-1", streaming), KERNEL("after-streaming", plain),
    KERNEL("streaming-2", streaming), KERNEL("plain-1", plain),
    KERNEL("after-plain", plain),     KERNEL("plain-2", plain),
};

const wb_plugin worldbench_plugin = {WB_PLUGIN_ABI, {kernels, 6}};
