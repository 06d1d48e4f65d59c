/* What the flood fills share: a raster scan that floods from each open cell without a label. */
#ifndef WB_LABEL_FLOOD_H
#define WB_LABEL_FLOOD_H

#include "core/scratch.h"
#include "label/plane.h"

/* Gives `label` to the seed's whole region. False if memory ran out. */
typedef bool wb_flood(wb_context *context, const wb_label_image *plane, wb_point seed,
                      uint32_t label);

WB_INLINE bool wb_awaits_label(const wb_label_image *plane, wb_point cell) {
    return wb_cell_row(plane, cell.y)[cell.x] && !*wb_label_at(plane, cell);
}

WB_INLINE wb_status wb_flood_regions(wb_context *context, const wb_label_job *job,
                                     wb_label_result *result, wb_flood *flood) {
    const wb_label_image plane = wb_label_image_of(job);
    const int32_t width = plane.topology.width;
    uint32_t count = 0;
    wb_plane_clear(&plane);
    for (int32_t y = 0; y < plane.topology.height; y++) {
        const uint8_t *cells = wb_cell_row(&plane, y);
        const uint32_t *labels = wb_label_row(&plane, y);
        for (int32_t x = 0; x < width; x++)
            if (cells[x] && !labels[x] && !flood(context, &plane, (wb_point){x, y}, ++count))
                return WB_OUT_OF_MEMORY;
    }
    result->count = count;
    return WB_OK;
}

#endif
