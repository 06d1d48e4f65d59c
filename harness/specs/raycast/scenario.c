/* The rays that are cast, and their answers. */
#include "specs/raycast/raycast.h"

enum { MIXED, INSIDE, OUTSIDE };

const param raycast_params[] = {
    {"rays", PARAM_CHOICE_OR_PATH, "mixed",
     "a CSV file of x,y,z,dx,dy,dz; or from inside volumes, from outside, or both",
     .choices = PARAM_CHOICES("mixed", "inside", "outside")},
    {"queries", PARAM_INTEGER, "65536", "how many rays are generated", .most = 1 << 26},
    {"snap", PARAM_REAL, "0", "the distance within which a hit moves to a corner or edge",
     .most = 1e15},
    BATCH_PARAM,
    HEIGHT_PARAM,
    HEADER_PARAM,
    {0},
};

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
static bool read_rays(const json_t *values, bundle *world, GError **error) {
    size_t count;
    g_auto(survey) s = {};
    if (!scene_read_queries(values, "rays", (const char *[]){"x", "y", "z", "dx", "dy", "dz"}, 6,
                            world, &count, error) ||
        !bundle_add(world, count, 1, sizeof(wb_ray), error) ||
        !survey_make(scene_volumes(world), &s, error))
        return false;
    coordinates *c = &world->coordinates;
    wb_ray *rays = scene_queries(world)->data;
    for (size_t i = 0; i < count; i++) {
        const double *row = c->as_read + 6 * i;
        const wb_point3 origin = wb_minus((wb_point3){row[0], row[1], row[2]}, c->origin);
        const wb_point3 direction = {row[3], row[4], row[5]};
        const double t = c->as_read[i] = head_start(&s, origin, direction);
        rays[i] = (wb_ray){scene_round(&s, wb_plus(origin, wb_times(direction, t)), c), 0,
                           narrowed(direction), INFINITY};
    }
    return scene_check_precision(&s, c, 0x1p-10, error);
}

bool raycast_prepare(const json_t *values, const world_kind *kind, bundle *world, GError **error) {
    const int choice = param_choice(raycast_params, values, "rays");
    if (!scene_prepare(values, kind, world, error))
        return false;
    if (choice < 0)
        return read_rays(values, world, error);
    const array *rays =
        bundle_add(world, (size_t)json_integer_at(values, "queries"), 1, sizeof(wb_ray), error);
    g_auto(survey) s = {};
    if (!rays || !survey_make(scene_volumes(world), &s, error))
        return false;
    random_stream stream = second_random_from(values);
    for (size_t i = 0; i < rays->rows; i++)
        ((wb_ray *)rays->data)[i] =
            any_ray(&s, choice == MIXED ? random_below(&stream, 2) : choice == INSIDE, &stream);
    return true;
}

bool raycast_all(const wb_options *options, const json_t *values, const bundle *world, size_t count,
                 wb_hit *hits, GError **error) {
    const wb_volumes volumes = scene_volumes(world);
    g_autoptr(wb_raycaster) caster = nullptr;
    return succeeded(wb_raycast_create(options, &caster), error) &&
           scene_built(wb_raycast_build(caster, &volumes), volumes, error) &&
           succeeded(wb_raycast_cast(caster, scene_queries(world)->data, count,
                                     (float)json_number_at(values, "snap"), hits),
                     error);
}

bool raycast_make_answer(const json_t *values, const bundle *world, bundle *answer,
                         GError **error) {
    const array *hits = bundle_add(answer, scene_queries(world)->rows, 1, sizeof(wb_hit), error);
    const size_t share = MIN(scene_queries(world)->rows, scene_reference_share(world) / 4 + 16);
    wb_options options = wb_default_options();
    options.kernel = "bvh";
    if (!hits || !raycast_all(&options, values, world, hits->rows, hits->data, error))
        return false;
    options.kernel = "reference";
    return raycast_all(&options, values, world, share, hits->data, error) &&
           bundle_add(answer, share, 0, 1, error);
}
