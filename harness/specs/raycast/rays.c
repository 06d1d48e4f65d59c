/* The rays that are cast, and the edge cases. */
#include "specs/raycast/raycast.h"

enum { MIXED, INSIDE, OUTSIDE };

/* Any way from inside a volume, or down at one from above the world. */
static wb_ray any_ray(const survey *s, bool is_inside, random_stream *stream) {
    const wb_point3 middle = survey_any_middle(s, stream);
    const wb_point3 way = random_direction(stream);
    if (is_inside)
        return (wb_ray){narrowed(middle), 0, narrowed(way), INFINITY};
    wb_point3 eye = wb_plus(middle, wb_times(way, 16 * s->size));
    eye.z = s->box.high.z + s->size * (1 + 4 * fabs(way.z));
    return (wb_ray){narrowed(eye), 0, narrowed(wb_unit(wb_minus(middle, eye))), INFINITY};
}

/* Float32 could not aim a ray from far away, so it starts further along, near the volumes. Returns
 * the t that it has there. */
static double head_start(const survey *s, wb_point3 origin, wb_point3 direction) {
    const wb_point3 to_middle = wb_minus(wb_times(wb_plus(s->box.low, s->box.high), 0.5), origin);
    const double size = wb_size_of(wb_minus(s->box.high, s->box.low));
    const double speed = sqrt(wb_dot(direction, direction));
    if (wb_size_of(to_middle) <= 16 * size || speed < 1e-15)
        return 0;
    return MAX(0, (wb_dot(to_middle, direction) / speed - size) / speed);
}

/* Leaves each ray's head start in the world's `as_read`. */
static bool read_rays(wb_job *job, const survey *s, wb_array *made) {
    static const char *const columns[] = {"x", "y", "z", "dx", "dy", "dz"};
    bundle *world = &host_of(job)->inputs;
    size_t count;
    if (!scene_read_queries(job_params(job), "rays", columns, 6, world, &count, job_error(job)) ||
        !wb_make(job, made, count, 1))
        return false;
    coordinates *c = &world->coordinates;
    wb_ray *rays = made->data;
    for (size_t i = 0; i < count; i++) {
        const double *row = c->as_read + 6 * i;
        const wb_point3 origin = wb_minus((wb_point3){row[0], row[1], row[2]}, c->origin);
        const wb_point3 direction = {row[3], row[4], row[5]};
        const double t = c->as_read[i] = head_start(s, origin, direction);
        rays[i] = (wb_ray){scene_round(s, wb_plus(origin, wb_times(direction, t)), c), 0,
                           narrowed(direction), INFINITY};
    }
    return scene_check_precision(s, c, 0x1p-10, job_error(job));
}

bool raycast_prepare(wb_job *job) {
    raycast_arrays *a = job->arrays;
    const int choice = wb_choice(job, "rays");
    g_auto(survey) s = {};
    if (!scene_prepare(job) || !survey_make(scene_volumes(job), &s, job_error(job)) ||
        !(choice < 0 ? read_rays(job, &s, &a->rays)
                     : wb_make(job, &a->rays, (size_t)wb_number(job, "queries"), 1)))
        return false;
    random_stream stream = second_random_from(job_params(job));
    for (size_t i = 0; choice >= 0 && i < a->rays.rows; i++)
        ((wb_ray *)a->rays.data)[i] =
            any_ray(&s, choice == MIXED ? random_below(&stream, 2) : choice == INSIDE, &stream);
    return wb_make(job, &a->hits, a->rays.rows, 1);
}

/* Aims most rays from wall to wall, so that they run along faces and through edges. Some start
 * further back, late or far away, some end on the wall, and a few are not valid. */
static bool aim_at_walls(wb_job *job) {
    static const wb_ray invalid[] = {{{NAN, 1, 1}, 0, {1, 0, 0}, 99},
                                     {{1, 1, 1}, 0, {0, 0, 0}, 99},
                                     {{1, 1, 1}, -1, {1, 0, 0}, 99}};
    const raycast_arrays *a = job->arrays;
    wb_ray *rays = a->rays.data;
    for (size_t i = a->rays.rows / 4; i < a->rays.rows; i++) {
        const size_t volume = wb_random(job) % a->plane_ends.rows;
        const wb_point3 from = wb_widen(scene_point_on_walls(job, volume));
        const wb_vec3 to = scene_point_on_walls(job, (volume + i % 2) % a->plane_ends.rows);
        const wb_point3 way = {to.x - from.x, i % 3 ? to.y - from.y : 0,
                               i % 5 ? to.z - from.z : -0.0};
        const double back = i % 31 == 0 ? 1e6 : 4.0 * (i % 7 < 2);
        rays[i] = (wb_ray){narrowed(wb_minus(from, wb_times(way, back))), i % 11 ? 0 : 0.5F,
                           narrowed(way), i % 13 ? INFINITY : 1};
        if (i % 97 == 0)
            rays[i] = invalid[i % G_N_ELEMENTS(invalid)];
    }
    return true;
}

/* No peer promises that a ray cannot slip through an edge, between two faces. */
#define AT_WALLS .alter_inputs = aim_at_walls, .spares_peers = true

const wb_edge_case raycast_edge_cases[] = {
    {"few or none", .settings = "count=0,1,9 queries=0,1,67"},
    {"ragged batches", .settings = "count=20 queries=100 batch=1,3,37"},
    {"overlaps", .settings = "count=60 queries=301", scene_overlap_volumes},
    {"shared walls", .settings = "count=100 turned=0,1 queries=601", AT_WALLS},
    {"far apart, or in one vast volume",
     .settings = "count=300 street=1000000 outdoors=0,9000 queries=301", AT_WALLS},
    {"long and turned", "corridors", "count=60 queries=301", AT_WALLS},
    {"ties", .settings = "count=9,60 turned=0,0.5 queries=601", scene_overlap_volumes, AT_WALLS},
    {"snapping", .settings = "count=20 queries=301 snap=0.5", scene_overlap_volumes, AT_WALLS},
    {0},
};
