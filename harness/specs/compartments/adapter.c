/* The spec `compartments` for the harness: its three phases. */
#include "specs/adjacency.h"
#include "specs/compartments/compartments.h"
#include "specs/latency.h"

#include <stdlib.h>
#include <string.h>

typedef struct session {
    scenario scenario;
    wb_compartments *map;
    wb_status trouble; /* of an untimed step, for the next run to return */
    size_t prefix, applied;
    bool ends_as_it_began;
    bool one_by_one;
    bool *answers; /* for each pair, or for each step */
} session;

static const char *missing_mode(const wb_kernel *kernel, const json_t *values) {
    const wb_connectivity connectivity = adjacency_from(compartments_params, values).connectivity;
    return wb_compartments_supports(kernel, connectivity) ? nullptr
                                                          : connectivity_mode(connectivity);
}

static bool ends_as_it_began(const scenario *s) {
    g_autofree uint8_t *flipped = g_malloc0_n(s->grid.height, s->grid.width);
    ptrdiff_t differing = 0;
    for (const wb_blocker_change *c = s->changes; c < s->changes + changes_before(s, s->steps); c++)
        if (c->blockers)
            differing += (flipped[(size_t)c->tile.y * s->grid.width + c->tile.x] ^= 1) ? 1 : -1;
    return differing == 0;
}

static size_t answer_count(const session *s) {
    return MAX(s->scenario.pair_count, s->scenario.steps);
}

static void close_session(void *opened) {
    session *s = opened;
    wb_compartments_destroy(s->map);
    free(s->answers);
    g_free(s);
}

static void *open_session(const spec_setup *setup, GError **error) {
    session *s = g_new0(session, 1);
    s->scenario = scenario_of(setup->params, setup->worlds, setup->options);
    s->prefix = s->scenario.steps;
    s->ends_as_it_began = ends_as_it_began(&s->scenario);
    s->one_by_one = json_text_is(setup->params, "queries", "single");
    s->answers = setup->allocate(answer_count(s), &setup->options, error);
    if (s->answers)
        return s;
    close_session(s);
    return nullptr;
}

static wb_status create(void *opened) {
    session *s = opened;
    return scenario_build(&s->scenario, &s->map);
}

/* Neither true nor false. */
static void poison(void *opened) {
    session *s = opened;
    memset(s->answers, 0xDB, answer_count(s));
}

static bool answer_is(const session *s, size_t index, bool right) {
    return ((const uint8_t *)s->answers)[index] == right;
}

static size_t cells(const void *opened) {
    const wb_grid *grid = &((const session *)opened)->scenario.grid;
    return (size_t)grid->width * grid->height;
}

static void destroy_map(void *opened, size_t) {
    g_clear_pointer(&((session *)opened)->map, wb_compartments_destroy);
}

static wb_status build(void *opened, size_t) {
    session *s = opened;
    return wb_compartments_build(&s->scenario.options, &s->scenario.grid, &s->map);
}

static bool check_build(void *opened, const bundle *, GError **error) {
    const session *s = opened;
    return check_partition(&s->scenario, s->map, 0, true, error);
}

static size_t edits(const void *opened) {
    return ((const session *)opened)->scenario.steps;
}

static size_t edit_bytes(const void *opened) {
    const scenario *s = &((const session *)opened)->scenario;
    return changes_before(s, s->steps) * sizeof *s->changes;
}

/* One batch takes back all the steps, which is much quicker than a new map for a slow kernel. */
static void rewind_map(void *opened) {
    session *s = opened;
    const size_t count = changes_before(&s->scenario, s->applied);
    if (count && !(s->applied == s->scenario.steps && s->ends_as_it_began)) {
        g_autofree wb_blocker_change *undo = g_memdup2(s->scenario.changes, count * sizeof *undo);
        for (size_t i = 0; i < count; i++)
            undo[i].blockers = -undo[i].blockers;
        const wb_status status = wb_compartments_edit(s->map, undo, count, nullptr);
        s->trouble = status == WB_OK ? s->trouble : status;
    }
    s->applied = 0;
}

static void reset_edits(void *opened, size_t) {
    rewind_map(opened);
}

