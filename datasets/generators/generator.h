/* What the generators share. They use only arithmetic and square roots, so a seed gives the same
 * world on every machine. */
#ifndef DATASETS_GENERATORS_GENERATOR_H
#define DATASETS_GENERATORS_GENERATOR_H

#include "grid.h"

#include <string.h>
#include <worldbench/geometry.h>

/* clang-format off */
#define SEED_PARAM {"seed", WB_PARAM_INTEGER, "1", "picks one of the random worlds", .most = UINT32_MAX}
#define GRID_PARAMS                                                                                \
    {"size", WB_PARAM_INTEGER, "1024", "cells a side", .most = WB_MAX_CELLS},                         \
    {"width", WB_PARAM_INTEGER, nullptr, "columns", .most = WB_MAX_CELLS, .default_from = "size"},       \
    {"height", WB_PARAM_INTEGER, nullptr, "rows", .most = WB_MAX_CELLS, .default_from = "size"},         \
    SEED_PARAM
#define GRAIN_PARAM {"grain", WB_PARAM_INTEGER, "1", "side of a block, in cells", 1, .most = 1 << 20}
/* clang-format on */

/* A grid of the size in `params`, all blocked, or NULL. */
static inline array *blocked_grid(const json_t *params, bundle *world, GError **error) {
    array *cells = grid_add(world, (uint64_t)json_integer_at(params, "width"),
                            (uint64_t)json_integer_at(params, "height"), error);
    if (cells)
        memset(cells->data, 0, array_bytes(cells));
    return cells;
}

/* SplitMix64 (Steele, Lea and Flood, 2014). */
typedef struct random_stream {
    uint64_t state;
} random_stream;

static inline uint64_t random_next(random_stream *stream) {
    uint64_t value = stream->state += 0x9E3779B97F4A7C15;
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9;
    value = (value ^ value >> 27) * 0x94D049BB133111EB;
    return value ^ value >> 31;
}

static inline random_stream random_from(const json_t *params) {
    random_stream seed = {(uint64_t)json_integer_at(params, "seed")};
    return (random_stream){random_next(&seed)};
}

/* For edits or queries, which must not repeat the choices that made their world. */
static inline random_stream second_random_from(const json_t *params) {
    random_stream first = random_from(params);
    return (random_stream){~random_next(&first)};
}

/* `bound` is at most 2^32. */
static inline size_t random_below(random_stream *stream, size_t bound) {
    return (size_t)((random_next(stream) >> 32) * bound >> 32);
}

/* From -1/2 to 1/2. */
static inline double random_even(random_stream *stream) {
    return (double)(random_next(stream) >> 11) / 0x1p53 - 0.5;
}

static inline wb_point3 random_direction(random_stream *stream) {
    for (;;) {
        const double x = random_even(stream);
        const double y = random_even(stream);
        const wb_point3 p = {x, y, random_even(stream)};
        if (wb_dot(p, p) <= 0.25 && wb_dot(p, p) > 1e-3)
            return wb_unit(p);
    }
}

/* The direction `turns` of the way round a square from its lower right corner, counter-clockwise.
 * Unlike sines, this rounds the same way everywhere. `turns` is from 0 up to 1. */
static inline wb_point2 direction_at(double turns) {
    const int side = (int)(turns * 4);
    const double along = 2 * (turns * 4 - side) - 1;
    const double out = (side < 2 ? 1 : -1) / sqrt(1 + along * along);
    return side % 2 ? (wb_point2){-along * out, out} : (wb_point2){out, along * out};
}

/* Where member i of a batch stands, in a square that grows from a corner. */
static inline wb_point2 place_in_batch(size_t i) {
    const double ring = floor(sqrt((double)i));
    const double along = (double)i - ring * ring;
    return along < ring ? (wb_point2){ring, along} : (wb_point2){along - ring, ring};
}

/* Picks this share of the members of a batch at even intervals, so that a small one has its share.
 */
static inline bool is_among_share(size_t i, double share) {
    return floor((double)(i + 1) * share + 0.5) > floor((double)i * share + 0.5);
}

/* A probability in units of 2^-32. The product is exact. */
static inline uint64_t chance_from(const json_t *params, const char *name) {
    return (uint64_t)(json_number_at(params, name) * 4294967296.0);
}

static inline bool random_happens(random_stream *stream, uint64_t chance) {
    return random_next(stream) >> 32 < chance;
}

/* Opens each block of `grain` x `grain` cells with the given chance. */
void fill_with_noise(array *cells, size_t grain, uint64_t chance, random_stream stream);

/* Makes the grid one passage, along every other row or column from `margin` on, and joined to
 * the next at alternate ends. There are `passages` of those. */
void fill_with_serpentine(array *cells, bool along_columns, size_t margin, size_t passages);

#endif
