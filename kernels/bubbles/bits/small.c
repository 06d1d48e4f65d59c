/* Boards of a few words: packing them, and writing their fates. */
#include "bubbles/bits/bits.h"

#define BITS uint64_t
#define FOR_BITS(name) name##_one
#define ANY(bits) (bits)
#define NONZERO(bits) (-(uint64_t)((bits) != 0))
#include "bubbles/bits/small_flood.h"

#define BITS wb_words
#define FOR_BITS(name) name##_many
#define ANY(bits) wb_words_any(bits)
#define NONZERO(bits) ((wb_words)((bits) != 0))
#include "bubbles/bits/small_flood.h" /* NOLINT(readability-duplicate-include) */

/* Boards are packed, flooded and written a block at a time, so that no vector is loaded straight
 * after its words were stored one by one. */
constexpr int BLOCK = 32;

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

/* The 64 bytes of a board that a word is packed from. They start at the word's first cell, or
 * `back` earlier so as to end with the board. `cells` has a bit for each cell of the word. */
typedef struct window {
    unsigned start, back;
    uint64_t cells;
} window;

WB_INLINE window window_of(const small_shape *s, unsigned word, unsigned words) {
    const unsigned start = word * s->word_cells;
    const unsigned count = word + 1 < words ? s->word_cells : s->width * s->height - start;
    const unsigned back = word + 1 < words || word == 0 ? 0 : 64 - count;
    return (window){start - back, back, UINT64_MAX >> (64 - count) % 64};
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

/* A packed board: its bubbles, those of the shot's colour, and the shot. Each has its words `step`
 * apart. Flooding turns `bubbles` into what drops, and `shot` into what pops. */
typedef struct board_bits {
    uint64_t *bubbles, *alike, *shot;
    size_t step;
} board_bits;

WB_INLINE void pack_board(const small_shape *s, const wb_bubbles_job *job, size_t board,
                          board_bits to, unsigned words, bool shots) {
    uint8_t spare[MOST_SMALL_WORDS * 64];
    const uint8_t *cells =
        gapless(s, wb_board_row(&job->boards, board, 0), job->boards.stride, spare, words);
    const wb_shot shot = shots ? job->shots[board] : (wb_shot){};
    const unsigned place = shot.colour ? shot.cell.y * s->width + shot.cell.x : UINT32_MAX;
#pragma GCC unroll 4
    for (unsigned k = 0; k < words; k++) {
        const window w = window_of(s, k, words);
        const unsigned bit = place - k * s->word_cells;
        const uint64_t placed = shots ? (uint64_t)(bit < s->word_cells) << bit % 64 : 0;
        to.bubbles[k * to.step] = (wb_pack_64(cells + w.start) >> w.back & w.cells) | placed;
        if (shots) {
            to.alike[k * to.step] =
                (pack_colour(cells + w.start, shot.colour) >> w.back & w.cells) | placed;
            to.shot[k * to.step] = placed;
        }
    }
}

WB_INLINE uint64_t window_bits(const small_shape *s, const uint64_t *word, size_t step,
                               unsigned back) {
    return back ? *word << back | *(word - step) >> (s->word_cells - back) : *word;
}

WB_INLINE void write_board(const small_shape *s, const wb_bubbles_job *job, size_t board,
                           board_bits from, unsigned words, bool shots) {
    const size_t cells = (size_t)s->width * s->height;
    uint8_t spare[64];
    wb_bubble_tally tally = {};
#pragma GCC unroll 4
    for (unsigned k = 0; k < words; k++) {
        const size_t at = k * from.step;
        tally.dropped += wb_popcount(from.bubbles[at]);
        tally.popped += shots ? wb_popcount(from.shot[at]) : 0;
        const window w = window_of(s, k, words);
        if (job->fates)
            write_fates(words > 1 ? job->fates + board * cells + w.start : spare,
                        window_bits(s, from.bubbles + at, from.step, w.back),
                        shots ? window_bits(s, from.shot + at, from.step, w.back) : 0, shots);
    }
    if (job->fates && words == 1)
        memcpy(job->fates + board * cells, spare, cells);
    if (job->tallies)
        job->tallies[board] = tally;
}

/* The cells of a word that are in the board's top row. */
WB_INLINE uint64_t top_row_in(const small_shape *s, unsigned word) {
    return word == 0 ? wb_low_bits(s->width) : 0;
}

WB_INLINE void pack_anchors(const small_shape *s, const uint8_t *given, uint64_t *anchors,
                            unsigned words) {
    uint8_t spare[64];
    const uint8_t *cells = given ? gapless(s, given, s->width, spare, words) : nullptr;
#pragma GCC unroll 4
    for (unsigned k = 0; k < words; k++) {
        const window w = window_of(s, k, words);
        anchors[k] = cells ? wb_pack_64(cells + w.start) >> w.back : top_row_in(s, k);
    }
}

WB_INLINE void solve_one(const small_shape *s, const wb_bubbles_job *job, size_t board,
                         unsigned words, bool shots) {
    uint64_t anchors[MOST_SMALL_WORDS];
    uint64_t bubbles[MOST_SMALL_WORDS];
    uint64_t alike[MOST_SMALL_WORDS];
    uint64_t shot[MOST_SMALL_WORDS];
    pack_anchors(s, job->boards.anchors, anchors, words);
    pack_board(s, job, board, (board_bits){bubbles, alike, shot, 1}, words, shots);
    settle_one(s, bubbles, alike, shot, anchors, words, shots);
    write_board(s, job, board, (board_bits){bubbles, alike, shot, 1}, words, shots);
}

WB_INLINE void settle_vector(const small_shape *s, board_bits b, const uint64_t *anchors,
                             unsigned words, bool shots) {
    wb_words bubbles[MOST_SMALL_WORDS];
    wb_words alike[MOST_SMALL_WORDS];
    wb_words shot[MOST_SMALL_WORDS];
#pragma GCC unroll 4
    for (unsigned k = 0; k < words; k++) {
        bubbles[k] = wb_words_load(b.bubbles + k * b.step);
        if (shots) {
            alike[k] = wb_words_load(b.alike + k * b.step);
            shot[k] = wb_words_load(b.shot + k * b.step);
        }
    }
    settle_many(s, bubbles, alike, shot, anchors, words, shots);
#pragma GCC unroll 4
    for (unsigned k = 0; k < words; k++) {
        wb_words_store(b.bubbles + k * b.step, bubbles[k]);
        if (shots)
            wb_words_store(b.shot + k * b.step, shot[k]);
    }
}

typedef uint64_t block_bits[MOST_SMALL_WORDS * BLOCK];

WB_INLINE board_bits lane_of(block_bits *block, size_t lane) {
    return (board_bits){block[0] + lane, block[1] + lane, block[2] + lane, BLOCK};
}

/* Solves at most a block of boards, in whole vectors. The copies tell the compiler that writing
 * fates changes neither shape nor job. */
WB_INLINE void solve_block(const small_shape *shape, const wb_bubbles_job *given, size_t first,
                           size_t count, unsigned words, bool shots) {
    WB_ASSERT(count <= BLOCK && count % WB_WORDS == 0);
    const small_shape s = *shape;
    const wb_bubbles_job job = *given;
    uint64_t anchors[MOST_SMALL_WORDS];
    block_bits block[3];
    pack_anchors(&s, job.boards.anchors, anchors, words);
    for (size_t lane = 0; lane < count; lane++)
        pack_board(&s, &job, first + lane, lane_of(block, lane), words, shots);
    for (size_t lane = 0; lane < count; lane += WB_WORDS)
        settle_vector(&s, lane_of(block, lane), anchors, words, shots);
    for (size_t lane = 0; lane < count; lane++)
        write_board(&s, &job, first + lane, lane_of(block, lane), words, shots);
}

typedef struct variant {
    void (*one)(const small_shape *s, const wb_bubbles_job *job, size_t board);
    void (*block)(const small_shape *s, const wb_bubbles_job *job, size_t first, size_t count);
} variant;

/* Compiles both functions for a count of words, with or without shots. A constant count keeps a
 * board in registers. The classic sizes have two. */
#define VARIANT(name, words, shots)                                                                \
    static void name##_one(const small_shape *s, const wb_bubbles_job *job, size_t board) {        \
        solve_one(s, job, board, words, shots);                                                    \
    }                                                                                              \
    static void name##_block(const small_shape *s, const wb_bubbles_job *job, size_t first,        \
                             size_t count) {                                                       \
        solve_block(s, job, first, count, words, shots);                                           \
    }
VARIANT(anchor_two, 2, false)
VARIANT(shoot_two, 2, true)
VARIANT(anchor_any, WB_MAX(s->words, 1), false)
VARIANT(shoot_any, WB_MAX(s->words, 1), true)

void small_boards_solve(const small_shape *shape, const wb_bubbles_job *job, size_t first,
                        size_t end, bool one_by_one) {
    static const variant variants[2][2] = {
        {{anchor_any_one, anchor_any_block}, {shoot_any_one, shoot_any_block}},
        {{anchor_two_one, anchor_two_block}, {shoot_two_one, shoot_two_block}}};
    WB_ASSERT(shape->words >= 1 && shape->words <= MOST_SMALL_WORDS && first <= end);
    const variant *p = &variants[shape->words == 2][job->shots != nullptr];
    while (!one_by_one && end - first >= WB_WORDS) {
        const size_t count = WB_MIN((end - first) / WB_WORDS * WB_WORDS, BLOCK);
        p->block(shape, job, first, count);
        first += count;
    }
    for (; first < end; first++)
        p->one(shape, job, first);
}
