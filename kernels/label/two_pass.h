/* The steps of two-pass labeling, which `union-find` and `tiled` arrange in different ways. */
#ifndef WB_LABEL_TWO_PASS_H
#define WB_LABEL_TWO_PASS_H

#include "label/image.h"

/* Gives provisional labels to columns `left` to `right` - 1 of a row, as if no others existed.
 * Takes at most one new label for every two cells, from `next` up, and returns the next free one.
 */
uint32_t wb_two_pass_scan(const wb_label_image *image, uint32_t *parents, int32_t y, int32_t left,
                          int32_t right, bool join_above, uint32_t next);

/* Unites `count` cells, from `first` on by `step`, with all their neighbours. If `rows` is set,
 * only neighbours in rows rows[0] to rows[1] - 1 are touched. */
void wb_two_pass_join(const wb_label_image *image, uint32_t *parents, wb_point first, wb_point step,
                      int32_t count, const int32_t *rows);

void wb_two_pass_join_wrapped_edges(const wb_label_image *image, uint32_t *parents);

/* Replaces each label in rows `top` to `bottom` - 1 by its entry in `numbers`. */
void wb_two_pass_renumber(const wb_label_image *image, const uint32_t *numbers, int32_t top,
                          int32_t bottom);

#endif
