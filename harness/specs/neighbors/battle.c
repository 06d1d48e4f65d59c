/* From parameters and units to what is moved and asked. */
#include "generators/generator.h"
#include "specs/neighbors/neighbors.h"

enum { DISPLACEMENTS = UNITS_ARRAYS, POINTS, RADII };

const param neighbors_params[] = {
    {"radius", PARAM_REAL, "1", "within which two units are a pair", .most = FLT_MAX},
    {"range", PARAM_REAL, "3", "how far `nearest` looks, in radii", .most = 1e9},
    {"step", PARAM_REAL, "0.1", "the largest move in a `tick`, in radii", .most = 1e3},
    {0},
};

static float in_radii(const json_t *params, double radii) {
    return (float)MIN(radii * json_number_at(params, "radius"), FLT_MAX);
}

/* From -1 to 1. */
static float signed_share(random_stream *stream) {
    return (float)random_below(stream, 1 << 24) / (1 << 23) - 1;
}

/* Far from the origin a sum can round past the length, or overflow. Then there is no offset. */
static wb_vec2 offset_from(wb_vec2 at, float length, random_stream *stream) {
    const float x = 0.7F * length * signed_share(stream);
    const wb_vec2 offset = {x, 0.7F * length * signed_share(stream)};
    const wb_vec2 to = {at.x + offset.x, at.y + offset.y};
    return isfinite(to.x) && isfinite(to.y) && wb_distance(to, at) <= length * length
               ? offset
               : (wb_vec2){0, 0};
}

/* Each unit looks a little ahead of itself, as far round as its speed asks. */
bool neighbors_prepare(const json_t *params, const world_kind *, bundle *world, GError **error) {
    const wb_units units = units_view(world);
    for (int added = DISPLACEMENTS; added <= RADII; added++)
        if (!bundle_add(world, units.count, added == RADII ? 1 : 2, sizeof(float), error))
            return false;
    wb_vec2 *displacements = world->arrays[DISPLACEMENTS].data;
    wb_vec2 *points = world->arrays[POINTS].data;
    float *radii = world->arrays[RADII].data;
    const float radius = in_radii(params, 1);
    const float step = in_radii(params, json_number_at(params, "step"));
    random_stream stream = second_random_from(params);
    for (size_t i = 0; i < units.count; i++) {
        const wb_vec2 at = units.positions[i];
        const wb_vec2 ahead = offset_from(at, radius / 2, &stream);
        points[i] = (wb_vec2){at.x + ahead.x, at.y + ahead.y};
        radii[i] = radius * (1 + signed_share(&stream) / 2);
        displacements[i] = offset_from(at, step, &stream);
    }
    const double far = wb_size_of(world->coordinates.origin);
    if (radius > 0 && radius < 64 * DBL_EPSILON * far)
        return fail(error,
                    "the units are %g from the origin, where even a double lacks the precision "
                    "for a radius of %g",
                    far, radius);
    return check_crowding(units, radius, error);
}

battle battle_of(const json_t *params, const bundle *world) {
    const array *arrays = world->arrays;
    return (battle){units_view(world),
                    arrays[DISPLACEMENTS].data,
                    {arrays[POINTS].data, arrays[POINTS].rows, .radii = arrays[RADII].data},
                    {.radius = in_radii(params, json_number_at(params, "range"))},
                    in_radii(params, 1),
                    in_radii(params, json_number_at(params, "step"))};
}

void battle_move(const battle *b, wb_vec2 *restrict moved) {
    const wb_vec2 *positions = b->units.positions;
    const wb_vec2 *displacements = b->displacements;
    for (size_t i = 0, count = b->units.count; i < count; i++)
        moved[i] =
            (wb_vec2){positions[i].x + displacements[i].x, positions[i].y + displacements[i].y};
}

bool check_crowding(wb_units units, float radius, GError **error) {
    constexpr int TRIALS = 1 << 18;
    constexpr int ENOUGH_HITS = 16;
    const double all_pairs = (double)units.count * (double)units.count / 2;
    random_stream stream = {1};
    size_t hits = 0;
    for (size_t trial = 0; trial < TRIALS && all_pairs > MOST_FOUND; trial++) {
        const size_t one = random_below(&stream, units.count);
        const size_t other = random_below(&stream, units.count);
        hits += one != other &&
                wb_distance(units.positions[one], units.positions[other]) <= radius * radius;
    }
    const double pairs = all_pairs * (double)hits / TRIALS;
    return hits < ENOUGH_HITS || pairs < 2.0 * MOST_FOUND ||
           fail(error,
                "a radius of %g gives about %.2g pairs, past the limit of %" G_GUINT64_FORMAT,
                radius, pairs, MOST_FOUND);
}
