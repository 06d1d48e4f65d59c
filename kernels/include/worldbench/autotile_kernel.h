/* What a kernel of the spec `autotile` implements. The contract is in autotile.h. */
#ifndef WORLDBENCH_AUTOTILE_KERNEL_H
#define WORLDBENCH_AUTOTILE_KERNEL_H

#include <worldbench/autotile.h>
#include <worldbench/kernel.h>

WB_BEGIN_API

typedef struct wb_tileset {
    wb_tile_scheme scheme;
    wb_off_map off_map;
    bool is_custom;
    uint8_t by_rank[64];  /* 0, and then the frames */
    uint8_t by_mask[256]; /* for any mask, whatever corners it has */
} wb_tileset;

/* One call, already validated: the grid has cells, as bytes, and neither stride is 0. */
typedef struct wb_autotile_job {
    const wb_tileset *tileset;
    wb_grid grid;
    uint8_t *frames;
    size_t frame_stride;
} wb_autotile_job;

typedef struct wb_autotile_functions {
    wb_status (*run)(wb_context *context, const wb_autotile_job *job);
    /* Finds the frames of `count` cells of one row, for an edit. Without it, edits are
     * WB_UNSUPPORTED. */
    void (*span)(const wb_autotile_job *job, wb_cell first, size_t count, uint8_t *frames);
} wb_autotile_functions;

WB_END_API

#endif
