/* Starting a result file, or going on with one that a run left unfinished. */
#ifndef HARNESS_RUN_RESUME_H
#define HARNESS_RUN_RESUME_H

#include "plan/plan.h"
#include "results/result_file.h"

typedef struct results_request {
    const char *path;
    bool resumes;
    const GPtrArray *plan;
    topology *topology;
    char **plugins, **command;
    json_t *shard; /* or NULL */
} results_request;

/* Adds the cases that the file has to `done`, by id. It fails, leaving the file as it was, if they
 * are of another build, machine, method or selection. */
result_file *results_open(const results_request *request, json_t *done, GError **error);

#endif
