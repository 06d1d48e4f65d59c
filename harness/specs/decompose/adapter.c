/* The spec `decompose` for the harness. */
#include "results/record.h"
#include "specs/decompose/decompose.h"

typedef struct session {
    wb_options options;
    wb_plans plans;
    wb_decomposer *decomposer;
    const wb_pieces *pieces;
} session;

/* Many answers are right, so each is proved instead. */
static bool make_answer(const json_t *, const bundle *, bundle *, GError **) {
    return true;
}

static void *open_session(const spec_setup *setup, GError **) {
    return g_memdup2(&(session){setup->options, .plans = plans_view(setup->worlds)},
                     sizeof(session));
}

static wb_status create(void *opened) {
    session *s = opened;
    return wb_decompose_create(&s->options, &s->decomposer);
}

static void close_session(void *opened) {
    wb_decompose_destroy(((session *)opened)->decomposer);
    g_free(opened);
}

static size_t points(const void *opened) {
    const wb_plans *plans = &((const session *)opened)->plans;
    return wb_start_of(plans->ends, plans->count);
}

static size_t data_bytes(const void *opened) {
    return points(opened) * (sizeof(wb_point2) + 2 * sizeof(uint32_t));
}

static const char *declines(const void *opened) {
    const session *s = opened;
    const wb_decompose_functions *kernel = s->options.descriptor->functions;
    for (size_t plan = 0; plan < s->plans.count; plan++)
        if (s->plans.ends[plan] - wb_start_of(s->plans.ends, plan) > kernel->most_points)
            return "a plan has too many points for it";
    return nullptr;
}

static wb_status cut(void *opened, size_t) {
    session *s = opened;
    return wb_decompose_run(s->decomposer, &s->plans, &s->pieces);
}

/* The output is the library's own memory, in which a kernel would find its last answer. */
static void poison(void *opened) {
    const session *s = opened;
    for (const wb_pieces *each = s->pieces; each && each < s->pieces + s->plans.count; each++)
        memset((uint32_t *)each->corners, 0,
               wb_start_of(each->ends, each->count) * sizeof(uint32_t));
}

static bool check(void *opened, const bundle *, GError **error) {
    const session *s = opened;
    for (size_t plan = 0; plan < s->plans.count; plan++) {
        const uint32_t start = wb_start_of(s->plans.ends, plan);
        if (!decompose_check(s->plans.points + start, s->plans.ends[plan] - start, &s->pieces[plan],
                             error)) {
            g_prefix_error(error, "plan %zu: ", plan + 1);
            return false;
        }
    }
    return true;
}

static json_t *count_pieces(void *opened, double) {
    const session *s = opened;
    double pieces = 0;
    for (size_t plan = 0; plan < s->plans.count; plan++)
        pieces += s->pieces[plan].count;
    return json_pack("[o]",
                     metric_new("pieces", pieces / (double)MAX(s->plans.count, 1), "a plan"));
}

static double least_bytes(const json_t *, double world_bytes) {
    return world_bytes / 4;
}

const spec decompose_spec = {
    .name = "decompose",
    .summary = "cut floor plans into convex pieces",
    .world_kinds = {&plans_kind},
    .default_world = "plans",
    .phases = (const spec_phase[]){{"cut", "points", points, data_bytes, .run = cut, poison, check,
                                    .measure = count_pieces},
                                   {0}},
    .one_world = true,
    .least_bytes = least_bytes,
    .make_answer = make_answer,
    .open = open_session,
    .declines = declines,
    .create = create,
    .close = close_session,
    .solve = decompose_solve,
};
