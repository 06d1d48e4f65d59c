/* A record: the line of a result file for one case. docs/results.md lists the fields. */
#ifndef HARNESS_RESULTS_RECORD_H
#define HARNESS_RESULTS_RECORD_H

#include "support/json.h"

/* Takes in a worker's reply. */
void record_absorb(json_t *record, const json_t *reply);

/* Works out the summary, after the last reply. A case that is not ok loses its times. */
void record_finish(json_t *record);

/* Its id, or else a name made from its fields. */
char *record_name(const json_t *record);

/* Whether it is wrong, crashed or timed out. */
bool record_failed(const json_t *record);

/* Its time for one call, or 0 if it has none. */
double record_time(const json_t *record);

/* The median of each worker's samples, in round order, as doubles. */
GArray *record_worker_medians(const json_t *record);

/* Half the range of the workers' medians, as a share of the time. NAN with one worker. */
double record_spread(const json_t *record);

/* The least share of a call's work that a worker ran: under 1 if only a prefix was timed. */
double record_work_share(const json_t *record);

/* The unit of the hardware counters. */
#define PER_CALL "per call"

/* One of which less is better. */
json_t *metric_new(const char *name, double value, const char *unit);

/* The value of a metric, or NAN. */
double record_metric(const json_t *record, const char *name);

/* Whether both ran on a GPU, and not on the same kind. */
bool record_devices_differ(const json_t *one, const json_t *other);

#endif
