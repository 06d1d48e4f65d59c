#include "compartments/blockers.h"

#include "core/bits.h"
#include "core/scratch.h"

static size_t page_count(const wb_extra_blockers *extra) {
    return wb_ceil_div(extra->tiles, WB_EXTRA_PAGE);
}

uint8_t *wb_extra_make(wb_extra_blockers *extra, size_t tile) {
    if (!extra->pages)
        extra->pages =
            wb_zeroed(&extra->allocator, wb_size_product(page_count(extra), sizeof *extra->pages));
    if (extra->pages && !extra->pages[tile / WB_EXTRA_PAGE])
        extra->pages[tile / WB_EXTRA_PAGE] = wb_zeroed(&extra->allocator, WB_EXTRA_PAGE);
    return wb_extra_of(extra, tile);
}

void wb_extra_release(wb_extra_blockers *extra) {
    for (size_t page = 0; extra->pages && page < page_count(extra); page++)
        wb_release(extra->allocator, extra->pages[page], WB_EXTRA_PAGE);
    wb_release(extra->allocator, extra->pages, page_count(extra) * sizeof *extra->pages);
}
