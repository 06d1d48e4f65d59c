/* How a job's arrays get from a coordinator to its workers. They lie in one file in memory, which
 * every worker maps, and a JSON *entry* says where. So workers that are compared use the same
 * physical pages, and meet the same conflicts in the caches. */
#ifndef HARNESS_WORKER_SHARED_ARRAYS_H
#define HARNESS_WORKER_SHARED_ARRAYS_H

#include "module/job.h"

/* Appends them to the file, and returns their entry, or NULL. */
json_t *shared_arrays_store(int descriptor, host_job *h, GError **error);

/* Gives each output of the entries a place after the first `reserved` bytes of a writable part.
 * Every world writes to the same place, as a program's calls would. Returns the size of that part.
 */
size_t shared_arrays_place_outputs(const json_t *entries, size_t reserved);

/* A job whose inputs and answers point into the mapped file, and its outputs into the writable part
 * unless that is NULL. Bind it once its arrays are in their places. */
host_job *shared_arrays_open(const wb_spec *spec, const json_t *entry, json_t *params, char *file,
                             char *writable);

#endif
