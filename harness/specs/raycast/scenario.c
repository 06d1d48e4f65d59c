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

static bool read_rays(const char *path, bundle *world, GError **error) {
    g_auto(bundle) table = {};
    const array *rays = scene_read_queries(path, (const char *[]){"x", "y", "z", "dx", "dy", "dz"},
                                           6, &table, error)
                            ? bundle_add(world, table.arrays->rows, 1, sizeof(wb_ray), error)
                            : nullptr;
    const wb_vec3 *pairs = table.arrays->data;
    for (size_t i = 0; rays && i < rays->rows; i++)
        ((wb_ray *)rays->data)[i] = (wb_ray){pairs[2 * i], 0, pairs[2 * i + 1], INFINITY};
    return rays;
}

bool raycast_prepare(const json_t *values, const world_kind *kind, bundle *world, GError **error) {
    const int choice = param_choice(raycast_params, values, "rays");
    if (!scene_prepare(values, kind, world, error))
        return false;
    if (choice < 0)
        return read_rays(json_text_at(values, "rays"), world, error);
    const array *rays =
        bundle_add(world, (size_t)json_integer_at(values, "queries"), 1, sizeof(wb_ray), error);
    g_auto(survey) s = {};
    if (!rays || !scene_survey(scene_volumes(world), &s, error))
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

bool raycast_check(const wb_hit *right, const wb_hit *hits, size_t count, bool is_rough,
                   GError **error) {
    size_t allowed = is_rough ? count / 100 : 0;
    for (size_t i = 0; i < count; i++) {
        const bool is_right =
            is_rough ? fabsf(hits[i].t - right[i].t) <= 1e-3F * right[i].t
                     : memcmp((const char *)&hits[i], (const char *)&right[i], sizeof *hits) == 0;
        if (!is_right && allowed-- == 0)
            return fail(
                error,
                "ray %zu meets side %u of volume %u at %.9g, not side %u of volume %u at %.9g", i,
                right[i].side, right[i].volume, right[i].t, hits[i].side, hits[i].volume,
                hits[i].t);
    }
    return true;
}
