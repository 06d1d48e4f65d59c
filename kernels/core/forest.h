/* Union-find over an array of parents. The smallest member of a set is its root, so a parent
 * never comes after its child and one forward pass can number the sets in order. */
#ifndef WB_CORE_FOREST_H
#define WB_CORE_FOREST_H

#include "core/bits.h"
#include "core/invariants.h"

/* Returns the root of the member's set, and halves the path to it on the way. */
WB_INLINE uint32_t wb_forest_find(uint32_t *parents, uint32_t member) {
    while (parents[member] != member) {
        WB_ASSERT(parents[member] < member);
        uint32_t grandparent = parents[parents[member]];
        parents[member] = grandparent;
        member = grandparent;
    }
    return member;
}

/* Makes one set of two, and returns its root. */
WB_INLINE uint32_t wb_forest_unite(uint32_t *parents, uint32_t a, uint32_t b) {
    a = wb_forest_find(parents, a);
    b = wb_forest_find(parents, b);
    uint32_t root = WB_MIN(a, b);
    parents[WB_MAX(a, b)] = root;
    return root;
}

#endif
