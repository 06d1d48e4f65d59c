/* The primitives of core/simd.h for AVX2. None uses PDEP or PEXT, which take hundreds of cycles on
 * Zen 2 and so on the game consoles built from it. */
#ifndef WB_CORE_SIMD_AVX2_H
#define WB_CORE_SIMD_AVX2_H

#include "core/bits.h"
#include "core/simd/tables.h"

#include <immintrin.h>
#include <string.h>

#define WB_LANES 8
typedef uint32_t wb_lanes __attribute__((vector_size(32)));
typedef uint64_t wb_words __attribute__((vector_size(32)));
typedef uint8_t wb_bytes __attribute__((vector_size(32)));
typedef int32_t wb_ints __attribute__((vector_size(32)));
typedef float wb_floats __attribute__((vector_size(32)));
typedef double wb_doubles __attribute__((vector_size(32)));
constexpr bool WB_BYTES_LOOK_UP_AT_ONCE = true;

WB_INLINE __m256i wb_table_row(const void *bytes) {
    return _mm256_cvtepi8_epi32(_mm_loadl_epi64((const __m128i *)bytes));
}

WB_INLINE unsigned wb_popcount(uint64_t word) {
    return (unsigned)__builtin_popcountll(word);
}

WB_INLINE uint64_t wb_pack_64(const uint8_t *bytes) {
    const __m256i *blocks = (const __m256i *)bytes;
    __m256i low = _mm256_cmpeq_epi8(_mm256_loadu_si256(blocks), _mm256_setzero_si256());
    __m256i high = _mm256_cmpeq_epi8(_mm256_loadu_si256(blocks + 1), _mm256_setzero_si256());
    return ~((uint32_t)_mm256_movemask_epi8(low) | (uint64_t)_mm256_movemask_epi8(high) << 32);
}

WB_INLINE wb_lanes wb_lanes_widen(const uint8_t *bytes) {
    return (wb_lanes)_mm256_cvtepu8_epi32(_mm_loadu_si64(bytes));
}

WB_INLINE unsigned wb_lanes_count(unsigned mask) {
    return (unsigned)__builtin_popcount(mask);
}

WB_INLINE wb_lanes wb_lanes_total(unsigned mask) {
    return (wb_lanes){} + wb_count_table[mask];
}

WB_INLINE wb_lanes wb_lanes_indices(void) {
    return (wb_lanes){0, 1, 2, 3, 4, 5, 6, 7};
}

/* The permutation reads only the low three bits of a rank. */
WB_INLINE wb_lanes wb_lanes_spread(const uint32_t *table, unsigned mask) {
    return (wb_lanes)_mm256_permutevar8x32_epi32(_mm256_loadu_si256((const __m256i *)table),
                                                 wb_table_row(wb_rank_table[mask]));
}

WB_INLINE wb_lanes wb_lanes_number(unsigned mask, wb_lanes first, wb_lanes otherwise) {
    const wb_lanes ranks = (wb_lanes)wb_table_row(wb_rank_table[mask]);
    return (wb_lanes)_mm256_blendv_ps((__m256)otherwise, (__m256)(first + 128 + ranks),
                                      (__m256)ranks);
}

/* VPSIGND keeps a lane where its bit is positive, and runs on any vector port. */
WB_INLINE wb_lanes wb_lanes_keep(const uint64_t *words, size_t x, wb_lanes lanes) {
    uint32_t bits;
    memcpy(&bits, (const uint8_t *)words + x / 8, sizeof bits);
    const wb_lanes own_bit = {1, 2, 4, 8, 16, 32, 64, 128};
    return (wb_lanes)_mm256_sign_epi32((__m256i)lanes, (__m256i)(own_bit & bits));
}

WB_INLINE wb_lanes wb_lanes_compress(unsigned mask, wb_lanes lanes) {
    return (wb_lanes)_mm256_permutevar8x32_epi32((__m256i)lanes,
                                                 wb_table_row(wb_compress_table[mask]));
}

WB_INLINE unsigned wb_lanes_equal(wb_lanes a, wb_lanes b) {
    return (unsigned)_mm256_movemask_ps((__m256)(a == b));
}

WB_INLINE unsigned wb_words_signs(wb_words words) {
    return (unsigned)_mm256_movemask_pd((__m256d)words);
}

WB_INLINE unsigned wb_words_zero(wb_words words) {
    return wb_words_signs((wb_words)(words == 0));
}

WB_INLINE wb_words wb_words_of_mask(unsigned mask) {
    return (wb_words)_mm256_cvtepi32_epi64(
        _mm_load_si128((const __m128i *)wb_nibble_select_table[mask]));
}

/* In halves, because malloc aligns to 16 bytes only. */
WB_INLINE void wb_lanes_stream(uint32_t *to, wb_lanes lanes) {
    _mm_stream_si128((__m128i *)to, _mm256_castsi256_si128((__m256i)lanes));
    _mm_stream_si128((__m128i *)to + 1, _mm256_extracti128_si256((__m256i)lanes, 1));
}

WB_INLINE void wb_stream_one(uint32_t *to, uint32_t value) {
    _mm_stream_si32((int *)to, (int)value);
}

