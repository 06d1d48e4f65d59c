/* The spec `label`, as the kernels of `compartments` use it. */
#ifndef WB_COMPARTMENTS_LABELING_H
#define WB_COMPARTMENTS_LABELING_H

#include "core/invariants.h"

#include <worldbench/compartments_kernel.h>
#include <worldbench/label.h>

static inline wb_status wb_labeler_for(const wb_context *context, const wb_compartments_job *job,
                                       const char *kernel, bool stats, wb_labeler **labeler) {
    const wb_label_options options = {
        {.kernel = kernel, .isa = job->isa, .threads = 1, .allocator = context->allocator},
        job->adjacency,
        stats};
    return wb_label_create(&options, labeler);
}

/* A region's first cell in raster order. The result must have statistics. */
static inline wb_cell wb_first_cell(const wb_label_result *result, uint32_t label,
                                    const uint32_t *labels, size_t stride) {
    WB_ASSERT(label > 0 && label <= result->count);
    const wb_region *region = &result->regions[label - 1];
    wb_cell cell = {region->min_x, region->min_y};
    while (labels[cell.y * stride + cell.x] != label)
        cell.x++;
    return cell;
}

#endif
