/* The spec `volumes` for the harness: its three phases. */
#include "specs/volumes/volumes.h"

#include <stdlib.h>

typedef struct session {
    spec_setup setup;
    wb_volumes volumes;
    const wb_vec3 *points;
    size_t asked, batch, steps;
    uint32_t *ids;
    wb_volume_index *index;
    streamer streamer;
    wb_status trouble; /* of an untimed step, for the next run to return */
    bool is_ready;
} session;

static bool has_phase(const wb_kernel *kernel, const char *phase) {
    return g_str_equal(phase, "stream")
               ? ((const wb_volumes_functions *)kernel->functions)->is_forest
               : g_str_equal(phase, "query") || !kernel->device;
}

static size_t points(const void *opened) {
    return scene_queries(((const session *)opened)->setup.worlds)->rows;
}

static void close_session(void *opened) {
    session *s = opened;
    wb_volumes_destroy(s->index);
    streamer_close(&s->streamer);
    free(s->ids);
    g_free(s);
}

static void *open_session(const spec_setup *setup, GError **error) {
    session *s = g_new(session, 1);
    const array *queries = scene_queries(setup->worlds);
    *s = (session){*setup, scene_volumes(setup->worlds), queries->data, .asked = queries->rows,
                   .batch = scene_batch(setup->params)};
    s->ids = setup->allocate(queries->rows * sizeof *s->ids, &setup->options, error);
    if (s->ids)
        return s;
    close_session(s);
    return nullptr;
}

static wb_status create(void *opened) {
    session *s = opened;
    wb_volumes_options options = wb_volumes_default_options();
    options.common = s->setup.options;
    return wb_volumes_create(&options, &s->index);
}

static size_t volumes(const void *opened) {
    return ((const session *)opened)->volumes.count;
}

static size_t plane_bytes(const void *opened) {
    const wb_volumes *all = &((const session *)opened)->volumes;
    return wb_start_of(all->ends, all->count) * sizeof(wb_plane);
}

static wb_status build(void *opened, size_t) {
    session *s = opened;
    return wb_volumes_build(s->index, &s->volumes, nullptr);
}

static void empty_index(void *opened) {
    session *s = opened;
    s->trouble = wb_volumes_build(s->index, &(wb_volumes){}, nullptr);
}

static void poison(void *opened) {
    memset(((session *)opened)->ids, 0xDB, points(opened) * sizeof(uint32_t));
}

static bool check_index(session *s, const wb_volume_index *index, const array *right,
                        GError **error) {
    poison(s);
    const bool is_slow = g_str_equal(s->setup.options.descriptor->name, "reference");
    const size_t count = is_slow ? scene_reference_share(s->setup.worlds) : points(s);
    return succeeded(wb_volumes_find(index, s->points, count, s->ids), error) &&
           volumes_check(right, s->points, s->ids, count, error);
}

static bool check_build(void *opened, const bundle *answer, GError **error) {
    return check_index(opened, ((session *)opened)->index, &answer->arrays[ANSWER_IDS], error);
}

static size_t point_bytes(const void *opened) {
    return points(opened) * (sizeof(wb_vec3) + sizeof(uint32_t));
}

static void build_once(void *opened, size_t world) {
    session *s = opened;
    s->trouble = s->is_ready ? s->trouble : build(s, world);
    s->is_ready = true;
}

static wb_status query(void *opened, size_t) {
    session *s = opened;
    wb_status status = s->trouble;
    for (size_t first = 0, count; first < s->asked && status == WB_OK; first += count) {
        count = MIN(s->batch, s->asked - first);
        status = wb_volumes_find(s->index, s->points + first, count, s->ids + first);
    }
    return status;
}

static double shorten(void *opened, double seconds) {
    build_once(opened, 0);
    return scene_shorten(query, opened, &((session *)opened)->asked, seconds);
}

static bool check_query(void *opened, const bundle *answer, GError **error) {
    const session *s = opened;
    return volumes_check(&answer->arrays[ANSWER_IDS], s->points, s->ids, s->asked, error);
}

static size_t steps(const void *opened) {
    return ((const session *)opened)->steps;
}

static void add_sections_once(void *opened, size_t) {
    session *s = opened;
    if (!s->is_ready)
        s->trouble = streamer_open(&s->streamer, s->setup.params, s->setup.options, s->volumes);
    s->is_ready = true;
}

static wb_status stream(void *opened, size_t) {
    session *s = opened;
    s->steps = streamer_run_half(&s->streamer);
    s->steps += streamer_run_half(&s->streamer);
    return s->streamer.status;
}

static bool check_stream(void *opened, const bundle *answer, GError **error) {
    session *s = opened;
    for (int part = ANSWER_IDS; part <= ANSWER_IDS_WITHOUT; part++) {
        if (!check_index(s, s->streamer.index, &answer->arrays[part], error))
            return false;
        streamer_run_half(&s->streamer);
    }
    return true;
}

static json_t *measure_steps(void *opened, double seconds) {
    return streamer_measure(&((session *)opened)->streamer, seconds);
}

static double least_bytes(const json_t *values, double) {
    return (json_text_is(values, "points", "pixels")
                ? tour_pixels(values)
                : scene_generated(values, "points", volumes_params)) *
           (sizeof(wb_vec3) + sizeof(uint32_t));
}

const spec volumes_spec = {
    .name = "volumes",
    .summary = "find which convex volume holds each point",
    .world_kinds = {&solids_kind, &plans_kind},
    .default_world = "rooms",
    .params = volumes_params,
    .phases = (const spec_phase[]){{"build", "volumes", volumes, plane_bytes, .run = build,
                                    empty_index, check_build},
                                   {"query", "points", points, point_bytes, build_once, query,
                                    poison, check_query, shorten, nullptr},
                                   {"stream", "steps", steps, plane_bytes, add_sections_once,
                                    stream, poison, check_stream, nullptr, measure_steps},
                                   {0}},
    .one_world = true,
    .has_phase = has_phase,
    .prepare = volumes_prepare,
    .least_bytes = least_bytes,
    .make_answer = volumes_make_answer,
    .how_checked = scene_how_checked,
    .open = open_session,
    .create = create,
    .close = close_session,
    .solve = volumes_solve,
};
