#ifndef HARNESS_RUN_WORKER_H
#define HARNESS_RUN_WORKER_H

#include "support/json.h"

/* The whole life of a worker process, which runs one case as protocol.h describes. */
void worker_serve(void);

/* worker_describe.c */
json_t *worker_describe(const json_t *request);

#endif
