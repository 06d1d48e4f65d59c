/* What the files of the spec `label` share. */
#ifndef HARNESS_SPECS_LABEL_H
#define HARNESS_SPECS_LABEL_H

#include "specs/common/adjacency.h"

#include <worldbench/label_kernel.h>

typedef struct label_arrays {
    wb_array cells, bits;                 /* the second only with input=bits */
    wb_array right_labels, right_regions; /* a row for each region, empty without `stats` */
    wb_array labels;                      /* not with labels=0 */
} label_arrays;

typedef struct label_state {
    wb_labeler *labeler;
    wb_label_result result;
} label_state;

/* adapter.c */
wb_label_options label_options_of(const wb_job *job);
wb_status label_run(wb_job *job);

/* checker.c */
extern const wb_edge_case label_edge_cases[];
bool label_answer(wb_job *job);
bool label_check(wb_job *job);

/* checker.c: measures so many regions, which are all zeros at first. */
void label_measure(const wb_array *labels, wb_region *regions, uint32_t count);

/* solve.c */
bool label_solve(wb_job *job, const char *path);

#endif
