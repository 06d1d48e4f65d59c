/* What each lane mask means, for instruction sets without mask registers. */
#ifndef WB_CORE_SIMD_TABLES_H
#define WB_CORE_SIMD_TABLES_H

#include <stdint.h>

/* For 8-bit masks, a byte a lane: rows of 8 bytes need no shift to index. */
extern const uint32_t wb_count_table[256];       /* the set bits */
extern const int8_t wb_rank_table[256][8];       /* those below each lane; less 128 if it is set */
extern const uint8_t wb_compress_table[256][8];  /* their positions */
extern const uint8_t wb_position_sum_table[256]; /* the sum of those positions */

/* For 4-bit masks, as whole lanes. */
extern const uint32_t wb_nibble_rank_table[16][4];
extern const uint32_t wb_nibble_select_table[16][4]; /* all ones where the bit is set */
extern const uint32_t wb_nibble_compress_table[16][4];

#endif
