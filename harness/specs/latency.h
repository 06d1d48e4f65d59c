/* For phases that are a series of steps, of which the slowest costs a frame. */
#ifndef HARNESS_SPECS_LATENCY_H
#define HARNESS_SPECS_LATENCY_H

#include "support/json.h"

typedef struct replay {
    void *session;
    size_t steps;
    void (*rewind)(void *session);
    void (*step)(void *session, size_t index);
} replay;

/* The metrics `mean`, `p99` and `worst`, of each step's median over several replays. So a step that
 * is slow every time counts, and an interruption does not. */
json_t *latency_metrics(const replay *r, double seconds);

#endif
