/* A job's cells and labels as two images, for the kernels that go cell by cell. */
#ifndef WB_LABEL_IMAGE_H
#define WB_LABEL_IMAGE_H

#include "core/bits.h"
#include "core/invariants.h"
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
    WB_ASSERT(job->grid.format == WB_CELL_BYTES && job->labels);
    wb_label_image image = {.cells = job->grid.cells,
                            .labels = job->labels,
                            .cell_stride = job->grid.stride,
                            .label_stride = job->label_stride};
    wb_topology_init(&image.topology, job->adjacency, job->grid.width, job->grid.height);
    return image;
}

WB_INLINE const uint8_t *wb_cell_row(const wb_label_image *image, int32_t y) {
    return image->cells + (size_t)y * image->cell_stride;
}

WB_INLINE uint32_t *wb_label_row(const wb_label_image *image, int32_t y) {
    return image->labels + (size_t)y * image->label_stride;
}

WB_INLINE uint32_t *wb_label_at(const wb_label_image *image, wb_point cell) {
    WB_ASSERT(cell.x >= 0 && cell.x < image->topology.width);
    WB_ASSERT(cell.y >= 0 && cell.y < image->topology.height);
    return wb_label_row(image, cell.y) + cell.x;
}

WB_INLINE void wb_label_image_clear(const wb_label_image *image) {
    for (int32_t y = 0; y < image->topology.height; y++)
        memset(wb_label_row(image, y), 0, (size_t)image->topology.width * sizeof(uint32_t));
}

#endif
