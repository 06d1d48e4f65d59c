/* Fits samples of one phase into a stretch of time. */
#ifndef HARNESS_WORKER_SAMPLER_H
#define HARNESS_WORKER_SAMPLER_H

#include "machine/counters.h"
#include "module/session.h"

typedef struct sampler {
    session *session;
    host_job **jobs;   /* one for each world */
    double work_share; /* of a whole call, that a timed one does */
    size_t world_count, next_world;
    const void *cache_sweep; /* read before each call, or NULL */
    size_t sweep_bytes;
    int sweep_threads;
    counters counters;
    bool counting;
    double counted_calls, last_calls; /* in all, and in the last samples */
    const wb_device *device;          /* or NULL */
    wb_status status;                 /* the last that was not WB_OK */
} sampler;

/* Warms up, and then samples for about `seconds`. Returns an array of nanoseconds a call. */
json_t *sampler_run(sampler *s, double seconds);

/* One call to warm up, and then one sample of `calls`, as an array. */
json_t *sampler_slice(sampler *s, size_t calls, size_t first_world);

/* The hardware counters so far and, given some seconds, the phase's own metrics. */
json_t *sampler_metrics(sampler *s, double seconds);

#endif
