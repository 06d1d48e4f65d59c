/* What the files of a worker share. Each function that returns JSON gives a reply that says what
 * failed, or NULL if nothing did, unless it says otherwise. */
#ifndef HARNESS_WORKER_STATE_H
#define HARNESS_WORKER_STATE_H

#include "worker/protocol.h"
#include "worker/sampler.h"

typedef struct worker {
    json_t *request; /* the first message */
    session session;
    GMappedFile *file;
    turn_board *board; /* it and the outputs are in the part of that file that workers write */
    GPtrArray *jobs;   /* of host_job */
    GPtrArray *memory; /* of GBytes */
    sampler sampler;
    size_t bytes_before, bytes_after;
    json_t *cpus;
} worker;

/* loading.c: finds the spec, phase and kernel of the request, and maps the inputs. */
json_t *worker_find_case(worker *w);

/* loading.c: pins the threads, and makes a job for each world. */
json_t *worker_load_worlds(worker *w);

/* worker.c */
json_t *kernel_failure(wb_status status);

/* worker.c: runs the phase once, and checks its answer. */
json_t *worker_verify(worker *w, host_job *h, double *seconds);

/* edge_cases.c and describe.c: each gives the whole reply to its message. */
json_t *worker_try_edge_case(worker *w, const json_t *message);
json_t *worker_describe(const json_t *request);

#endif