/* With a query, so that a kernel cannot put its work off. */
static inline void take_step(void *opened, size_t step) {
    session *s = opened;
    wb_compartment_events events;
    const wb_status status = scenario_edit(&s->scenario, s->map, step, &events);
    if (status != WB_OK)
        s->trouble = status;
    s->answers[step] = scenario_probe(&s->scenario, s->map, step);
    s->applied = step + 1;
}

static wb_status edit(void *opened, size_t) {
    session *s = opened;
    for (size_t step = 0; step < s->prefix; step++)
        take_step(s, step);
    return s->trouble;
}

/* A power of two, so that it holds as many openings as closings, and workers mostly agree on it. */
static double shorten_edits(void *opened, double seconds) {
    session *s = opened;
    g_autoptr(GTimer) timer = g_timer_new();
    for (size_t goal = 2; s->applied < s->scenario.steps; goal *= 2) {
        while (s->applied < MIN(goal, s->scenario.steps))
            take_step(s, s->applied);
        if (2 * g_timer_elapsed(timer, nullptr) > seconds)
            break;
    }
    s->prefix = s->applied;
    return s->prefix ? (double)s->prefix / (double)s->scenario.steps : 1;
}

static json_t *measure_edits(void *opened, double seconds) {
    session *s = opened;
    return latency_metrics(&(replay){s, s->prefix, rewind_map, take_step}, seconds);
}

/* The timed map has been through other replays, so its ids are its own. A new one shows those. */
static bool check_edits(void *opened, const bundle *answer, GError **error) {
    const session *s = opened;
    const step_answer *right = answer->arrays[ANSWER_STEPS].data;
    if (!check_replay(&s->scenario, s->prefix, answer, error))
        return false;
    for (size_t step = 0; step < s->prefix; step++)
        if (!answer_is(s, step, right[step].connected))
            return fail(error, "the query after edit %zu is answered wrongly", step + 1);
    return check_partition(&s->scenario, s->map, s->prefix, false, error);
}

static size_t queries(const void *opened) {
    return ((const session *)opened)->scenario.pair_count;
}

static size_t query_bytes(const void *opened) {
    return queries(opened) * (2 * sizeof(wb_cell) + sizeof(bool));
}

static wb_status query(void *opened, size_t) {
    const session *s = opened;
    const wb_cell *pairs = s->scenario.pairs;
    if (!s->one_by_one)
        wb_compartments_connected_each(s->map, pairs, s->scenario.pair_count, s->answers);
    for (size_t i = 0; s->one_by_one && i < s->scenario.pair_count; i++)
        s->answers[i] = wb_compartments_connected(s->map, pairs[2 * i], pairs[2 * i + 1]);
    return WB_OK;
}

static bool check_queries(void *opened, const bundle *answer, GError **error) {
    const session *s = opened;
    const bool *right = answer->arrays[ANSWER_CONNECTED].data;
    for (size_t i = 0; i < s->scenario.pair_count; i++) {
        const wb_cell *pair = s->scenario.pairs + 2 * i;
        if (!answer_is(s, i, right[i]))
            return fail(error, "(%u, %u) and (%u, %u) %s, but it does not say so", pair[0].x,
                        pair[0].y, pair[1].x, pair[1].y, right[i] ? "connect" : "do not connect");
    }
    return true;
}

static double least_bytes(const json_t *, double world_bytes) {
    return world_bytes * sizeof(uint32_t);
}

const spec compartments_spec = {
    .name = "compartments",
    .summary = "keep regions and their gas current as walls open and close",
    .world_kinds = {&grid_kind},
    .default_world = "station",
    .params = compartments_params,
    .phases = (const spec_phase[]){{"build", "cells", cells, cells, destroy_map, build, poison,
                                    check_build, nullptr, nullptr},
                                   {"edit", "edits", edits, edit_bytes, reset_edits, edit, poison,
                                    check_edits, shorten_edits, measure_edits},
                                   {"query", "queries", queries, query_bytes, nullptr, query,
                                    poison, check_queries, nullptr, nullptr},
                                   {0}},
    .one_world = true,
    .missing_mode = missing_mode,
    .prepare = compartments_prepare,
    .least_bytes = least_bytes,
    .make_answer = compartments_answer,
    .how_checked = compartments_how_checked,
    .open = open_session,
    .create = create,
    .close = close_session,
    .solve = compartments_solve,
};
