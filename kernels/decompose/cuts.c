#include "decompose/cuts.h"

wb_cuts wb_cuts_start(const wb_polygon *outline) {
    const uint32_t count = outline->count;
    wb_side *sides = outline->scratch;
    for (uint32_t i = 0; i <= count; i++)
        sides[i] = (wb_side){(uint16_t)i, (uint16_t)(i + 1), (uint16_t)(i - 1), i == count};
    wb_join_sides(sides, count - 1, 0);
    const uint32_t first = count + count % 2;
    return (wb_cuts){outline->points, sides,          first,
                     first,           outline->slack, sides + (3 * count + 8) / 8 * 8};
}

/* Whether the corner at the start of a cut would be reflex without it. The outline's own corners
 * get no slack, or a finely curved wall would pass as straight. */
WB_INLINE bool is_needed_at_start(const wb_cuts *c, uint32_t cut) {
    const uint32_t in = c->sides[cut].previous;
    const uint32_t out = c->sides[cut ^ 1].next;
    return wb_is_reflex(wb_start_of_side(c, in), wb_start_of_side(c, cut),
                        wb_start_of_side(c, c->sides[out].next),
                        (double)(WB_MAX(in, out) >= c->first) * c->slack);
}

void wb_cuts_prune(const wb_cuts *c) {
    wb_side *sides = c->sides;
    for (uint32_t cut = c->first; cut < c->end; cut += 2) {
        if ((unsigned)is_needed_at_start(c, cut) | is_needed_at_start(c, cut + 1))
            continue;
        wb_join_sides(sides, sides[cut].previous, sides[cut + 1].next);
        wb_join_sides(sides, sides[cut + 1].previous, sides[cut].next);
        sides[cut].is_gone = sides[cut + 1].is_gone = true;
    }
}

uint32_t wb_cuts_finish(const wb_cuts *c, uint32_t *corners, uint32_t *ends) {
    uint32_t count = 0;
    uint32_t used = 0;
    /* Each ring has a cut, if there are any. */
    for (uint32_t start = c->first; start <= c->end; start++) {
        const uint32_t first = start < c->end ? start : 0;
        if (c->sides[first].is_gone)
            continue;
        uint32_t side = first;
        do {
            corners[used++] = c->sides[side].from;
            c->sides[side].is_gone = true;
            side = c->sides[side].next;
        } while (side != first);
        WB_ASSERT(used - wb_start_of(ends, count) >= 3);
        ends[count++] = used;
    }
    return count;
}
