/* Flooding a plane. Sweeps down and up the rows, a vector at a time, do the bulk while much
 * changes. What is left is followed word by word, so a winding chain costs its length and not a
 * sweep for each turn. */
#include "bubbles/bits/bits.h"

enum {
    MOST_SWEEPS = 24,
    ROWS_AHEAD = 16,
    /* A sweep costs as much as following this share of the words. */
    WORDS_PER_WORTHWHILE_CHANGE = 24,
    /* Labeling costs at least a step for so many bubbles, and another for so many runs of them. */
    BUBBLES_PER_STEP = 16,
    RUNS_PER_STEP = 5,
};

/* The cells of the words at `at` that touch reached ones in the row at `offset` from theirs. */
WB_INLINE wb_words touched_from(const uint64_t *at, ptrdiff_t offset, bool is_shifted) {
    const wb_words row = wb_words_load(at + offset);
    return row | (is_shifted ? WB_FROM_RIGHT(row, wb_words_load(at + offset + 1))
                             : WB_FROM_LEFT(row, wb_words_load(at + offset - 1)));
}

/* Floods a row from the one at `offset`, and along itself. Returns how many vectors changed.
 * Words past the row's end are the next row's, and are kept. */
WB_INLINE size_t sweep_row(const planes *p, size_t y, ptrdiff_t offset, bool is_shifted) {
    uint64_t *reached = p->reached + y * p->stride;
    const uint64_t *open = p->open + y * p->stride;
    const size_t words = p->words;
    size_t changed = 0;
    for (size_t i = 0; i < words; i += WB_WORDS) {
        const wb_words old = wb_words_load(reached + i);
        wb_words runs = wb_words_load(open + i);
        wb_words now = old | (touched_from(reached + i, offset, is_shifted) & runs);
        /* A carry floods all the way to the right, and shifts three cells to the left. Later sweeps
         * do the rest. With the lowest bit first: runs 11110110 + now 01000000 = 10001110, and
         * the bits of runs that this cleared are 01110000. */
        now |= runs & ~(runs + now);
        now |= now >> 1 & runs;
        runs &= runs >> 1;
        now |= now >> 2 & runs;
        if (words - i < WB_WORDS)
            now = old | (now & wb_words_of_mask((unsigned)wb_low_bits((unsigned)(words - i))));
        wb_words_store(reached + i, now);
        changed += wb_words_any(now ^ old);
    }
    return changed;
}

static bool is_any_reached(const planes *p, size_t y) {
    for (size_t i = 0; i < p->words; i++)
        if (p->reached[y * p->stride + i])
            return true;
    return false;
}

/* Floods each row in turn, and returns how many vectors changed. Only the first *rows can touch
 * what is reached. A sweep down adds to them. */
static size_t sweep(const planes *p, bool down, size_t *rows) {
    const ptrdiff_t offset = down ? -(ptrdiff_t)p->stride : (ptrdiff_t)p->stride;
    size_t height = *rows;
    size_t changed = 0;
    for (size_t i = 0; i < height; i++) {
        const size_t y = down ? i : height - 1 - i;
        changed += wb_row_is_shifted(p->boards, y) ? sweep_row(p, y, offset, true)
                                                   : sweep_row(p, y, offset, false);
        if (down && y + 1 == height && is_any_reached(p, y))
            height = WB_MIN(height + ROWS_AHEAD, p->boards->height);
    }
    *rows = height;
    return changed;
}

/* A stack of pending words, and how many cells have been reached through it. */
typedef struct worklist {
    planes p;
    size_t count, gained;
} worklist;

/* Reaches those of a word's `cells` that are open. If any is new the word becomes pending, and is
 * listed with whether its row is shifted. */
WB_INLINE void extend_to(worklist *f, ptrdiff_t word, uint64_t cells, uint32_t is_shifted) {
    const uint64_t fresh = cells & f->p.open[word] & ~f->p.reached[word];
    if (!fresh)
        return;
    f->p.reached[word] |= fresh;
    f->gained += wb_popcount(fresh);
    f->p.pending[f->count] = (uint32_t)word << 1 | is_shifted;
    f->count += !f->p.is_pending[word];
    f->p.is_pending[word] = true;
}

