/* A planned case as a record and as a worker's request. `run` and `gate` make both in the same way.
 */
#ifndef HARNESS_RUN_CASE_RECORD_H
#define HARNESS_RUN_CASE_RECORD_H

#include "run/inputs.h"

typedef struct case_context {
    const plan_group *group;
    const inputs *shared;
    bool pinned; /* checking needs no CPU to itself */
} case_context;

/* Its status is "ok" until a reply says otherwise. The group's first case gets the thumbnail. */
json_t *case_record_new(const case_context *in, const plan_case *c);

/* `plugin` is a URI, which carries any bytes of a path through JSON, or NULL. */
json_t *case_start_message(const case_context *in, const plan_case *c, const char *plugin,
                           const char *spec_plugin, double call_seconds);

/* A reply that skips the case if it has more threads than CPUs, or else NULL. */
json_t *case_lacks_cpus(const case_context *in, const plan_case *c);

char *case_id(const plan_group *group, const plan_case *c);

#endif
