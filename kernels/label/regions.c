/* Statistics for kernels that only label: one more pass, a run of equal labels at a time. */
#include "label/regions.h"

static_assert(sizeof(wb_region_sums) == sizeof(wb_region), "sums are finished in place");

const wb_region *wb_regions_from_labels(const wb_label_job *job, uint32_t count,
                                        wb_region_sums *sums) {
    const uint32_t width = job->grid.width;
    wb_regions_clear(sums, count);
    for (uint32_t y = 0; y < job->grid.height; y++) {
        const uint32_t *labels = job->labels + y * job->label_stride;
        for (uint32_t x = 0; x < width;) {
            uint32_t first = x;
            uint32_t label = labels[x++];
            while (x < width && labels[x] == label)
                x++;
            if (label == 0 || label > count)
                continue;
            uint64_t area = x - first;
            wb_region_sums run = {{first, y, x - 1, y, area, area * (first + x - 1) / 2, area * y}};
            wb_region_add(&sums[label - 1], &run);
        }
    }
    wb_regions_finish(sums, count);
    return &sums->finished;
}
