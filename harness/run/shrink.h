/* From a case that failed to a small world on which it fails. */
#ifndef HARNESS_RUN_SHRINK_H
#define HARNESS_RUN_SHRINK_H

#include "plan/plan.h"

/* Saves the world in the current folder, and returns a message with the command that fails on it.
 * NULL if no file makes it fail in the same way. */
char *shrink_failure(const catalog *kernels, const plan_group *group, plan_case failed,
                     const json_t *record);

#endif
