/* Writing ids. */
#ifndef WB_PORTALS_STORE_H
#define WB_PORTALS_STORE_H

#include "core/simd.h"

#include <worldbench/portals_kernel.h>

/* Whether to write the ids past the cache. A large frame does not stay there until the next, so its
 * lines need not be read first. */
WB_INLINE bool wb_ids_stream(const wb_portal_buffers *b, const wb_portal_images *images) {
    constexpr int LEAST_PIXELS = 1 << 20;
    constexpr int CACHE_LINE = 64;
    return (size_t)b->width * b->height >= LEAST_PIXELS &&
           ((uintptr_t)images->ids | images->id_stride * sizeof *images->ids) % CACHE_LINE == 0;
}

WB_INLINE void wb_ids_store(uint32_t *to, wb_lanes ids, bool streams) {
    if (streams)
        wb_lanes_stream(to, ids);
    else
        wb_lanes_store(to, ids);
}

#endif
