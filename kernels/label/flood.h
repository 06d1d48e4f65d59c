/* What the flood fills share: a raster scan that floods from each open cell without a label. */
#ifndef WB_LABEL_FLOOD_H
#define WB_LABEL_FLOOD_H

#include "core/scratch.h"
#include "label/image.h"

/* Gives `label` to the seed's whole region. False if memory ran out. */
typedef bool wb_flood(wb_context *context, const wb_label_image *image, wb_point seed,
                      uint32_t label);

WB_INLINE bool wb_needs_label(const wb_label_image *image, wb_point cell) {
    return wb_cell_row(image, cell.y)[cell.x] && !*wb_label_at(image, cell);
}

WB_INLINE wb_status wb_flood_regions(wb_context *context, const wb_label_job *job,
                                     wb_label_result *result, wb_flood *flood) {
    const wb_label_image image = wb_label_image_of(job);
    const int32_t width = image.topology.width;
    uint32_t count = 0;
    wb_label_image_clear(&image);
    for (int32_t y = 0; y < image.topology.height; y++) {
        const uint8_t *cells = wb_cell_row(&image, y);
        const uint32_t *labels = wb_label_row(&image, y);
        for (int32_t x = 0; x < width; x++)
            if (cells[x] && !labels[x] && !flood(context, &image, (wb_point){x, y}, ++count))
                return WB_OUT_OF_MEMORY;
    }
    result->count = count;
    return WB_OK;
}

#endif
