/* Looks each cell's mask up in the list of the scheme's masks. */
#include "autotile/tiler.h"

static const uint8_t EDGE_MASKS[] = {0, 2, 8, 10, 16, 18, 24, 26, 64, 66, 72, 74, 80, 82, 88, 90};
static const uint8_t BLOB_MASKS[] = {0,   2,   8,   10,  11,  16,  18,  22,  24,  26,  27,  30,
                                     31,  64,  66,  72,  74,  75,  80,  82,  86,  88,  90,  91,
                                     94,  95,  104, 106, 107, 120, 122, 123, 126, 127, 208, 210,
                                     214, 216, 218, 219, 222, 223, 248, 250, 251, 254, 255};

static void span(const wb_autotile_job *job, wb_cell first, size_t count, uint8_t *frames) {
    const wb_tile_scheme scheme = job->tileset->scheme;
    const uint8_t *masks = scheme == WB_EDGE16 ? EDGE_MASKS : BLOB_MASKS;
    for (size_t i = 0; i < count; i++) {
        const int64_t x = (int64_t)(first.x + i);
        size_t rank = 0;
        if (wb_is_painted(job, x, first.y)) {
            const unsigned mask = wb_counted_mask(scheme, wb_mask_at(job, x, first.y));
            while (masks[rank++] != mask)
                continue;
        }
        frames[i] = job->tileset->by_rank[rank];
    }
}

static wb_status run(wb_context *, const wb_autotile_job *job) {
    for (uint32_t y = 0; y < job->grid.height; y++)
        span(job, (wb_cell){0, y}, job->grid.width, job->frames + y * job->frame_stride);
    return WB_OK;
}

const wb_kernel wb_autotile_reference = {
    .spec = "autotile",
    .name = "reference",
    .summary = "searches the list of masks for each cell's",
    .functions = &(const wb_autotile_functions){run, span},
};
