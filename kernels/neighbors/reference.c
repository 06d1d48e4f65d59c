/* Tests every unit for every query. O(units) a query. */
#include "neighbors/plain.h"

static void search(const wb_plain *plain, wb_vec2, float, wb_stretch_visitor *visit,
                   void *argument) {
    visit(argument, 0, plain->count);
}

static wb_status build(wb_context *context, const wb_neighbors_job *job, void **state) {
    wb_plain *plain = wb_plain_start(context, job, sizeof *plain, search, state);
    if (!plain)
        return WB_OUT_OF_MEMORY;
    plain->side = INFINITY;
    for (uint32_t id = 0; id < job->count; id++)
        plain->entries[id] = wb_entry_of(job, id);
    return WB_OK;
}

const wb_kernel wb_neighbors_reference = {
    .spec = "neighbors",
    .name = "reference",
    .summary = "tests all pairs",
    .functions = &(const wb_neighbors_functions)WB_PLAIN_FUNCTIONS(build),
};
