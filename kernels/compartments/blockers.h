/* The *extra* blockers of each tile: those beyond its first. A kernel knows only whether a tile is
 * blocked. Most tiles have none, so counts are kept in pages that are made when first needed. */
#ifndef WB_COMPARTMENTS_BLOCKERS_H
#define WB_COMPARTMENTS_BLOCKERS_H

#include "core/invariants.h"

#include <worldbench/core.h>

constexpr int WB_EXTRA_PAGE = 4096;

typedef struct wb_extra_blockers {
    wb_allocator allocator;
    size_t tiles;
    uint8_t **pages; /* NULL until one is made */
} wb_extra_blockers;

/* Where the count of the tile with this raster index is, or NULL if its page has not been made. */
static inline uint8_t *wb_extra_of(const wb_extra_blockers *extra, size_t tile) {
    WB_ASSERT(tile < extra->tiles);
    uint8_t *page = extra->pages ? extra->pages[tile / WB_EXTRA_PAGE] : nullptr;
    return page ? page + tile % WB_EXTRA_PAGE : nullptr;
}

static inline uint32_t wb_extra_count(const wb_extra_blockers *extra, size_t tile) {
    const uint8_t *count = wb_extra_of(extra, tile);
    return count ? *count : 0;
}

/* Makes sure that the tile has a count, or returns NULL. */
uint8_t *wb_extra_make(wb_extra_blockers *extra, size_t tile);

void wb_extra_release(wb_extra_blockers *extra);

#endif
