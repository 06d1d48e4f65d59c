/* The spec `neighbors`: its parameters, its arrays and its four phases. */
#include "specs/neighbors/neighbors.h"

static const param params[] = {
    {"radius", WB_PARAM_REAL, "1", "within which two units are a pair", .most = FLT_MAX},
    {"range", WB_PARAM_REAL, "3", "how far `nearest` looks, in radii", .most = 1e9},
    {"step", WB_PARAM_REAL, "0.1", "the largest move in a `tick`, in radii", .most = 1e3},
    {0},
};

static const wb_array_info arrays[] = {
    WB_ARRAY(neighbors_arrays, positions, float, WB_INPUT | WB_STRIDED),
    WB_ARRAY(neighbors_arrays, teams, uint8_t, WB_INPUT),
    WB_ARRAY(neighbors_arrays, displacements, float, WB_INPUT),
    WB_ARRAY(neighbors_arrays, points, float, WB_INPUT),
    WB_ARRAY(neighbors_arrays, radii, float, WB_INPUT),
    WB_ARRAY(neighbors_arrays, before.partners, digest, WB_ANSWER),
    WB_ARRAY(neighbors_arrays, before.within, digest, WB_ANSWER),
    WB_ARRAY(neighbors_arrays, before.enemies, uint32_t, WB_ANSWER),
    WB_ARRAY(neighbors_arrays, after.partners, digest, WB_ANSWER),
    WB_ARRAY(neighbors_arrays, after.within, digest, WB_ANSWER),
    WB_ARRAY(neighbors_arrays, after.enemies, uint32_t, WB_ANSWER),
    WB_ARRAY(neighbors_arrays, moved, wb_vec2, WB_OUTPUT),
    WB_ARRAY(neighbors_arrays, pairs, wb_pair, WB_OUTPUT),
    WB_ARRAY(neighbors_arrays, spans, wb_span, WB_OUTPUT),
    WB_ARRAY(neighbors_arrays, ids, uint32_t, WB_OUTPUT),
    WB_ARRAY(neighbors_arrays, nearest, uint32_t, WB_OUTPUT),
    {0},
};

static const char *declines(wb_job *job) {
    const bool is_too_slow = !job->is_solving && job->items > 30000 &&
                             g_str_equal(job->options.descriptor->name, "reference");
    return is_too_slow ? "all pairs of over 30,000 units would take too long" : nullptr;
}

static wb_status create(wb_job *job) {
    neighbors_state *s = job->state;
    s->lengths = neighbors_lengths(job);
    return wb_neighbors_create(&job->options, &s->index);
}

static void destroy(wb_job *job) {
    wb_neighbors_destroy(((neighbors_state *)job->state)->index);
}

static wb_status build(wb_job *job, bool with_teams, float step) {
    const neighbors_arrays *a = job->arrays;
    const neighbors_state *s = job->state;
    const wb_units units = {a->positions.data, a->positions.rows,
                            a->positions.stride * sizeof(float),
                            with_teams ? a->teams.data : nullptr};
    return wb_neighbors_build(s->index, &units, s->lengths.radius, step);
}

static wb_status build_for_queries(wb_job *job) {
    return build(job, true, 0);
}

/* The outputs can hold the right answer, so more than fits is wrong, for the checker to name. */
static wb_status unless_full(wb_status status) {
    return status == WB_NO_ROOM ? WB_OK : status;
}

static wb_status find_pairs(const neighbors_arrays *a, neighbors_state *s) {
    return unless_full(wb_neighbors_pairs(s->index, s->lengths.radius, a->pairs.data, a->pairs.rows,
                                          &s->pair_count));
}

static wb_status pairs(wb_job *job) {
    const wb_status status = build(job, false, 0);
    return status == WB_OK ? find_pairs(job->arrays, job->state) : status;
}

static wb_status within(wb_job *job) {
    const neighbors_arrays *a = job->arrays;
    neighbors_state *s = job->state;
    const wb_queries queries = {a->points.data, a->points.rows, .radii = a->radii.data};
    return unless_full(wb_neighbors_within(s->index, &queries, a->spans.data, a->ids.data,
                                           a->ids.rows, &s->id_count));
}

static wb_status nearest(wb_job *job) {
    const neighbors_arrays *a = job->arrays;
    const neighbors_state *s = job->state;
    return wb_neighbors_nearest(s->index, &(wb_queries){.radius = s->lengths.range},
                                a->nearest.data);
}

/* Positions without gaps are added as one row, which the compiler vectorizes. */
static void move_units(const neighbors_arrays *a, float *restrict moved) {
    const size_t all = 2 * a->positions.rows;
    const size_t length = a->positions.stride == 2 ? all : 2;
    const float *displacements = a->displacements.data;
    for (size_t first = 0; first < all; first += length) {
        const float *positions = wb_row(&a->positions, first / 2);
        for (size_t i = 0; i < length; i++)
            moved[first + i] = positions[i] + displacements[first + i];
    }
}

static wb_status tick(wb_job *job) {
    const neighbors_arrays *a = job->arrays;
    neighbors_state *s = job->state;
    wb_status status = build(job, true, s->lengths.step);
    if (status == WB_OK && s->lengths.step > 0) {
        move_units(a, a->moved.data);
        status = wb_neighbors_move(s->index, a->moved.data, 0);
    }
    status = status == WB_OK ? find_pairs(a, s) : status;
    status = status == WB_OK ? within(job) : status;
    return status == WB_OK ? nearest(job) : status;
}

static const wb_phase phases[] = {
    {"pairs", "units", "positions", .moves = "positions pairs", pairs, neighbors_check_pairs},
    {"radius", "queries", "points", .moves = "points radii spans ids", within,
     neighbors_check_within, .setup = build_for_queries},
    {"nearest", "queries", "positions", .moves = "nearest", nearest, neighbors_check_nearest,
     .setup = build_for_queries},
    {"tick", "units", "positions", .moves = "positions pairs points radii spans ids nearest", tick,
     neighbors_check_tick},
    {0},
};

const wb_spec neighbors_spec = {
    .name = "neighbors",
    .summary = "find the units that are near each other, or near a point",
    .kinds = "units",
    .default_world = "uniform",
    .params = params,
    .arrays = arrays,
    .phases = phases,
    .edge_cases = neighbors_edge_cases,
    .prepare = neighbors_prepare,
    .answer = neighbors_answer,
    .declines = declines,
    .state_bytes = sizeof(neighbors_state),
    .create = create,
    .destroy = destroy,
    .solve = neighbors_solve,
    .output_factor = 1,
};
