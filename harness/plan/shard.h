/* One machine's share of a plan. */
#ifndef HARNESS_PLAN_SHARD_H
#define HARNESS_PLAN_SHARD_H

#include "plan/plan.h"

/* Keeps the groups of shard "I/N", and returns what the run's line says of it, or NULL. */
json_t *shard_take(GPtrArray *plan, const char *text, GError **error);

#endif
