/* Region statistics while they are being gathered. */
#ifndef WB_LABEL_REGIONS_H
#define WB_LABEL_REGIONS_H

#include "core/bits.h"

#include <worldbench/label_kernel.h>

/* The layout of wb_region with exact sums for centroids, so that it is finished in place. */
typedef union wb_region_sums {
    struct {
        uint32_t min_x, min_y, max_x, max_y;
        uint64_t area, sum_x, sum_y;
    };
    wb_region finished;
} wb_region_sums;

WB_INLINE void wb_regions_clear(wb_region_sums *sums, size_t count) {
    for (size_t i = 0; i < count; i++)
        sums[i] = (wb_region_sums){.min_x = UINT32_MAX, .min_y = UINT32_MAX};
}

WB_INLINE void wb_region_add(wb_region_sums *sums, const wb_region_sums *part) {
    sums->min_x = WB_MIN(sums->min_x, part->min_x);
    sums->min_y = WB_MIN(sums->min_y, part->min_y);
    sums->max_x = WB_MAX(sums->max_x, part->max_x);
    sums->max_y = WB_MAX(sums->max_y, part->max_y);
    sums->area += part->area;
    sums->sum_x += part->sum_x;
    sums->sum_y += part->sum_y;
}

WB_INLINE void wb_regions_finish(wb_region_sums *sums, size_t count) {
    for (wb_region_sums *region = sums; region < sums + count; region++) {
        /* Sums stay below 2^60, and a signed conversion is one instruction. */
        double area = (double)(int64_t)region->area;
        double x = (double)(int64_t)region->sum_x / area;
        double y = (double)(int64_t)region->sum_y / area;
        region->finished.centroid_x = x;
        region->finished.centroid_y = y;
    }
}

/* Measures a finished job's labels, into `count` elements of `sums`. */
const wb_region *wb_regions_from_labels(const wb_label_job *job, uint32_t count,
                                        wb_region_sums *sums);

#endif
