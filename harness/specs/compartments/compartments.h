/* What the files of the spec `compartments` share. A *step* of the trace is one edit. */
#ifndef HARNESS_SPECS_COMPARTMENTS_H
#define HARNESS_SPECS_COMPARTMENTS_H

#include "specs/common/adjacency.h"

#include <worldbench/compartments_kernel.h>
#include <worldbench/geometry.h>

typedef struct compartments_arrays {
    wb_array cells, doors, changes, step_ends, pairs;
    wb_array right_steps, right_nearby, right_events;
    wb_array right_saved;                       /* the map after the last step */
    wb_array right_connected, ends_as_it_began; /* a flag for each pair, and one for the trace */
    wb_array connected, probed;                 /* a flag for each pair, and for each step */
} compartments_arrays;

typedef struct compartments_state {
    wb_compartments_options options;
    wb_compartments *map;
    size_t applied; /* the steps that the map has taken */
    bool asks_singly;
} compartments_state;

constexpr int GASES = 4;

typedef struct compartment {
    wb_compartment_id id;
    uint64_t area, gas[GASES];
} compartment;

/* What holds after a step. `id` and `area` are those at tile number `step` of the pairs. */
typedef struct step_answer {
    uint64_t events_end, id;
    uint32_t area, count, probed;
} step_answer;

/* Hashes of the 3x3 round each change of a step: of which tiles connect, and of their
 * compartments' ids, areas and gas. */
typedef struct nearby_hashes {
    uint64_t connections, contents;
} nearby_hashes;

/* The pair that is asked about after a step. Only 64 take turns, so that they stay in the cache. */
static inline const wb_cell *probe_of(const compartments_arrays *a, size_t step) {
    return (const wb_cell *)a->pairs.data + 2 * (step % 64);
}

static inline const wb_blocker_change *first_change(const compartments_arrays *a, size_t step) {
    return (const wb_blocker_change *)a->changes.data + wb_start_of(a->step_ends.data, step);
}

static inline wb_status apply_step(const compartments_arrays *a, wb_compartments *map, size_t step,
                                   wb_compartment_events *events) {
    const uint32_t *ends = a->step_ends.data;
    const size_t count = ends[step] - wb_start_of(ends, step);
    return wb_compartments_edit(map, first_change(a, step), count, events);
}

/* What a compartment holds before the first step. No two amounts are likely to be equal. */
static inline uint64_t initial_gas(wb_compartment_id id, uint64_t area, uint32_t gas) {
    return (area << 8 * gas) + id * 7919 % 1000;
}

/* One step of a hash: that of a saved map's checksum. */
static inline uint64_t mix_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15;
    hash = (hash ^ hash >> 32) * 0xBF58476D1CE4E5B9;
    return hash ^ hash >> 29;
}

/* adapter.c */
wb_status compartments_build_with_gas(const wb_job *job, wb_compartments **map);

/* checker.c */
extern const wb_edge_case compartments_edge_cases[];
nearby_hashes compartments_hash_nearby(const compartments_arrays *a, size_t step, const void *map,
                                       compartment (*at)(const void *map, wb_cell tile));
bool compartments_check_build(wb_job *job);
bool compartments_check_edits(wb_job *job);
bool compartments_check_queries(wb_job *job);

/* oracle.c, prepare.c and solve.c */
bool compartments_answer(wb_job *job);
bool compartments_prepare(wb_job *job);
bool compartments_solve(wb_job *job, const char *path);

#endif
