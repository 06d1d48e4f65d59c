/* The typed API of `neighbors`: validates each call once. */
#include "core/bits.h"
#include "core/instance.h"
#include "core/overlap.h"
#include "core/scratch.h"

#include <string.h>
#include <worldbench/neighbors_kernel.h>

WB_DECLARE_KERNELS(neighbors);

enum { PACKED, BUILT };

struct wb_neighbors {
    wb_instance instance;
    wb_neighbors_functions kernel;
    void *state;
    uint32_t count, culprit;
    float radius, largest_step;
    bool has_teams;
    wb_vec2 *built; /* where the units were, if they may move */
};

wb_status wb_neighbors_create(const wb_options *options, wb_neighbors **index) {
    if (!index)
        return WB_INVALID_ARGUMENT;
    const wb_options chosen = options ? *options : wb_default_options();
    wb_status status;
    wb_neighbors *made = *index =
        wb_instance_create(&chosen, wb_neighbors_kernels(), sizeof *made, &status);
    if (made) {
        made->kernel = *(const wb_neighbors_functions *)made->instance.kernel->functions;
        made->culprit = WB_NO_UNIT;
        made->radius = INFINITY;
    }
    return status;
}

void wb_neighbors_destroy(wb_neighbors *index) {
    if (!index)
        return;
    if (index->state && index->kernel.destroy)
        index->kernel.destroy(index->state);
    wb_instance_destroy(&index->instance);
}

uint32_t wb_neighbors_culprit(const wb_neighbors *index) {
    return index ? index->culprit : WB_NO_UNIT;
}

WB_INLINE bool is_finite(wb_vec2 point) {
    return (fabsf(point.x) <= FLT_MAX) & (fabsf(point.y) <= FLT_MAX);
}

/* Sets the culprit to the first i for which `is_fine` is false, and is then false. The first loop
 * has no exit, so it is vectorized. */
#define ALL_FINE(index, count, is_fine)                                                            \
    __extension__({                                                                                \
        unsigned fine = 1;                                                                         \
        for (size_t i = 0; i < (count); i++)                                                       \
            fine &= (unsigned)(is_fine);                                                           \
        for (size_t i = 0; !fine && (index)->culprit == WB_NO_UNIT; i++)                           \
            (index)->culprit = (is_fine) ? WB_NO_UNIT : (uint32_t)i;                               \
        fine;                                                                                      \
    })

static bool are_finite(wb_neighbors *index, const wb_vec2 *points, size_t count) {
    return ALL_FINE(index, count, is_finite(points[i]));
}

static wb_status pack(wb_neighbors *index, const wb_vec2 **positions, size_t count, size_t stride) {
    if (!*positions || (stride && stride < sizeof(wb_vec2)))
        return WB_INVALID_ARGUMENT;
    if (stride <= sizeof(wb_vec2))
        return WB_OK;
    wb_vec2 *packed = nullptr;
    if (!WB_KEEP(&index->instance.work, PACKED, packed, count))
        return WB_OUT_OF_MEMORY;
    for (size_t i = 0; i < count; i++)
        memcpy(packed + i, (const char *)*positions + i * stride, sizeof *packed);
    *positions = packed;
    return WB_OK;
}

static wb_status build(wb_neighbors *index, wb_neighbors_job *job, size_t stride) {
    wb_status status = pack(index, &job->positions, job->count, stride);
    if (status != WB_OK)
        return status;
    if (!(index->instance.kernel->features & WB_NEIGHBORS_CHECKS_UNITS) &&
        !are_finite(index, job->positions, job->count))
        return WB_NOT_FINITE;
    if (job->slack > 0) {
        if (!WB_KEEP(&index->instance.work, BUILT, index->built, job->count))
            return WB_OUT_OF_MEMORY;
        memcpy(index->built, job->positions, job->count * sizeof *index->built);
    }
    status = index->kernel.build(&index->instance.context, job, &index->state);
    if (status == WB_NOT_FINITE)
        are_finite(index, job->positions, job->count);
    return status;
}

wb_status wb_neighbors_build(wb_neighbors *index, const wb_units *units, float radius,
                             float largest_step) {
    if (!index)
        return WB_INVALID_ARGUMENT;
    index->count = 0;
    index->culprit = WB_NO_UNIT;
    if (!units)
        return WB_INVALID_ARGUMENT;
    if (units->count > WB_MAX_UNITS)
        return WB_TOO_LARGE;
    if (!(radius >= 0 && largest_step >= 0))
        return WB_NOT_FINITE;
    index->radius = radius;
    index->largest_step = largest_step;
    index->has_teams = units->teams != nullptr;
    wb_neighbors_job job = {units->positions, units->teams, (uint32_t)units->count, radius,
                            largest_step > 0 ? wb_reach(largest_step) : 0};
    const wb_status status = job.count ? build(index, &job, units->stride) : WB_OK;
    index->count = status == WB_OK ? job.count : 0;
    return status;
}

/* The first step of every call but `build`. */
static bool begin(wb_neighbors *index) {
    if (index)
        index->culprit = WB_NO_UNIT;
    return index != nullptr;
}