/* Pops a word, fills its runs of open cells, and extends the flood to the words round it. */
WB_INLINE void expand_next(worklist *f) {
    const uint32_t entry = f->p.pending[--f->count];
    const ptrdiff_t word = entry >> 1;
    const ptrdiff_t stride = (ptrdiff_t)f->p.stride;
    const uint32_t is_shifted = entry & 1;
    WB_ASSERT(!(f->p.reached[word] & ~f->p.open[word]));
    f->p.is_pending[word] = false;
    const uint64_t runs = wb_fill_runs(f->p.reached[word], f->p.open[word]);
    f->gained += wb_popcount(runs ^ f->p.reached[word]);
    f->p.reached[word] = runs;
    const uint64_t across = runs | (is_shifted ? runs << 1 : runs >> 1);
    const uint64_t spilled = is_shifted ? runs >> 63 : runs << 63;
    const ptrdiff_t beside = is_shifted ? word + 1 : word - 1;
    extend_to(f, word + stride, across, !is_shifted);
    extend_to(f, word - stride, across, !is_shifted);
    extend_to(f, beside + stride, spilled, !is_shifted);
    extend_to(f, beside - stride, spilled, !is_shifted);
    extend_to(f, word + 1, runs >> 63, is_shifted);
    extend_to(f, word - 1, runs << 63, is_shifted);
}

/* Lists the words that have an open cell beside a reached one. After the sweeps there are few. */
static void find_pending(worklist *f, size_t rows) {
    const planes *p = &f->p;
    const ptrdiff_t stride = (ptrdiff_t)p->stride;
    for (size_t y = 0; y < rows; y++) {
        const bool is_shifted = wb_row_is_shifted(p->boards, y);
        for (size_t i = 0; i < p->words; i += WB_WORDS) {
            const size_t word = y * p->stride + i;
            const uint64_t *at = p->reached + word;
            const wb_words fresh =
                (touched_from(at, -stride, is_shifted) | touched_from(at, stride, is_shifted) |
                 touched_from(at, 0, true) | touched_from(at, 0, false)) &
                wb_words_load(p->open + word) & ~wb_words_load(at);
            if (!wb_words_any(fresh))
                continue;
            for (size_t k = 0; k < WB_WORDS && i + k < p->words; k++)
                extend_to(f, (ptrdiff_t)(word + k), fresh[k], is_shifted);
        }
    }
}

/* What labeling would cost in steps, or 0 if that is less than the rest at the rate so far. About
 * half of what is not yet reached never will be. */
static size_t steps_worth_taking(const planes *p, size_t steps, size_t gained) {
    size_t unreached = 0;
    size_t runs = 0;
    for (size_t i = 0, end = p->boards->height * p->stride; i < end; i++) {
        unreached += wb_popcount(p->open[i] ^ p->reached[i]);
        /* Straight walls cost the labeler little. */
        runs += p->open[i] == (p->open - p->stride)[i]
                    ? 0
                    : wb_popcount(p->open[i] & ~(p->open[i] << 1));
    }
    const size_t labeling = p->words * p->boards->height + runs / RUNS_PER_STEP;
    return unreached / 2 * steps <= gained * labeling ? labeling : 0;
}

bool flood_by_bits(const planes *p, size_t seed, bool may_give_up) {
    const size_t words = p->words * p->boards->height;
    worklist f = {.p = *p};
    memset(p->is_pending, false, p->stride * p->boards->height);
    if (seed == SIZE_MAX) {
        size_t rows = p->boards->anchors ? p->boards->height : 1;
        for (size_t done = 0; done < MOST_SWEEPS; done++) {
            const size_t changed = sweep(p, done % 2 == 0, &rows);
            if (changed * WORDS_PER_WORTHWHILE_CHANGE < rows * p->words)
                break;
        }
        find_pending(&f, WB_MIN(rows + 1, p->boards->height));
    } else {
        f.p.pending[f.count++] =
            (uint32_t)seed << 1 | wb_row_is_shifted(p->boards, seed / p->stride);
    }
    size_t free_steps = may_give_up ? 64 + words / 16 + 4 * f.count : SIZE_MAX / 2;
    bool has_estimated = false;
    for (size_t steps = 0; f.count; steps++) {
        if (steps > free_steps + f.gained / BUBBLES_PER_STEP) {
            const size_t more = has_estimated ? 0 : steps_worth_taking(p, steps, f.gained);
            if (!more)
                return false;
            free_steps += more;
            has_estimated = true;
        }
        expand_next(&f);
    }
    return true;
}
