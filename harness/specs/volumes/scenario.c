/* The points that are asked about, and their answers. */
#include "specs/volumes/volumes.h"

const param volumes_params[] = {
    {"points", PARAM_CHOICE_OR_PATH, "random",
     "a CSV file of x,y,z; or all over the world, along walks, or what a camera sees",
     .choices = PARAM_CHOICES("random", "coherent", "pixels")},
    {"queries", PARAM_INTEGER, "65536", "how many points are generated", .most = 1 << 26},
    {"section", PARAM_INTEGER, "250", "volumes in a section, for `stream`", 1, .most = 1 << 24},
    {"step", PARAM_INTEGER, "32", "cells in a step, for `stream`", 1, .most = 1 << 30},
    BATCH_PARAM,
    HEIGHT_PARAM,
    HEADER_PARAM,
    TOUR_PARAMS,
    {"slice", PARAM_TEXT, "",
     .summary = "the z that `solve` draws; by default, that of the middle volume"},
    {0},
};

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

static bool add_pixels(const json_t *values, const world_kind *kind, bundle *world,
                       GError **error) {
    g_auto(bundle) tour = {};
    const array *depths = &tour.arrays[TOUR_DEPTHS];
    const array *points =
        scene_tour(values, kind, world, &tour, error)
            ? bundle_add(world, depths->rows * depths->columns, 3, sizeof(float), error)
            : nullptr;
    if (points)
        tour_points(&tour, points->data);
    return points;
}

/* `solve` settles in double the points that rounding leaves in doubt, so it can bear much. */
static bool read_points(const json_t *values, bundle *world, GError **error) {
    size_t count;
    g_auto(survey) s = {};
    if (!scene_read_queries(values, "points", (const char *[]){"x", "y", "z"}, 3, world, &count,
                            error) ||
        !bundle_add(world, count, 3, sizeof(float), error) ||
        !survey_make(scene_volumes(world), &s, error))
        return false;
    coordinates *c = &world->coordinates;
    const wb_point3 *as_read = (const wb_point3 *)c->as_read;
    wb_vec3 *points = scene_queries(world)->data;
    for (size_t i = 0; i < count; i++)
        points[i] = scene_round(&s, wb_minus(as_read[i], c->origin), c);
    return scene_check_precision(&s, c, 1 / 64.0, error);
}

bool volumes_prepare(const json_t *values, const world_kind *kind, bundle *world, GError **error) {
    if (json_text_is(values, "points", "pixels"))
        return add_pixels(values, kind, world, error);
    if (!scene_prepare(values, kind, world, error))
        return false;
    if (param_choice(volumes_params, values, "points") < 0)
        return read_points(values, world, error);
    const array *points =
        bundle_add(world, (size_t)json_integer_at(values, "queries"), 3, sizeof(float), error);
    g_auto(survey) s = {};
    if (!points || !survey_make(scene_volumes(world), &s, error))
        return false;
    random_stream stream = second_random_from(values);
    const bool is_coherent = json_text_is(values, "points", "coherent");
    if (is_coherent)
        walk(&s, points->data, points->rows, &stream);
    for (size_t i = 0; !is_coherent && i < points->rows; i++)
        ((wb_vec3 *)points->data)[i] = narrowed(survey_any_point(&s, &stream));
    return true;
}

static bool answer_with(const char *kernel, wb_volumes volumes, const array *points, size_t count,
                        uint32_t *ids, GError **error) {
    wb_volumes_options options = wb_volumes_default_options();
    options.common.kernel = kernel;
    g_autoptr(wb_volume_index) index = nullptr;
    return succeeded(wb_volumes_create(&options, &index), error) &&
           scene_built(wb_volumes_build(index, &volumes, nullptr), volumes, error) &&
           succeeded(wb_volumes_find(index, points->data, count, ids), error);
}

/* Two opposite planes empty a volume, and leave the others their ids. */
static wb_plane *without_streamed(wb_volumes volumes, size_t section) {
    wb_plane *planes =
        g_memdup2(volumes.planes, wb_start_of(volumes.ends, volumes.count) * sizeof *planes);
    for (size_t i = 0; i < volumes.count; i++)
        for (uint32_t k = wb_start_of(volumes.ends, i);
             i / section % STREAMED_EVERY == 0 && k < volumes.ends[i]; k++)
            planes[k] = (wb_plane){{k % 2 ? 1 : -1, 0, 0}, -1};
    return planes;
}

bool volumes_make_answer(const json_t *values, const bundle *world, bundle *answer,
                         GError **error) {
    const array *points = scene_queries(world);
    const size_t share = scene_reference_share(world);
    wb_volumes volumes = scene_volumes(world);
    g_autofree wb_plane *fewer =
        without_streamed(volumes, (size_t)json_integer_at(values, "section"));
    for (int part = ANSWER_IDS; part <= ANSWER_IDS_WITHOUT; part++, volumes.planes = fewer) {
        const array *ids = bundle_add(answer, points->rows, 1, sizeof(uint32_t), error);
        if (!ids || !answer_with("bvh", volumes, points, points->rows, ids->data, error) ||
            !answer_with("reference", volumes, points, share, ids->data, error))
            return false;
    }
    return bundle_add(answer, share, 0, 1, error);
}

bool volumes_check(const array *right, const wb_vec3 *points, const uint32_t *ids, size_t count,
                   GError **error) {
    const size_t i = array_difference(&(array){right->data, count, 1, sizeof *ids}, ids);
    return i == SIZE_MAX ||
           fail(error, "point %zu, at (%.9g, %.9g, %.9g), is in volume %u, not %u", i, points[i].x,
                points[i].y, points[i].z, ((const uint32_t *)right->data)[i], ids[i]);
}
