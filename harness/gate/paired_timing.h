/* Times one case on both sides, a fresh pair of workers at a time, until it can be decided. */
#ifndef HARNESS_GATE_PAIRED_TIMING_H
#define HARNESS_GATE_PAIRED_TIMING_H

#include "gate/side.h"
#include "gate/verdict.h"
#include "run/case_record.h"

typedef struct paired_case {
    const side *sides; /* two */
    const rules *rules;
    double alpha; /* this case's share of the chance of a false alarm */
    case_context context;
    const plan_case *planned;
} paired_case;

/* Gives a finished record for each side, or NULL for one that lacks the case. Returns NULL only if
 * the gate cannot go on. */
finding *paired_timing_run(const paired_case *d, json_t *records[2], GError **error);

#endif