wb_status wb_neighbors_move(wb_neighbors *index, const wb_vec2 *positions, size_t stride) {
    if (!begin(index) || index->largest_step == 0)
        return WB_INVALID_ARGUMENT;
    const size_t count = index->count;
    const wb_status status = count ? pack(index, &positions, count, stride) : WB_OK;
    if (status != WB_OK || count == 0)
        return status;
    const float limit = index->largest_step * index->largest_step;
    const wb_vec2 *built = index->built;
    if (!ALL_FINE(index, count,
                  (unsigned)is_finite(positions[i]) &
                      (wb_distance(positions[i], built[i]) <= limit)))
        return is_finite(positions[index->culprit]) ? WB_OUT_OF_RANGE : WB_NOT_FINITE;
    index->kernel.move(index->state, positions);
    return WB_OK;
}

static bool open_sink(wb_sink *sink, void *items, size_t capacity, size_t *count) {
    *sink = (wb_sink){items, capacity, 0};
    if (count)
        *count = 0;
    return count && (items || !capacity);
}

static wb_status close_sink(const wb_sink *sink, wb_status status, size_t *count) {
    *count = status == WB_OK ? sink->count : 0;
    return *count > sink->capacity ? WB_NO_ROOM : status;
}

wb_status wb_neighbors_pairs(wb_neighbors *index, float radius, wb_pair *pairs, size_t capacity,
                             size_t *count) {
    wb_sink sink;
    if (!open_sink(&sink, pairs, capacity, count) || !begin(index))
        return WB_INVALID_ARGUMENT;
    if (!(radius >= 0))
        return WB_NOT_FINITE;
    if (radius > index->radius)
        return WB_OUT_OF_RANGE;
    if (index->count == 0)
        return WB_OK;
    return close_sink(&sink, index->kernel.pairs(index->state, radius, &sink), count);
}

static wb_status prepare(wb_neighbors *index, const wb_queries *given, const void *output,
                         wb_queries *queries) {
    if (!begin(index) || !given)
        return WB_INVALID_ARGUMENT;
    *queries = *given;
    const size_t count = queries->count = given->points ? given->count : index->count;
    const float *radii = given->radii;
    if (count > WB_MAX_UNITS)
        return WB_TOO_LARGE;
    if (count && !output)
        return WB_INVALID_ARGUMENT;
    if (given->points && !are_finite(index, given->points, count))
        return WB_NOT_FINITE;
    const bool has_fine_radii = radii ? ALL_FINE(index, count, radii[i] >= 0) : given->radius >= 0;
    return has_fine_radii ? WB_OK : WB_NOT_FINITE;
}

static bool overlaps_queries(const wb_queries *queries, wb_footprint output) {
    return wb_overlap(output, WB_ARRAY_FOOTPRINT(queries->points, queries->count)) ||
           wb_overlap(output, WB_ARRAY_FOOTPRINT(queries->radii, queries->count));
}

wb_status wb_neighbors_within(wb_neighbors *index, const wb_queries *queries, wb_span *spans,
                              uint32_t *ids, size_t capacity, size_t *count) {
    wb_sink sink;
    wb_queries asked;
    const wb_status status = open_sink(&sink, ids, WB_MIN(capacity, UINT32_MAX), count)
                                 ? prepare(index, queries, spans, &asked)
                                 : WB_INVALID_ARGUMENT;
    if (status != WB_OK || asked.count == 0)
        return status;
    const wb_footprint of_spans = WB_ARRAY_FOOTPRINT(spans, asked.count);
    const wb_footprint of_ids = WB_ARRAY_FOOTPRINT(ids, sink.capacity);
    if (overlaps_queries(&asked, of_spans) || overlaps_queries(&asked, of_ids) ||
        wb_overlap(of_spans, of_ids))
        return WB_INVALID_ARGUMENT;
    if (index->count)
        return close_sink(&sink, index->kernel.within(index->state, &asked, spans, &sink), count);
    memset(spans, 0, asked.count * sizeof *spans);
    return WB_OK;
}

wb_status wb_neighbors_nearest(wb_neighbors *index, const wb_queries *queries, uint32_t *ids) {
    wb_queries asked;
    const wb_status status = prepare(index, queries, ids, &asked);
    if (status != WB_OK || asked.count == 0)
        return status;
    if ((asked.points && !asked.teams) || (index->count && !index->has_teams))
        return WB_INVALID_ARGUMENT;
    const wb_footprint of_ids = WB_ARRAY_FOOTPRINT(ids, asked.count);
    if (overlaps_queries(&asked, of_ids) ||
        (asked.points && wb_overlap(of_ids, WB_ARRAY_FOOTPRINT(asked.teams, asked.count))))
        return WB_INVALID_ARGUMENT;
    if (index->count)
        return index->kernel.nearest(index->state, &asked, ids);
    memset(ids, 0xFF, asked.count * sizeof *ids);
    return WB_OK;
}

wb_status wb_neighbors_candidates(wb_neighbors *index, wb_vec2 point, float radius, uint32_t *ids,
                                  size_t capacity, size_t *count) {
    wb_sink sink;
    if (!open_sink(&sink, ids, capacity, count) || !begin(index))
        return WB_INVALID_ARGUMENT;
    if (!are_finite(index, &point, 1) || !(radius >= 0))
        return WB_NOT_FINITE;
    return index->count
               ? close_sink(&sink, index->kernel.candidates(index->state, point, radius, &sink),
                            count)
               : WB_OK;
}
