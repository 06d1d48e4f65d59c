/* How the units move and what they ask, and the edge cases. */
#include "module/job.h"
#include "specs/neighbors/neighbors.h"

lengths neighbors_lengths(const wb_job *job) {
    const double radius = wb_number(job, "radius");
    return (lengths){(float)radius, (float)MIN(radius * wb_number(job, "range"), FLT_MAX),
                     (float)MIN(radius * wb_number(job, "step"), FLT_MAX)};
}

/* From -1 to 1. */
static float signed_share(random_stream *stream) {
    return (float)random_below(stream, 1 << 24) / (1 << 23) - 1;
}

/* A random offset of at most a length. It is zero where the sum would round past that, or overflow.
 */
static wb_vec2 offset_from(wb_vec2 at, float length, random_stream *stream) {
    const float x = 0.7F * length * signed_share(stream);
    const wb_vec2 offset = {x, 0.7F * length * signed_share(stream)};
    const wb_vec2 to = {at.x + offset.x, at.y + offset.y};
    const bool fits =
        isfinite(to.x) && isfinite(to.y) && squared_distance(to, at) <= length * length;
    return fits ? offset : (wb_vec2){0, 0};
}

bool neighbors_check_crowding(wb_job *job, float radius) {
    constexpr int TRIALS = 1 << 18;
    constexpr int ENOUGH_HITS = 16;
    const wb_units units = units_view(&host_of(job)->inputs);
    const double all_pairs = (double)units.count * (double)units.count / 2;
    random_stream stream = {1};
    size_t hits = 0;
    for (size_t trial = 0; trial < TRIALS && all_pairs > MOST_FOUND; trial++) {
        const wb_vec2 *one = units.positions + random_below(&stream, units.count);
        const wb_vec2 *other = units.positions + random_below(&stream, units.count);
        hits += one != other && squared_distance(*one, *other) <= radius * radius;
    }
    const double pairs = all_pairs * (double)hits / TRIALS;
    return hits < ENOUGH_HITS || pairs < 2.0 * MOST_FOUND ||
           wb_fail(job, "a radius of %g gives about %.2g pairs, past the limit of %zu", radius,
                   pairs, MOST_FOUND);
}

static bool check_precision(wb_job *job, float radius) {
    const coordinates *file = &host_of(job)->inputs.coordinates;
    const double far = wb_size_of(file->origin);
    if (radius > 0 && radius < 64 * DBL_EPSILON * far)
        return wb_fail(job,
                       "the units are %g from the origin, where even a double lacks the precision "
                       "for a radius of %g",
                       far, radius);
    return job->is_solving || radius == 0 || file->rounding <= radius / 16 ||
           wb_fail(job,
                   "the units are spread so widely that the kernels' float32 moves them by up to "
                   "%.2g, which is too little precision for a radius of %g; `solve` can still "
                   "find their pairs",
                   file->rounding, radius);
}

/* Each unit asks about a point near itself, within 0.5 to 1.5 radii. `solve` asks nothing. */
bool neighbors_prepare(wb_job *job) {
    neighbors_arrays *a = job->arrays;
    const lengths l = neighbors_lengths(job);
    const size_t count = job->is_solving ? 0 : a->positions.rows;
    if (!check_precision(job, l.radius) || !neighbors_check_crowding(job, l.radius) ||
        !wb_make(job, &a->displacements, count, 2) || !wb_make(job, &a->points, count, 2) ||
        !wb_make(job, &a->radii, count, 1))
        return false;
    random_stream stream = second_random_from(job_params(job));
    for (size_t i = 0; i < count; i++) {
        const wb_vec2 at = ((const wb_vec2 *)a->positions.data)[i];
        const wb_vec2 ahead = offset_from(at, l.radius / 2, &stream);
        ((wb_vec2 *)a->points.data)[i] = (wb_vec2){at.x + ahead.x, at.y + ahead.y};
        ((float *)a->radii.data)[i] = l.radius * (1 + signed_share(&stream) / 2);
        ((wb_vec2 *)a->displacements.data)[i] = offset_from(at, l.step, &stream);
    }
    return true;
}

/* With whole numbers, units coincide, tie, and lie exactly at a radius. */
static bool make_whole(wb_job *job) {
    const neighbors_arrays *a = job->arrays;
    const wb_array all[] = {a->positions, a->displacements, a->points, a->radii};
    for (const wb_array *each = all; each < all + G_N_ELEMENTS(all); each++)
        for (size_t i = 0; i < each->rows * each->columns; i++)
            ((float *)each->data)[i] = truncf(((float *)each->data)[i]);
    return true;
}

/* Groups lie whole powers of two apart, out to where floats are further apart than cells. */
static bool move_far(wb_job *job) {
    const wb_array *positions = &((neighbors_arrays *)job->arrays)->positions;
    for (size_t i = 0; i < 2 * positions->rows; i++)
        ((float *)positions->data)[i] += ldexpf(i % 4 == 1 ? -1 : 1, 8 + 2 * (int)(i / 2 % 12));
    return true;
}

/* Squares underflow and overflow. The units must start within 1 of the origin. */
static bool scale_widely(wb_job *job) {
    static const float scales[] = {0, 1e-44F, 1e-23F, 1e-19F, 1, 1e19F, 1e30F, FLT_MAX};
    const wb_array *positions = &((neighbors_arrays *)job->arrays)->positions;
    for (size_t i = 0; i < 2 * positions->rows; i++)
        ((float *)positions->data)[i] *= scales[i / 2 % G_N_ELEMENTS(scales)];
    return true;
}

const wb_edge_case neighbors_edge_cases[] = {
    {"a few units", .settings = "units=0,1,2,16,17,97,259 step=0,0.1"},
    {"ties", .settings = "units=15,200 radius=0,1,5 range=1 step=0.1,2",
     .alter_inputs = make_whole},
    {"no enemies, or many teams", .settings = "units=300 teams=1,5,256 range=0.5,40"},
    {"a pile", "pile", .settings = "units=300 radius=0.01,1"},
    {"distant enemies", "armies", .settings = "units=1001 radius=0.3 range=3,10000"},
    {"islands", "islands", .settings = "units=400 range=3,1e7"},
    {"far coordinates", .settings = "units=240 neighbours=100 radius=0.3,1,64",
     .alter_world = move_far},
    {"numbers of any size", "pile", "units=120 radius=0,1e-22,1,3e9,1.5e19,1e36",
     .alter_world = scale_widely},
    {0},
};
