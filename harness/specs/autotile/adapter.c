/* The spec `autotile`: its parameters, its arrays and its two phases. */
#include "module/job.h"
#include "specs/autotile/autotile.h"

constexpr int EDITS = 1024;
constexpr int STROKE_RADII = 4;

static const param params[] = {
    {"scheme", WB_PARAM_CHOICE, "edge16", "which neighbours choose the frame",
     .choices = WB_CHOICES("edge16", "blob47")},
    {"off_map", WB_PARAM_CHOICE, "empty", "what lies past the edges",
     .choices = WB_CHOICES("empty", "painted", "wrapped")},
    {"frames", WB_PARAM_CHOICE, "ranks", "the frames; reversed stands for a tileset's own table",
     .choices = WB_CHOICES("ranks", "reversed")},
    {"brush", WB_PARAM_INTEGER, "0", "the radius of an edit's stroke; with 0 it is one cell",
     .most = 64},
    {0},
};

static const wb_array_info arrays[] = {
    WB_ARRAY(autotile_arrays, cells, uint8_t, WB_INPUT | WB_STRIDED),
    WB_ARRAY(autotile_arrays, strokes, wb_stroke, WB_INPUT),
    WB_ARRAY(autotile_arrays, right_frames, uint8_t, WB_ANSWER),
    WB_ARRAY(autotile_arrays, edited_cells, uint8_t, WB_ANSWER),
    WB_ARRAY(autotile_arrays, edited_frames, uint8_t, WB_ANSWER),
    WB_ARRAY(autotile_arrays, right_counts, uint32_t, WB_ANSWER),
    WB_ARRAY(autotile_arrays, frames, uint8_t, WB_OUTPUT | WB_STRIDED),
    WB_ARRAY(autotile_arrays, canvas, uint8_t, WB_OUTPUT | WB_STRIDED),
    WB_ARRAY(autotile_arrays, counts, uint32_t, WB_OUTPUT),
    {0},
};

wb_autotile_options autotile_options_of(const wb_job *job) {
    static uint8_t reversed[WB_BLOB47];
    for (size_t i = 0; i < WB_BLOB47; i++)
        reversed[i] = (uint8_t)(WB_BLOB47 - i);
    const wb_tile_scheme scheme = wb_choice(job, "scheme") ? WB_BLOB47 : WB_EDGE16;
    return (wb_autotile_options){job->options, scheme, (wb_off_map)wb_choice(job, "off_map"),
                                 wb_choice(job, "frames") ? reversed + WB_BLOB47 - scheme
                                                          : nullptr};
}

/* A stroke paints if it starts on an empty cell, and else erases. */
static bool prepare(wb_job *job) {
    autotile_arrays *a = job->arrays;
    if (!wb_make(job, &a->frames, a->cells.rows, a->cells.columns) ||
        !wb_make(job, &a->strokes, array_bytes(&a->cells) ? EDITS : 0, 1))
        return false;
    random_stream stream = second_random_from(job_params(job));
    const uint32_t radius = (uint32_t)wb_number(job, "brush");
    const int32_t reach = STROKE_RADII * (int32_t)radius;
    for (size_t i = 0; i < a->strokes.rows; i++) {
        wb_stroke *s = wb_row(&a->strokes, i);
        s->from_x = (int32_t)random_below(&stream, a->cells.columns);
        s->from_y = (int32_t)random_below(&stream, a->cells.rows);
        s->to_x = s->from_x - reach + (int32_t)random_below(&stream, 2 * (size_t)reach + 1);
        s->to_y = s->from_y - reach + (int32_t)random_below(&stream, 2 * (size_t)reach + 1);
        s->radius = radius;
        s->paint = !grid_row(&a->cells, (size_t)s->from_y)[s->from_x];
    }
    return true;
}

static wb_status create(wb_job *job) {
    const wb_autotile_options options = autotile_options_of(job);
    return wb_autotile_create(&options, &((autotile_state *)job->state)->tiler);
}

static void destroy(wb_job *job) {
    wb_autotile_destroy(((autotile_state *)job->state)->tiler);
}

wb_status autotile_full(wb_job *job) {
    const autotile_arrays *a = job->arrays;
    const autotile_state *s = job->state;
    const wb_grid grid = grid_of(&a->cells);
    return wb_autotile_run(s->tiler, &grid, a->frames.data, a->frames.stride);
}

/* Puts the canvas back as it was before any edit. */
wb_status autotile_reset(wb_job *job) {
    const autotile_arrays *a = job->arrays;
    const wb_grid grid = grid_of(&a->canvas);
    for (size_t y = 0; y < grid.height; y++)
        memcpy(wb_row(&a->canvas, y), wb_row(&a->cells, y), grid.width);
    ((autotile_state *)job->state)->canvas = (wb_canvas){
        a->canvas.data, a->frames.data, grid.width, grid.height, grid.stride, a->frames.stride};
    return autotile_full(job);
}

inline wb_status autotile_step(wb_job *job, size_t index) {
    const autotile_arrays *a = job->arrays;
    autotile_state *s = job->state;
    const wb_stroke *strokes = a->strokes.data;
    const wb_status status =
        wb_autotile_edit(s->tiler, &s->canvas, strokes + index, 1, &s->changes);
    ((uint32_t *)a->counts.data)[index] = (uint32_t)s->changes.count;
    return status;
}

static wb_status edit(wb_job *job) {
    wb_status status = WB_OK;
    for (size_t i = 0; i < job->count && status == WB_OK; i++)
        status = autotile_step(job, i);
    return status;
}

static bool can_edit(const wb_kernel *kernel) {
    return ((const wb_autotile_functions *)kernel->functions)->span;
}

const wb_spec autotile_spec = {
    .name = "autotile",
    .summary = "give each painted cell the sprite frame that matches its neighbours",
    .kinds = "grid",
    .default_world = "caves",
    .params = params,
    .arrays = arrays,
    .phases = (const wb_phase[]){{"full", "cells", .elements_of = "cells", .moves = "cells frames",
                                  autotile_full, autotile_check_full},
                                 {"edit", "edits", .rows_of = "strokes", .moves = "strokes", edit,
                                  autotile_check_edits, can_edit, .reset = autotile_reset,
                                  .step = autotile_step},
                                 {0}},
    .edge_cases = autotile_edge_cases,
    .prepare = prepare,
    .answer = autotile_answer,
    .state_bytes = sizeof(autotile_state),
    .create = create,
    .destroy = destroy,
    .solve = autotile_solve,
    .output_factor = 1,
};
