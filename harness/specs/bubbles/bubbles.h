/* What the files of the `bubbles` adapter share. */
#ifndef HARNESS_SPECS_BUBBLES_H
#define HARNESS_SPECS_BUBBLES_H

#include "boards.h"
#include "specs/spec.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(wb_bubbles, wb_bubbles_destroy)

/* adapter.c */
wb_boards bubbles_boards(const json_t *values, const bundle *world);

/* Adds two arrays: the fates, with the boards one below another, and the tallies. */
static inline bool bubbles_add_output(bundle *b, const wb_boards *boards, GError **error) {
    return bundle_add(b, boards->count * boards->height, boards->width, 1, error) &&
           bundle_add(b, boards->count, 1, sizeof(wb_bubble_tally), error);
}

/* checker.c: `right` is two such arrays. `fates` is NULL if none were asked for. */
bool bubbles_check(const array *right, const uint8_t *fates, const wb_bubble_tally *tallies,
                   GError **error);

/* solve.c */
json_t *bubbles_solve(const spec_setup *setup, const char *path, GError **error);

#endif
