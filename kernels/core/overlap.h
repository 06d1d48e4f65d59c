/* Whether two of a caller's buffers share a byte. What lies between rows is no part of a buffer, so
 * the rows of two may take turns. */
#ifndef WB_CORE_OVERLAP_H
#define WB_CORE_OVERLAP_H

#include "core/grid.h"

/* The memory of a buffer: rows of `row_bytes`, `stride` bytes apart. With a null start, none. */
typedef struct wb_footprint {
    const void *start;
    size_t row_bytes, stride, rows;
} wb_footprint;

#define WB_ARRAY_FOOTPRINT(items, count) ((wb_footprint){items, (count) * sizeof *(items), 0, 1})

/* The stride counts items. */
#define WB_IMAGE_FOOTPRINT(items, width, height, stride)                                           \
    ((wb_footprint){items, (width) * sizeof *(items), (stride) * sizeof *(items), height})

/* The memory of a grid that has been through wb_grid_prepare. */
static inline wb_footprint wb_grid_footprint(const wb_grid *grid) {
    return (wb_footprint){grid->cells, wb_grid_row_bytes(grid), grid->stride, grid->height};
}

/* The number of bytes from its first to its last, with the gaps. */
static inline size_t wb_footprint_extent(wb_footprint f) {
    return (f.rows - 1) * f.stride + f.row_bytes;
}

/* Whether a row of `f` reaches into the bytes from `first` on. It takes at most one division. */
static inline bool wb_footprint_intersects(wb_footprint f, uintptr_t first, size_t bytes) {
    const uintptr_t start = (uintptr_t)f.start;
    if (first < start)
        return start - first < bytes;
    if (first - start < f.row_bytes || f.stride == 0)
        return first - start < f.row_bytes;
    const size_t row = (first - start - f.row_bytes) / f.stride + 1;
    return row < f.rows && start + row * f.stride < first + bytes;
}

/* Whether the two overlap if their gaps count too. It may also be true of one that is empty. */
static inline bool wb_may_overlap(wb_footprint a, wb_footprint b) {
    const uintptr_t distance = (uintptr_t)b.start - (uintptr_t)a.start;
    return distance < wb_footprint_extent(a) || -distance < wb_footprint_extent(b);
}

/* Whether the two share a byte. Buffers that lie apart take two comparisons. Only those that
 * interleave take a step a row. */
static inline bool wb_overlap(wb_footprint a, wb_footprint b) {
    if (__builtin_expect(!wb_may_overlap(a, b), true))
        return false;
    if (!a.start || !b.start || !a.row_bytes || !b.row_bytes || !b.rows)
        return false;
    for (size_t row = 0; row < a.rows; row++)
        if (wb_footprint_intersects(b, (uintptr_t)a.start + row * a.stride, a.row_bytes))
            return true;
    return false;
}

#endif
