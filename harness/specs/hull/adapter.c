/* The spec `hull` for the harness. */
#include "specs/hull/hull.h"

#include <worldbench/hull_kernel.h>

static const param params[] = {
    {"tolerance", PARAM_REAL, "1e-06", "for merging, as a share of a solid's size", .most = 0.001},
    {"slope", PARAM_REAL, "45", "of the steepest floor, in degrees", .most = 90},
    {"floor", PARAM_CHOICE, "bottom", "of a room; or the top of a brush",
     .choices = PARAM_CHOICES("bottom", "top")},
    {0},
};

typedef struct session {
    spec_setup setup;
    wb_hull *hull;
    int from;
    const wb_solid *solids;
} session;

wb_hull_options hull_options(const json_t *values, wb_options common) {
    wb_hull_options options = wb_hull_default_options();
    options.common = common;
    options.tolerance = json_number_at(values, "tolerance");
    options.steepest = json_number_at(values, "slope");
    options.walk_on_top = json_text_is(values, "floor", "top");
    return options;
}

static bool has_phase(const wb_kernel *kernel, const char *phase) {
    const wb_hull_functions *functions = kernel->functions;
    return (g_str_equal(phase, "to-planes") ? functions->of_points : functions->of_planes) !=
           nullptr;
}

static bool prepare(const json_t *, const world_kind *, bundle *world, GError **error) {
    if (world->count == SOLIDS_ARRAYS)
        return true;
    bundle_truncate(world, SOLIDS_POINTS);
    return solids_add_corners_of(world, volumes_view(world), error);
}

static void *open_session(const spec_setup *setup, GError **) {
    return g_memdup2(&(session){*setup, .hull = nullptr}, sizeof(session));
}

static size_t solids(const void *opened) {
    return volumes_view(((const session *)opened)->setup.worlds).count;
}

static const char *declines(const void *opened) {
    const session *s = opened;
    if (!g_str_equal(s->setup.options.descriptor->name, "reference"))
        return nullptr;
    for (int from = FROM_POINTS; from <= FROM_PLANES; from++) {
        if (solids_within(s->setup.worlds, from, 5e7) < solids(s))
            return "it would take too long";
    }
    return nullptr;
}

static wb_status create(void *opened) {
    session *s = opened;
    const wb_hull_options options = hull_options(s->setup.params, s->setup.options);
    return wb_hull_create(&options, &s->hull);
}

static void close_session(void *opened) {
    wb_hull_destroy(((session *)opened)->hull);
    g_free(opened);
}

static size_t data_bytes(const void *opened) {
    const session *s = opened;
    size_t bytes = array_bytes(
        &s->setup.worlds->arrays[s->from == FROM_POINTS ? SOLIDS_POINTS : SOLIDS_PLANES]);
    for (const wb_solid *each = s->solids; each < s->solids + solids(s); each++)
        bytes += sizeof *each + each->corner_count * sizeof(wb_point3) +
                 each->face_count * sizeof(wb_face) + 2 * sizeof(wb_edge) * each->edge_count;
    return bytes;
}

static wb_status run(session *s, size_t world, int from) {
    s->from = from;
    return hull_run(s->hull, &s->setup.worlds[world], from, solids(s), &s->solids);
}

static wb_status to_planes(void *opened, size_t world) {
    return run(opened, world, FROM_POINTS);
}

static wb_status to_points(void *opened, size_t world) {
    return run(opened, world, FROM_PLANES);
}

/* The output is the library's own memory, in which a kernel would find its last answer. */
static void poison(void *opened) {
    const session *s = opened;
    for (size_t i = 0; s->solids && i < solids(s); i++)
        for (uint32_t k = 0; k < s->solids[i].corner_count; k++)
            ((wb_point3 *)s->solids[i].corners)[k].x = NAN;
}

/* Peers have tolerances of their own, so their counts may differ. */
static bool check(void *opened, const bundle *answer, GError **error) {
    const session *s = opened;
    const bool is_peer = s->setup.options.descriptor->role == WB_ROLE_PEER;
    const double slack =
        16 * json_number_at(s->setup.params, "tolerance") + (is_peer ? 1e-2 : 1e-9);
    for (size_t i = 0; i < solids(s); i++) {
        expected_solid right = ((const expected_solid *)answer->arrays[s->from].data)[i];
        right.is_clear &= !is_peer;
        if (!hull_check(input_of(s->setup.worlds, s->from, i), &s->solids[i], &right, slack,
                        error)) {
            g_prefix_error(error, "solid %zu: ", i + 1);
            return false;
        }
    }
    return true;
}

static double least_bytes(const json_t *, double world_bytes) {
    return world_bytes;
}

const spec hull_spec = {
    .name = "hull",
    .summary = "a convex solid's faces from its points, or its corners from its planes",
    .world_kinds = {&solids_kind},
    .default_world = "solids",
    .params = params,
    .phases =
        (const spec_phase[]){
            {"to-planes", "solids", solids, data_bytes, .run = to_planes, poison, check},
            {"to-points", "solids", solids, data_bytes, .run = to_points, poison, check},
            {0}},
    .one_world = true,
    .has_phase = has_phase,
    .prepare = prepare,
    .least_bytes = least_bytes,
    .make_answer = hull_make_answer,
    .how_checked = hull_how_checked,
    .open = open_session,
    .declines = declines,
    .create = create,
    .close = close_session,
    .solve = hull_solve,
};
