/* What library users get: `bitrun`, on as many threads as the grid can keep busy. */
#include "label/bitrun/bitrun.h"
#include "label/sizing.h"

extern const wb_kernel wb_label_union_find;

/* The largest grid for `union-find`, which is then done before `bitrun` has set itself up. */
constexpr int TINY_CELLS = WB_LANES > 4 ? 150 : 400;

static wb_status run(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    const wb_grid *grid = &job->grid;
    const bool only_labels = grid->format == WB_CELL_BYTES && job->labels && !job->stats;
    if (only_labels && (size_t)grid->width * grid->height <= TINY_CELLS) {
        const wb_label_functions *plain = wb_label_union_find.functions;
        return plain->run(context, job, result);
    }
    /* A column without gaps is also a row, which fills a word with 64 cells and not with 2. */
    if (only_labels && grid->stride == 1 && job->label_stride == 1) {
        const wb_label_job row = {
            .grid = {grid->cells, grid->height, 1, grid->height, WB_CELL_BYTES},
            .adjacency = {.connectivity = WB_CONNECT_4,
                          .wrap = job->adjacency.wrap == WB_WRAP_XY ? WB_WRAP_X : WB_WRAP_NONE},
            .labels = job->labels,
            .label_stride = grid->height};
        return bitrun_label(context, &row, 1, result);
    }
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
