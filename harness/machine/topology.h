/* The CPUs that this process may use, and which of them a case gets. */
#ifndef HARNESS_MACHINE_TOPOLOGY_H
#define HARNESS_MACHINE_TOPOLOGY_H

#include "support/errors.h"
#include "support/json.h"

#include <hwloc.h>

typedef struct hwloc_topology topology;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(topology, hwloc_topology_destroy)

/* This machine, cut down to what taskset and cgroups allow, or NULL. */
topology *topology_load(GError **error);

int topology_core_count(topology *t);

/* The threads that "all" stands for: a physical core each, within any CPU quota. */
int topology_all_threads(topology *t);

/* The CPUs' numbers in the order that threads take them, as a JSON array, or NULL. `policy` is
 * cores, compact, spread, none (an empty array) or a list such as 0,2-3. */
json_t *topology_pin_order(topology *t, const char *policy, GError **error);

#endif
