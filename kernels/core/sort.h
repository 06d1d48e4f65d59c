/* A stable sort that allocates nothing, which qsort does not promise. */
#ifndef WB_CORE_SORT_H
#define WB_CORE_SORT_H

#include <stddef.h>
#include <stdint.h>

typedef struct wb_keyed {
    uint64_t key;
    uint64_t value;
} wb_keyed;

/* What wb_sort does with a long list. */
void wb_radix_sort(wb_keyed *items, size_t count);

/* Sorts by rising key. `items` has room for twice the count, and the second half is overwritten. */
static inline void wb_sort(wb_keyed *items, size_t count) {
    constexpr int MOST_INSERTED = 32;
    if (count > MOST_INSERTED) {
        wb_radix_sort(items, count);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        const wb_keyed item = {items[i].key, items[i].value};
        size_t place = i;
        for (; place > 0 && items[place - 1].key > item.key; place--)
            items[place] = items[place - 1];
        items[place] = item;
    }
}

#endif
