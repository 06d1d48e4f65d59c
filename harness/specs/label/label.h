/* What the files of the `label` adapter share. */
#ifndef HARNESS_SPECS_LABEL_H
#define HARNESS_SPECS_LABEL_H

#include "grid.h"
#include "specs/spec.h"

#include <worldbench/label_kernel.h>

/* The arrays of an answer. The second has a row for each region, empty without `stats`. */
enum { LABEL_ANSWER_LABELS, LABEL_ANSWER_REGIONS };

/* adapter.c */
wb_label_options label_options_from(const json_t *values, wb_options common);

/* Labels a world once and keeps the labeler, which holds the regions, for the caller to destroy. */
bool label_once(const wb_label_options *options, const bundle *world, uint32_t *labels,
                wb_labeler **labeler, wb_label_result *result, GError **error);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(wb_labeler, wb_label_destroy)

/* checker.c: `labels` is NULL if none were asked for. */
bool label_check(const bundle *answer, const uint32_t *labels, wb_label_result result, bool stats,
                 GError **error);

/* solve.c */
json_t *label_solve(const spec_setup *setup, const char *path, GError **error);

#endif
