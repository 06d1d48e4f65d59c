#ifndef HARNESS_MACHINE_DESCRIBE_H
#define HARNESS_MACHINE_DESCRIBE_H

#include "machine/topology.h"

/* The `machine` of a result file: CPU, topology, caches, instruction sets and sources of noise. */
json_t *machine_describe(topology *t);

/* The bytes of all data caches together, or 0 if they are unknown. */
size_t machine_cache_bytes(topology *t);

#endif
