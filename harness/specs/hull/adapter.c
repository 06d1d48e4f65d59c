/* The spec `hull`: its parameters, its arrays and its two phases. */
#include "module/job.h"
#include "specs/hull/hull.h"

static const wb_param params[] = {
    {"tolerance", WB_PARAM_REAL, "1e-06", "for merging, as a share of a solid's size",
     .most = 0.001},
    {"slope", WB_PARAM_REAL, "45", "of the steepest floor, in degrees", .most = 90},
    {"floor", WB_PARAM_CHOICE, "bottom", "of a room; or the top of a brush",
     .choices = WB_CHOICES("bottom", "top")},
    {0},
};

static const wb_array_info arrays[] = {
    WB_ARRAY(hull_arrays, planes, wb_plane, WB_INPUT),
    WB_ARRAY(hull_arrays, plane_ends, uint32_t, WB_INPUT),
    WB_ARRAY(hull_arrays, points, wb_point3, WB_INPUT),
    WB_ARRAY(hull_arrays, point_ends, uint32_t, WB_INPUT),
    {0},
};

static wb_hull_options options_of(const wb_job *job) {
    return (wb_hull_options){job->options,
                             wb_number(job, "tolerance"),
                             {0, 0, 1},
                             wb_number(job, "slope"),
                             wb_choice(job, "floor")};
}

static hull_input input_of(const hull_arrays *a, bool from_planes, size_t solid) {
    const uint32_t *ends = from_planes ? a->plane_ends.data : a->point_ends.data;
    const uint32_t start = wb_start_of(ends, solid);
    if (from_planes)
        return (hull_input){nullptr, wb_row(&a->planes, start), ends[solid] - start};
    return (hull_input){wb_row(&a->points, start), nullptr, ends[solid] - start};
}

wb_status hull_run(const hull_arrays *a, hull_state *s, bool from_planes) {
    const wb_volumes volumes = {a->planes.data, a->plane_ends.data, a->plane_ends.rows};
    const wb_clouds clouds = {a->points.data, a->point_ends.data, a->point_ends.rows};
    s->is_from_planes = from_planes;
    s->count = from_planes ? volumes.count : clouds.count;
    return from_planes ? wb_hull_of_planes(s->hull, &volumes, &s->solids)
                       : wb_hull_of_points(s->hull, &clouds, &s->solids);
}

static bool certify_all(wb_job *job, const wb_hull_options options, const hull_state *s) {
    for (size_t i = 0; i < s->count; i++)
        if (!hull_certify(job, &options, input_of(job->arrays, s->is_from_planes, i),
                          &s->solids[i]))
            return wb_fail(job, "solid %zu: ", i + 1);
    return true;
}

static bool copy_corners(wb_job *job, hull_arrays *a, const hull_state *s) {
    g_autofree item_list *lists = g_new(item_list, s->count);
    for (size_t i = 0; i < s->count; i++)
        lists[i] = (item_list){s->solids[i].corners, s->solids[i].corner_count};
    return make_lists(job, &a->points, &a->point_ends, lists, s->count);
}

/* Where a world is given in one form, the default kernel finds the other, so its answer is
 * certified. The generator `solids` has found any planes already, and corners are copied here. */
static bool prepare(wb_job *job) {
    hull_arrays *a = job->arrays;
    const bool lacks_points = !a->point_ends.data;
    if (!lacks_points && !json_text_is(job_params(job), "given", "points"))
        return true;
    hull_state s = {};
    const bool is_prepared = wb_succeeded(job, wb_hull_create(nullptr, &s.hull)) &&
                             wb_succeeded(job, hull_run(a, &s, lacks_points)) &&
                             (job->is_solving || certify_all(job, wb_hull_default_options(), &s)) &&
                             (!lacks_points || copy_corners(job, a, &s));
    wb_hull_destroy(s.hull);
    return is_prepared || wb_fail(job, "cannot find the world's other form: ");
}

/* The reference tries every triple of a solid's inputs. */
static const char *declines(wb_job *job) {
    const hull_arrays *a = job->arrays;
    if (job->is_solving || strcmp(job->options.descriptor->name, "reference") != 0)
        return nullptr;
    for (int from_planes = 0; from_planes < 2; from_planes++) {
        double triples = 0;
        for (size_t i = 0; i < (from_planes ? a->plane_ends : a->point_ends).rows; i++)
            triples += pow(input_of(a, from_planes, i).count, 3) / 6;
        if (triples > 5e7)
            return "it would take too long";
    }
    return nullptr;
}

static wb_status create(wb_job *job) {
    const wb_hull_options options = options_of(job);
    return wb_hull_create(&options, &((hull_state *)job->state)->hull);
}

static void destroy(wb_job *job) {
    wb_hull_destroy(((hull_state *)job->state)->hull);
}

static bool takes_points(const wb_kernel *kernel) {
    return ((const wb_hull_functions *)kernel->functions)->of_points;
}

static bool takes_planes(const wb_kernel *kernel) {
    return ((const wb_hull_functions *)kernel->functions)->of_planes;
}

static wb_status to_planes(wb_job *job) {
    return hull_run(job->arrays, job->state, false);
}

static wb_status to_points(wb_job *job) {
    return hull_run(job->arrays, job->state, true);
}

/* The output is the library's own memory, in which a kernel would find its last answer. */
static wb_status spoil(wb_job *job) {
    const hull_state *s = job->state;
    for (size_t i = 0; s->solids && i < s->count; i++)
        for (uint32_t k = 0; k < s->solids[i].corner_count; k++)
            ((wb_point3 *)s->solids[i].corners)[k].x = NAN;
    return WB_OK;
}

static bool check(wb_job *job) {
    return certify_all(job, options_of(job), job->state);
}

const wb_spec hull_spec = {
    .name = "hull",
    .summary = "a convex solid's faces from its points, or its corners from its planes",
    .kinds = "solids",
    .default_world = "solids",
    .params = params,
    .arrays = arrays,
    .phases = (const wb_phase[]){{"to-planes", "solids", "point_ends", .moves = "points", to_planes,
                                  check, takes_points, .spoil = spoil},
                                 {"to-points", "solids", "plane_ends", .moves = "planes", to_points,
                                  check, takes_planes, .spoil = spoil},
                                 {0}},
    .edge_cases = hull_edge_cases,
    .prepare = prepare,
    .declines = declines,
    .state_bytes = sizeof(hull_state),
    .create = create,
    .destroy = destroy,
    .solve = hull_solve,
    .one_world = true,
    .output_factor = 1,
};
