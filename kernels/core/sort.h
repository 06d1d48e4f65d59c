/* A stable sort that allocates nothing, which qsort does not promise. */
#ifndef WB_CORE_SORT_H
#define WB_CORE_SORT_H

#include <stddef.h>
#include <stdint.h>

typedef struct wb_keyed {
    uint64_t key;
    uint64_t value;
} wb_keyed;

/* By rising key. `items` has room for twice the count, and the second half is overwritten. */
void wb_sort(wb_keyed *items, size_t count);

#endif
