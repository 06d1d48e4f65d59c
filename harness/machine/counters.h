/* Hardware counters of this process, through perf_event_open. */
#ifndef HARNESS_MACHINE_COUNTERS_H
#define HARNESS_MACHINE_COUNTERS_H

#include "support/json.h"

constexpr int COUNTER_COUNT = 4;

/* A hybrid CPU has a counting unit for each kind of core, and each sees only its own cores. */
constexpr int MOST_COUNTER_UNITS = 4;

typedef struct counters {
    int units;
    int descriptors[MOST_COUNTER_UNITS][COUNTER_COUNT]; /* -1 where the system offers none */
    int error; /* the errno of the last that did not open */
} counters;

/* The types of the cores' units, from a folder like /sys/bus/event_source/devices. Returns how many
 * there are. A CPU with one kind of core may list none. */
int counters_find_units(const char *folder, guint32 types[MOST_COUNTER_UNITS]);

/* Covers the threads that start later too. Returns whether any counter is offered. */
bool counters_open(counters *c);

/* Why none opened, from the error and the text of the setting perf_event_paranoid. */
char *counters_explain(int error, const char *paranoid);

/* They count only while switched on. */
void counters_switch(const counters *c, bool on);

/* An object with each count so far, divided by `calls`. */
json_t *counters_read(const counters *c, double calls);

void counters_close(counters *c);

#endif
