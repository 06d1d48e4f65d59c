/* What the files of the `neighbors` adapter share. */
#ifndef HARNESS_SPECS_NEIGHBORS_H
#define HARNESS_SPECS_NEIGHBORS_H

#include "specs/spec.h"
#include "units.h"

#include <worldbench/neighbors_kernel.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(wb_neighbors, wb_neighbors_destroy)

/* The most pairs, or ids within a radius, that the harness takes on. */
constexpr uint64_t MOST_FOUND = UINT64_C(1) << 29;

/* A prepared world: the units, their moves, and the questions. */
typedef struct battle {
    wb_units units;
    const wb_vec2 *displacements;
    wb_queries avoiding, targeting;
    float radius, step;
} battle;

/* battle.c */
extern const param neighbors_params[];
bool neighbors_prepare(const json_t *params, const world_kind *kind, bundle *world, GError **error);
battle battle_of(const json_t *params, const bundle *world);
void battle_move(const battle *b, wb_vec2 *moved);

/* Fails, within a moment, if a sample shows far more than MOST_FOUND pairs. */
bool check_crowding(wb_units units, float radius, GError **error);

/* A set of ids, whatever their order. */
typedef struct digest {
    uint64_t count, sum;
} digest;

/* The arrays of an answer: a digest of each unit's partners and of each query's units, and each
 * unit's nearest enemy. They come twice: as the units are built, and after they move. */
enum { ANSWER_PARTNERS, ANSWER_WITHIN, ANSWER_NEAREST, ANSWER_AFTER_MOVING };

/* What a kernel wrote. */
typedef struct findings {
    wb_pair *pairs;
    wb_span *spans;
    uint32_t *ids, *nearest;
    size_t pair_capacity, id_capacity, pair_count, id_count;
} findings;

/* checker.c: each takes an array of the answer, with a row for each unit. */
void digest_add(digest *d, uint32_t id);
size_t digests_total(const array *digests);
bool digest_pairs(const findings *f, digest *partners, size_t units, GError **error);
bool digest_spans(const findings *f, digest *within, size_t units, GError **error);
bool check_pairs(const array *right, const findings *f, GError **error);
bool check_within(const array *right, const findings *f, GError **error);
bool check_nearest(const array *right, const findings *f, GError **error);

/* answer.c */
bool neighbors_answer(const json_t *params, const bundle *world, bundle *answer, GError **error);
char *neighbors_how_checked(const bundle *answer);

/* Finds the pairs in new arrays of the bundle. The first has the capacity that `f` comes with. */
bool find_pairs(wb_neighbors *index, float radius, bundle *memory, findings *f, GError **error);

/* solve.c */
json_t *neighbors_solve(const spec_setup *setup, const char *path, GError **error);

#endif
