/* What the files of the spec `decompose` share. */
#ifndef HARNESS_SPECS_DECOMPOSE_H
#define HARNESS_SPECS_DECOMPOSE_H

#include <worldbench/bench.h>
#include <worldbench/decompose_kernel.h>

typedef struct decompose_arrays {
    wb_array outlines, outline_ends;
} decompose_arrays;

typedef struct decompose_state {
    wb_decomposer *decomposer;
    wb_plans plans; /* of the last run */
    const wb_pieces *pieces;
} decompose_state;

extern const wb_edge_case decompose_edge_cases[];
wb_status decompose_run(wb_job *job);
bool decompose_solve(wb_job *job, const char *path);

/* certificate.c: whether the status and the pieces of one plan are right. */
bool decompose_certify(wb_job *job, const wb_point2 *points, uint32_t count,
                       const wb_pieces *pieces);

#endif
