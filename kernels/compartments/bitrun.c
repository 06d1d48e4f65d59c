/* A yardstick: one full labeling by `bitrun` for each edit, and nothing else. It keeps no ledger,
 * so its time is the least that relabeling everything could take. */
#include "compartments/labeling.h"
#include "core/grid.h"
#include "core/variant.h"

#include <string.h>

enum { STATE, CELLS, LABELS };

typedef struct relabeler {
    wb_labeler *labeler;
    wb_grid grid;
    uint8_t *cells;
    uint32_t *labels;
} relabeler;

static void set_cells(relabeler *r, const wb_cell *tiles, size_t count, uint8_t open) {
    for (size_t i = 0; i < count; i++)
        r->cells[(size_t)tiles[i].y * r->grid.width + tiles[i].x] = open;
}

static wb_status edit(void *state, const wb_flips *flips) {
    relabeler *r = state;
    set_cells(r, flips->closed, flips->closed_count, 0);
    set_cells(r, flips->opened, flips->opened_count, 1);
    return wb_label_run(r->labeler, &r->grid, r->labels, 0, &(wb_label_result){});
}

static wb_status build(wb_context *context, const wb_compartments_job *job, void **state) {
    const wb_grid *open = &job->open;
    const size_t tiles = (size_t)open->width * open->height;
    relabeler *r = wb_scratch(context, STATE, sizeof *r);
    uint8_t *cells = wb_scratch(context, CELLS, tiles);
    uint32_t *labels = wb_scratch_array(context, LABELS, tiles, sizeof *labels);
    if (!r || !cells || !labels)
        return WB_OUT_OF_MEMORY;
    *r = (relabeler){nullptr, {cells, open->width, open->height, 0, WB_CELL_BYTES}, cells, labels};
    *state = r;
    wb_ledger_promise_order(job->ledger, 0);
    if (open->format == WB_CELL_BITS)
        wb_grid_unpack(open, cells);
    for (size_t y = 0; open->format == WB_CELL_BYTES && y < open->height; y++)
        memcpy(cells + y * open->width, wb_grid_row(open, y), open->width);
    const wb_status status = wb_labeler_for(context, job, "bitrun", false, &r->labeler);
    return status == WB_OK ? edit(r, &(wb_flips){}) : status;
}

static wb_ledger_slot find(const void *state, wb_cell tile) {
    const relabeler *r = state;
    return r->labels[(size_t)tile.y * r->grid.width + tile.x];
}

static void destroy(void *state) {
    wb_label_destroy(((relabeler *)state)->labeler);
}

/* Built for each instruction set only so that results name the one that `label` ran. */
const wb_kernel WB_PER_ISA(wb_compartments_bitrun) = {
    .spec = "compartments",
    .name = "bitrun",
    .summary = "a yardstick: one full labeling for each edit, without ids, areas or gas",
    .isa = WB_VARIANT_ISA,
    .features = WB_COMPARTMENTS_ALL & ~WB_COMPARTMENTS_LEDGER,
    .functions = &(const wb_compartments_functions){build, edit, find, .destroy = destroy},
};
