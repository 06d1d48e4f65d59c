/* What the files of the `compartments` adapter share. */
#ifndef HARNESS_SPECS_COMPARTMENTS_H
#define HARNESS_SPECS_COMPARTMENTS_H

#include "grid.h"
#include "specs/spec.h"

#include <worldbench/compartments_kernel.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(wb_compartments, wb_compartments_destroy)

/* A prepared world: a grid, the edits to it, and pairs of tiles to ask about. */
typedef struct scenario {
    wb_compartments_options options;
    wb_grid grid;
    const wb_blocker_change *changes;
    const uint32_t *step_ends;
    size_t steps;
    const wb_cell *pairs;
    size_t pair_count;
} scenario;

/* The pairs that are asked about after edits. They are few, so that they stay in the cache. */
constexpr int PROBED_PAIRS = 64;

static inline size_t changes_before(const scenario *s, size_t step) {
    return step ? s->step_ends[step - 1] : 0;
}

static inline wb_status scenario_edit(const scenario *s, wb_compartments *map, size_t step,
                                      wb_compartment_events *events) {
    const size_t first = changes_before(s, step);
    return wb_compartments_edit(map, s->changes + first, s->step_ends[step] - first, events);
}

static inline bool scenario_probe(const scenario *s, const wb_compartments *map, size_t step) {
    const wb_cell *pair = s->pairs + 2 * (step % PROBED_PAIRS);
    return wb_compartments_connected(map, pair[0], pair[1]);
}

static inline bool keeps_ledger(const scenario *s) {
    const wb_kernel *kernel = s->options.common.descriptor;
    return !kernel || kernel->features & WB_COMPARTMENTS_LEDGER;
}

/* scenario.c */
extern const param compartments_params[];
bool compartments_prepare(const json_t *params, const world_kind *kind, bundle *world,
                          GError **error);
scenario scenario_of(const json_t *params, const bundle *world, wb_options common);

/* A new map, with a different amount of each gas in each compartment. */
wb_status scenario_build(const scenario *s, wb_compartments **map);

/* What must hold after a step. */
typedef struct step_answer {
    uint64_t events_end;
    wb_compartment_id id; /* of a tile far away */
    uint32_t area, count, connected;
    uint32_t checked; /* by the reference */
} step_answer;

/* The arrays of an answer: a step_answer for each step, all the events, the saved map at the end,
 * and whether each pair connects at the start. */
enum { ANSWER_STEPS, ANSWER_EVENTS, ANSWER_SAVED, ANSWER_CONNECTED };

/* answer.c */
step_answer observe_step(const scenario *s, const wb_compartments *map, size_t step);
GBytes *saved_map(wb_compartments *map);
bool compartments_answer(const json_t *params, const bundle *world, bundle *answer, GError **error);
char *compartments_how_checked(const bundle *answer);

/* checker.c */
bool check_events(const wb_compartment_event *right, size_t count, wb_compartment_events found,
                  GError **error);

/* That the map has the compartments of the grid after so many steps. With `numbered`, their ids too
 * must be those of a new map. */
bool check_partition(const scenario *s, const wb_compartments *map, size_t steps, bool numbered,
                     GError **error);

/* Replays so many steps on a new map, and compares everything that each of them gives. */
bool check_replay(const scenario *s, size_t steps, const bundle *answer, GError **error);

/* solve.c */
json_t *compartments_solve(const spec_setup *setup, const char *path, GError **error);

#endif
