/* The spec `volumes`: its parameters, its arrays and its three phases. */
#include "specs/volumes/volumes.h"

static const param params[] = {
    {"points", WB_PARAM_CHOICE_OR_PATH, "random",
     "a CSV file of x,y,z; or all over the world, along walks, or what a camera sees",
     .choices = WB_CHOICES("random", "coherent", "pixels")},
    {"queries", WB_PARAM_INTEGER, "65536", "how many points are generated", .most = 1 << 26},
    {"section", WB_PARAM_INTEGER, "250", "volumes in a section, for `stream`", 1, .most = 1 << 24},
    {"step", WB_PARAM_INTEGER, "32", "cells in a step, for `stream`", 1, .most = 1 << 30},
    BATCH_PARAM,
    HEIGHT_PARAM,
    HEADER_PARAM,
    TOUR_PARAMS,
    {"slice", WB_PARAM_TEXT, "",
     .summary = "the z that `solve` draws; by default, that of the middle volume"},
    {0},
};

static const wb_array_info arrays[] = {
    SCENE_ARRAYS(volumes_arrays),
    WB_ARRAY(volumes_arrays, queries, float, WB_INPUT),
    WB_ARRAY(volumes_arrays, priorities, int32_t, WB_INPUT),
    WB_ARRAY(volumes_arrays, right_ids, uint32_t, WB_ANSWER),
    WB_ARRAY(volumes_arrays, right_ids_without, uint32_t, WB_ANSWER),
    WB_ARRAY(volumes_arrays, ids, uint32_t, WB_OUTPUT),
    {0},
};

static wb_status create(wb_job *job) {
    volumes_state *s = job->state;
    wb_volumes_options options = wb_volumes_default_options();
    options.common = job->options;
    s->batch = scene_batch(job);
    return wb_volumes_create(&options, &s->index);
}

void volumes_destroy(wb_job *job) {
    volumes_state *s = job->state;
    stream_destroy_sections(s);
    g_clear_pointer(&s->index, wb_volumes_destroy);
}

wb_status volumes_build(wb_job *job) {
    const volumes_arrays *a = job->arrays;
    const wb_volumes volumes = scene_volumes(job);
    return wb_volumes_build(((volumes_state *)job->state)->index, &volumes, a->priorities.data);
}

static wb_status build_nothing(wb_job *job) {
    return wb_volumes_build(((volumes_state *)job->state)->index, &(wb_volumes){}, nullptr);
}

static bool check_build(wb_job *job) {
    return volumes_check_index(job, &((volumes_arrays *)job->arrays)->right_ids);
}

wb_status volumes_query(wb_job *job) {
    const volumes_arrays *a = job->arrays;
    const volumes_state *s = job->state;
    const wb_vec3 *points = a->queries.data;
    uint32_t *ids = a->ids.data;
    wb_status status = WB_OK;
    for (size_t first = 0, count; first < job->count && status == WB_OK; first += count) {
        count = MIN(s->batch, job->count - first);
        status = wb_volumes_find(s->index, points + first, count, ids + first);
    }
    return status;
}

static bool is_on_cpu(const wb_kernel *kernel) {
    return !kernel->device;
}

static bool can_stream(const wb_kernel *kernel) {
    return ((const wb_volumes_functions *)kernel->functions)->is_forest;
}

static const wb_phase phases[] = {
    {"build", "volumes", .rows_of = "plane_ends", .moves = "planes", .run = volumes_build,
     .check = check_build, .is_offered = is_on_cpu, .spoil = build_nothing},
    {"query", "points", .rows_of = "queries", .moves = "queries ids", .run = volumes_query,
     .check = volumes_check_query, .setup = volumes_build, .can_shorten = true},
    {"stream", "steps", .moves = "planes", .run = stream_run, .check = stream_check,
     .is_offered = can_stream, .setup = stream_setup, .step = stream_step},
    {0},
};

const wb_spec volumes_spec = {
    .name = "volumes",
    .summary = "find which convex volume holds each point",
    .kinds = "solids plans",
    .default_world = "rooms",
    .params = params,
    .arrays = arrays,
    .phases = phases,
    .edge_cases = volumes_edge_cases,
    .prepare = volumes_prepare,
    .answer = volumes_answer,
    .state_bytes = sizeof(volumes_state),
    .create = create,
    .destroy = volumes_destroy,
    .solve = volumes_solve,
    .one_world = true,
};
