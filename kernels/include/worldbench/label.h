/* The spec `label`: find the connected regions of a grid's open cells.
 *
 * A cell is open when it is not zero. A blocked cell gets label 0. Regions are numbered from 1 in
 * the order of their first cell, row by row from the top and left to right. The answer depends on
 * the grid and the adjacency alone. */
#ifndef WORLDBENCH_LABEL_H
#define WORLDBENCH_LABEL_H

#include <worldbench/core.h>

WB_BEGIN_API

typedef struct wb_label_options {
    wb_options common;
    wb_adjacency adjacency; /* default 4-connected, without wrap */
    bool stats;             /* measure each region; default false */
} wb_label_options;

/* In plain grid coordinates: hex shifts and wrapping are not undone, so a region that crosses a
 * wrapped edge has a box that spans the grid. */
typedef struct wb_region {
    uint32_t min_x, min_y, max_x, max_y; /* inclusive */
    uint64_t area;
    /* The exact integer sum of the coordinates, converted to double, over the area. */
    double centroid_x, centroid_y;
} wb_region;

typedef struct wb_label_result {
    uint32_t count;
    /* With `stats`, regions[i] describes label i + 1, until the labeler is next run or destroyed.
     * Otherwise NULL. */
    const wb_region *regions;
} wb_label_result;

typedef struct wb_labeler wb_labeler;

wb_label_options wb_label_default_options(void);

/* `options` may be NULL for the defaults. On failure *labeler is NULL. */
wb_status wb_label_create(const wb_label_options *options, wb_labeler **labeler);

/* Labels a grid of any size up to WB_MAX_CELLS; one without cells has no regions.
 *
 * The label of cell (x, y) goes to labels[y * label_stride + x]; a stride of 0 means the width.
 * Nothing between rows is written, and `labels` must not overlap the grid. With `labels` NULL only
 * the count and statistics are found, which is faster.
 *
 * Scratch memory is kept, so a call allocates only if its grid needs more than all before it. On
 * failure the labels are unspecified and the result is empty. */
wb_status wb_label_run(wb_labeler *labeler, const wb_grid *grid, uint32_t *labels,
                       size_t label_stride, wb_label_result *result);

/* Accepts NULL. */
void wb_label_destroy(wb_labeler *labeler);

WB_END_API

#endif
