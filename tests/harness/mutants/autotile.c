#include "mutants.h"

#include <worldbench/autotile_kernel.h>

typedef enum fault {
    NONE,
    IGNORES_THE_STRIDE,
    IGNORES_THE_FRAME_STRIDE,
    TESTS_THE_LOWEST_BIT,
    WRAPS_ONLY_ACROSS,
    NEVER_PAINTS_OFF_THE_MAP,
    LOSES_A_CORNER,
    SKIPS_A_RAGGED_COLUMN,
    EDITS_FROM_THE_FIRST_COLUMN,
} fault;

static bool is_painted(fault f, const wb_autotile_job *job, size_t x, size_t y) {
    const wb_grid *grid = &job->grid;
    const wb_off_map off_map = job->tileset->off_map;
    if (x >= grid->width || y >= grid->height) {
        if (off_map != WB_OFF_MAP_WRAPS || (f == WRAPS_ONLY_ACROSS && y >= grid->height))
            return off_map == WB_OFF_MAP_PAINTED && f != NEVER_PAINTS_OFF_THE_MAP;
        x = (x + grid->width) % grid->width;
        y = (y + grid->height) % grid->height;
    }
    const size_t stride = f == IGNORES_THE_STRIDE ? grid->width : grid->stride;
    return ((const uint8_t *)grid->cells)[y * stride + x] & (f == TESTS_THE_LOWEST_BIT ? 1 : 255);
}

static void span_with(fault f, const wb_autotile_job *job, wb_cell first, size_t count,
                      uint8_t *frames) {
    for (size_t i = 0, x = first.x; i < count; i++, x++) {
        unsigned mask = 0;
        for (size_t bit = 0; bit < (f == LOSES_A_CORNER ? 7 : 8); bit++) {
            const size_t place = bit + bit / 4;
            mask |= (unsigned)is_painted(f, job, x + place % 3 - 1, first.y + place / 3 - 1) << bit;
        }
        frames[i] = is_painted(f, job, x, first.y) ? job->tileset->by_mask[mask] : 0;
    }
}

static wb_status run_with(fault f, const wb_autotile_job *job) {
    const size_t width = job->grid.width;
    const size_t stride = f == IGNORES_THE_FRAME_STRIDE ? width : job->frame_stride;
    for (uint32_t y = 0; y < job->grid.height; y++)
        span_with(f, job, (wb_cell){0, y}, width - (f == SKIPS_A_RAGGED_COLUMN && width % 16),
                  job->frames + y * stride);
    return WB_OK;
}

#define KERNEL(name, fault)                                                                        \
    static wb_status run_##fault(wb_context *, const wb_autotile_job *job) {                       \
        return run_with(fault, job);                                                               \
    }                                                                                              \
    static void span_##fault(const wb_autotile_job *job, wb_cell first, size_t count,              \
                             uint8_t *frames) {                                                    \
        if ((fault) == EDITS_FROM_THE_FIRST_COLUMN)                                                \
            first.x = 0;                                                                           \
        span_with(fault, job, first, count, frames);                                               \
    }                                                                                              \
    static const wb_kernel fault##_kernel = {                                                      \
        "autotile", name, #fault,                                                                  \
        .functions = &(const wb_autotile_functions){run_##fault, span_##fault}}

KERNEL("faithful", NONE);
KERNEL("mutant-stride", IGNORES_THE_STRIDE);
KERNEL("mutant-frame-stride", IGNORES_THE_FRAME_STRIDE);
KERNEL("mutant-values", TESTS_THE_LOWEST_BIT);
KERNEL("mutant-wrap", WRAPS_ONLY_ACROSS);
KERNEL("mutant-off-map", NEVER_PAINTS_OFF_THE_MAP);
KERNEL("mutant-corner", LOSES_A_CORNER);
KERNEL("mutant-ragged", SKIPS_A_RAGGED_COLUMN);
KERNEL("mutant-edit", EDITS_FROM_THE_FIRST_COLUMN);

MUTANTS(&NONE_kernel, &IGNORES_THE_STRIDE_kernel, &IGNORES_THE_FRAME_STRIDE_kernel,
        &TESTS_THE_LOWEST_BIT_kernel, &WRAPS_ONLY_ACROSS_kernel, &NEVER_PAINTS_OFF_THE_MAP_kernel,
        &LOSES_A_CORNER_kernel, &SKIPS_A_RAGGED_COLUMN_kernel, &EDITS_FROM_THE_FIRST_COLUMN_kernel);
