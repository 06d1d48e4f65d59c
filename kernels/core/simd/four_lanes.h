/* What `baseline` and `neon` share: four lanes in the compiler's portable vectors. */
#ifndef WB_CORE_SIMD_FOUR_LANES_H
#define WB_CORE_SIMD_FOUR_LANES_H

#include "core/bits.h"
#include "core/simd/tables.h"

#include <string.h>

#define WB_LANES 4
typedef uint32_t wb_lanes __attribute__((vector_size(16)));
typedef uint64_t wb_words __attribute__((vector_size(16)));
typedef uint8_t wb_bytes __attribute__((vector_size(16)));
typedef int32_t wb_ints __attribute__((vector_size(16)));
typedef float wb_floats __attribute__((vector_size(16)));
typedef double wb_doubles __attribute__((vector_size(16)));

WB_INLINE wb_lanes wb_table_row(const uint32_t *row) {
    return *(const wb_lanes *)row;
}

WB_INLINE unsigned wb_lanes_count(unsigned mask) {
    return wb_count_table[mask];
}

WB_INLINE wb_lanes wb_lanes_total(unsigned mask) {
    return (wb_lanes){} + wb_count_table[mask];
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

WB_INLINE wb_bytes wb_bytes_table(const uint8_t *sixteen) {
    wb_bytes table;
    memcpy(&table, sixteen, sizeof table);
    return table;
}

/* A product copies a byte of the word eight times, and each copy keeps one bit. */
WB_INLINE wb_bytes wb_bytes_of_bits(uint64_t word, unsigned first) {
    const wb_words copies = {(word >> first & 0xFF) * 0x0101010101010101,
                             (word >> first >> 8 & 0xFF) * 0x0101010101010101};
    return (wb_bytes)((wb_bytes)(copies & 0x8040201008040201) != 0) & 1;
}

WB_INLINE wb_bytes wb_bytes_from_left(wb_bytes bytes, uint8_t first) {
    return (wb_bytes)((wb_words)bytes << 8 | (wb_words){first, bytes[7]});
}

WB_INLINE wb_bytes wb_bytes_from_right(wb_bytes bytes, uint8_t last) {
    return (wb_bytes)((wb_words)bytes >> 8 | (wb_words){bytes[8], last} << 56);
}

WB_INLINE wb_lanes wb_lanes_running_sums(wb_lanes lanes) {
    lanes += (wb_lanes)((wb_words)lanes << 32);
    return lanes + (wb_lanes){0, 0, lanes[1], lanes[1]};
}

WB_INLINE wb_lanes wb_lanes_of_records(const uint32_t *base, const uint32_t *places) {
    wb_lanes record;
    memcpy(&record, base + places[0], sizeof record);
    return record;
}

WB_INLINE wb_lanes wb_lanes_zip(wb_lanes a, wb_lanes b, bool is_high) {
    return is_high ? __builtin_shufflevector(a, b, 2, 6, 3, 7)
                   : __builtin_shufflevector(a, b, 0, 4, 1, 5);
}

WB_INLINE wb_doubles wb_floats_widen(wb_floats v, bool is_high) {
    return is_high ? (wb_doubles){v[2], v[3]} : (wb_doubles){v[0], v[1]};
}

WB_INLINE wb_doubles wb_doubles_min(wb_doubles a, wb_doubles b) {
    return (wb_doubles){WB_MIN(a[0], b[0]), WB_MIN(a[1], b[1])};
}

WB_INLINE wb_doubles wb_doubles_least(wb_doubles v) {
    return wb_doubles_min(v, (wb_doubles){v[1], v[0]});
}

#endif
