/* A portal's corners as a flat shape. */
#ifndef WB_PORTALS_QUAD_H
#define WB_PORTALS_QUAD_H

#include "core/bits.h"

#include <worldbench/portals.h>

/* A portal and its way back get the same middle, and exactly opposite normals, even where rounding
 * has bent them. */
typedef struct wb_portal_quad {
    wb_point3 corners[4];
    wb_point3 diagonals[2];
    wb_point3 middle;
    wb_point3 normal; /* towards the entry, and as long as twice the area */
} wb_portal_quad;

WB_INLINE wb_portal_quad wb_quad_of(const wb_portal *portal) {
    wb_portal_quad q;
    for (int i = 0; i < 4; i++)
        q.corners[i] = wb_widen(portal->corners[i]);
    q.diagonals[0] = wb_minus(q.corners[2], q.corners[0]);
    q.diagonals[1] = wb_minus(q.corners[3], q.corners[1]);
    q.middle = wb_times(
        wb_plus(wb_plus(q.corners[0], q.corners[2]), wb_plus(q.corners[1], q.corners[3])), 0.25);
    q.normal = wb_cross(q.diagonals[0], q.diagonals[1]);
    return q;
}

WB_INLINE double wb_quad_size(const wb_portal_quad *q) {
    return wb_larger(wb_size_of(q->diagonals[0]), wb_size_of(q->diagonals[1]));
}

/* More than rounding to float32 can have moved a corner. */
WB_INLINE double wb_quad_rounding(const wb_portal_quad *q) {
    return 0x1p-20 * (wb_size_of(q->middle) + wb_quad_size(q));
}

#endif
