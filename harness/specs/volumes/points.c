/* The points that are asked about. */
#include "specs/volumes/volumes.h"

enum { RANDOM, COHERENT, PIXELS };

/* Straight walks from inside a volume, at 32 steps to a volume's length. */
static void walk(const survey *s, wb_vec3 *points, size_t count, random_stream *stream) {
    constexpr int STEPS = 128;
    wb_point3 at = {0, 0, 0};
    wb_point3 step = at;
    for (size_t i = 0; i < count; i++, at = wb_plus(at, step)) {
        if (i % STEPS == 0) {
            at = survey_any_middle(s, stream);
            const wb_point2 way = direction_at(random_even(stream) + 0.5);
            step = wb_times((wb_point3){way.x, way.y, random_even(stream) / 2}, s->size / 32);
        }
        points[i] = narrowed(at);
    }
}

static bool generate_points(wb_job *job, const survey *s, wb_array *points) {
    if (!wb_make(job, points, (size_t)wb_number(job, "queries"), 3))
        return false;
    random_stream stream = second_random_from(job_params(job));
    if (wb_choice(job, "points") == COHERENT)
        walk(s, points->data, points->rows, &stream);
    else
        for (size_t i = 0; i < points->rows; i++)
            ((wb_vec3 *)points->data)[i] = narrowed(survey_any_point(s, &stream));
    return true;
}

/* `solve` settles in double the points that rounding leaves in doubt, so it can bear much. */
static bool read_points(wb_job *job, const survey *s, wb_array *points) {
    bundle *world = &host_of(job)->inputs;
    size_t count;
    if (!scene_read_queries(job_params(job), "points", (const char *[]){"x", "y", "z"}, 3, world,
                            &count, job_error(job)) ||
        !wb_make(job, points, count, 3))
        return false;
    coordinates *c = &world->coordinates;
    const wb_point3 *as_read = (const wb_point3 *)c->as_read;
    for (size_t i = 0; i < count; i++)
        ((wb_vec3 *)points->data)[i] = scene_round(s, wb_minus(as_read[i], c->origin), c);
    return scene_check_precision(s, c, 1 / 64.0, job_error(job));
}

static bool make_points(wb_job *job, wb_array *points) {
    const int choice = wb_choice(job, "points");
    if (choice == PIXELS) {
        g_auto(bundle) tour = {};
        if (!scene_tour(job, &tour) ||
            !wb_make(job, points, (size_t)tour_pixels(job_params(job)), 3))
            return false;
        tour_points(&tour, points->data);
        return true;
    }
    g_auto(survey) s = {};
    return scene_prepare(job) && survey_make(scene_volumes(job), &s, job_error(job)) &&
           (choice < 0 ? read_points(job, &s, points) : generate_points(job, &s, points));
}

bool volumes_prepare(wb_job *job) {
    volumes_arrays *a = job->arrays;
    return make_points(job, &a->queries) && wb_make(job, &a->ids, a->queries.rows, 1);
}
