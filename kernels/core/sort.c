#include "core/sort.h"

#include <string.h>

constexpr int DIGIT_BITS = 8;
constexpr int DIGITS = 1 << DIGIT_BITS;

static void sort_by_digit(const wb_keyed *from, wb_keyed *to, size_t count, unsigned shift) {
    size_t places[DIGITS] = {};
    for (size_t i = 0; i < count; i++)
        places[from[i].key >> shift & (DIGITS - 1)]++;
    for (size_t digit = 0, start = 0; digit < DIGITS; digit++) {
        const size_t size = places[digit];
        places[digit] = start;
        start += size;
    }
    for (size_t i = 0; i < count; i++)
        to[places[from[i].key >> shift & (DIGITS - 1)]++] = from[i];
}

void wb_radix_sort(wb_keyed *items, size_t count) {
    uint64_t differing = 0;
    size_t descents = 0;
    for (size_t i = 1; i < count; i++) {
        differing |= items[i].key ^ items[0].key;
        descents += items[i].key < items[i - 1].key;
    }
    wb_keyed *from = items;
    wb_keyed *to = items + count;
    /* From the lowest digit, and only those digits in which keys differ. */
    while (descents && differing) {
        const unsigned shift = (unsigned)__builtin_ctzll(differing);
        sort_by_digit(from, to, count, shift);
        differing &= ~((uint64_t)(DIGITS - 1) << shift);
        wb_keyed *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
}
