/* What the files of the `autotile` adapter share. */
#ifndef HARNESS_SPECS_AUTOTILE_H
#define HARNESS_SPECS_AUTOTILE_H

#include "grid.h"
#include "specs/spec.h"

#include <worldbench/autotile_kernel.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(wb_autotiler, wb_autotile_destroy)

/* adapter.c */
wb_autotile_options autotile_options_from(const json_t *values, wb_options common);

/* Adds an array with the frames of a grid, or returns NULL. */
array *autotile_add_frames(bundle *b, wb_autotiler *tiler, wb_grid grid, GError **error);

/* checker.c: `what` names an element, such as "frame". */
bool autotile_check_cells(const array *right, const uint8_t *found, const char *what,
                          GError **error);

/* That the changes are true of `mirror`, a copy of the frames before them, to which it applies
 * them. */
bool autotile_check_changes(const array *mirror, wb_frame_changes changes, size_t right_count,
                            GError **error);

/* solve.c */
json_t *autotile_solve(const spec_setup *setup, const char *path, GError **error);

#endif
