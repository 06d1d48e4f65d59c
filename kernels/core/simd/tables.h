/* Rows of lanes for each 8-bit mask, for instruction sets without mask registers. Those with four
 * lanes use the first half of the first 16 rows. */
#ifndef WB_CORE_SIMD_TABLES_H
#define WB_CORE_SIMD_TABLES_H

#include <stdint.h>

extern const uint32_t wb_rank_table[256][8];     /* the set bits below each lane */
extern const uint32_t wb_select_table[256][8];   /* all ones where the bit is set */
extern const uint32_t wb_compress_table[256][8]; /* the positions of the set bits */

#endif
