/* The primitives of core/simd.h for any CPU. SSE2 is part of every x86-64. */
#ifndef WB_CORE_SIMD_BASELINE_H
#define WB_CORE_SIMD_BASELINE_H

#include "core/simd/four_lanes.h"

WB_INLINE wb_lanes wb_lanes_spread(const uint32_t *table, unsigned mask) {
    const uint32_t *rank = wb_nibble_rank_table[mask];
    return (wb_lanes){table[0], table[rank[1]], table[rank[2]], table[rank[3]]};
}

WB_INLINE wb_lanes wb_lanes_compress(unsigned mask, wb_lanes lanes) {
    const uint32_t *from = wb_nibble_compress_table[mask];
    return (wb_lanes){lanes[from[0]], lanes[from[1]], lanes[from[2]], lanes[from[3]]};
}

#ifdef __SSE2__
#include <emmintrin.h>

/* Without POPCNT the builtin is a library call. Add neighbouring bits, pairs and nibbles, and let
 * a multiplication sum the bytes. */
WB_INLINE unsigned wb_popcount(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return (unsigned)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

WB_INLINE uint64_t wb_pack_64(const uint8_t *bytes) {
    uint64_t zeros = 0;
    for (unsigned i = 0; i < 64; i += 16) {
        __m128i block = _mm_loadu_si128((const __m128i *)(bytes + i));
        zeros |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(block, _mm_setzero_si128())) << i;
    }
    return ~zeros;
}

WB_INLINE wb_lanes wb_lanes_widen(const uint8_t *bytes) {
    __m128i zero = _mm_setzero_si128();
    return (wb_lanes)_mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_loadu_si32(bytes), zero), zero);
}

WB_INLINE unsigned wb_lanes_equal(wb_lanes a, wb_lanes b) {
    return (unsigned)_mm_movemask_ps((__m128)(a == b));
}

WB_INLINE uint64_t wb_bytes_equal(wb_bytes a, wb_bytes b) {
    return (uint64_t)_mm_movemask_epi8((__m128i)(a == b));
}

WB_INLINE unsigned wb_words_signs(wb_words words) {
    return (unsigned)_mm_movemask_pd((__m128d)words);
}

WB_INLINE void wb_lanes_stream(uint32_t *to, wb_lanes lanes) {
    _mm_stream_si128((__m128i *)to, (__m128i)lanes);
}

WB_INLINE void wb_stream_one(uint32_t *to, uint32_t value) {
    _mm_stream_si32((int *)to, (int)value);
}

WB_INLINE void wb_stream_fence(void) {
    _mm_sfence();
}

WB_INLINE wb_bytes wb_bytes_min(wb_bytes a, wb_bytes b) {
    return (wb_bytes)_mm_min_epu8((__m128i)a, (__m128i)b);
}

#else

WB_INLINE unsigned wb_popcount(uint64_t word) {
    return (unsigned)__builtin_popcountll(word);
}

WB_INLINE uint64_t wb_pack_64(const uint8_t *bytes) {
    const uint64_t low_seven = 0x7F7F7F7F7F7F7F7F;
    uint64_t word = 0;
    for (unsigned i = 0; i < 64; i += 8) {
        uint64_t eight;
        memcpy(&eight, bytes + i, sizeof eight);
        /* The sum sets the top bit of each byte that is not zero; the product gathers those. */
        uint64_t tops = (((eight & low_seven) + low_seven) | eight) & ~low_seven;
        word |= tops * 0x0002040810204081 >> 56 << i;
    }
    return word;
}

WB_INLINE wb_lanes wb_lanes_widen(const uint8_t *bytes) {
    return (wb_lanes){bytes[0], bytes[1], bytes[2], bytes[3]};
}

WB_INLINE unsigned wb_lanes_equal(wb_lanes a, wb_lanes b) {
    wb_lanes bits = (wb_lanes)(a == b) & (wb_lanes){1, 2, 4, 8};
    return bits[0] | bits[1] | bits[2] | bits[3];
}

WB_INLINE uint64_t wb_bytes_equal(wb_bytes a, wb_bytes b) {
    const wb_words sums = (wb_words)(a == b) & 0x8040201008040201;
    return sums[0] * 0x0101010101010101 >> 56 | sums[1] * 0x0101010101010101 >> 56 << 8;
}

WB_INLINE unsigned wb_words_signs(wb_words words) {
    return (unsigned)(words[0] >> 63 | words[1] >> 63 << 1);
}

WB_INLINE void wb_lanes_stream(uint32_t *to, wb_lanes lanes) {
    *(wb_lanes *)to = lanes;
}

WB_INLINE void wb_stream_one(uint32_t *to, uint32_t value) {
    *to = value;
}

WB_INLINE void wb_stream_fence(void) {}

WB_INLINE wb_bytes wb_bytes_min(wb_bytes a, wb_bytes b) {
    for (int i = 0; i < 16; i++)
        a[i] = WB_MIN(a[i], b[i]);
    return a;
}

#endif

/* Only 0 borrows its way to a top bit that it did not have. */
WB_INLINE unsigned wb_words_zero(wb_words words) {
    return wb_words_signs((words - 1) & ~words);
}

WB_INLINE unsigned wb_lanes_below(wb_lanes a, wb_lanes b) {
    return wb_lanes_equal((wb_lanes)(a < b), ~(wb_lanes){});
}

WB_INLINE bool wb_words_any(wb_words words) {
    return wb_lanes_equal((wb_lanes)words, (wb_lanes){}) != 15;
}

constexpr bool WB_BYTES_LOOK_UP_AT_ONCE = false;

WB_INLINE wb_bytes wb_bytes_look_up(wb_bytes table, wb_bytes indices) {
    for (int i = 0; i < 16; i++)
        indices[i] = indices[i] < 16 ? table[indices[i]] : 0;
    return indices;
}

WB_INLINE unsigned wb_floats_at_most(wb_floats a, wb_floats b) {
    return wb_lanes_equal((wb_lanes)(a <= b), ~(wb_lanes){});
}

WB_INLINE wb_ints wb_ints_min(wb_ints a, wb_ints b) {
    return (a & (a < b)) | (b & ~(a < b));
}

WB_INLINE wb_ints wb_ints_max(wb_ints a, wb_ints b) {
    return (a & (a > b)) | (b & ~(a > b));
}

WB_INLINE wb_ints wb_ints_least(wb_ints ints) {
    ints = wb_ints_min(ints, (wb_ints){ints[2], ints[3], ints[0], ints[1]});
    return wb_ints_min(ints, (wb_ints){ints[1], ints[0], ints[3], ints[2]});
}

WB_INLINE unsigned wb_lanes_signs(wb_lanes lanes) {
    return wb_lanes_equal(lanes >> 31, (wb_lanes){1, 1, 1, 1});
}

#endif
