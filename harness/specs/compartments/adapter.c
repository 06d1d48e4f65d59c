/* The spec `compartments`: its parameters, its arrays and its three phases. */
#include "specs/compartments/compartments.h"
#include "support/table.h"
#include "traces/trace.h"

static const wb_param params[] = {
    ADJACENCY_PARAMS,
    {"trace", WB_PARAM_CHOICE_OR_PATH, "random", "the edits: a CSV file of op,x,y, or a generator",
     .choices = WB_CHOICES(TRACE_NAMES)},
    {"edits", WB_PARAM_INTEGER, "0", "the length of a generated trace; 0 is its usual one",
     .most = TRACE_MOST_STEPS},
    {"queries", WB_PARAM_CHOICE, "batch", "how the phase `query` asks",
     .choices = WB_CHOICES("batch", "single")},
    TABLE_PARAMS,
    {0},
};

static const wb_array_info arrays[] = {
    WB_ARRAY(compartments_arrays, cells, uint8_t, WB_INPUT | WB_STRIDED),
    WB_ARRAY(compartments_arrays, changes, wb_blocker_change, WB_INPUT),
    WB_ARRAY(compartments_arrays, step_ends, uint32_t, WB_INPUT),
    WB_ARRAY(compartments_arrays, pairs, wb_cell, WB_INPUT),
    WB_ARRAY(compartments_arrays, doors, wb_cell, WB_INPUT | WB_DERIVED),
    WB_ARRAY(compartments_arrays, right_steps, step_answer, WB_ANSWER),
    WB_ARRAY(compartments_arrays, right_events, wb_compartment_event, WB_ANSWER),
    WB_ARRAY(compartments_arrays, right_saved, uint8_t, WB_ANSWER),
    WB_ARRAY(compartments_arrays, right_connected, bool, WB_ANSWER),
    WB_ARRAY(compartments_arrays, right_nearby, nearby_hashes, WB_ANSWER),
    WB_ARRAY(compartments_arrays, ends_as_it_began, bool, WB_ANSWER),
    WB_ARRAY(compartments_arrays, connected, bool, WB_OUTPUT),
    WB_ARRAY(compartments_arrays, probed, bool, WB_OUTPUT),
    {0},
};

static const char *declines(wb_job *job) {
    static const char *const reasons[] = {"it does not support connectivity=4",
                                          "it does not support connectivity=8",
                                          "it does not support connectivity=6"};
    return wb_compartments_supports(job->options.descriptor, adjacency_of(job).connectivity)
               ? nullptr
               : reasons[wb_choice(job, "connectivity")];
}

static wb_status create(wb_job *job) {
    *(compartments_state *)job->state = (compartments_state){
        {job->options, adjacency_of(job), GASES}, .asks_singly = wb_choice(job, "queries") == 1};
    return WB_OK;
}

static void destroy(wb_job *job) {
    g_clear_pointer(&((compartments_state *)job->state)->map, wb_compartments_destroy);
}

static wb_status drop_map(wb_job *job) {
    destroy(job);
    return WB_OK;
}

static wb_status build(wb_job *job) {
    compartments_state *s = job->state;
    const wb_grid grid = grid_of(&((compartments_arrays *)job->arrays)->cells);
    return wb_compartments_build(&s->options, &grid, &s->map);
}

wb_status compartments_build_with_gas(const wb_job *job, wb_compartments **map) {
    const wb_grid grid = grid_of(&((compartments_arrays *)job->arrays)->cells);
    wb_status status =
        wb_compartments_build(&((compartments_state *)job->state)->options, &grid, map);
    for (wb_compartment_id id = 1; status == WB_OK && id <= wb_compartments_count(*map); id++)
        for (uint32_t gas = 0; status == WB_OK && gas < GASES; gas++)
            status = wb_compartments_add_gas(*map, id, gas,
                                             initial_gas(id, wb_compartments_area(*map, id), gas));
    return status;
}

static wb_status renew_map(wb_job *job) {
    compartments_state *s = job->state;
    destroy(job);
    s->applied = 0;
    return compartments_build_with_gas(job, &s->map);
}

/* Takes the steps back one by one. A single batch would make the map reserve memory for it, which
 * would count as the kernel's. */
static wb_status undo_steps(wb_job *job) {
    const compartments_arrays *a = job->arrays;
    compartments_state *s = job->state;
    if (s->applied == job->items && *(const bool *)a->ends_as_it_began.data)
        s->applied = 0;
    wb_status status = WB_OK;
    for (; s->applied > 0 && status == WB_OK; s->applied--) {
        const wb_blocker_change *first = first_change(a, s->applied - 1);
        const size_t count = (size_t)(first_change(a, s->applied) - first);
        g_autofree wb_blocker_change *undo = g_memdup2(first, count * sizeof *undo);
        for (size_t i = 0; i < count; i++)
            undo[i].blockers = -undo[i].blockers;
        status = wb_compartments_edit(s->map, undo, count, nullptr);
    }
    return status;
}

/* An edit and then a query, so that a kernel cannot put its work off. */
static inline wb_status take_step(wb_job *job, size_t step) {
    const compartments_arrays *a = job->arrays;
    compartments_state *s = job->state;
    wb_compartment_events events;
    const wb_status status = apply_step(a, s->map, step, &events);
    const wb_cell *pair = probe_of(a, step);
    ((bool *)a->probed.data)[step] = wb_compartments_connected(s->map, pair[0], pair[1]);
    s->applied = step + 1;
    return status;
}

static wb_status edit(wb_job *job) {
    wb_status status = WB_OK;
    for (size_t step = 0; step < job->count && status == WB_OK; step++)
        status = take_step(job, step);
    return status;
}

static wb_status query(wb_job *job) {
    const compartments_arrays *a = job->arrays;
    const compartments_state s = *(const compartments_state *)job->state;
    const wb_cell *tiles = a->pairs.data;
    bool *connected = a->connected.data;
    if (!s.asks_singly)
        wb_compartments_connected_each(s.map, tiles, a->pairs.rows, connected);
    for (size_t i = 0; s.asks_singly && i < a->pairs.rows; i++)
        connected[i] = wb_compartments_connected(s.map, tiles[2 * i], tiles[2 * i + 1]);
    return WB_OK;
}

static const wb_phase phases[] = {
    {"build", "cells", .elements_of = "cells", .moves = "cells", build, compartments_check_build,
     .reset = drop_map},
    {"edit", "edits", .rows_of = "step_ends", .moves = "changes", edit, compartments_check_edits,
     .setup = renew_map, .reset = undo_steps, .can_shorten = true, .step = take_step},
    {"query", "queries", .rows_of = "pairs", .moves = "pairs connected", query,
     compartments_check_queries, .setup = renew_map},
    {0},
};

const wb_spec compartments_spec = {
    .name = "compartments",
    .summary = "keep regions and their gas current as walls open and close",
    .kinds = "grid",
    .default_world = "station",
    .params = params,
    .arrays = arrays,
    .phases = phases,
    .edge_cases = compartments_edge_cases,
    .prepare = compartments_prepare,
    .answer = compartments_answer,
    .declines = declines,
    .state_bytes = sizeof(compartments_state),
    .create = create,
    .destroy = destroy,
    .solve = compartments_solve,
    .one_world = true,
    .output_factor = sizeof(uint32_t),
};
