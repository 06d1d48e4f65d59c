/* How far a shape reaches along any direction, found without its corners. */
#ifndef WB_VOLUMES_EXTENT_H
#define WB_VOLUMES_EXTENT_H

#include "core/bits.h"

#include <worldbench/volumes_kernel.h>

typedef struct wb_extent {
    double low, high;
} wb_extent;

WB_INLINE wb_box wb_box_of_shape(const wb_shape *s) {
    return (wb_box){{s->low[0], s->low[1], s->low[2]}, {s->high[0], s->high[1], s->high[2]}};
}

/* At least the greatest dot(way, point) in the part of a shape that is in a box. For any facet,
 *
 *     dot(way, point) = dot(normal, point) + dot(way - normal, point)
 *
 * The facet bounds the first part and the box the second, which is small if the facet faces that
 * way. */
static inline double wb_shape_reach(const wb_shape *s, const wb_box *box, wb_point3 way) {
    double least = wb_box_reach(box, way);
    for (const wb_facet *f = s->facets; f < s->facets + s->facet_count; f++) {
        const double reach = f->offset + wb_box_reach(box, wb_minus(way, wb_widen(f->normal)));
        least = WB_MIN(least, reach);
    }
    return least;
}

WB_INLINE wb_extent wb_shape_extent(const wb_shape *s, const wb_box *box, wb_point3 way) {
    return (wb_extent){-wb_shape_reach(s, box, wb_times(way, -1)), wb_shape_reach(s, box, way)};
}

#endif
