/* Edge cases that are written out as numbers: lists of points or planes, a list for each shape. */
#ifndef HARNESS_SPECS_COMMON_LISTS_H
#define HARNESS_SPECS_COMMON_LISTS_H

#include <string.h>
#include <worldbench/bench.h>
#include <worldbench/geometry.h>

typedef struct item_list {
    const void *items;
    size_t count;
} item_list;

/* clang-format off */
#define LIST_OF(type, ...) {(const type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}) / sizeof(type)}
/* clang-format on */

/* Replaces two of the job's inputs by the items of all the lists, and the end of each list. */
static inline bool make_lists(wb_job *job, wb_array *items, wb_array *ends, const item_list *lists,
                              size_t count) {
    if (!wb_make(job, ends, count, 1))
        return false;
    uint32_t *end = ends->data;
    for (size_t i = 0; i < count; i++)
        end[i] = wb_start_of(end, i) + (uint32_t)lists[i].count;
    if (!wb_make(job, items, wb_start_of(end, count), 1))
        return false;
    for (size_t i = 0; i < count; i++)
        if (lists[i].count)
            memcpy(wb_row(items, wb_start_of(end, i)), lists[i].items,
                   lists[i].count * items->item_bytes);
    return true;
}

#endif
