/* Boards of a few words. A step of the flood moves every reached bubble to its six neighbours with
 * four shifts, and each word of a vector is another board's. */
#include "bubbles/bits/bits.h"

/* Boards are packed, flooded and written a block at a time, so that no vector is loaded straight
 * after its words were stored one by one. */
enum { BLOCK = 32 };

typedef uint64_t block_bits[MOST_SMALL_WORDS][BLOCK];

small_shape small_shape_of(const wb_boards *boards) {
    small_shape s = {boards->width, boards->height, boards->stagger, .words = 0};
    if (s.width >= 64 || wb_ceil_div(s.height, 64 / s.width) > MOST_SMALL_WORDS)
        return s;
    s.rows_per_word = 64 / s.width;
    s.word_cells = s.rows_per_word * s.width;
    s.words = (unsigned)wb_ceil_div(s.height, s.rows_per_word);
    for (unsigned y = 0; y < s.rows_per_word; y++) {
        const uint64_t row = wb_low_bits(s.width) << y * s.width;
        s.from_left |= row & row << 1;
        s.from_right |= row & row >> 1;
        for (unsigned word = 0; word < 2; word++)
            s.shifted[word] |= wb_row_is_shifted(boards, word * s.rows_per_word + y) ? row : 0;
    }
    return s;
}

/* The 64 bytes for a word start at its first cell, or `back` earlier so as to end with the board.
 */
typedef struct window {
    unsigned start, back;
    uint64_t cells;
} window;

WB_INLINE window window_of(const small_shape *s, unsigned word, unsigned words) {
    const unsigned start = word * s->word_cells;
    const unsigned count = word + 1 < words ? s->word_cells : s->width * s->height - start;
    const unsigned back = word + 1 < words || word == 0 ? 0 : 64 - count;
    return (window){start - back, back, UINT64_MAX >> (64 - count)};
}

/* The cells without gaps, and at least 64 bytes of them. */
WB_INLINE const uint8_t *gapless(const small_shape *s, const uint8_t *cells, size_t stride,
                                 uint8_t *spare, unsigned words) {
    if (stride == s->width && words > 1)
        return cells;
    memset(spare, 0, 64);
    if (stride == s->width)
        return memcpy(spare, cells, (size_t)s->width * s->height);
    for (size_t y = 0; y < s->height; y++)
        memcpy(spare + y * s->width, cells + y * stride, s->width);
    return spare;
}

/* What the cells of a word touch in their own rows, and in those above and below. */
typedef struct touch {
    wb_words beside, across;
} touch;

WB_INLINE touch touch_of(const small_shape *s, wb_words cells, unsigned word) {
    const wb_words right = cells << 1 & s->from_left;
    const wb_words left = cells >> 1 & s->from_right;
    const uint64_t shifted = s->shifted[word % 2];
    return (touch){left | right, cells | (right & shifted) | (left & ~shifted)};
}

/* Only straight down and down the slopes, which is half the work of a full step, and reaches most
 * of what hangs from the top. */
WB_INLINE void pour(const small_shape *s, const wb_words *open, wb_words *reached, unsigned words) {
    const wb_words width = (wb_words){0} + s->width;
#pragma GCC unroll 4
    for (unsigned k = 0; k < words; k++) {
        if (k > 0)
            reached[k] |=
                touch_of(s, reached[k - 1], k - 1).across >> (s->word_cells - width) & open[k];
        const wb_words down_right = open[k] & (s->from_left & s->shifted[k % 2]) << s->width;
        const wb_words down_left = open[k] & (s->from_right & ~s->shifted[k % 2]) << s->width;
        const unsigned rows = WB_MIN(s->rows_per_word, s->height - k * s->rows_per_word);
        for (unsigned row = 1; row < rows; row++) {
            const wb_words down = reached[k] << width;
            reached[k] |= (down & open[k]) | (down << 1 & down_right) |
                          (reached[k] << (width - 1) & down_left);
        }
    }
}

