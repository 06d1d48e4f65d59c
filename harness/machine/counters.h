/* Hardware counters of this process, through perf_event_open. */
#ifndef HARNESS_MACHINE_COUNTERS_H
#define HARNESS_MACHINE_COUNTERS_H

#include "support/json.h"

constexpr int COUNTER_COUNT = 4;

typedef struct counters {
    int descriptors[COUNTER_COUNT]; /* -1 where the system offers none */
} counters;

/* Covers the threads that start later too. Returns whether any counter is offered. */
bool counters_open(counters *c);

/* They count only while switched on. */
void counters_switch(const counters *c, bool on);

/* An object with each count so far, divided by `calls`. */
json_t *counters_read(const counters *c, double calls);

void counters_close(counters *c);

#endif
