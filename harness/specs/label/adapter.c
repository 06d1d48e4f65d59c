/* The spec `label`: its parameters, its arrays and its one phase. */
#include "specs/label/label.h"

/* Choices are in the order of the library's enums. */
static const param params[] = {
    ADJACENCY_PARAMS,
    {"wrap", WB_PARAM_CHOICE, "none", "which edges join", .choices = WB_CHOICES("none", "x", "xy")},
    {"stats", WB_PARAM_INTEGER, "0", "also find each region's area, box and centroid",
     .choices = WB_CHOICES("0", "1")},
    {"input", WB_PARAM_CHOICE, "bytes", "how the kernel is given the cells",
     .choices = WB_CHOICES("bytes", "bits")},
    {"labels", WB_PARAM_INTEGER, "1", "write a label for each cell; with 0, only count and measure",
     .choices = WB_CHOICES("0", "1")},
    {0},
};

static const wb_array_info arrays[] = {
    WB_ARRAY(label_arrays, cells, uint8_t, WB_INPUT | WB_STRIDED),
    WB_ARRAY(label_arrays, bits, uint8_t, WB_INPUT | WB_STRIDED | WB_DERIVED),
    WB_ARRAY(label_arrays, right_labels, uint32_t, WB_ANSWER),
    WB_ARRAY(label_arrays, right_regions, wb_region, WB_ANSWER),
    WB_ARRAY(label_arrays, labels, uint32_t, WB_OUTPUT | WB_STRIDED),
    {0},
};

/* The summary of `solve` needs the areas. */
wb_label_options label_options_of(const wb_job *job) {
    wb_label_options options = {job->options, adjacency_of(job),
                                wb_number(job, "stats") != 0 || job->is_solving};
    options.adjacency.wrap = (wb_wrap)wb_choice(job, "wrap");
    return options;
}

/* The spare bits of a row are set, since they must not matter. */
static bool pack(wb_job *job, label_arrays *a) {
    if (!wb_make(job, &a->bits, a->cells.rows, (a->cells.columns + 7) / 8))
        return false;
    for (size_t y = 0; y < a->cells.rows; y++) {
        const uint8_t *cells = wb_row(&a->cells, y);
        uint8_t *bits = wb_row(&a->bits, y);
        for (size_t x = 0; x < 8 * a->bits.columns; x++)
            bits[x / 8] |= (uint8_t)((x >= a->cells.columns || cells[x]) << x % 8);
    }
    return true;
}

static bool prepare(wb_job *job) {
    label_arrays *a = job->arrays;
    const wb_grid grid = grid_of(&a->cells);
    const wb_status status =
        wb_adjacency_check(label_options_of(job).adjacency, grid.width, grid.height);
    if (status != WB_OK)
        return wb_fail(job, "cannot label %ux%u: %s", grid.width, grid.height,
                       wb_status_text(status));
    return job->is_solving ||
           ((wb_choice(job, "input") == WB_CELL_BYTES || pack(job, a)) &&
            (wb_number(job, "labels") == 0 || wb_make(job, &a->labels, grid.height, grid.width)));
}

static const char *declines(wb_job *job) {
    /* In the order of enum wb_label_feature. */
    static const char *const reasons[] = {
        "it does not support connectivity=4", "it does not support connectivity=8",
        "it does not support connectivity=6", "it does not support wrap",
        "it does not support stats",          "it does not support input=bits",
        "it does not support labels=0"};
    const wb_label_options options = label_options_of(job);
    const uint32_t missing = wb_label_missing_features(job->options.descriptor, &options,
                                                       (wb_cell_format)wb_choice(job, "input"),
                                                       wb_number(job, "labels") != 0);
    return missing ? reasons[__builtin_ctz(missing)] : nullptr;
}

static wb_status create(wb_job *job) {
    const wb_label_options options = label_options_of(job);
    return wb_label_create(&options, &((label_state *)job->state)->labeler);
}

static void destroy(wb_job *job) {
    wb_label_destroy(((label_state *)job->state)->labeler);
}

wb_status label_run(wb_job *job) {
    const label_arrays *a = job->arrays;
    label_state *s = job->state;
    wb_grid grid = grid_of(&a->cells);
    if (a->bits.data)
        grid = (wb_grid){a->bits.data, grid.width, grid.height, a->bits.stride, WB_CELL_BITS};
    return wb_label_run(s->labeler, &grid, a->labels.data, a->labels.stride, &s->result);
}

const wb_spec label_spec = {
    .name = "label",
    .summary = "number the connected regions of a grid",
    .kinds = "grid",
    .default_world = "noise",
    .params = params,
    .arrays = arrays,
    .phases =
        (const wb_phase[]){
            {"label", "cells", .elements_of = "cells", .run = label_run, label_check}, {0}},
    .edge_cases = label_edge_cases,
    .prepare = prepare,
    .answer = label_answer,
    .declines = declines,
    .state_bytes = sizeof(label_state),
    .create = create,
    .destroy = destroy,
    .solve = label_solve,
    .output_factor = sizeof(uint32_t),
};
