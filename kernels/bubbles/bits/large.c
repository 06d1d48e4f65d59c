/* Boards as planes of bits: packing them, the two floods, and writing the fates. */
#include "bubbles/bits/bits.h"
#include "core/pack.h"

/* Sweeps read a vector past either end. */
constexpr int MARGIN = 2 * WB_WORDS;

static size_t plane_words(const planes *p) {
    return ((size_t)p->boards->height + 2) * p->stride + 2 * MARGIN;
}

static void clear(const planes *p, uint64_t *plane) {
    memset(plane - p->stride - MARGIN, 0, plane_words(p) * sizeof *plane);
}

static bool allocate(wb_context *context, const wb_bubbles_job *job, planes *p) {
    *p = (planes){&job->boards, .words = wb_ceil_div(job->boards.width, 64)};
    p->stride = p->words + 1;
    const size_t size = plane_words(p);
    uint64_t *words = wb_scratch_array(context, BITS_PLANES, 3 * (uint64_t)size, sizeof *words);
    p->pending = wb_scratch_array(context, BITS_PENDING, size, sizeof *p->pending);
    p->is_pending = wb_scratch(context, BITS_IS_PENDING, size);
    if (!words || !p->pending || !p->is_pending)
        return false;
    p->is_pending += p->stride + MARGIN;
    p->open = words + p->stride + MARGIN;
    p->reached = p->open + size;
    p->popped = p->reached + size;
    clear(p, p->open);
    return true;
}

/* Sets a bit for each cell of the colour. So many bytes from the row's start are `readable`. */
static void pack_colour_row(const uint8_t *row, size_t width, size_t readable, uint8_t colour,
                            uint64_t *words) {
    const size_t whole = width / 64;
    for (size_t i = 0; i < whole; i++)
        words[i] = pack_colour(row + 64 * i, colour);
    if (width % 64 && readable >= 64 * whole + 64) {
        words[whole] = pack_colour(row + 64 * whole, colour) & wb_low_bits(width % 64);
    } else if (width % 64) {
        uint8_t rest[64] = {};
        words[whole] = pack_colour(memcpy(rest, row + 64 * whole, width % 64), colour);
    }
}

static wb_status flood(wb_context *context, const wb_bubbles_job *job, const planes *p, size_t seed,
                       flood_method method) {
    return method != BY_LABELS && flood_by_bits(p, seed, method == BY_EITHER)
               ? WB_OK
               : flood_by_labels(context, job->state, p);
}

static size_t word_of(const planes *p, wb_cell cell) {
    return cell.y * p->stride + cell.x / 64;
}

/* Leaves the shot's group in `popped`, if it pops. */
static wb_status shoot(wb_context *context, const wb_bubbles_job *job, const planes *p,
                       size_t board, flood_method method, uint32_t *popped) {
    const wb_shot shot = job->shots[board];
    planes alike = *p;
    alike.reached = p->popped;
    clear(p, p->popped);
    if (!shot.colour)
        return WB_OK;
    const wb_boards b = *p->boards;
    for (size_t y = 0; y < b.height; y++)
        pack_colour_row(wb_board_row(&b, board, y), b.width,
                        b.stride == b.width ? (b.height - y) * b.width : b.width, shot.colour,
                        p->open + y * p->stride);
    const size_t seed = word_of(p, shot.cell);
    p->open[seed] |= p->popped[seed] = UINT64_C(1) << shot.cell.x % 64;
    const wb_status status = flood(context, job, &alike, seed, method);
    uint32_t group = 0;
    for (size_t i = 0; i < p->boards->height * p->stride; i++)
        group += p->popped[i] ? wb_popcount(p->popped[i]) : 0;
    *popped = group >= WB_POPPING_GROUP ? group : 0;
    if (!*popped)
        clear(p, p->popped);
    return status;
}

static void pack_bubbles(const wb_bubbles_job *job, const planes *p, size_t board) {
    const wb_boards *b = p->boards;
    const wb_grid cells = {wb_board_row(b, board, 0), b->width, b->height, b->stride,
                           WB_CELL_BYTES};
    for (size_t y = 0; y < b->height; y++)
        wb_pack_row(&cells, y, p->open + y * p->stride);
    if (job->shots && job->shots[board].colour) {
        const wb_cell cell = job->shots[board].cell;
        p->open[word_of(p, cell)] |= UINT64_C(1) << cell.x % 64;
        for (size_t i = 0, count = b->height * p->stride; i < count; i++)
            p->open[i] &= ~p->popped[i];
    }
    clear(p, p->reached);
    if (!b->anchors) {
        memcpy(p->reached, p->open, p->words * sizeof *p->open);
        return;
    }
    const wb_grid anchors = {b->anchors, b->width, b->height, b->width, WB_CELL_BYTES};
    for (size_t y = 0; y < b->height; y++)
        wb_pack_row(&anchors, y, p->reached + y * p->stride);
    for (size_t i = 0, count = b->height * p->stride; i < count; i++)
        p->reached[i] &= p->open[i];
}

/* Writes the fates, and returns how many drop. A row's last word spills into the next row, which is
 * written after it. */
WB_INLINE uint32_t write_board(planes p, uint8_t *fates, bool with_pops) {
    const size_t width = p.boards->width;
    const size_t height = p.boards->height;
    uint32_t count = 0;
    for (size_t y = 0; y < height; y++) {
        for (size_t i = y * p.stride, cell = y * width; cell < (y + 1) * width; i++, cell += 64) {
            WB_ASSERT(!(p.reached[i] & ~p.open[i]));
            const uint64_t dropped = p.open[i] ^ p.reached[i];
            const uint64_t popped = with_pops ? p.popped[i] : 0;
            count += wb_popcount(dropped);
            if (fates && cell + 64 <= width * height) {
                write_fates(fates + cell, dropped, popped, with_pops);
            } else if (fates) {
                uint8_t rest[64];
                write_fates(rest, dropped, popped, with_pops);
                memcpy(fates + cell, rest, width * height - cell);
            }
        }
    }
    return count;
}

wb_status large_boards_solve(wb_context *context, const wb_bubbles_job *job, flood_method method) {
    planes p;
    if (!allocate(context, job, &p))
        return WB_OUT_OF_MEMORY;
    const size_t cells = (size_t)job->boards.width * job->boards.height;
    for (size_t board = 0; board < job->boards.count; board++) {
        wb_bubble_tally tally = {};
        wb_status status =
            job->shots ? shoot(context, job, &p, board, method, &tally.popped) : WB_OK;
        pack_bubbles(job, &p, board);
        if (status != WB_OK || (status = flood(context, job, &p, SIZE_MAX, method)) != WB_OK)
            return status;
        uint8_t *fates = job->fates ? job->fates + board * cells : nullptr;
        tally.dropped = tally.popped ? write_board(p, fates, true) : write_board(p, fates, false);
        if (job->tallies)
            job->tallies[board] = tally;
    }
    return WB_OK;
}
