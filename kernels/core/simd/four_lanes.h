/* What `baseline` and `neon` share: four lanes in the compiler's portable vectors. */
#ifndef WB_CORE_SIMD_FOUR_LANES_H
#define WB_CORE_SIMD_FOUR_LANES_H

#include "core/bits.h"
#include "core/simd/tables.h"

#include <string.h>

#define WB_LANES 4
typedef uint32_t wb_lanes __attribute__((vector_size(16)));
typedef uint64_t wb_words __attribute__((vector_size(16)));

WB_INLINE wb_lanes wb_table_row(const uint32_t *row) {
    return *(const wb_lanes *)row;
}

WB_INLINE unsigned wb_lanes_count(unsigned mask) {
    return wb_count_table[mask];
}

WB_INLINE wb_lanes wb_lanes_total(unsigned mask) {
    return (wb_lanes){0} + wb_count_table[mask];
}

WB_INLINE wb_lanes wb_lanes_indices(void) {
    return (wb_lanes){0, 1, 2, 3};
}

WB_INLINE wb_lanes wb_lanes_number(unsigned mask, wb_lanes first, wb_lanes otherwise) {
    const wb_lanes set = wb_table_row(wb_nibble_select_table[mask]);
    return ((first + wb_table_row(wb_nibble_rank_table[mask])) & set) | (otherwise & ~set);
}

WB_INLINE wb_lanes wb_lanes_keep(const uint64_t *words, size_t x, wb_lanes lanes) {
    return lanes &
           wb_table_row(wb_nibble_select_table[((const uint8_t *)words)[x / 8] >> x % 8 & 15]);
}

WB_INLINE wb_words wb_words_of_mask(unsigned mask) {
    return (wb_words)wb_table_row(wb_nibble_select_table[(mask & 1) * 3 + (mask & 2) * 6]);
}

#endif
