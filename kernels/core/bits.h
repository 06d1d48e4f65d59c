/* Scalar helpers, and arithmetic on rows of 64-bit masks in which bit x is column x. */
#ifndef WB_CORE_BITS_H
#define WB_CORE_BITS_H

#include "core/invariants.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "worldbench needs IEEE arithmetic: compile it with -fno-fast-math -ffp-contract=off"
#endif

#define WB_INLINE static inline __attribute__((always_inline))
#define WB_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WB_MAX(a, b) ((a) > (b) ? (a) : (b))

/* The larger of two. WB_MAX of an array's element may compile to a choice between addresses, and a
 * slow load. */
WB_INLINE double wb_larger(double a, double b) {
    return a > b ? a : b;
}

WB_INLINE size_t wb_ceil_div(size_t value, size_t divisor) {
    return (value + divisor - 1) / divisor;
}

/* Where share `part` of `total` starts when it is split into `parts` nearly equal ones. */
WB_INLINE size_t wb_share_start(size_t total, size_t part, size_t parts) {
    return (size_t)((uint64_t)total * part / parts);
}

/* Copies 1 to 64 bytes, as two pieces that overlap. A call of memcpy would cost more. */
WB_INLINE void wb_copy_short(uint8_t *to, const uint8_t *from, size_t count) {
#pragma GCC unroll 6
    for (size_t piece = 32; piece > 0; piece /= 2) {
        if (count >= piece) {
            memcpy(to, from, piece);
            memcpy(to + count - piece, from + count - piece, piece);
            return;
        }
    }
}

/* The power of two that brings a positive number to between 1 and 2. */
WB_INLINE double wb_normalizer(double size) {
    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    bits = (UINT64_C(2046) << 52) - (bits & UINT64_C(0x7FF) << 52);
    memcpy(&size, &bits, sizeof size);
    return size;
}

/* The position of the lowest set bit. `mask` must not be 0. */
WB_INLINE unsigned wb_lowest_bit(uint64_t mask) {
    WB_ASSERT(mask != 0);
    return (unsigned)__builtin_ctzll(mask);
}

/* The bits below bit `count`, which is under 64. */
WB_INLINE uint64_t wb_low_bits(unsigned count) {
    WB_ASSERT(count < 64);
    return (UINT64_C(1) << count) - 1;
}

/* The bits below the lowest set one. */
WB_INLINE uint64_t wb_below_lowest(uint64_t mask) {
    return ~mask & (mask - 1);
}

/* The runs of `open` that hold one of `seeds`, which are open. A carry runs to the upper end of
 * each, and from there steps that double in length reach back down. With bit 0 on the left:
 *
 *     open               .1111.11
 *     seeds              ..1.....
 *     after the carry    ..111...
 *     after the steps    .1111...
 */
WB_INLINE uint64_t wb_fill_runs(uint64_t seeds, uint64_t open) {
    uint64_t runs = (((open + seeds) ^ open) & open) | seeds;
#pragma GCC unroll 6
    for (unsigned step = 1; step < 64; step *= 2) {
        runs |= runs >> step & open;
        open &= open >> step;
    }
    return runs;
}

/* Each column gets the bit of its left neighbour, or of its right one; the second operand is the
 * word on that side. Both serve words and vectors of words. */
#define WB_FROM_LEFT(word, previous) ((word) << 1 | (previous) >> 63)
#define WB_FROM_RIGHT(word, next) ((word) >> 1 | (next) << 63)

#endif
