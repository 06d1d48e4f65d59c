/* The SIMD primitives, for files that are compiled once for each instruction set.
 *
 * `wb_lanes` holds WB_LANES values of uint32_t, `wb_ints` of int32_t and `wb_floats` of float.
 * `wb_words` is the same vector as WB_WORDS values of uint64_t, and `wb_bytes` as WB_BYTES of
 * uint8_t. C's operators work lane by lane. A mask is an integer with bit i for lane i, and a
 * lane's rank is the number of mask bits below it. Each header in simd/ defines:
 *
 *   wb_popcount(word)             the set bits of a uint64_t
 *   wb_pack_64(bytes)             bit i is whether bytes[i] is not zero
 *   wb_lanes_indices()            lane i is i
 *   wb_lanes_widen(bytes)         lane i is bytes[i]
 *   wb_lanes_count(mask)          the set bits of a mask
 *   wb_lanes_total(mask)          that count in every lane
 *   wb_lanes_spread(table, mask)  each lane is table[its rank]; may read WB_LANES entries
 *   wb_lanes_number(mask, a, b)   a plus the rank where the mask is set, else b
 *   wb_lanes_keep(words, x, v)    v where wb_lanes_at(words, x) is set, else 0; may read on a word
 *   wb_lanes_compress(mask, v)    the masked lanes, in order, and then unspecified ones
 *   wb_lanes_equal(a, b)          the mask of equal lanes
 *   wb_lanes_below(a, b)          the mask of lanes where a is less
 *   wb_lanes_running_sums(v)      lane i is the sum of lanes 0 to i
 *   wb_floats_at_most(a, b)       the mask of lanes where a <= b
 *   wb_ints_min(a, b)             the lesser; and wb_ints_max, the greater
 *   wb_lanes_signs(v)             the mask of lanes whose top bit is set
 *   wb_lanes_of_records(base, at) each four lanes from i are the four values from base[at[i]]
 *   wb_lanes_zip(a, b, is_high)   each four lanes are the low or high two of a's and b's, by turns
 *   wb_ints_least(v)              the least lane, in every lane
 *   wb_doubles_min, _least        the same for `wb_doubles`, which has WB_WORDS values of double
 *   wb_floats_widen(v, is_high)   the low or high half of the lanes, as doubles
 *   wb_bytes_equal(a, b)          the mask of equal bytes
 *   wb_bytes_min(a, b)            the lesser
 *   wb_bytes_from_left(v, first)  byte k is v[k - 1]; and wb_bytes_from_right(v, last), v[k + 1]
 *   wb_bytes_of_bits(word, i)     byte k is bit i + k, where i is a multiple of WB_BYTES
 *   wb_bytes_table(bytes)         a table of 16 bytes
 *   wb_bytes_look_up(table, v)    table[v] where v is under 16, and 0 where it is 128 or more
 *   WB_BYTES_LOOK_UP_AT_ONCE      whether that is one instruction
 *   wb_words_any(w)               whether any bit is set
 *   wb_words_signs(w)             the mask of words whose top bit is set
 *   wb_words_zero(w)              the mask of words that are 0
 *   wb_words_of_mask(mask)        all ones where the mask is set, else 0
 *   wb_lanes_stream(to, v)        a store past the cache, to a multiple of WB_STREAM_ALIGNMENT
 *   wb_stream_one(to, value)      the same for one value, to any place
 *   wb_stream_fence()             orders streamed stores before later ones */
#ifndef WB_CORE_SIMD_H
#define WB_CORE_SIMD_H

#include "core/bits.h"
#include "core/invariants.h"
#include "core/variant.h"

#include <string.h>

#include WB_SIMD_HEADER

#define WB_WORDS (WB_LANES / 2)
#define WB_BYTES (WB_LANES * 4)
constexpr int WB_STREAM_ALIGNMENT = 16;

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "bytes are read as the bits of a word");

/* The lane mask at bit `first` of some words, where `first` is a multiple of WB_LANES. One narrow
 * load is cheaper than a shift and a mask. */
WB_INLINE unsigned wb_lanes_at(const uint64_t *words, size_t first) {
    WB_ASSERT(first % WB_LANES == 0);
    const uint8_t *bytes = (const uint8_t *)words + first / 8;
    uint16_t pair = 0;
    memcpy(&pair, bytes, WB_LANES > 8 ? 2 : 1);
    if (WB_LANES < 8)
        return (unsigned)*bytes >> first % 8 & ((1U << WB_LANES) - 1);
    return WB_LANES == 8 ? *bytes : pair;
}

WB_INLINE wb_words wb_words_load(const uint64_t *from) {
    wb_words words;
    memcpy(&words, from, sizeof words);
    return words;
}

WB_INLINE void wb_words_store(uint64_t *to, wb_words words) {
    typedef wb_words unaligned_words __attribute__((aligned(8)));
    *(unaligned_words *)to = words;
}

WB_INLINE wb_floats wb_floats_load(const float *from) {
    wb_floats floats;
    memcpy(&floats, from, sizeof floats);
    return floats;
}

/* The value in every lane. Subtracting 0 changes nothing, not even -0, so the compiler drops it. */
WB_INLINE wb_floats wb_floats_splat(float value) {
    return value - (wb_floats){};
}

WB_INLINE wb_bytes wb_bytes_load(const uint8_t *from) {
    wb_bytes bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

WB_INLINE void wb_bytes_store(uint8_t *to, wb_bytes bytes) {
    memcpy(to, &bytes, sizeof bytes);
}

/* 1 where a byte is not zero, else 0. */
WB_INLINE wb_bytes wb_bytes_flags(wb_bytes bytes) {
    return wb_bytes_min(bytes, (wb_bytes){} + 1);
}

WB_INLINE wb_lanes wb_lanes_splat(uint32_t value) {
    return (wb_lanes){} + value;
}

/* first, first + 1, and so on. */
WB_INLINE wb_lanes wb_lanes_from(uint32_t first) {
    return wb_lanes_indices() + first;
}

WB_INLINE wb_lanes wb_lanes_load(const uint32_t *from) {
    wb_lanes lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

WB_INLINE void wb_lanes_store(uint32_t *to, wb_lanes lanes) {
    /* Unlike memcpy, this tells the compiler that only uint32_t values change. */
    typedef wb_lanes unaligned_lanes __attribute__((aligned(4)));
    *(unaligned_lanes *)to = lanes;
}

/* Stores fewer than WB_LANES values: in pieces of a fixed size, where no instruction does it. */
#ifndef WB_HAS_STORE_FIRST
WB_INLINE void wb_lanes_store_first(uint32_t *to, wb_lanes lanes, size_t count) {
    const uint32_t *from = (const uint32_t *)&lanes;
#pragma GCC unroll 4
    for (size_t piece = WB_LANES / 2; piece > 0; piece /= 2) {
        if (count & piece) {
            memcpy(to, from, piece * sizeof *to);
            to += piece;
            from += piece;
        }
    }
}
#endif

#endif
