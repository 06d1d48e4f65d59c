/* How a job's arrays get from a coordinator to its workers: the inputs and answers lie in a file in
 * memory, and a JSON *entry* says where, and what shapes the outputs have. */
#ifndef HARNESS_WORKER_SHARED_ARRAYS_H
#define HARNESS_WORKER_SHARED_ARRAYS_H

#include "module/job.h"

/* Appends them to the file, and returns their entry, or NULL. */
json_t *shared_arrays_store(int descriptor, host_job *h, GError **error);

/* A job whose inputs and answers point into the mapped file, and whose outputs have no memory yet.
 * Bind it once its arrays are in their places. */
host_job *shared_arrays_open(const wb_spec *spec, const json_t *entry, json_t *params, char *file);

#endif
