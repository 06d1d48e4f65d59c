/* The primitives of core/simd.h for AVX-512. */
#ifndef WB_CORE_SIMD_AVX512_H
#define WB_CORE_SIMD_AVX512_H

#include "core/bits.h"

#include <immintrin.h>
#include <string.h>

#define WB_LANES 16
typedef uint32_t wb_lanes __attribute__((vector_size(64)));
typedef uint64_t wb_words __attribute__((vector_size(64)));
typedef uint8_t wb_bytes __attribute__((vector_size(64)));
typedef int32_t wb_ints __attribute__((vector_size(64)));
typedef float wb_floats __attribute__((vector_size(64)));
typedef double wb_doubles __attribute__((vector_size(64)));
constexpr bool WB_BYTES_LOOK_UP_AT_ONCE = true;

WB_INLINE unsigned wb_popcount(uint64_t word) {
    return (unsigned)__builtin_popcountll(word);
}

WB_INLINE uint64_t wb_pack_64(const uint8_t *bytes) {
    __m512i block = _mm512_loadu_si512(bytes);
    return _mm512_test_epi8_mask(block, block);
}

WB_INLINE wb_lanes wb_lanes_widen(const uint8_t *bytes) {
    return (wb_lanes)_mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)bytes));
}

WB_INLINE unsigned wb_lanes_count(unsigned mask) {
    return (unsigned)__builtin_popcount(mask);
}

WB_INLINE wb_lanes wb_lanes_total(unsigned mask) {
    return (wb_lanes){} + wb_lanes_count(mask);
}

WB_INLINE wb_lanes wb_lanes_rank(unsigned mask) {
    const wb_lanes below = {0x0,  0x1,   0x3,   0x7,   0xF,   0x1F,   0x3F,   0x7F,
                            0xFF, 0x1FF, 0x3FF, 0x7FF, 0xFFF, 0x1FFF, 0x3FFF, 0x7FFF};
    return (wb_lanes)_mm512_popcnt_epi32((__m512i)(below & mask));
}

WB_INLINE wb_lanes wb_lanes_spread(const uint32_t *table, unsigned mask) {
    return (wb_lanes)_mm512_permutexvar_epi32((__m512i)wb_lanes_rank(mask),
                                              _mm512_loadu_si512(table));
}

WB_INLINE wb_lanes wb_lanes_indices(void) {
    return (wb_lanes){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
}

WB_INLINE wb_lanes wb_lanes_number(unsigned mask, wb_lanes first, wb_lanes otherwise) {
    return (wb_lanes)_mm512_mask_add_epi32((__m512i)otherwise, (__mmask16)mask, (__m512i)first,
                                           (__m512i)wb_lanes_rank(mask));
}

WB_INLINE wb_lanes wb_lanes_keep(const uint64_t *words, size_t x, wb_lanes lanes) {
    __mmask16 mask;
    memcpy(&mask, (const uint8_t *)words + x / 8, sizeof mask);
    return (wb_lanes)_mm512_maskz_mov_epi32(mask, (__m512i)lanes);
}

/* In a register: the form that stores is microcode on Zen 4. */
WB_INLINE wb_lanes wb_lanes_compress(unsigned mask, wb_lanes lanes) {
    return (wb_lanes)_mm512_mask_compress_epi32((__m512i)lanes, (__mmask16)mask, (__m512i)lanes);
}

WB_INLINE unsigned wb_lanes_equal(wb_lanes a, wb_lanes b) {
    return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b);
}

WB_INLINE unsigned wb_words_signs(wb_words words) {
    return _mm512_movepi64_mask((__m512i)words);
}

WB_INLINE unsigned wb_words_zero(wb_words words) {
    return _mm512_cmpeq_epi64_mask((__m512i)words, _mm512_setzero_si512());
}

WB_INLINE wb_words wb_words_of_mask(unsigned mask) {
    return (wb_words)_mm512_movm_epi64((__mmask8)mask);
}

#define WB_HAS_STORE_FIRST
WB_INLINE void wb_lanes_store_first(uint32_t *to, wb_lanes lanes, size_t count) {
    _mm512_mask_storeu_epi32(to, (__mmask16)wb_low_bits((unsigned)count), (__m512i)lanes);
}

/* In quarters, because malloc aligns to 16 bytes only. */
WB_INLINE void wb_lanes_stream(uint32_t *to, wb_lanes lanes) {
    _mm_stream_si128((__m128i *)to, _mm512_castsi512_si128((__m512i)lanes));
    _mm_stream_si128((__m128i *)to + 1, _mm512_extracti32x4_epi32((__m512i)lanes, 1));
    _mm_stream_si128((__m128i *)to + 2, _mm512_extracti32x4_epi32((__m512i)lanes, 2));
    _mm_stream_si128((__m128i *)to + 3, _mm512_extracti32x4_epi32((__m512i)lanes, 3));
}