WB_INLINE void flood(const small_shape *s, const wb_words *open, wb_words *reached,
                     unsigned words) {
    const wb_words width = (wb_words){0} + s->width;
    const wb_words to_last_row = s->word_cells - width;
    for (wb_words gained = ~(wb_words){0}; wb_words_any(gained);) {
        gained = (wb_words){0};
        wb_words from_above = {0};
        touch own = touch_of(s, reached[0], 0);
#pragma GCC unroll 4
        for (unsigned k = 0; k < words; k++) {
            const touch below = k + 1 < words ? touch_of(s, reached[k + 1], k + 1) : (touch){0};
            const wb_words fresh = (own.beside | own.across << width | own.across >> width |
                                    from_above | below.across << to_last_row) &
                                   (open[k] & ~reached[k]);
            reached[k] |= fresh;
            gained |= fresh;
            from_above = own.across >> to_last_row;
            own = below;
        }
    }
}

typedef struct block {
    block_bits open, alike, shot; /* the first becomes what drops, and the last what pops */
    uint64_t anchors[MOST_SMALL_WORDS];
    uint8_t spare[MOST_SMALL_WORDS * 64];
} block;

WB_INLINE void pack_board(const small_shape *s, const wb_bubbles_job *job, size_t board, block *b,
                          size_t lane, unsigned words, bool shots) {
    const uint8_t *cells =
        gapless(s, wb_board_row(&job->boards, board, 0), job->boards.stride, b->spare, words);
    const wb_shot shot = shots ? job->shots[board] : (wb_shot){0};
    const unsigned place = shot.colour ? shot.cell.y * s->width + shot.cell.x : UINT32_MAX;
#pragma GCC unroll 4
    for (unsigned k = 0; k < words; k++) {
        const window w = window_of(s, k, words);
        const unsigned bit = place - k * s->word_cells;
        const uint64_t placed = shots ? (uint64_t)(bit < s->word_cells) << bit % 64 : 0;
        b->open[k][lane] = (wb_pack_64(cells + w.start) >> w.back & w.cells) | placed;
        if (shots) {
            b->alike[k][lane] =
                (pack_colour(cells + w.start, shot.colour) >> w.back & w.cells) | placed;
            b->shot[k][lane] = placed;
        }
    }
}

/* All ones for the boards whose group has three bubbles or more. */
WB_INLINE wb_words is_large_group(const wb_words *group, unsigned words) {
    _Static_assert(WB_POPPING_GROUP == 3, "counts to three");
    wb_words one = {0};
    wb_words two = {0};
    wb_words three = {0};
#pragma GCC unroll 4
    for (unsigned k = 0; k < words; k++) {
        const wb_words but_one = group[k] & (group[k] - 1);
        const wb_words has_one = (wb_words)(group[k] != 0);
        const wb_words has_two = (wb_words)(but_one != 0);
        three |= (wb_words)((but_one & (but_one - 1)) != 0) | (has_two & one) | (has_one & two);
        two |= has_two | (has_one & one);
        one |= has_one;
    }
    return three;
}

/* One board is in every word of the vector. */
WB_INLINE wb_words lanes_of(const uint64_t *bits, bool alone) {
    return alone ? (wb_words){0} + *bits : wb_words_load(bits);
}

WB_INLINE void play_vector(const small_shape *s, block *b, size_t lane, unsigned words, bool shots,
                           bool alone) {
    wb_words open[MOST_SMALL_WORDS];
    wb_words reached[MOST_SMALL_WORDS];
    wb_words pops = {0};
    if (shots) {
#pragma GCC unroll 4
        for (unsigned k = 0; k < words; k++) {
            open[k] = lanes_of(&b->alike[k][lane], alone);
            reached[k] = lanes_of(&b->shot[k][lane], alone);
        }
        flood(s, open, reached, words);
        pops = is_large_group(reached, words);
    }
#pragma GCC unroll 4
    for (unsigned k = 0; k < words; k++) {
        open[k] = lanes_of(&b->open[k][lane], alone);
        if (shots) {
            wb_words_store(&b->shot[k][lane], reached[k] & pops);
            open[k] &= ~(reached[k] & pops);
        }
        reached[k] = open[k] & b->anchors[k];
    }
    pour(s, open, reached, words);
    flood(s, open, reached, words);
#pragma GCC unroll 4
    for (unsigned k = 0; k < words; k++)
        wb_words_store(&b->open[k][lane], open[k] ^ reached[k]);
}

