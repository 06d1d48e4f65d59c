/* Times one phase, a sample in each of a worker's turns. */
#ifndef HARNESS_WORKER_SAMPLER_H
#define HARNESS_WORKER_SAMPLER_H

#include "machine/counters.h"
#include "module/session.h"
#include "worker/turns.h"

typedef struct sampler {
    session *session;
    host_job **jobs; /* one for each world */
    size_t world_count, next_world;
    double work_share;       /* of a whole call, that a timed one does */
    const void *cache_sweep; /* read before each call, or NULL */
    size_t sweep_bytes;
    int threads; /* of the OpenMP team */
    counters counters;
    bool counting;
    double counted_calls;
    const wb_device *device; /* or NULL */
    wb_device_times on_device;
    wb_status status; /* the last that was not WB_OK */

    turn_taker taker;
    size_t calls, turns_taken; /* the first is of each turn */
    bool warms;
    gint64 turn_start, busy; /* microseconds: when the turn in hand began, and in all turns */
    size_t calls_made;       /* in all turns, timed or not */
    bool is_abandoned;       /* the turns are over early, so the outputs are no longer its own */
} sampler;

/* Calls for about so long, and returns the seconds that one takes with its untimed steps. */
double sampler_warm_up(sampler *s, double seconds);

/* Returns an array of the nanoseconds of a call in each turn. Set `taker`, `calls` and `warms`
 * first. */
json_t *sampler_take_turns(sampler *s);

/* The hardware counters and, given some seconds, the phase's own metrics of the first world. */
json_t *sampler_metrics(sampler *s, double seconds);

#endif
