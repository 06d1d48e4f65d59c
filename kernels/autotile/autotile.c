/* The typed API of `autotile`, but for edits. */
#include "autotile/tiler.h"
#include "core/overlap.h"

WB_DECLARE_KERNELS(autotile);

wb_autotile_options wb_autotile_default_options(void) {
    return (wb_autotile_options){.common = wb_default_options(), .scheme = WB_EDGE16};
}

uint8_t wb_autotile_mask(wb_tile_scheme scheme, unsigned rank) {
    for (unsigned mask = 0; mask < 256 && (scheme == WB_EDGE16 || scheme == WB_BLOB47); mask++)
        if (wb_counted_mask(scheme, mask) == mask && --rank == 0)
            return (uint8_t)mask;
    return 0;
}

/* A mask that counts is never more than one with further corners, so it has its frame by then. */
static void fill_tileset(wb_tileset *tileset, const wb_autotile_options *options) {
    *tileset =
        (wb_tileset){options->scheme, options->off_map, .is_custom = options->frames != nullptr};
    for (unsigned mask = 0, rank = 0; mask < 256; mask++) {
        const unsigned counted = wb_counted_mask(options->scheme, mask);
        if (counted == mask) {
            rank++;
            tileset->by_rank[rank] = options->frames ? options->frames[rank - 1] : (uint8_t)rank;
        }
        tileset->by_mask[mask] =
            counted == mask ? tileset->by_rank[rank] : tileset->by_mask[counted];
    }
}

wb_status wb_autotile_create(const wb_autotile_options *options, wb_autotiler **tiler) {
    if (tiler)
        *tiler = nullptr;
    const wb_autotile_options chosen = options ? *options : wb_autotile_default_options();
    if (!tiler || (chosen.scheme != WB_EDGE16 && chosen.scheme != WB_BLOB47) ||
        (unsigned)chosen.off_map > WB_OFF_MAP_WRAPS)
        return WB_INVALID_ARGUMENT;
    wb_status status;
    wb_autotiler *made = *tiler =
        wb_instance_create(&chosen.common, wb_autotile_kernels(), sizeof *made, &status);
    if (made) {
        made->kernel = *(const wb_autotile_functions *)made->instance.kernel->functions;
        fill_tileset(&made->tileset, &chosen);
    }
    return status;
}

void wb_autotile_destroy(wb_autotiler *tiler) {
    if (tiler)
        wb_instance_destroy(&tiler->instance);
}

wb_status wb_autotile_run(wb_autotiler *tiler, const wb_grid *grid, uint8_t *frames,
                          size_t frame_stride) {
    if (!tiler || !grid)
        return WB_INVALID_ARGUMENT;
    wb_autotile_job job = {&tiler->tileset, *grid, frames,
                           frame_stride ? frame_stride : grid->width};
    const size_t cells = (size_t)grid->width * grid->height;
    const wb_status status = cells > WB_MAX_CELLS ? WB_TOO_LARGE : wb_grid_prepare(&job.grid);
    if (status != WB_OK || cells == 0)
        return status;
    if (!frames || job.frame_stride < grid->width ||
        wb_overlap(WB_IMAGE_FOOTPRINT(frames, grid->width, grid->height, job.frame_stride),
                   wb_grid_footprint(&job.grid)))
        return WB_INVALID_ARGUMENT;
    if (grid->format == WB_CELL_BITS) {
        uint8_t *bytes = wb_scratch(&tiler->instance.work, WB_TILER_UNPACKED, cells);
        if (!bytes)
            return WB_OUT_OF_MEMORY;
        wb_grid_unpack(&job.grid, bytes);
        job.grid = (wb_grid){bytes, grid->width, grid->height, grid->width, WB_CELL_BYTES};
    }
    return tiler->kernel.run(&tiler->instance.context, &job);
}