WB_INLINE void wb_stream_fence(void) {
    _mm_sfence();
}

WB_INLINE unsigned wb_lanes_below(wb_lanes a, wb_lanes b) {
    return (unsigned)_mm256_movemask_ps((__m256)(a < b));
}

WB_INLINE bool wb_words_any(wb_words words) {
    return !_mm256_testz_si256((__m256i)words, (__m256i)words);
}

WB_INLINE uint64_t wb_bytes_equal(wb_bytes a, wb_bytes b) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)(a == b));
}

WB_INLINE wb_bytes wb_bytes_min(wb_bytes a, wb_bytes b) {
    return (wb_bytes)_mm256_min_epu8((__m256i)a, (__m256i)b);
}

WB_INLINE wb_bytes wb_bytes_from_left(wb_bytes bytes, uint8_t first) {
    const __m256i before =
        _mm256_permute2x128_si256(_mm256_set1_epi8((char)first), (__m256i)bytes, 0x20);
    return (wb_bytes)_mm256_alignr_epi8((__m256i)bytes, before, 15);
}

WB_INLINE wb_bytes wb_bytes_from_right(wb_bytes bytes, uint8_t last) {
    const __m256i after =
        _mm256_permute2x128_si256((__m256i)bytes, _mm256_set1_epi8((char)last), 0x21);
    return (wb_bytes)_mm256_alignr_epi8(after, (__m256i)bytes, 1);
}

WB_INLINE wb_bytes wb_bytes_table(const uint8_t *sixteen) {
    return (wb_bytes)_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)sixteen));
}

WB_INLINE wb_bytes wb_bytes_look_up(wb_bytes table, wb_bytes indices) {
    return (wb_bytes)_mm256_shuffle_epi8((__m256i)table, (__m256i)indices);
}

/* Each byte takes the byte of the word that has its bit. */
WB_INLINE wb_bytes wb_bytes_of_bits(uint64_t word, unsigned first) {
    const wb_words sources = ((wb_words){0, 1, 2, 3} + first / 8) * 0x0101010101010101;
    const wb_bytes spread = wb_bytes_look_up((wb_bytes)((wb_words){} + word), (wb_bytes)sources);
    return wb_bytes_min(spread & (wb_bytes)((wb_words){} + 0x8040201008040201), (wb_bytes){} + 1);
}

WB_INLINE unsigned wb_floats_at_most(wb_floats a, wb_floats b) {
    return (unsigned)_mm256_movemask_ps((__m256)(a <= b));
}

WB_INLINE wb_ints wb_ints_min(wb_ints a, wb_ints b) {
    return (wb_ints)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

WB_INLINE wb_ints wb_ints_max(wb_ints a, wb_ints b) {
    return (wb_ints)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

WB_INLINE wb_ints wb_ints_least(wb_ints ints) {
    ints = wb_ints_min(ints, (wb_ints)_mm256_permute2x128_si256((__m256i)ints, (__m256i)ints, 1));
    ints = wb_ints_min(ints, (wb_ints)_mm256_shuffle_epi32((__m256i)ints, 0x4E));
    return wb_ints_min(ints, (wb_ints)_mm256_shuffle_epi32((__m256i)ints, 0xB1));
}

WB_INLINE wb_lanes wb_lanes_running_sums(wb_lanes lanes) {
    lanes += (wb_lanes)((wb_words)lanes << 32);
    lanes += (wb_lanes)_mm256_shuffle_epi32((__m256i)lanes, 0x55) &
             (wb_lanes)(wb_words){0, UINT64_MAX, 0, UINT64_MAX};
    const __m256i halves = _mm256_shuffle_epi32((__m256i)lanes, 0xFF);
    return lanes + (wb_lanes)_mm256_permute2x128_si256(halves, halves, 0x08);
}

WB_INLINE unsigned wb_lanes_signs(wb_lanes lanes) {
    return (unsigned)_mm256_movemask_ps((__m256)lanes);
}

WB_INLINE wb_lanes wb_lanes_of_records(const uint32_t *base, const uint32_t *places) {
    return (wb_lanes)_mm256_loadu2_m128i((const __m128i *)(base + places[4]),
                                         (const __m128i *)(base + places[0]));
}

WB_INLINE wb_lanes wb_lanes_zip(wb_lanes a, wb_lanes b, bool is_high) {
    return (wb_lanes)(is_high ? _mm256_unpackhi_epi32((__m256i)a, (__m256i)b)
                              : _mm256_unpacklo_epi32((__m256i)a, (__m256i)b));
}

WB_INLINE wb_doubles wb_floats_widen(wb_floats v, bool is_high) {
    return _mm256_cvtps_pd(is_high ? _mm256_extractf128_ps(v, 1) : _mm256_castps256_ps128(v));
}

WB_INLINE wb_doubles wb_doubles_min(wb_doubles a, wb_doubles b) {
    return _mm256_min_pd(a, b);
}

WB_INLINE wb_doubles wb_doubles_least(wb_doubles v) {
    v = wb_doubles_min(v, _mm256_permute2f128_pd(v, v, 1));
    return wb_doubles_min(v, _mm256_permute_pd(v, 5));
}

#endif
