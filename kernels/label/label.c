/* The typed API of `label`: validates a call once, and supplies what the kernel lacks. */
#include "core/grid.h"
#include "core/instance.h"
#include "core/overlap.h"
#include "label/regions.h"

WB_DECLARE_KERNELS(label);

struct wb_labeler {
    wb_instance instance;
    wb_label_options options;
    wb_label_job job; /* the last one, for wb_label_normalize */
};

enum { UNPACKED_CELLS, UNWANTED_LABELS, REGIONS };

static const wb_label_functions *functions_of(const wb_labeler *labeler) {
    return labeler->instance.kernel->functions;
}

wb_label_options wb_label_default_options(void) {
    return (wb_label_options){
        .common = wb_default_options(),
        .adjacency = {WB_CONNECT_4, WB_STAGGER_ODD_ROWS, WB_WRAP_NONE},
    };
}

uint32_t wb_label_missing_features(const wb_kernel *kernel, const wb_label_options *options,
                                   wb_cell_format format, bool with_labels) {
    wb_connectivity connectivity = options->adjacency.connectivity;
    uint32_t needed = (connectivity == WB_CONNECT_4 ? WB_LABEL_4 : 0) |
                      (connectivity == WB_CONNECT_8 ? WB_LABEL_8 : 0) |
                      (connectivity == WB_CONNECT_HEX ? WB_LABEL_HEX : 0) |
                      (options->adjacency.wrap != WB_WRAP_NONE ? WB_LABEL_WRAP : 0) |
                      (options->stats ? WB_LABEL_STATS : 0) |
                      (format == WB_CELL_BITS ? WB_LABEL_BITS : 0) |
                      (with_labels ? 0 : WB_LABEL_NO_LABELS);
    uint32_t supplied = kernel->role == WB_ROLE_KERNEL ? WB_LABEL_CONVERSIONS : 0;
    return needed & ~(kernel->features | supplied);
}

wb_status wb_label_create(const wb_label_options *options, wb_labeler **labeler) {
    if (!labeler)
        return WB_INVALID_ARGUMENT;
    *labeler = nullptr;
    const wb_label_options chosen = options ? *options : wb_label_default_options();
    wb_status status = wb_adjacency_check(chosen.adjacency, 0, 0);
    wb_labeler *made = status == WB_OK ? wb_instance_create(&chosen.common, wb_label_kernels(),
                                                            sizeof *made, &status)
                                       : nullptr;
    if (!made)
        return status;
    made->options = chosen;
    if (wb_label_missing_features(made->instance.kernel, &chosen, WB_CELL_BYTES, true))
        status = WB_UNSUPPORTED;
    else if (functions_of(made)->create)
        status = functions_of(made)->create(&made->instance.context, &made->job.state);
    if (status == WB_OK)
        *labeler = made;
    else
        wb_label_destroy(made);
    return status;
}

void wb_label_destroy(wb_labeler *labeler) {
    if (!labeler)
        return;
    if (labeler->job.state && functions_of(labeler)->destroy)
        functions_of(labeler)->destroy(&labeler->instance.context, labeler->job.state);
    wb_instance_destroy(&labeler->instance);
}

/* Runs the last job, and does for the kernel what it cannot: unpacks bits, finds room for labels
 * that the caller does not want, and measures the regions. */
static wb_status run_with_conversions(wb_labeler *labeler, wb_label_result *result) {
    wb_label_job job = labeler->job;
    const uint32_t native = labeler->instance.kernel->features;
    const size_t cells = (size_t)job.grid.width * job.grid.height;
    const bool measure_afterwards = job.stats && !(native & WB_LABEL_STATS);

    if (job.grid.format == WB_CELL_BITS && !(native & WB_LABEL_BITS)) {
        uint8_t *bytes = wb_scratch(&labeler->instance.work, UNPACKED_CELLS, cells);
        if (!bytes)
            return WB_OUT_OF_MEMORY;
        wb_grid_unpack(&job.grid, bytes);
        job.grid = (wb_grid){bytes, job.grid.width, job.grid.height, job.grid.width, WB_CELL_BYTES};
    }
    if (!job.labels && (measure_afterwards || !(native & WB_LABEL_NO_LABELS))) {
        job.labels =
            wb_scratch_array(&labeler->instance.work, UNWANTED_LABELS, cells, sizeof(uint32_t));
        job.label_stride = job.grid.width;
        if (!job.labels)
            return WB_OUT_OF_MEMORY;
    }
    job.stats = job.stats && !measure_afterwards;

    wb_status status = functions_of(labeler)->run(&labeler->instance.context, &job, result);
    if (status != WB_OK || !measure_afterwards)
        return status;
    wb_region_sums *sums =
        wb_scratch_array(&labeler->instance.work, REGIONS, result->count, sizeof *sums);
    if (!sums)
        return WB_OUT_OF_MEMORY;
    result->regions = wb_regions_from_labels(&job, result->count, sums);
    return WB_OK;
}

wb_status wb_label_run(wb_labeler *labeler, const wb_grid *grid, uint32_t *labels,
                       size_t label_stride, wb_label_result *result) {
    if (result)
        *result = (wb_label_result){};
    if (!labeler || !grid || !result)
        return WB_INVALID_ARGUMENT;
    wb_label_job *job = &labeler->job;
    job->grid = *grid;
    job->adjacency = labeler->options.adjacency;
    job->stats = labeler->options.stats;
    job->labels = labels;
    job->label_stride = label_stride ? label_stride : grid->width;

    wb_status status = wb_adjacency_check(job->adjacency, grid->width, grid->height);
    if (status == WB_OK)
        status = wb_grid_prepare(&job->grid);
    if (status != WB_OK)
        return status;
    if (job->label_stride < grid->width)
        return WB_INVALID_ARGUMENT;
    if (grid->width == 0 || grid->height == 0)
        return WB_OK;
    if (wb_overlap(WB_IMAGE_FOOTPRINT(labels, grid->width, grid->height, job->label_stride),
                   wb_grid_footprint(&job->grid)))
        return WB_INVALID_ARGUMENT;
    if (wb_label_missing_features(labeler->instance.kernel, &labeler->options, grid->format,
                                  labels != nullptr))
        return WB_UNSUPPORTED;

    status = run_with_conversions(labeler, result);
    if (status != WB_OK)
        *result = (wb_label_result){};
    return status;
}

wb_status wb_label_normalize(wb_labeler *labeler, wb_label_result *result) {
    const wb_label_functions *functions = functions_of(labeler);
    /* A grid without cells never reached the peer. One without regions did. */
    const bool applies = labeler->instance.kernel->role == WB_ROLE_PEER && functions->normalize &&
                         labeler->job.grid.width && labeler->job.grid.height;
    return applies ? functions->normalize(&labeler->job, result) : WB_OK;
}
