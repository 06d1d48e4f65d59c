/* The plainest flood fill: pop a cell, label and push each open neighbour without a label.
 *
 * Cost: one visit to each neighbour of each open cell; a stack of up to 8 bytes a cell. */
#include "label/flood.h"

enum { STACK };

static bool flood(wb_context *context, const wb_label_image *image, wb_point seed, uint32_t label) {
    size_t depth = 0;
    *wb_label_at(image, seed) = label;
    for (wb_point cell = seed;;) {
        wb_point *stack = wb_scratch_fit(context, STACK, depth + 8, sizeof *stack);
        if (!stack)
            return false;
        for (int k = 0; k < image->topology.degree; k++) {
            wb_point next;
            if (wb_neighbor(&image->topology, cell, k, &next) && wb_needs_label(image, next)) {
                *wb_label_at(image, next) = label;
                stack[depth++] = next;
            }
        }
        if (depth == 0)
            return true;
        cell = stack[--depth];
    }
}

static wb_status run(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    return wb_flood_regions(context, job, result, flood);
}

const wb_kernel wb_label_reference = {
    .spec = "label",
    .name = "reference",
    .summary = "the plainest flood fill, on a stack",
    .features = WB_LABEL_ANY_ADJACENCY,
    .functions = &(const wb_label_functions){.run = run},
};
