/* A kernel of your own for the spec `label`: it numbers the regions of open cells from 1, in the
 * order of their first cells. worldbench/label.h is the contract. For another spec, fill in the
 * table of its worldbench/SPEC_kernel.h. */
#include <string.h>
#include <worldbench/label_kernel.h>

typedef struct flood {
    const wb_label_job *job;
    wb_cell *waiting;
    size_t count;
    uint32_t label;
} flood;

/* A step off the left or top wraps round to a huge number. */
static void enter(flood *f, uint32_t x, uint32_t y) {
    const wb_grid *grid = &f->job->grid;
    if (x >= grid->width || y >= grid->height)
        return;
    uint32_t *label = &f->job->labels[y * f->job->label_stride + x];
    if (*label || !((const uint8_t *)grid->cells)[y * grid->stride + x])
        return;
    *label = f->label;
    f->waiting[f->count++] = (wb_cell){x, y};
}

static void spread(flood *f) {
    while (f->count) {
        const wb_cell at = f->waiting[--f->count];
        enter(f, at.x + 1, at.y);
        enter(f, at.x - 1, at.y);
        enter(f, at.x, at.y + 1);
        enter(f, at.x, at.y - 1);
    }
}

static wb_status run(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    const wb_grid *grid = &job->grid;
    /* Scratch is kept from call to call. For threads, there is wb_parallel_for. */
    const uint64_t cells = (uint64_t)grid->width * grid->height;
    flood f = {job, wb_scratch_array(context, 0, cells, sizeof(wb_cell)), 0, 1};
    if (!f.waiting)
        return WB_OUT_OF_MEMORY;
    for (uint32_t y = 0; y < grid->height; y++)
        memset(job->labels + y * job->label_stride, 0, grid->width * sizeof *job->labels);
    for (uint32_t y = 0; y < grid->height; y++) {
        for (uint32_t x = 0; x < grid->width; x++) {
            enter(&f, x, y);
            const bool is_new = f.count > 0;
            spread(&f);
            f.label += is_new;
        }
    }
    result->count = f.label - 1;
    return WB_OK;
}

static const wb_kernel kernel = {
    .spec = "label",
    .name = "mine",
    .summary = "a flood fill, to be replaced by your algorithm",
    .features = WB_LABEL_4, /* it is skipped in the other modes */
    .functions = &(const wb_label_functions){.run = run},
};

const wb_plugin worldbench_plugin = {WB_PLUGIN_ABI, {(const wb_kernel *const[]){&kernel}, 1}};
