/* Reading a tile's list. */
#ifndef WB_PORTALS_LISTS_H
#define WB_PORTALS_LISTS_H

#include "core/bits.h"
#include "core/invariants.h"

#include <worldbench/portals_kernel.h>

typedef struct wb_tile_list {
    const uint32_t *items;
    uint32_t count;
} wb_tile_list;

WB_INLINE wb_tile_list wb_list_at(const wb_portal_buffers *b, uint32_t x, uint32_t y) {
    WB_ASSERT(x < b->width && y < b->height);
    const uint32_t *start =
        b->starts + (y >> b->tile_shift) * b->tile_columns + (x >> b->tile_shift);
    return (wb_tile_list){b->items + start[0], start[1] - start[0]};
}

/* The place of the first item that is at least `first`. `guess` is tried before a binary search: a
 * walk numbers rooms outwards, so a room's items often follow those of the room before. */
WB_INLINE uint32_t wb_list_find(wb_tile_list list, uint32_t first, uint32_t guess) {
    WB_ASSERT(guess <= list.count);
    if ((guess == list.count || list.items[guess] >= first) &&
        (guess == 0 || list.items[guess - 1] < first))
        return guess;
    uint32_t place = 0;
    for (uint32_t count = list.count; count > 1; count -= count / 2)
        place += list.items[place + count / 2] < first ? count / 2 : 0;
    return place + (list.items[place] < first);
}

/* Takes a pixel to its end through the portals that its tile lists, and returns its volume. */
static inline uint32_t wb_follow_list(const wb_outline *outlines, wb_tile_list list, wb_passage p) {
    for (uint32_t place = 0;;) {
        const wb_outline *best = nullptr;
        float nearest = p.depth;
        for (place = wb_list_find(list, p.group.first, place);
             place < list.count && list.items[place] < p.group.end; place++)
            if (wb_passage_meets(&p, &outlines[list.items[place]], &nearest))
                best = &outlines[list.items[place]];
        if (!best)
            return p.volume;
        wb_passage_cross(&p, best, nearest);
    }
}

#endif
