/* Whether a job can fit in memory. The estimates are the least that its world, its answer and one
 * worker take, so nothing is refused that would have run. */
#ifndef HARNESS_PLAN_MEMORY_H
#define HARNESS_PLAN_MEMORY_H

#include "plan/plan.h"

/* Guards for a world that is made for a group; for `solve`; and only to be saved. */
size_guard memory_guard_to_run(const plan_group *group);
size_guard memory_guard_to_solve(const plan_group *group);
size_guard memory_guard_to_save(void);

/* Also refuses a generated world that is past a limit. A file's size is known only once it is
 * opened.
 */
bool memory_fits_plan(const GPtrArray *plan, GError **error);

#endif