WB_INLINE void wb_stream_one(uint32_t *to, uint32_t value) {
    _mm_stream_si32((int *)to, (int)value);
}

WB_INLINE void wb_stream_fence(void) {
    _mm_sfence();
}

WB_INLINE unsigned wb_lanes_below(wb_lanes a, wb_lanes b) {
    return _mm512_cmplt_epu32_mask((__m512i)a, (__m512i)b);
}

WB_INLINE bool wb_words_any(wb_words words) {
    return _mm512_test_epi64_mask((__m512i)words, (__m512i)words) != 0;
}

WB_INLINE uint64_t wb_bytes_equal(wb_bytes a, wb_bytes b) {
    return _mm512_cmpeq_epi8_mask((__m512i)a, (__m512i)b);
}

WB_INLINE wb_bytes wb_bytes_min(wb_bytes a, wb_bytes b) {
    return (wb_bytes)_mm512_min_epu8((__m512i)a, (__m512i)b);
}

WB_INLINE wb_bytes wb_bytes_from_left(wb_bytes bytes, uint8_t first) {
    const __m512i before = _mm512_alignr_epi64((__m512i)bytes, _mm512_set1_epi8((char)first), 6);
    return (wb_bytes)_mm512_alignr_epi8((__m512i)bytes, before, 15);
}

WB_INLINE wb_bytes wb_bytes_from_right(wb_bytes bytes, uint8_t last) {
    const __m512i after = _mm512_alignr_epi64(_mm512_set1_epi8((char)last), (__m512i)bytes, 2);
    return (wb_bytes)_mm512_alignr_epi8(after, (__m512i)bytes, 1);
}

WB_INLINE wb_bytes wb_bytes_table(const uint8_t *sixteen) {
    return (wb_bytes)_mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)sixteen));
}

WB_INLINE wb_bytes wb_bytes_look_up(wb_bytes table, wb_bytes indices) {
    return (wb_bytes)_mm512_shuffle_epi8((__m512i)table, (__m512i)indices);
}

WB_INLINE wb_bytes wb_bytes_of_bits(uint64_t word, unsigned first) {
    return (wb_bytes)_mm512_maskz_set1_epi8(word >> first, 1);
}

WB_INLINE unsigned wb_floats_at_most(wb_floats a, wb_floats b) {
    return _mm512_cmp_ps_mask((__m512)a, (__m512)b, _CMP_LE_OQ);
}

WB_INLINE wb_ints wb_ints_min(wb_ints a, wb_ints b) {
    return (wb_ints)_mm512_min_epi32((__m512i)a, (__m512i)b);
}

WB_INLINE wb_ints wb_ints_max(wb_ints a, wb_ints b) {
    return (wb_ints)_mm512_max_epi32((__m512i)a, (__m512i)b);
}

WB_INLINE wb_ints wb_ints_least(wb_ints ints) {
    return (wb_ints){} + _mm512_reduce_min_epi32((__m512i)ints);
}

WB_INLINE wb_lanes wb_lanes_running_sums(wb_lanes lanes) {
    const __m512i zero = _mm512_setzero_si512();
    lanes += (wb_lanes)_mm512_alignr_epi32((__m512i)lanes, zero, 15);
    lanes += (wb_lanes)_mm512_alignr_epi32((__m512i)lanes, zero, 14);
    lanes += (wb_lanes)_mm512_alignr_epi32((__m512i)lanes, zero, 12);
    return lanes + (wb_lanes)_mm512_alignr_epi32((__m512i)lanes, zero, 8);
}

WB_INLINE unsigned wb_lanes_signs(wb_lanes lanes) {
    return _mm512_movepi32_mask((__m512i)lanes);
}

WB_INLINE wb_lanes wb_lanes_of_records(const uint32_t *base, const uint32_t *places) {
    const __m256i low = _mm256_loadu2_m128i((const __m128i *)(base + places[4]),
                                            (const __m128i *)(base + places[0]));
    const __m256i high = _mm256_loadu2_m128i((const __m128i *)(base + places[12]),
                                             (const __m128i *)(base + places[8]));
    return (wb_lanes)_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
}

WB_INLINE wb_lanes wb_lanes_zip(wb_lanes a, wb_lanes b, bool is_high) {
    return (wb_lanes)(is_high ? _mm512_unpackhi_epi32((__m512i)a, (__m512i)b)
                              : _mm512_unpacklo_epi32((__m512i)a, (__m512i)b));
}

WB_INLINE wb_doubles wb_floats_widen(wb_floats v, bool is_high) {
    return _mm512_cvtps_pd(is_high ? _mm512_extractf32x8_ps(v, 1) : _mm512_castps512_ps256(v));
}

WB_INLINE wb_doubles wb_doubles_min(wb_doubles a, wb_doubles b) {
    return _mm512_min_pd(a, b);
}

WB_INLINE wb_doubles wb_doubles_least(wb_doubles v) {
    return _mm512_set1_pd(_mm512_reduce_min_pd(v));
}

#endif
