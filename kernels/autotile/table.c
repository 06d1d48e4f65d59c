/* Builds each cell's mask, and reads its frame from a table of all 256. O(cells).
 *
 * A long span of a row takes its masks in one pass that the compiler vectorizes. A short one slides
 * a window of nine bits along the row, so that each step reads only one new column:
 *
 *     0 1 2
 *     3 4 5  <- the next column; without bit 4, the cell itself, the window is the mask
 *     6 7 8
 */
#include "autotile/tiler.h"

/* The shortest span for which a separate pass for the masks pays. */
constexpr int LONG_SPAN = 16;

/* A row, or what stands for it off the map. A cell is read as (cell & keep) | add. */
typedef struct source {
    const uint8_t *cells;
    uint8_t keep, add;
} source;

typedef struct rows {
    source above, below;
    const uint8_t *own;
} rows;

static source source_at(const wb_autotile_job *job, int64_t y) {
    const int64_t height = job->grid.height;
    const wb_off_map off_map = job->tileset->off_map;
    const bool is_real = (y >= 0 && y < height) || off_map == WB_OFF_MAP_WRAPS;
    const int64_t row = wb_wrapped(y, height);
    return (source){wb_grid_row(&job->grid, (size_t)row), is_real ? 0xFF : 0,
                    !is_real && off_map == WB_OFF_MAP_PAINTED};
}

WB_INLINE uint8_t bit_if(source row, size_t x, uint8_t bit) {
    return (uint8_t)((row.cells[x] & row.keep) | row.add) ? bit : 0;
}

WB_INLINE uint8_t mask_between(const rows *r, size_t x) {
    return (uint8_t)(bit_if(r->above, x - 1, WB_NW) | bit_if(r->above, x, WB_N) |
                     bit_if(r->above, x + 1, WB_NE) | (r->own[x - 1] ? WB_W : 0) |
                     (r->own[x + 1] ? WB_E : 0) | bit_if(r->below, x - 1, WB_SW) |
                     bit_if(r->below, x, WB_S) | bit_if(r->below, x + 1, WB_SE));
}

static void long_span(const rows *given, const uint8_t *by_mask, size_t first, size_t count,
                      uint8_t *restrict frames) {
    const rows r = *given;
    for (size_t i = 0; i < count; i++)
        frames[i] = mask_between(&r, first + i);
    for (size_t i = 0; i < count; i++)
        frames[i] = by_mask[frames[i]];
    for (size_t i = 0; i < count; i++)
        frames[i] = r.own[first + i] ? frames[i] : 0;
}

/* A column's three cells as bits 0, 3 and 6. It may be one step off the map. */
WB_INLINE unsigned column_at(const wb_autotile_job *job, const rows *r, size_t x) {
    if (x >= job->grid.width) {
        if (job->tileset->off_map != WB_OFF_MAP_WRAPS)
            return job->tileset->off_map == WB_OFF_MAP_PAINTED ? 0111 : 0;
        x = x == job->grid.width ? 0 : job->grid.width - 1;
    }
    return (unsigned)(bit_if(r->above, x, 1) | (r->own[x] != 0) << 3 | bit_if(r->below, x, 64));
}

/* Slides a window of nine bits along the row. */
WB_INLINE void short_span(const wb_autotile_job *job, const rows *r, size_t first, size_t count,
                          uint8_t *restrict frames) {
    unsigned window = column_at(job, r, first - 1) << 1 | column_at(job, r, first) << 2;
    for (size_t i = 0; i < count; i++) {
        window = (window >> 1 & 0333) | column_at(job, r, first + i + 1) << 2;
        frames[i] =
            (uint8_t)(job->tileset->by_mask[(window & 15) | window >> 5 << 4] & -(window >> 4 & 1));
    }
}

void wb_autotile_table_span(const wb_autotile_job *job, wb_cell first, size_t count,
                            uint8_t *frames) {
    WB_ASSERT(first.y < job->grid.height && first.x + count <= job->grid.width);
    const rows r = {source_at(job, (int64_t)first.y - 1), source_at(job, (int64_t)first.y + 1),
                    wb_grid_row(&job->grid, first.y)};
    if (count < LONG_SPAN + 2) {
        short_span(job, &r, first.x, count, frames);
        return;
    }
    short_span(job, &r, first.x, 1, frames);
    long_span(&r, job->tileset->by_mask, first.x + 1, count - 2, frames + 1);
    short_span(job, &r, first.x + count - 1, 1, frames + count - 1);
}

static wb_status run(wb_context *, const wb_autotile_job *job) {
    for (uint32_t y = 0; y < job->grid.height; y++)
        wb_autotile_table_span(job, (wb_cell){0, y}, job->grid.width,
                               job->frames + y * job->frame_stride);
    return WB_OK;
}

const wb_kernel wb_autotile_table = {
    .spec = "autotile",
    .name = "table",
    .summary = "reads each cell's frame from a table of all masks",
    .functions = &(const wb_autotile_functions){run, wb_autotile_table_span},
};
