/* Keeping threads where they belong. */
#ifndef HARNESS_MACHINE_PINNING_H
#define HARNESS_MACHINE_PINNING_H

#include "machine/topology.h"

#include <worldbench/core.h>

/* OMP_PROC_BIND pins a process to one CPU before main. This undoes that. */
void pinning_restore_initial(void);

/* Pins thread i of an OpenMP team of `threads` to cpus[i], and reads each binding back. With no
 * CPUs it only makes sure that the team is whole. */
bool pin_team(topology *t, int threads, const json_t *cpus, GError **error);

/* Ends the team and lets the calling thread, and any that it starts, use all the CPUs. */
bool pin_process(topology *t, const json_t *cpus, GError **error);

/* Has each thread of the team write its share of a block: a copy of `source`, or else zeros. */
void touch_as_team(int threads, void *block, const void *source, size_t bytes);

/* Has each thread of the team read a whole block, to push all else out of its caches. */
void sweep_as_team(int threads, const void *block, size_t bytes);

#endif
