/* Two passes (Rosenfeld and Pfaltz, 1966; arrays and decision tree from Wu, Otoo and Suzuki,
 * 2009). The first gives each cell a neighbour's provisional label and notes which labels touch;
 * the second replaces each by its region's number.
 *
 *     first pass    1 # 2 # 3     second pass    1 # 1 # 2
 *                   1 1 1 # 3                    1 1 1 # 2     # is blocked
 *
 * Cost: two sweeps along rows; 4 bytes for each provisional label. */
#include "core/invariants.h"
#include "core/scratch.h"
#include "label/two_pass.h"

enum { PARENTS };

static wb_status run(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    const wb_label_image image = wb_label_image_of(job);
    const int32_t width = image.topology.width;
    uint32_t *parents = nullptr;
    uint32_t next = 1;
    int32_t y = 0;
    do {
        parents = wb_scratch_fit(context, PARENTS, next + (size_t)width / 2 + 1, sizeof *parents);
        if (!parents)
            return WB_OUT_OF_MEMORY;
        next = wb_two_pass_scan(&image, parents, y, 0, width, y > 0, next);
    } while (++y < image.topology.height);
    wb_two_pass_join_wrapped_edges(&image, parents);

    uint32_t count = 0;
    parents[0] = 0;
    for (uint32_t label = 1; label < next; label++) {
        WB_ASSERT(parents[label] <= label);
        parents[label] = parents[label] == label ? ++count : parents[parents[label]];
    }
    wb_two_pass_renumber(&image, parents, 0, image.topology.height);
    result->count = count;
    return WB_OK;
}

const wb_kernel wb_label_union_find = {
    .spec = "label",
    .name = "union-find",
    .summary = "two passes with a union-find of provisional labels",
    .features = WB_LABEL_ANY_ADJACENCY,
    .functions = &(const wb_label_functions){.run = run},
};
