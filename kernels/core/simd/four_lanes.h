/* What `baseline` and `neon` share: four lanes in the compiler's portable vectors. */
#ifndef WB_CORE_SIMD_FOUR_LANES_H
#define WB_CORE_SIMD_FOUR_LANES_H

#include "core/bits.h"
#include "core/simd/tables.h"

#include <string.h>

#define WB_LANES 4
typedef uint32_t wb_lanes __attribute__((vector_size(16)));

WB_INLINE wb_lanes wb_table_row(const uint32_t *row) {
    return *(const wb_lanes *)row;
}

WB_INLINE unsigned wb_lanes_count(unsigned mask) {
    return wb_rank_table[mask][WB_LANES];
}

WB_INLINE wb_lanes wb_lanes_rank(unsigned mask) {
    return wb_table_row(wb_rank_table[mask]);
}

WB_INLINE wb_lanes wb_lanes_keep(unsigned mask, wb_lanes lanes) {
    return lanes & wb_table_row(wb_select_table[mask]);
}

WB_INLINE wb_lanes wb_lanes_select(unsigned mask, wb_lanes set, wb_lanes clear) {
    return clear ^ wb_lanes_keep(mask, set ^ clear);
}

#endif
