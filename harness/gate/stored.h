/* What can be said of two stored runs. They share no rounds, so the machine may have drifted
 * between them by more than either run shows. Every interval is widened by an allowance for that.
 */
#ifndef HARNESS_GATE_STORED_H
#define HARNESS_GATE_STORED_H

#include "gate/findings.h"
#include "results/result_set.h"

typedef struct stored_run {
    const json_t *run; /* the last in its file: of a gate's, the new side */
    json_t *cases;     /* by name */
} stored_run;

stored_run stored_run_of(const result_set *set);
void stored_run_clear(stored_run *s);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(stored_run, stored_run_clear)

/* The larger of `least` and the median change of the peers and floors, which a commit does not
 * touch. */
double stored_drift(const stored_run runs[2], double least);

void stored_compare(const stored_run runs[2], double drift, const rules *by, findings *found);

#endif
