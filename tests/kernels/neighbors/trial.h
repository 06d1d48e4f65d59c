/* Units and queries to try a kernel on, and the checks of its answers by the contract's expression.
 */
#ifndef TESTS_NEIGHBORS_TRIAL_H
#define TESTS_NEIGHBORS_TRIAL_H

#include <worldbench/neighbors.h>

typedef struct trial {
    size_t count;
    wb_vec2 *built, *now, *points;
    uint8_t *teams;
    float *radii;
    float radius, step, range;
} trial;

typedef wb_vec2 placer(size_t unit, uint64_t *seed);

/* Queries lie at and near units. With a step, the units have moved by up to that. */
trial trial_new(size_t count, placer *place, float radius, float step, uint64_t *seed);
void trial_free(trial *t);

/* Builds, moves and asks everything. Checks each unit whose id is a multiple of `every` against all
 * others. Returns a hash of all the output, in its order. */
uint64_t trial_run(const trial *t, wb_neighbors *index, size_t every);

/* From -1 to 1. */
float signed_share(uint64_t *seed);

#endif
