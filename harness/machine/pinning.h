/* Keeping threads where they belong. */
#ifndef HARNESS_MACHINE_PINNING_H
#define HARNESS_MACHINE_PINNING_H

#include "support/errors.h"
#include "support/json.h"

#include <worldbench/core.h>

/* OMP_PROC_BIND pins a process to one CPU before main. This undoes that. */
void pinning_restore_initial(void);

/* Pins thread i of an OpenMP team of `threads` to cpus[i], and reads each binding back. With no
 * CPUs it only makes sure that the team is whole. */
bool pin_team(int threads, const json_t *cpus, GError **error);

/* Ends the team and lets the calling thread, and any that it starts, use all the CPUs. */
bool pin_process(const json_t *cpus, GError **error);

/* Has each thread of the team fault in its share of some pages, without changing them. */
void populate_as_team(int threads, void *pages, size_t bytes);

/* Has each thread of the team read a whole block, to push all else out of its caches. */
void sweep_as_team(int threads, const void *block, size_t bytes);

#endif
