/* Puts kernels through their specs' edge cases. */
#ifndef HARNESS_RUN_EDGE_CASES_H
#define HARNESS_RUN_EDGE_CASES_H

#include "plan/plan.h"

/* It makes a spec's edge cases once, and tries each case of a plan once. */
typedef struct edge_checker {
    int descriptor;   /* of their arrays */
    json_t *entries;  /* by spec and then by mode: entries of shared_arrays.h */
    json_t *verdicts; /* by case */
} edge_checker;

edge_checker edge_checker_new(void);
void edge_checker_clear(edge_checker *e);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(edge_checker, edge_checker_clear)

/* `start` is the case's first message to a worker. Returns a reply that is "ok" or names the
 * edge case that failed, which is borrowed. NULL if the run cannot go on. */
const json_t *edge_checker_try(edge_checker *e, const plan_group *group, const plan_case *c,
                               const json_t *start, GError **error);

#endif
