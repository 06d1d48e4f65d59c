/* The spec `label` for the harness: its parameters, its reference answer and its one phase. */
#include "specs/adjacency.h"
#include "specs/label/label.h"

#include <stdlib.h>
#include <string.h>

/* Choices are in the order of the library's enums. */
static const param params[] = {
    ADJACENCY_PARAMS,
    {"wrap", PARAM_CHOICE, "none", "which edges join", .choices = PARAM_CHOICES("none", "x", "xy")},
    {"stats", PARAM_INTEGER, "0", "also find each region's area, box and centroid",
     .choices = PARAM_CHOICES("0", "1")},
    {"input", PARAM_CHOICE, "bytes", "how the kernel is given the cells",
     .choices = PARAM_CHOICES("bytes", "bits")},
    {"labels", PARAM_INTEGER, "1", "write a label for each cell; with 0, only count and measure",
     .choices = PARAM_CHOICES("0", "1")},
    {0},
};

typedef struct session {
    wb_label_options options;
    wb_labeler *labeler;
    wb_grid *grids;
    uint8_t *packed; /* all the grids, with `input=bits` */
    uint32_t *labels;
    size_t cells;
    wb_label_result result;
} session;

wb_label_options label_options_from(const json_t *values, wb_options common) {
    wb_label_options options = {common, adjacency_from(params, values),
                                json_integer_at(values, "stats")};
    options.adjacency.wrap = (wb_wrap)param_choice(params, values, "wrap");
    return options;
}

static wb_cell_format format_from(const json_t *values) {
    return (wb_cell_format)param_choice(params, values, "input");
}

static const char *missing_mode(const wb_kernel *kernel, const json_t *values) {
    /* In the order of enum wb_label_feature. */
    static const char *const modes_by_bit[] = {"connectivity=4", "connectivity=8", "connectivity=6",
                                               "wrap",           "stats",          "input=bits",
                                               "labels=0"};
    wb_label_options options = label_options_from(values, wb_default_options());
    uint32_t missing = wb_label_missing_features(kernel, &options, format_from(values),
                                                 json_integer_at(values, "labels"));
    return missing ? modes_by_bit[__builtin_ctz(missing)] : nullptr;
}

bool label_once(const wb_label_options *options, const bundle *world, uint32_t *labels,
                wb_labeler **labeler, wb_label_result *result, GError **error) {
    const wb_grid grid = grid_view(world);
    wb_status status = wb_label_create(options, labeler);
    if (status == WB_OK)
        status = wb_label_run(*labeler, &grid, labels, 0, result);
    if (status == WB_OK)
        status = wb_label_normalize(*labeler, result);
    return status == WB_OK ||
           fail(error, "cannot label %ux%u: %s", grid.width, grid.height, wb_status_text(status));
}

static bool make_answer(const json_t *values, const bundle *world, bundle *answer, GError **error) {
    wb_label_options options = label_options_from(values, wb_default_options());
    options.common.kernel = "reference";
    const wb_grid grid = grid_view(world);
    array *labels = bundle_add(answer, grid.height, grid.width, sizeof(uint32_t), error);
    g_autoptr(wb_labeler) labeler = nullptr;
    wb_label_result result;
    if (!labels || !label_once(&options, world, labels->data, &labeler, &result, error))
        return false;
    array *regions = bundle_add(answer, result.count, options.stats, sizeof(wb_region), error);
    if (regions && result.regions)
        memcpy(regions->data, result.regions, array_bytes(regions));
    return regions != nullptr;
}

static bool pack_grids(session *s, const spec_setup *setup, GError **error) {
    const size_t row_bytes = ((size_t)s->grids->width + 7) / 8;
    const size_t grid_bytes = row_bytes * s->grids->height;
    s->packed = setup->allocate(setup->world_count * grid_bytes, &setup->options, error);
    for (size_t i = 0; s->packed && i < setup->world_count; i++) {
        wb_grid *grid = &s->grids[i];
        const uint8_t *cell = grid->cells;
        uint8_t *bits = memset(s->packed + i * grid_bytes, 0, grid_bytes);
        for (size_t y = 0; y < grid->height; y++)
            for (size_t x = 0; x < grid->width; x++)
                bits[y * row_bytes + x / 8] |= (uint8_t)((*cell++ != 0) << x % 8);
        grid->cells = bits;
        grid->format = WB_CELL_BITS;
    }
    return s->packed != nullptr;
}

static void close_session(void *opened) {
    session *s = opened;
    wb_label_destroy(s->labeler);
    free(s->packed);
    free(s->labels);
    g_free(s->grids);
    g_free(s);
}

static void *open_session(const spec_setup *setup, GError **error) {
    session *s = g_new0(session, 1);
    s->options = label_options_from(setup->params, setup->options);
    s->cells = array_bytes(&setup->worlds->arrays[0]);
    s->grids = g_new0(wb_grid, setup->world_count);
    for (size_t i = 0; i < setup->world_count; i++)
        s->grids[i] = grid_view(&setup->worlds[i]);
    bool ready = format_from(setup->params) == WB_CELL_BYTES || pack_grids(s, setup, error);
    if (ready && json_integer_at(setup->params, "labels")) {
        s->labels = setup->allocate(s->cells * sizeof *s->labels, &setup->options, error);
        ready = s->labels != nullptr;
    }
    if (ready)
        return s;
    close_session(s);
    return nullptr;
}

static wb_status create(void *opened) {
    session *s = opened;
    return wb_label_create(&s->options, &s->labeler);
}

static size_t items(const void *opened) {
    return ((const session *)opened)->cells;
}

static size_t data_bytes(const void *opened) {
    const session *s = opened;
    return (s->packed ? s->cells / 8 : s->cells) + (s->labels ? s->cells * sizeof *s->labels : 0);
}

static wb_status run(void *opened, size_t world) {
    session *s = opened;
    return wb_label_run(s->labeler, &s->grids[world], s->labels, 0, &s->result);
}

/* No label has its top bit set. The regions are the kernel's own, and are left from its last run.
 */
static void poison(void *opened) {
    session *s = opened;
    if (s->labels)
        memset(s->labels, 0xDB, s->cells * sizeof *s->labels);
}

static bool check(void *opened, const bundle *answer, GError **error) {
    session *s = opened;
    wb_status status = wb_label_normalize(s->labeler, &s->result);
    if (status != WB_OK)
        return fail(error, "its answer cannot be renumbered: %s", wb_status_text(status));
    return label_check(answer, s->labels, s->result, s->options.stats, error);
}

static double least_bytes(const json_t *values, double world_bytes) {
    return world_bytes * (json_integer_at(values, "labels") ? 4 : 2);
}

const spec label_spec = {
    .name = "label",
    .summary = "number the connected regions of a grid",
    .world_kinds = {&grid_kind},
    .default_world = "noise",
    .params = params,
    .phases = (const spec_phase[]){{"label", "cells", items, data_bytes, nullptr, run, poison,
                                    check, nullptr, nullptr},
                                   {0}},
    .missing_mode = missing_mode,
    .least_bytes = least_bytes,
    .make_answer = make_answer,
    .open = open_session,
    .create = create,
    .close = close_session,
    .solve = label_solve,
};
