/* What can be said of two stored runs. They share no rounds, so the machine may have drifted
 * between them by more than either run shows. Every interval is widened by an allowance for that,
 * which only the user sets: every case is under test, peers and floors too. */
#ifndef HARNESS_GATE_STORED_H
#define HARNESS_GATE_STORED_H

#include "gate/findings.h"
#include "results/result_set.h"

typedef struct stored_run {
    const json_t *run; /* the last in its file: of a gate's, the new side */
    json_t *cases;     /* by name */
    json_t *runs;      /* that each case was last in, by its name */
} stored_run;

/* Says in `notes` what became of cases that the file has more than once. */
stored_run stored_run_of(const result_set *set, json_t *notes);
void stored_run_clear(stored_run *s);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(stored_run, stored_run_clear)

void stored_compare(const stored_run runs[2], double drift, const rules *by, findings *found);

#endif