WB_INLINE uint64_t window_bits(const small_shape *s, block_bits bits, unsigned k, size_t lane,
                               unsigned back) {
    return back ? bits[k][lane] << back | bits[k - 1][lane] >> (s->word_cells - back)
                : bits[k][lane];
}

WB_INLINE void write_board(const small_shape *s, const wb_bubbles_job *job, size_t board, block *b,
                           size_t lane, unsigned words, bool shots) {
    const size_t cells = (size_t)s->width * s->height;
    wb_bubble_tally tally = {0};
#pragma GCC unroll 4
    for (unsigned k = 0; k < words; k++) {
        tally.dropped += wb_popcount(b->open[k][lane]);
        tally.popped += shots ? wb_popcount(b->shot[k][lane]) : 0;
        const window w = window_of(s, k, words);
        if (job->fates)
            write_fates(words > 1 ? job->fates + board * cells + w.start : b->spare,
                        window_bits(s, b->open, k, lane, w.back),
                        shots ? window_bits(s, b->shot, k, lane, w.back) : 0, shots);
    }
    if (job->fates && words == 1)
        memcpy(job->fates + board * cells, b->spare, cells);
    if (job->tallies)
        job->tallies[board] = tally;
}

WB_INLINE void pack_anchors(const small_shape *s, const uint8_t *anchors, block *b,
                            unsigned words) {
    const uint8_t *cells = anchors ? gapless(s, anchors, s->width, b->spare, words) : NULL;
    for (unsigned k = 0; k < words; k++) {
        const window w = window_of(s, k, words);
        b->anchors[k] = cells    ? wb_pack_64(cells + w.start) >> w.back
                        : k == 0 ? wb_low_bits(s->width)
                                 : 0;
    }
}

/* The copies tell the compiler that writing fates changes neither shape nor job. */
WB_INLINE void play(const small_shape *shape, const wb_bubbles_job *given, size_t first, size_t end,
                    bool one_by_one, unsigned words, bool shots) {
    const small_shape s = *shape;
    const wb_bubbles_job job = *given;
    block b;
    pack_anchors(&s, job.boards.anchors, &b, words);
    while (!one_by_one && end - first >= WB_WORDS) {
        const size_t count = WB_MIN((end - first) / WB_WORDS * WB_WORDS, BLOCK);
        for (size_t lane = 0; lane < count; lane++)
            pack_board(&s, &job, first + lane, &b, lane, words, shots);
        for (size_t lane = 0; lane < count; lane += WB_WORDS)
            play_vector(&s, &b, lane, words, shots, false);
        for (size_t lane = 0; lane < count; lane++)
            write_board(&s, &job, first + lane, &b, lane, words, shots);
        first += count;
    }
    for (; first < end; first++) {
        pack_board(&s, &job, first, &b, 0, words, shots);
        play_vector(&s, &b, 0, words, shots, true);
        write_board(&s, &job, first, &b, 0, words, shots);
    }
}

/* A constant count of words keeps a board in registers. */
#define PLAYER(name, words, shots)                                                                 \
    static __attribute__((noinline)) void name(const small_shape *s, const wb_bubbles_job *job,    \
                                               size_t first, size_t end, bool one_by_one) {        \
        play(s, job, first, end, one_by_one, words, shots);                                        \
    }
PLAYER(anchor_two_words, 2, false)
PLAYER(shoot_two_words, 2, true)
PLAYER(anchor_any, s->words, false)
PLAYER(shoot_any, s->words, true)

void small_boards_play(const small_shape *shape, const wb_bubbles_job *job, size_t first,
                       size_t end, bool one_by_one) {
    (shape->words == 2 ? job->shots ? shoot_two_words : anchor_two_words
     : job->shots      ? shoot_any
                       : anchor_any)(shape, job, first, end, one_by_one);
}
