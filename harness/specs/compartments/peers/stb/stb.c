/* Sean Barrett's stb_connected_components.h as a kernel. It only answers whether tiles connect. */
#include "stb.h"

#define X(log2) extern const wb_compartments_functions STB_FOR_LOG2(log2);
STB_SIZES
#undef X

static const struct {
    uint32_t side;
    const wb_compartments_functions *functions;
} sizes[] = {
#define X(log2) {1U << (log2), &STB_FOR_LOG2(log2)},
    STB_SIZES
#undef X
};

static wb_status build(wb_context *context, const wb_compartments_job *job, void **state) {
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes && job->open.format == WB_CELL_BYTES; i++) {
        if (job->open.width <= sizes[i].side && job->open.height <= sizes[i].side) {
            *job->functions = *sizes[i].functions;
            return job->functions->build(context, job, state);
        }
    }
    return WB_UNSUPPORTED;
}

static const wb_kernel kernel = {
    .spec = "compartments",
    .name = "stb",
    .summary =
        "stb_connected_components.h: which tiles connect, without ids or gas; up to 16384 a side",
    .role = WB_ROLE_PEER,
    .features = WB_COMPARTMENTS_4,
    .functions = &(const wb_compartments_functions){.build = build},
};

const wb_plugin worldbench_plugin = {WB_PLUGIN_ABI, {(const wb_kernel *const[]){&kernel}, 1}};
