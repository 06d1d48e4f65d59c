/* The plain way to visit contacts between two bands, for the few that the scan leaves. */
#ifndef WB_LABEL_BITRUN_CONTACTS_H
#define WB_LABEL_BITRUN_CONTACTS_H

#include "label/bitrun/bitrun.h"

typedef void bitrun_contact_visitor(void *state, uint32_t upper_label, uint32_t lower_label);

/* Visits the contacts of upper.bottom with lower.top: at most one for each column, and enough to
 * connect all that touches. Diagonal ones always, straight ones if `straight`. */
WB_INLINE void bitrun_visit_contacts(const bitrun *b, bitrun_masks upper, bitrun_masks lower,
                                     wb_diagonals diagonals, bool straight,
                                     bitrun_contact_visitor *visit, void *state) {
    uint64_t previous_up = 0;
    uint64_t previous_down = 0;
    uint64_t previous_up_ends = 0;
    uint64_t previous_down_ends = 0;
    for (size_t i = 0; i < b->words; i++) {
        const uint64_t up = upper.bottom[i];
        const uint64_t down = lower.top[i];
        const uint64_t up_left = WB_FROM_LEFT(up, previous_up);
        const uint64_t down_left = WB_FROM_LEFT(down, previous_down);
        /* A diagonal counts only if neither other cell of its block is open. */
        const uint64_t falling = diagonals.falling & up_left & down & ~up & ~down_left;
        const uint64_t rising = diagonals.rising & down_left & up & ~down & ~up_left;
        /* Its left cell is in the segment before, if one ends there. */
        const uint64_t up_is_before = falling & WB_FROM_LEFT(upper.ends[i], previous_up_ends);
        const uint64_t down_is_before = rising & WB_FROM_LEFT(lower.ends[i], previous_down_ends);

        uint64_t contacts = falling | rising | (straight ? up & down & ~(up_left & down_left) : 0);
        for (; contacts; contacts &= contacts - 1) {
            unsigned x = wb_lowest_bit(contacts);
            const uint32_t *up_label = b->segment_labels + bitrun_segment_of(upper, i, contacts);
            const uint32_t *down_label = b->segment_labels + bitrun_segment_of(lower, i, contacts);
            visit(state, *(up_label - (up_is_before >> x & 1)),
                  *(down_label - (down_is_before >> x & 1)));
        }
        previous_up = up;
        previous_down = down;
        previous_up_ends = upper.ends[i];
        previous_down_ends = lower.ends[i];
    }
}

#endif
