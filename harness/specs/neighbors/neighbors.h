/* What the files of the spec `neighbors` share. */
#ifndef HARNESS_SPECS_NEIGHBORS_H
#define HARNESS_SPECS_NEIGHBORS_H

#include "generators/generator.h"
#include "units.h"

#include <float.h>

/* The most pairs, or ids within a radius, that the harness takes on. */
constexpr size_t MOST_FOUND = 1 << 29;

/* A set of ids as its size and a sum of hashes. A missing, further or repeated member changes
 * those, and their order does not. */
typedef struct digest {
    uint64_t count, sum;
} digest;

/* Digests of each unit's partners and of each query's units, and each unit's nearest enemy. */
typedef struct neighbors_answers {
    wb_array partners, within, enemies;
} neighbors_answers;

typedef struct neighbors_arrays {
    wb_array positions, teams, displacements, points, radii;
    neighbors_answers before, after; /* the units move */
    wb_array moved, pairs, spans, ids, nearest;
} neighbors_arrays;

/* The parameters, in the units of the world. */
typedef struct lengths {
    float radius, range, step;
} lengths;

typedef struct neighbors_state {
    wb_neighbors *index;
    lengths lengths;
    size_t pair_count, id_count;
} neighbors_state;

static inline void digest_add(digest *d, uint32_t id) {
    d->count++;
    d->sum += random_next(&(random_stream){id});
}

/* As the contract has it. */
static inline float squared_distance(wb_vec2 a, wb_vec2 b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

/* inputs.c */
extern const wb_edge_case neighbors_edge_cases[];
lengths neighbors_lengths(const wb_job *job);
bool neighbors_prepare(wb_job *job);

/* inputs.c: fails, within a moment, if a sample shows far more than MOST_FOUND pairs. */
bool neighbors_check_crowding(wb_job *job, float radius);

/* oracle.c */
bool neighbors_answer(wb_job *job);

/* checker.c */
bool neighbors_check_pairs(wb_job *job);
bool neighbors_check_within(wb_job *job);
bool neighbors_check_nearest(wb_job *job);
bool neighbors_check_tick(wb_job *job);

/* solve.c */
bool neighbors_solve(wb_job *job, const char *path);

#endif
