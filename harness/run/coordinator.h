/* Runs the cases of a group in rounds. In each, every case gets a fresh worker, and the workers of
 * a phase are timed together. */
#ifndef HARNESS_RUN_COORDINATOR_H
#define HARNESS_RUN_COORDINATOR_H

#include "results/result_file.h"
#include "run/edge_cases.h"
#include "run/inputs.h"
#include "run/progress.h"

typedef struct coordinator {
    const catalog *catalog;
    bool check_only;
    result_file *results; /* may be NULL */
    progress *progress;
    edge_checker *edges; /* for every kernel in a check, and else for the user's own; may be NULL */
} coordinator;

/* The rounds that a group takes. */
int coordinator_rounds(const coordinator *c, const plan_group *group);

/* Returns the cases' records, each of which is in the result file by then. NULL only if the run
 * cannot go on: a kernel's failure is a record like any other. */
json_t *coordinator_run(const coordinator *c, const plan_group *group, inputs *shared,
                        GError **error);

#endif
