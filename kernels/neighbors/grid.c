/* A counting sort by the cells of layout.h. The cells of a row are together, so a query reads one
 * stretch for each row. */
#include "neighbors/plain.h"

enum { KEYS = WB_PLAIN_BUFFERS, ENDS };

typedef struct grid {
    wb_plain plain;
    wb_layout layout;
    uint32_t *ends;
} grid;

static void search(const wb_plain *plain, wb_vec2 point, float reach, wb_stretch_visitor *visit,
                   void *argument) {
    const grid *g = (const grid *)plain;
    const bool folded = g->layout.folded;
    wb_window_visit(&g->layout, g->ends, wb_window_at(&g->layout, point, reach, folded), folded,
                    visit, argument);
}

static wb_status build(wb_context *context, const wb_neighbors_job *job, void **state) {
    grid *g = wb_plain_start(context, job, sizeof *g, search, state);
    if (!g)
        return WB_OUT_OF_MEMORY;
    if (!wb_layout_init(&g->layout, wb_bounds_of(job->positions, job->count), job->count,
                        g->plain.side, 2))
        return WB_NOT_FINITE;
    uint32_t *keys = nullptr;
    if (!WB_KEEP(context, KEYS, keys, job->count) ||
        !WB_KEEP(context, ENDS, g->ends, wb_most_keys(job->count) + 1))
        return WB_OUT_OF_MEMORY;
    for (uint32_t id = 0; id < job->count; id++)
        keys[id] = wb_key_at(&g->layout, job->positions[id], g->layout.folded);
    wb_plain_sort(&g->plain, job, keys, ++g->ends, g->layout.keys);
    return WB_OK;
}

const wb_kernel wb_neighbors_grid = {
    .spec = "neighbors",
    .name = "grid",
    .summary = "a counting sort into a grid",
    .features = WB_NEIGHBORS_CHECKS_UNITS,
    .functions = &(const wb_neighbors_functions)WB_PLAIN_FUNCTIONS(build),
};
