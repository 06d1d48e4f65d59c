/* An outline with cuts across it, as rings of sides. Side i starts as the outline's edge from point
 * i. A cut adds two sides, whose numbers differ in the last bit. */
#ifndef WB_DECOMPOSE_CUTS_H
#define WB_DECOMPOSE_CUTS_H

#include "core/bits.h"
#include "core/invariants.h"

#include <worldbench/decompose_kernel.h>

typedef struct wb_side {
    uint16_t from, next, previous;
    uint16_t is_gone;
} wb_side;

typedef struct wb_cuts {
    const wb_point2 *points;
    wb_side *sides;
    uint32_t first, end; /* of the cuts' sides */
    float slack;
    void *spare; /* the rest of the outline's scratch, aligned to 64 */
} wb_cuts;

/* The outline as one ring, without cuts. */
wb_cuts wb_cuts_start(const wb_polygon *outline);

/* Takes out each cut without which both its ends are still convex (Hertel and Mehlhorn, 1983). */
void wb_cuts_prune(const wb_cuts *cuts);

/* Gives the rings as a kernel must. */
uint32_t wb_cuts_finish(const wb_cuts *cuts, uint32_t *corners, uint32_t *ends);

WB_INLINE wb_point2 wb_start_of_side(const wb_cuts *cuts, uint32_t side) {
    return cuts->points[cuts->sides[side].from];
}

/* Whether a corner beside a cut is reflex. One that rounding alone may have bent is straight. */
WB_INLINE bool wb_is_reflex(wb_point2 a, wb_point2 b, wb_point2 c, double slack) {
    const double ahead = (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y);
    const double allowed =
        WB_MIN(slack * (fabs(c.x - a.x) + fabs(c.y - a.y)), 0x1p-15 * (ahead + fabs(ahead)));
    return wb_turn(a, b, c) < -allowed;
}

WB_INLINE void wb_join_sides(wb_side *sides, uint32_t first, uint32_t second) {
    sides[first].next = (uint16_t)second;
    sides[second].previous = (uint16_t)first;
}

/* Cuts between the starts of two sides of one ring. Returns the new side that leads to `to`. */
WB_INLINE uint32_t wb_cuts_add(wb_cuts *cuts, uint32_t from, uint32_t to) {
    wb_side *sides = cuts->sides;
    const uint32_t cut = cuts->end;
    WB_ASSERT(from != to && cut % 2 == 0 && cut < UINT16_MAX);
    cuts->end += 2;
    sides[cut] = (wb_side){sides[from].from, (uint16_t)to, sides[from].previous, 0};
    sides[cut + 1] = (wb_side){sides[to].from, (uint16_t)from, sides[to].previous, 0};
    wb_join_sides(sides, sides[from].previous, cut);
    wb_join_sides(sides, sides[to].previous, cut + 1);
    sides[to].previous = (uint16_t)cut;
    sides[from].previous = (uint16_t)(cut + 1);
    return cut;
}

#endif
