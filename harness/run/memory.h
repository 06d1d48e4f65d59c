/* Whether a group can fit in memory. The estimates are the least that its world, its answer and one
 * worker take, so nothing is refused that would have run. */
#ifndef HARNESS_RUN_MEMORY_H
#define HARNESS_RUN_MEMORY_H

#include "run/plan.h"

bool memory_fits(const plan_group *group, double world_bytes, GError **error);

/* Also refuses a generated world that is past a limit. A file's size is known only once it is read.
 */
bool memory_fits_plan(const GPtrArray *plan, GError **error);

#endif
