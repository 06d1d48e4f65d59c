/* The spec `autotile` for the harness. */
#include "generators/generator.h"
#include "specs/autotile/autotile.h"
#include "specs/latency.h"

#include <stdlib.h>

static const param params[] = {
    {"scheme", PARAM_CHOICE, "edge16", "which neighbours choose the frame",
     .choices = PARAM_CHOICES("edge16", "blob47")},
    {"off_map", PARAM_CHOICE, "empty", "what lies past the edges",
     .choices = PARAM_CHOICES("empty", "painted", "wrapped")},
    {"frames", PARAM_CHOICE, "ranks", "the frames; reversed stands for a tileset's own table",
     .choices = PARAM_CHOICES("ranks", "reversed")},
    {"brush", PARAM_INTEGER, "0", "the radius of an edit's stroke; with 0 it is one cell",
     .most = 64},
    {0},
};

constexpr int STROKES = 1;
constexpr int EDITS = 1024;
constexpr int STROKE_RADII = 4;

/* The arrays of an answer. */
enum { FRAMES, EDITED_CELLS, EDITED_FRAMES, CHANGE_COUNTS };

typedef struct session {
    spec_setup setup;
    wb_autotile_options options;
    wb_autotiler *tiler;
    wb_canvas canvas;
    size_t world;
    wb_status trouble;
    uint32_t change_counts[EDITS];
} session;

wb_autotile_options autotile_options_from(const json_t *values, wb_options common) {
    static uint8_t reversed[WB_BLOB47];
    for (size_t i = 0; i < WB_BLOB47; i++)
        reversed[i] = (uint8_t)(WB_BLOB47 - i);
    const wb_tile_scheme scheme = json_text_is(values, "scheme", "edge16") ? WB_EDGE16 : WB_BLOB47;
    return (wb_autotile_options){
        common, scheme, (wb_off_map)param_choice(params, values, "off_map"),
        json_text_is(values, "frames", "ranks") ? nullptr : reversed + WB_BLOB47 - scheme};
}

/* Each paints if it starts on an empty cell, and else erases. */
static bool prepare(const json_t *values, const world_kind *, bundle *world, GError **error) {
    bundle_truncate(world, STROKES);
    const array *cells = &world->arrays[GRID_CELLS];
    const array *added =
        bundle_add(world, array_bytes(cells) ? EDITS : 0, 1, sizeof(wb_stroke), error);
    if (!added)
        return false;
    /* The padding is hashed too. */
    wb_stroke *strokes = memset(added->data, 0, array_bytes(added));
    random_stream stream = second_random_from(values);
    const int32_t reach = STROKE_RADII * (int32_t)json_integer_at(values, "brush");
    for (wb_stroke *s = strokes; s < strokes + added->rows; s++) {
        s->from_x = (int32_t)random_below(&stream, cells->columns);
        s->from_y = (int32_t)random_below(&stream, cells->rows);
        s->to_x = s->from_x - reach + (int32_t)random_below(&stream, 2 * (size_t)reach + 1);
        s->to_y = s->from_y - reach + (int32_t)random_below(&stream, 2 * (size_t)reach + 1);
        s->radius = (uint32_t)json_integer_at(values, "brush");
        s->paint = !grid_row(cells, (size_t)s->from_y)[s->from_x];
    }
    return true;
}

array *autotile_add_frames(bundle *b, wb_autotiler *tiler, wb_grid grid, GError **error) {
    array *frames = bundle_add(b, grid.height, grid.width, 1, error);
    return frames && succeeded(wb_autotile_run(tiler, &grid, frames->data, 0), error) ? frames
                                                                                      : nullptr;
}

/* The last frames are found afresh, so they do not depend on which cells an edit looks at. */
static bool make_answer(const json_t *values, const bundle *world, bundle *answer, GError **error) {
    wb_autotile_options options = autotile_options_from(values, wb_default_options());
    options.common.kernel = "reference";
    wb_grid grid = grid_view(world);
    const array *strokes = &world->arrays[STROKES];
    const array *a = answer->arrays;
    g_autoptr(wb_autotiler) tiler = nullptr;
    if (!succeeded(wb_autotile_create(&options, &tiler), error) ||
        !autotile_add_frames(answer, tiler, grid, error) ||
        !bundle_add(answer, grid.height, grid.width, 1, error) ||
        !bundle_add(answer, grid.height, grid.width, 1, error) ||
        !bundle_add(answer, strokes->rows, 1, sizeof(uint32_t), error))
        return false;
    const wb_canvas canvas = {memcpy(a[EDITED_CELLS].data, grid.cells, array_bytes(a)),
                              memcpy(a[EDITED_FRAMES].data, a[FRAMES].data, array_bytes(a)),
                              grid.width, .height = grid.height};
    for (size_t i = 0; i < strokes->rows; i++) {
        wb_frame_changes changes;
        if (!succeeded(
                wb_autotile_edit(tiler, &canvas, (const wb_stroke *)strokes->data + i, 1, &changes),
                error))
            return false;
        ((uint32_t *)a[CHANGE_COUNTS].data)[i] = (uint32_t)changes.count;
    }
    grid.cells = canvas.cells;
    return succeeded(wb_autotile_run(tiler, &grid, canvas.frames, 0), error);
}

static size_t cells(const void *opened) {
    return array_bytes(((const session *)opened)->setup.worlds->arrays);
}

