/* A job of bytes and labels as the cell-by-cell kernels see it. */
#ifndef WB_LABEL_PLANE_H
#define WB_LABEL_PLANE_H

#include "core/bits.h"
#include "core/topology.h"

#include <string.h>
#include <worldbench/label_kernel.h>

typedef struct wb_label_image {
    const uint8_t *cells;
    uint32_t *labels;
    size_t cell_stride, label_stride;
    wb_topology topology;
} wb_label_image;

WB_INLINE wb_label_image wb_label_image_of(const wb_label_job *job) {
    wb_label_image plane = {.cells = job->grid.cells,
                            .labels = job->labels,
                            .cell_stride = job->grid.stride,
                            .label_stride = job->label_stride};
    wb_topology_init(&plane.topology, job->adjacency, job->grid.width, job->grid.height);
    return plane;
}

WB_INLINE const uint8_t *wb_cell_row(const wb_label_image *plane, int32_t y) {
    return plane->cells + (size_t)y * plane->cell_stride;
}

WB_INLINE uint32_t *wb_label_row(const wb_label_image *plane, int32_t y) {
    return plane->labels + (size_t)y * plane->label_stride;
}

WB_INLINE uint32_t *wb_label_at(const wb_label_image *plane, wb_point cell) {
    return wb_label_row(plane, cell.y) + cell.x;
}

WB_INLINE void wb_plane_clear(const wb_label_image *plane) {
    for (int32_t y = 0; y < plane->topology.height; y++)
        memset(wb_label_row(plane, y), 0, (size_t)plane->topology.width * sizeof(uint32_t));
}

#endif
