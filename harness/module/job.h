/* The host's side of a wb_job. The built-in specs also reach the world's file formats through it.
 */
#ifndef HARNESS_MODULE_JOB_H
#define HARNESS_MODULE_JOB_H

#include "generators/generator.h"
#include "module/specs.h"

typedef struct host_job {
    wb_job job; /* first, so that each can be found from the other */
    const wb_array_info *arrays;
    const param *declared[2]; /* the world's parameters, and the spec's */
    json_t *params;
    const world_kind *kind;
    bundle inputs, answers, outputs;
    bool is_borrowed; /* the arrays' memory is somebody else's */
    random_stream stream;
    GError *error;
    json_t *report; /* an object of the summary's lines, or an array of metrics */
} host_job;

/* Its arrays are all still to be made. */
host_job *job_new(const wb_array_info *arrays, const param *of_world, const param *of_spec,
                  json_t *params);
void job_free(host_job *h);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(host_job, job_free)

static inline host_job *host_of(const wb_job *job) {
    return (host_job *)job;
}

/* For a call that takes a GError, in place of wb_fail. */
static inline GError **job_error(wb_job *job) {
    return &host_of(job)->error;
}

static inline const json_t *job_params(const wb_job *job) {
    return host_of(job)->params;
}

/* The member of the spec's struct. */
static inline array *job_array(const host_job *h, const wb_array_info *info) {
    return (array *)(void *)((char *)h->job.arrays + info->offset);
}

/* The bundle that holds it. */
bundle *job_bundle_of(host_job *h, const wb_array_info *info);

/* Points the spec's struct at the bundles' arrays of the same names. */
bool job_bind(host_job *h);

/* Makes a declared array from a copy of a list's elements, with a row for each. */
bool job_make_copy(wb_job *job, wb_array *made, GArray *elements);

/* Moves an array out of a bundle, to be a declared one. */
bool job_adopt(wb_job *job, wb_array *made, array *from);

/* Passes on the job's error if a callback has returned false. */
bool job_conclude(host_job *h, bool is_fine, GError **error);

/* Adds a JSON object's members to the summary of `solve`, and takes it over. */
bool job_summarize(wb_job *job, json_t *members);

/* making.c: a job with its world made and prepared and, unless it is for `solve`, answered. */
typedef struct job_request {
    const wb_spec *spec;
    const world_source *source;
    const char *path;
    json_t *params;
    size_guard guard;
    bool is_solving;
    const wb_edge_case *edge; /* or NULL */
} job_request;

host_job *job_make(const job_request *request, GError **error);

/* making.c: as world_make, also for a plug-in's generator. */
bool job_make_world(const world_source *source, const char *path, json_t *params, bundle *world,
                    GError **error);

#endif
