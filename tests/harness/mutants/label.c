#include "mutants.h"

#include <string.h>
#include <worldbench/label_kernel.h>

typedef enum fault {
    NONE,
    IGNORES_THE_STRIDE,
    IGNORES_THE_LABEL_STRIDE,
    LOSES_A_RAGGED_COLUMN,
    OPENS_ONLY_1_AND_255,
    READS_PAST_THE_GRID,
    CLEARS_THE_GAPS,
    HAS_16_BIT_LABELS,
    KEEPS_THE_FIRST_WIDTH,
} fault;

static wb_status run_with(fault f, wb_context *context, const wb_label_job *given,
                          wb_label_result *result) {
    static uint32_t first_width;
    wb_label_job job = *given;
    const size_t width = job.grid.width;
    const size_t stride = f == IGNORES_THE_STRIDE ? width : job.grid.stride;
    uint8_t *copy = wb_scratch(context, WB_CONTEXT_BUFFERS - 1, width * job.grid.height);
    if (!copy)
        return WB_OUT_OF_MEMORY;
    first_width = first_width ? first_width : job.grid.width;
    for (size_t y = 0; y < job.grid.height; y++) {
        const volatile uint8_t *row = (const uint8_t *)job.grid.cells + y * stride;
        for (size_t x = 0; x < width; x++) {
            const bool is_lost = (f == LOSES_A_RAGGED_COLUMN && width % 8 && x + 1 == width) ||
                                 (f == KEEPS_THE_FIRST_WIDTH && x >= first_width);
            copy[y * width + x] =
                !is_lost && (f == OPENS_ONLY_1_AND_255 ? row[x] == 1 || row[x] == 255 : row[x]);
        }
        if (f == READS_PAST_THE_GRID)
            (void)row[width];
    }
    job.grid.cells = copy;
    job.grid.stride = width;
    if (f == IGNORES_THE_LABEL_STRIDE)
        job.label_stride = width;
    if (f == CLEARS_THE_GAPS)
        memset(job.labels, 0,
               ((job.grid.height - 1) * job.label_stride + width) * sizeof *job.labels);
    const wb_status status =
        ((const wb_label_functions *)functions_of("label", "bfs"))->run(context, &job, result);
    for (size_t i = 0; f == HAS_16_BIT_LABELS && i < width * job.grid.height; i++)
        job.labels[i / width * job.label_stride + i % width] &= 0xFFFF;
    return status;
}

#define KERNEL(name, fault)                                                                        \
    static wb_status run_##fault(wb_context *c, const wb_label_job *job, wb_label_result *r) {     \
        return run_with(fault, c, job, r);                                                         \
    }                                                                                              \
    static const wb_kernel fault##_kernel = {"label", name, #fault, .features = WB_LABEL_4,        \
                                             .functions =                                          \
                                                 &(const wb_label_functions){.run = run_##fault}}

KERNEL("faithful", NONE);
KERNEL("mutant-stride", IGNORES_THE_STRIDE);
KERNEL("mutant-label-stride", IGNORES_THE_LABEL_STRIDE);
KERNEL("mutant-ragged", LOSES_A_RAGGED_COLUMN);
KERNEL("mutant-values", OPENS_ONLY_1_AND_255);
KERNEL("mutant-overread", READS_PAST_THE_GRID);
KERNEL("mutant-gaps", CLEARS_THE_GAPS);
KERNEL("mutant-16-bits", HAS_16_BIT_LABELS);
KERNEL("mutant-stale", KEEPS_THE_FIRST_WIDTH);

MUTANTS(&NONE_kernel, &IGNORES_THE_STRIDE_kernel, &IGNORES_THE_LABEL_STRIDE_kernel,
        &LOSES_A_RAGGED_COLUMN_kernel, &OPENS_ONLY_1_AND_255_kernel, &READS_PAST_THE_GRID_kernel,
        &CLEARS_THE_GAPS_kernel, &HAS_16_BIT_LABELS_kernel, &KEEPS_THE_FIRST_WIDTH_kernel);
