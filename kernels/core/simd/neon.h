/* The primitives of core/simd.h for AArch64. */
#ifndef WB_CORE_SIMD_NEON_H
#define WB_CORE_SIMD_NEON_H

#include "core/simd/four_lanes.h"

#include <arm_neon.h>

WB_INLINE unsigned wb_popcount(uint64_t word) {
    return (unsigned)__builtin_popcountll(word);
}

WB_INLINE uint64_t wb_pack_64(const uint8_t *bytes) {
    /* Each byte keeps its own bit of eight, and three rounds of pairwise sums gather them. */
    const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    uint8x16_t bits[4];
    for (int i = 0; i < 4; i++) {
        uint8x16_t block = vld1q_u8(bytes + 16 * i);
        bits[i] = vandq_u8(vtstq_u8(block, block), weights);
    }
    uint8x16_t sums = vpaddq_u8(vpaddq_u8(bits[0], bits[1]), vpaddq_u8(bits[2], bits[3]));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}

WB_INLINE wb_lanes wb_lanes_widen(const uint8_t *bytes) {
    uint32_t four;
    memcpy(&four, bytes, sizeof four);
    return (wb_lanes)vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(four))));
}

/* The table lookup picks bytes, so each lane's index becomes four. */
WB_INLINE wb_lanes wb_neon_permute(wb_lanes lanes, wb_lanes indices) {
    return (wb_lanes)vqtbl1q_u8((uint8x16_t)lanes, (uint8x16_t)(indices * 0x04040404 + 0x03020100));
}

WB_INLINE wb_lanes wb_lanes_spread(const uint32_t *table, unsigned mask) {
    return wb_neon_permute((wb_lanes)vld1q_u32(table), wb_table_row(wb_nibble_rank_table[mask]));
}

WB_INLINE wb_lanes wb_lanes_compress(unsigned mask, wb_lanes lanes) {
    return wb_neon_permute(lanes, wb_table_row(wb_nibble_compress_table[mask]));
}

WB_INLINE unsigned wb_lanes_equal(wb_lanes a, wb_lanes b) {
    return vaddvq_u32((uint32x4_t)((wb_lanes)(a == b) & (wb_lanes){1, 2, 4, 8}));
}

WB_INLINE unsigned wb_words_signs(wb_words words) {
    return (unsigned)vaddvq_u64((uint64x2_t)(words >> 63 << (wb_words){0, 1}));
}

WB_INLINE unsigned wb_words_zero(wb_words words) {
    return (unsigned)vaddvq_u64(vceqzq_u64((uint64x2_t)words) & (uint64x2_t){1, 2});
}

/* These cores notice a run of whole-line stores and stream it by themselves. */
WB_INLINE void wb_lanes_stream(uint32_t *to, wb_lanes lanes) {
    vst1q_u32(to, (uint32x4_t)lanes);
}

WB_INLINE void wb_stream_one(uint32_t *to, uint32_t value) {
    *to = value;
}

WB_INLINE void wb_stream_fence(void) {}

WB_INLINE unsigned wb_lanes_below(wb_lanes a, wb_lanes b) {
    return vaddvq_u32((uint32x4_t)((wb_lanes)(a < b) & (wb_lanes){1, 2, 4, 8}));
}

WB_INLINE bool wb_words_any(wb_words words) {
    return vmaxvq_u32((uint32x4_t)words) != 0;
}

WB_INLINE uint64_t wb_bytes_equal(wb_bytes a, wb_bytes b) {
    const uint8x16_t bits = (uint8x16_t)((wb_words)(a == b) & 0x8040201008040201);
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

WB_INLINE wb_bytes wb_bytes_min(wb_bytes a, wb_bytes b) {
    return (wb_bytes)vminq_u8((uint8x16_t)a, (uint8x16_t)b);
}

constexpr bool WB_BYTES_LOOK_UP_AT_ONCE = true;

WB_INLINE wb_bytes wb_bytes_look_up(wb_bytes table, wb_bytes indices) {
    return (wb_bytes)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)indices);
}

WB_INLINE unsigned wb_floats_at_most(wb_floats a, wb_floats b) {
    return vaddvq_u32((uint32x4_t)((wb_lanes)(a <= b) & (wb_lanes){1, 2, 4, 8}));
}

WB_INLINE wb_ints wb_ints_min(wb_ints a, wb_ints b) {
    return (wb_ints)vminq_s32((int32x4_t)a, (int32x4_t)b);
}

WB_INLINE wb_ints wb_ints_max(wb_ints a, wb_ints b) {
    return (wb_ints)vmaxq_s32((int32x4_t)a, (int32x4_t)b);
}

WB_INLINE wb_ints wb_ints_least(wb_ints ints) {
    return (wb_ints){} + vminvq_s32((int32x4_t)ints);
}

WB_INLINE unsigned wb_lanes_signs(wb_lanes lanes) {
    return wb_lanes_equal(lanes >> 31, (wb_lanes){1, 1, 1, 1});
}

#endif
