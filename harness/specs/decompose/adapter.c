/* The spec `decompose`: its arrays and its one phase. */
#include "specs/decompose/decompose.h"

#include <string.h>

static const wb_array_info arrays[] = {
    WB_ARRAY(decompose_arrays, outlines, wb_point2, WB_INPUT),
    WB_ARRAY(decompose_arrays, outline_ends, uint32_t, WB_INPUT),
    {0},
};

/* The world is the whole input, and the library holds the output. */
static bool prepare(wb_job *) {
    return true;
}

/* `solve` has a message of its own, which gives the limit. */
static const char *declines(wb_job *job) {
    const wb_array *ends = &((decompose_arrays *)job->arrays)->outline_ends;
    const wb_decompose_functions *kernel = job->options.descriptor->functions;
    for (size_t plan = 0; plan < ends->rows && !job->is_solving; plan++)
        if (wb_start_of(ends->data, plan + 1) - wb_start_of(ends->data, plan) > kernel->most_points)
            return "a plan has too many points for it";
    return nullptr;
}

static wb_status create(wb_job *job) {
    return wb_decompose_create(&job->options, &((decompose_state *)job->state)->decomposer);
}

static void destroy(wb_job *job) {
    wb_decompose_destroy(((decompose_state *)job->state)->decomposer);
}

wb_status decompose_run(wb_job *job) {
    const decompose_arrays *a = job->arrays;
    decompose_state *s = job->state;
    s->plans = (wb_plans){a->outlines.data, a->outline_ends.data, a->outline_ends.rows};
    return wb_decompose_run(s->decomposer, &s->plans, &s->pieces);
}

/* The output is the library's own memory, in which a kernel would find its last answer. */
static wb_status spoil(wb_job *job) {
    const decompose_state *s = job->state;
    for (const wb_pieces *p = s->pieces; p && p < s->pieces + s->plans.count; p++)
        memset((uint32_t *)p->corners, 0, wb_start_of(p->ends, p->count) * sizeof *p->corners);
    return WB_OK;
}

static bool check(wb_job *job) {
    const decompose_state *s = job->state;
    for (size_t plan = 0; plan < s->plans.count; plan++) {
        const uint32_t start = wb_start_of(s->plans.ends, plan);
        if (!decompose_certify(job, s->plans.points + start, s->plans.ends[plan] - start,
                               &s->pieces[plan]))
            return wb_fail(job, "plan %zu: ", plan + 1);
    }
    return true;
}

static void count_pieces(wb_job *job) {
    const decompose_state *s = job->state;
    double pieces = 0;
    for (size_t plan = 0; plan < s->plans.count; plan++)
        pieces += s->pieces[plan].count;
    wb_report(job, "pieces", pieces / fmax((double)s->plans.count, 1), "a plan");
}

const wb_spec decompose_spec = {
    .name = "decompose",
    .summary = "cut floor plans into convex pieces",
    .kinds = "plans",
    .default_world = "plans",
    .arrays = arrays,
    .phases = (const wb_phase[]){{"cut", "points", "outlines", .run = decompose_run, check,
                                  .spoil = spoil, .measure = count_pieces},
                                 {0}},
    .edge_cases = decompose_edge_cases,
    .prepare = prepare,
    .declines = declines,
    .state_bytes = sizeof(decompose_state),
    .create = create,
    .destroy = destroy,
    .solve = decompose_solve,
    .one_world = true,
    .output_factor = 0.25,
};
