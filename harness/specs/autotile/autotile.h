/* What the files of the spec `autotile` share. */
#ifndef HARNESS_SPECS_AUTOTILE_H
#define HARNESS_SPECS_AUTOTILE_H

#include "specs/common/adjacency.h"

#include <worldbench/autotile_kernel.h>

typedef struct autotile_arrays {
    wb_array cells, strokes;
    wb_array right_frames, edited_cells, edited_frames, right_counts;
    wb_array frames, canvas, counts; /* the cells that are edited, and each edit's changes */
} autotile_arrays;

typedef struct autotile_state {
    wb_autotiler *tiler;
    wb_canvas canvas;
    wb_frame_changes changes; /* of the last edit */
} autotile_state;

/* adapter.c */
wb_autotile_options autotile_options_of(const wb_job *job);
wb_status autotile_full(wb_job *job);
wb_status autotile_reset(wb_job *job);
wb_status autotile_step(wb_job *job, size_t index);

/* checker.c */
extern const wb_edge_case autotile_edge_cases[];
bool autotile_answer(wb_job *job);
bool autotile_check_full(wb_job *job);
bool autotile_check_edits(wb_job *job);

/* solve.c */
bool autotile_solve(wb_job *job, const char *path);

#endif
