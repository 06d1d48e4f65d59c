/* The kernels that hold boards as bits, a bit for each cell. A step of a flood fill is then a few
 * shifts and masks for 64 cells: reached |= neighbours(reached) & open.
 *
 *     open       reached    after a step
 *     o o . o    o . . .    o o . .
 *      o . o o    . . . .    o . . .
 *
 * A *small* board is a few words, and as many boards as a vector has words are flooded at once
 * (small.c). That costs O(words) for each cell of its longest chain. A *large* one is a *plane*:
 * rows of words (large.c). It is flooded by sweeps and then word by word (flood.c), or else
 * labeled (labels.c), in O(cells) at worst.
 *
 * The method is the flood fill on bitboards of chess and Go programs, or in image processing,
 * reconstruction by dilation. */
#ifndef WB_BUBBLES_BITS_H
#define WB_BUBBLES_BITS_H

#include "core/invariants.h"
#include "core/simd.h"

#include <worldbench/bubbles_kernel.h>
#include <worldbench/label.h>

constexpr int MOST_SMALL_WORDS = 16;

/* A small board has whole rows in each word, so that only vertical steps cross words. */
typedef struct small_shape {
    uint32_t width, height;
    wb_stagger stagger;
    unsigned words; /* 0 if the board is not small */
    unsigned rows_per_word, word_cells;
    /* Where a step to the right, or to the left, may land. */
    uint64_t from_left, from_right;
    uint64_t shifted[2]; /* the cells of shifted rows, by the parity of the word */
} small_shape;

typedef struct bits_state {
    small_shape shape;       /* of the last call */
    wb_labeler *labelers[2]; /* by stagger, made when first needed */
} bits_state;

/* How a large board is flooded. */
typedef enum flood_method { BY_BITS, BY_LABELS, BY_EITHER } flood_method;

/* Rows of words with a zero word after each, and a zero row above and below. */
typedef struct planes {
    const wb_boards *boards;
    size_t words, stride;              /* of a row */
    uint64_t *open, *reached, *popped; /* bubbles to flood, those flooded, and the shot's group */
    uint32_t *pending; /* words of `reached` whose neighbours are still to be flooded */
    uint8_t *is_pending;
} planes;

/* The buffers of the context. */
enum { BITS_STATE, BITS_PLANES, BITS_PENDING, BITS_IS_PENDING, BITS_LABELS, BITS_MARKS };

#define small_shape_of WB_PER_ISA(wb_bubbles_small_shape_of)
#define small_boards_solve WB_PER_ISA(wb_bubbles_small_boards_solve)
#define large_boards_solve WB_PER_ISA(wb_bubbles_large_boards_solve)
#define flood_by_bits WB_PER_ISA(wb_bubbles_flood_by_bits)
#define flood_by_labels WB_PER_ISA(wb_bubbles_flood_by_labels)

/* small.c */
small_shape small_shape_of(const wb_boards *boards);

/* Answers boards `first` up to `end`: one by one, or a vector at a time. */
void small_boards_solve(const small_shape *shape, const wb_bubbles_job *job, size_t first,
                        size_t end, bool one_by_one);

/* large.c */
wb_status large_boards_solve(wb_context *context, const wb_bubbles_job *job, flood_method method);

/* Both grow `reached` to all of `open` that connects to it. */

/* flood.c: `seed` is the one word that has bits, or SIZE_MAX. If it may give up, it does so, and
 * returns false, once it gains so little a step that labeling is quicker. */
bool flood_by_bits(const planes *p, size_t seed, bool may_give_up);

/* labels.c */
wb_status flood_by_labels(wb_context *context, bits_state *state, const planes *p);

/* Writes the fates of 64 cells. */
WB_INLINE void write_fates(uint8_t *fates, uint64_t dropped, uint64_t popped, bool with_pops) {
    WB_ASSERT(!(dropped & popped));
#pragma GCC unroll 4
    for (unsigned first = 0; first < 64; first += WB_BYTES) {
        wb_bytes bytes = wb_bytes_of_bits(dropped, first) * (uint8_t)WB_BUBBLE_DROPS;
        if (with_pops)
            bytes |= wb_bytes_of_bits(popped, first) * (uint8_t)WB_BUBBLE_POPS;
        wb_bytes_store(fates + first, bytes);
    }
}

/* Bit i is whether bytes[i] is the colour. */
WB_INLINE uint64_t pack_colour(const uint8_t *bytes, uint8_t colour) {
    uint64_t word = 0;
#pragma GCC unroll 4
    for (unsigned first = 0; first < 64; first += WB_BYTES)
        word |= wb_bytes_equal(wb_bytes_load(bytes + first), (wb_bytes){} + colour) << first;
    return word;
}

#endif
