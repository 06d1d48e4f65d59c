/* Times one case on both sides, a fresh pair of workers at a time, until it can be decided. */
#ifndef HARNESS_GATE_PAIRED_TIMING_H
#define HARNESS_GATE_PAIRED_TIMING_H

#include "gate/side.h"
#include "gate/verdict.h"
#include "run/case_record.h"

/* The chance that a gate calls any case slower that is not. */
constexpr double GATE_ERROR_RATE = 0.01;

typedef struct paired_case {
    const side *sides; /* two */
    const rules *rules;
    size_t case_count; /* in the whole gate */
    case_context context;
    const plan_case *planned;
} paired_case;

/* Gives a finished record for each side, or NULL for one that lacks the case. Returns NULL only if
 * the gate cannot go on. */
finding *paired_timing_run(const paired_case *d, json_t *records[2], GError **error);

#endif