static void close_session(void *opened) {
    session *s = opened;
    wb_autotile_destroy(s->tiler);
    free(s->canvas.cells);
    free(s->canvas.frames);
    g_free(s);
}

static void *open_session(const spec_setup *setup, GError **error) {
    session *s = g_new0(session, 1);
    s->setup = *setup;
    s->options = autotile_options_from(setup->params, setup->options);
    s->canvas.width = grid_view(setup->worlds).width;
    s->canvas.height = grid_view(setup->worlds).height;
    if ((s->canvas.frames = setup->allocate(cells(s), &setup->options, error)) &&
        (s->canvas.cells = setup->allocate(cells(s), &setup->options, error)))
        return s;
    close_session(s);
    return nullptr;
}

static wb_status create(void *opened) {
    session *s = opened;
    return wb_autotile_create(&s->options, &s->tiler);
}

static size_t full_bytes(const void *opened) {
    return 2 * cells(opened);
}

static wb_status full(void *opened, size_t world) {
    session *s = opened;
    const wb_grid grid = grid_view(&s->setup.worlds[world]);
    return wb_autotile_run(s->tiler, &grid, s->canvas.frames, 0);
}

static void poison_frames(void *opened) {
    memset(((session *)opened)->canvas.frames, 0xDB, cells(opened));
}

static bool check_full(void *opened, const bundle *answer, GError **error) {
    return autotile_check_cells(&answer->arrays[FRAMES], ((session *)opened)->canvas.frames,
                                "frame", error);
}

static size_t edits(const void *opened) {
    return ((const session *)opened)->setup.worlds->arrays[STROKES].rows;
}

static size_t edit_bytes(const void *opened) {
    return edits(opened) * sizeof(wb_stroke);
}

static void rewind_canvas(void *opened) {
    session *s = opened;
    memcpy(s->canvas.cells, s->setup.worlds[s->world].arrays[GRID_CELLS].data, cells(s));
    s->trouble = full(s, s->world);
}

static void reset_edits(void *opened, size_t world) {
    ((session *)opened)->world = world;
    rewind_canvas(opened);
}

static inline wb_frame_changes draw(session *s, size_t index) {
    const wb_stroke *strokes = s->setup.worlds[s->world].arrays[STROKES].data;
    wb_frame_changes changes;
    const wb_status status = wb_autotile_edit(s->tiler, &s->canvas, strokes + index, 1, &changes);
    s->trouble = status == WB_OK ? s->trouble : status;
    return changes;
}

static void take_step(void *opened, size_t index) {
    ((session *)opened)->change_counts[index] = (uint32_t)draw(opened, index).count;
}

static wb_status edit(void *opened, size_t) {
    for (size_t i = 0, count = edits(opened); i < count; i++)
        take_step(opened, i);
    return ((session *)opened)->trouble;
}

static void poison_counts(void *opened) {
    session *s = opened;
    memset(s->change_counts, 0xDB, sizeof s->change_counts);
}

static json_t *measure_edits(void *opened, double seconds) {
    return latency_metrics(&(replay){opened, edits(opened), rewind_canvas, take_step}, seconds);
}

/* The timed run keeps only counts, so the lists are checked in a replay. */
static bool check_edits(void *opened, const bundle *answer, GError **error) {
    session *s = opened;
    const array *right = answer->arrays;
    if (!autotile_check_cells(&right[EDITED_CELLS], s->canvas.cells, "paint", error) ||
        !autotile_check_cells(&right[EDITED_FRAMES], s->canvas.frames, "frame", error))
        return false;
    if (array_difference(&right[CHANGE_COUNTS], s->change_counts) != SIZE_MAX)
        return fail(error, "edit %zu reports the wrong number of changes",
                    array_difference(&right[CHANGE_COUNTS], s->change_counts) + 1);
    rewind_canvas(s);
    g_autofree uint8_t *frames = g_memdup2(right[FRAMES].data, cells(s));
    const array mirror = {frames, s->canvas.height, s->canvas.width, 1};
    for (size_t i = 0; i < edits(s); i++) {
        if (!autotile_check_changes(&mirror, draw(s, i), s->change_counts[i], error)) {
            g_prefix_error(error, "edit %zu: ", i + 1);
            return false;
        }
    }
    return autotile_check_cells(&right[EDITED_FRAMES], frames, "reported frame", error);
}

static bool has_phase(const wb_kernel *kernel, const char *phase) {
    return g_str_equal(phase, "full") || ((const wb_autotile_functions *)kernel->functions)->span;
}

static double least_bytes(const json_t *, double world_bytes) {
    return world_bytes;
}

const spec autotile_spec = {
    .name = "autotile",
    .summary = "give each painted cell the sprite frame that matches its neighbours",
    .world_kinds = {&grid_kind},
    .default_world = "caves",
    .params = params,
    .phases = (const spec_phase[]){{"full", "cells", cells, full_bytes, .run = full, poison_frames,
                                    check_full},
                                   {"edit", "edits", edits, edit_bytes, reset_edits, edit,
                                    poison_counts, check_edits, .measure = measure_edits},
                                   {0}},
    .has_phase = has_phase,
    .prepare = prepare,
    .least_bytes = least_bytes,
    .make_answer = make_answer,
    .open = open_session,
    .create = create,
    .close = close_session,
    .solve = autotile_solve,
};
