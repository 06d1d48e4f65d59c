/* The spec `neighbors`: which units are near each other, or near a point.
 *
 * A unit's id is its place in the array that the index was built from. Two points are *within* a
 * radius r if, with every operation rounded to float32 and none fused,
 *
 *     dx * dx + dy * dy <= r * r        where dx = x1 - x2 and dy = y1 - y2.
 *
 * The left side is their *distance*, for comparing. Every kernel gives the same sets. The order of
 * a kernel's output is its own, but is the same on every run, instruction set and thread count.
 *
 * Coordinates must be finite, and radii neither negative nor NaN. Otherwise the status is
 * WB_NOT_FINITE, and wb_neighbors_culprit names the unit or query.
 *
 * Output that does not fit is WB_NO_ROOM. Then *count is the capacity that it needs, and the
 * buffers hold nothing of use. A buffer may be NULL if its capacity is 0.
 *
 * Memory follows the numbers of units and queries, wherever they are, and is kept. */
#ifndef WORLDBENCH_NEIGHBORS_H
#define WORLDBENCH_NEIGHBORS_H

#include <worldbench/core.h>

WB_BEGIN_API

/* The most units in an index, and queries in a call. */
#define WB_MAX_UNITS (UINT32_C(1) << 26)
#define WB_NO_UNIT UINT32_MAX

typedef struct wb_vec2 {
    float x, y;
} wb_vec2;

typedef struct wb_units {
    const wb_vec2 *positions;
    size_t count;
    size_t stride; /* bytes from one position to the next; 0 if there is no gap */
    const uint8_t
        *teams; /* one for each unit, without gaps; only wb_neighbors_nearest needs them */
} wb_units;

typedef struct wb_neighbors wb_neighbors;

/* An index without units. `options` may be NULL for the defaults. On failure *index is NULL. */
wb_status wb_neighbors_create(const wb_options *options, wb_neighbors **index);

/* Accepts NULL. */
void wb_neighbors_destroy(wb_neighbors *index);

/* Indexes a copy of the units, in place of any before. `radius` is the most that pairs will be
 * asked for; other queries may have any, and are fastest near it. `largest_step` is how far a unit
 * may then be moved, or 0. After a failure the index has no units. */
wb_status wb_neighbors_build(wb_neighbors *index, const wb_units *units, float radius,
                             float largest_step);

/* Gives every unit a new position, without rebuilding. Each must be within the largest step of
 * where it was built, or else the status is WB_OUT_OF_RANGE, there is a culprit, and nothing
 * changes. All later answers are exact for the new positions. With a largest step of 0 it is
 * WB_INVALID_ARGUMENT. */
wb_status wb_neighbors_move(wb_neighbors *index, const wb_vec2 *positions, size_t stride);

/* The first unit or query that the last call refused, or WB_NO_UNIT. */
uint32_t wb_neighbors_culprit(const wb_neighbors *index);

/* Either may be the lower id. */
typedef struct wb_pair {
    uint32_t a, b;
} wb_pair;

/* Finds each pair of two units within the radius, once. WB_OUT_OF_RANGE if the radius is more than
 * the index was built for. */
wb_status wb_neighbors_pairs(wb_neighbors *index, float radius, wb_pair *pairs, size_t capacity,
                             size_t *count);

typedef struct wb_queries {
    /* With NULL, query i is at unit i and of its team, and the count is that of the units. That is
     * the fastest way to ask for all of them. */
    const wb_vec2 *points;
    size_t count;
    const float *radii; /* one for each query, or NULL for the next */
    float radius;
    const uint8_t *teams; /* of the points, for wb_neighbors_nearest */
} wb_queries;

typedef struct wb_span {
    uint32_t first, count;
} wb_span;

/* Finds the units within each query's radius, even one that it is at. Those of query i are the
 * spans[i].count from ids[spans[i].first]. The spans fill the first *count ids, in any order. At
 * most UINT32_MAX ids are ever written. */
wb_status wb_neighbors_within(wb_neighbors *index, const wb_queries *queries, wb_span *spans,
                              uint32_t *ids, size_t capacity, size_t *count);

/* Finds for each query the nearest unit of another team within its radius, or WB_NO_UNIT. Of
 * equals, that with the lowest id. */
wb_status wb_neighbors_nearest(wb_neighbors *index, const wb_queries *queries, uint32_t *ids);

/* For a test of your own: some units, each once, among which are all that are within the radius of
 * the point, or would be after any move. Which others there are depends on the kernel. */
wb_status wb_neighbors_candidates(wb_neighbors *index, wb_vec2 point, float radius, uint32_t *ids,
                                  size_t capacity, size_t *count);

WB_END_API

#endif
