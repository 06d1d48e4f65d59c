/* The SIMD primitives, for files that are compiled once for each instruction set.
 *
 * `wb_lanes` holds WB_LANES values of uint32_t, with C's operators lane by lane. A lane mask is an
 * integer below 2^WB_LANES with bit i for lane i. Each header in simd/ defines:
 *
 *   wb_popcount(word)            the set bits of a uint64_t
 *   wb_pack_64(bytes)            bit i is whether bytes[i] is not zero
 *   wb_lanes_widen(bytes)        lane i is bytes[i]
 *   wb_lanes_count(mask)         the set bits of a lane mask
 *   wb_lanes_rank(mask)          lane i is the number of mask bits below i
 *   wb_lanes_spread(table, mask) lane i is table[rank of i]; may read WB_LANES entries
 *   wb_lanes_keep(mask, v)       v where the mask is set, else 0
 *   wb_lanes_select(mask, a, b)  a where the mask is set, else b
 *   wb_lanes_compress(mask, v)   the masked lanes, in order, at the front; the rest unspecified
 *   wb_lanes_equal(a, b)         the mask of equal lanes
 *   wb_lanes_stream(to, v)       a store past the cache, to a multiple of WB_STREAM_ALIGNMENT
 *   wb_stream_fence()            orders streamed stores before later ones */
#ifndef WB_CORE_SIMD_H
#define WB_CORE_SIMD_H

#include "core/bits.h"
#include "core/variant.h"

#include <string.h>

#include WB_SIMD_HEADER

#define WB_STREAM_ALIGNMENT 16

/* The lane mask for bits `first` and up of a word. */
WB_INLINE unsigned wb_lanes_of(uint64_t word, unsigned first) {
    return (unsigned)(word >> first) & ((1U << WB_LANES) - 1);
}

WB_INLINE wb_lanes wb_lanes_splat(uint32_t value) {
    return (wb_lanes){0} + value;
}

/* first, first + 1, and so on. */
WB_INLINE wb_lanes wb_lanes_from(uint32_t first) {
    return wb_lanes_rank((1U << WB_LANES) - 1) + first;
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

/* Stores fewer than WB_LANES values, in pieces of a fixed size. */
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
