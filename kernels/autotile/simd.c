/* Tiles a vector of cells at a time. Loads that are one byte apart give each cell its neighbours:
 *
 *     row above     N N N N ...
 *     own row     W . . . . ...     loaded at x - 1, x and x + 1
 *     row below     S S S S ...
 *
 * `edge16` is arithmetic, 1 + N + 2W + 4E + 8S, a row at a time, which suits the cache best.
 * `blob47` has more to do for each row, so it takes a *band* of rows and works on each once for the
 * three that it touches. Its frames come from tables of 16 bytes, held in registers and read by a
 * byte shuffle. O(cells / bytes in a vector), which is close to the cost of a copy. */
#include "core/simd.h"
#include "autotile/tiler.h"

enum { OFF_MAP_ROW };
/* The rows of a band. With those above and below, and the frames, they fill the eight ways of a
 * cache set. */
constexpr int BAND = 3;

/* A row's three cells round a column are a number: 1 for the left, 2 for its own and 4 for the
 * right. The rank of a blob's mask is the sum of a part for each of the three rows. An outer row's
 * is looked up by its edge, the corners that count, and 8 if the middle has both W and E, which is
 * the AND of a table for the outer row and one for the middle. For an empty cell that index has
 * 128, and gives 0. */
static const uint8_t OUTER_ROW[16] = {136, 136, 138, 139, 136, 136, 142, 143};
static const uint8_t MIDDLE_ROW[16] = {128, 128, 2, 3, 128, 128, 6, 15};
static const uint8_t ABOVE_PART[16] = {[2] = 1,  [3] = 2,  [6] = 2, [10] = 1,
                                       [11] = 2, [14] = 3, [15] = 4};
static const uint8_t BELOW_PART[16] = {[2] = 13,  [3] = 24,  [6] = 29, [10] = 13,
                                       [11] = 21, [14] = 29, [15] = 34};
static const uint8_t MIDDLE_PART[16] = {[2] = 1, [3] = 3, [6] = 6, [7] = 9};

typedef struct tiling {
    const wb_autotile_job *job;
    const uint8_t *off_map_row;
    size_t strips;
} tiling;

typedef struct band {
    const uint8_t *rows[BAND + 2];
    uint8_t *frames[BAND];
    size_t width;
    wb_off_map off_map;
    wb_bytes by_rank[3]; /* from rank 1 */
} band;

/* What each copy of the loops is compiled for. */
typedef struct style {
    wb_tile_scheme scheme;
    bool is_custom;
    size_t rows; /* of a band */
} style;

typedef enum place { AT_LEFT, INSIDE, AT_RIGHT } place;

/* The cells one step to the left, or to the right, of those at x. */
WB_INLINE wb_bytes beside(const band *b, const uint8_t *row, size_t x, place at, bool left) {
    if (at != (left ? AT_LEFT : AT_RIGHT))
        return wb_bytes_load(left ? row + x - 1 : row + x + 1);
    const uint8_t off_map = b->off_map == WB_OFF_MAP_WRAPS ? row[left ? b->width - 1 : 0]
                                                           : b->off_map == WB_OFF_MAP_PAINTED;
    const wb_bytes cells = wb_bytes_load(row + x);
    return left ? wb_bytes_from_left(cells, off_map) : wb_bytes_from_right(cells, off_map);
}

/* Stores the ranks, or their frames in a custom table of so many parts of 16. An index past 15 is
 * made to give 0, and so does rank 0. */
WB_INLINE void write_frames(const band *b, uint8_t *to, wb_bytes ranks, unsigned custom_tables) {
    wb_bytes frames = custom_tables ? (wb_bytes){} : ranks;
#pragma GCC unroll 3
    for (unsigned i = 0; i < custom_tables; i++) {
        const wb_bytes indices = ranks - (uint8_t)(1 + 16 * i);
        frames |= wb_bytes_look_up(b->by_rank[i], indices | (wb_bytes)(indices > 15));
    }
    wb_bytes_store(to, frames);
}

/* 1 << shift for each painted cell. Flags are 0 or 1, so they can be shifted as whole lanes. */
WB_INLINE wb_bytes flags_shifted(wb_bytes cells, int shift) {
    const wb_bytes flags = wb_bytes_flags(cells);
    return shift == 1 ? flags + flags : (wb_bytes)((wb_lanes)flags << shift);
}

WB_INLINE void edge16(const band *b, size_t x, place at, bool is_custom) {
    const wb_bytes mask = flags_shifted(wb_bytes_load(b->rows[0] + x), 0) |
                          flags_shifted(beside(b, b->rows[1], x, at, true), 1) |
                          flags_shifted(beside(b, b->rows[1], x, at, false), 2) |
                          flags_shifted(wb_bytes_load(b->rows[2] + x), 3);
    const wb_bytes is_empty = (wb_bytes)(wb_bytes_load(b->rows[1] + x) == 0);
    write_frames(b, b->frames[0] + x, (mask + 1) & ~is_empty, is_custom ? 1 : 0);
}

WB_INLINE wb_bytes three_cells(const band *b, const uint8_t *row, size_t x, place at) {
    return flags_shifted(beside(b, row, x, at, true), 0) |
           flags_shifted(wb_bytes_load(row + x), 1) |
           flags_shifted(beside(b, row, x, at, false), 2);
}

#define LOOK_UP(table, indices) wb_bytes_look_up(wb_bytes_table(table), indices)

WB_INLINE void blob47(const band *b, size_t x, place at, size_t rows, bool is_custom) {
    wb_bytes above = LOOK_UP(OUTER_ROW, three_cells(b, b->rows[0], x, at));
    wb_bytes own = three_cells(b, b->rows[1], x, at);
#pragma GCC unroll 8
    for (size_t y = 0; y < rows; y++) {
        const wb_bytes below = three_cells(b, b->rows[y + 2], x, at);
        const wb_bytes middle = LOOK_UP(MIDDLE_ROW, own);
        const wb_bytes ranks = LOOK_UP(ABOVE_PART, above & middle) + LOOK_UP(MIDDLE_PART, own) +
                               LOOK_UP(BELOW_PART, LOOK_UP(OUTER_ROW, below) & middle);
        write_frames(b, b->frames[y] + x, ranks, is_custom ? 3 : 0);
        above = LOOK_UP(OUTER_ROW, own);
        own = below;
    }
}

WB_INLINE void tile_vector(const band *b, size_t x, place at, style s) {
    if (s.scheme == WB_EDGE16)
        edge16(b, x, at, s.is_custom);
    else
        blob47(b, x, at, s.rows, s.is_custom);
}

/* Tiles a band from left to right. The last vector overlaps the one before it. */
WB_INLINE void tile_band(const band *b, style s) {
    WB_ASSERT(b->width > WB_BYTES);
    tile_vector(b, 0, AT_LEFT, s);
#pragma GCC unroll 2
    for (size_t x = WB_BYTES; x + WB_BYTES < b->width; x += WB_BYTES)
        tile_vector(b, x, INSIDE, s);
    tile_vector(b, b->width - WB_BYTES, AT_RIGHT, s);
}

static const uint8_t *row_at(const tiling *t, size_t y) {
    const wb_grid *grid = &t->job->grid;
    if (y < grid->height)
        return wb_grid_row(grid, y);
    return t->off_map_row ? t->off_map_row
                          : wb_grid_row(grid, y == grid->height ? 0 : grid->height - 1);
}

/* Tiles the rows from `top` up to `bottom`. The last band overlaps the one before it. */
WB_INLINE void tile_rows(const tiling *t, size_t top, size_t bottom, style s) {
    const wb_autotile_job *job = t->job;
    band b = {.width = job->grid.width, .off_map = job->tileset->off_map};
    for (size_t i = 0; i < 3; i++)
        b.by_rank[i] = wb_bytes_table(job->tileset->by_rank + 1 + 16 * i);
    const size_t rows = s.rows;
    WB_ASSERT(rows <= BAND && (top == bottom || top + rows <= bottom));
    for (size_t next = top; next < bottom; next += rows) {
        const size_t y = WB_MIN(next, bottom - rows);
#pragma GCC unroll 10
        for (size_t i = 0; i < rows + 2; i++)
            b.rows[i] = row_at(t, y + i - 1);
#pragma GCC unroll 8
        for (size_t i = 0; i < rows; i++)
            b.frames[i] = job->frames + (y + i) * job->frame_stride;
        tile_band(&b, s);
    }
}

WB_INLINE void tile_scheme(const tiling *t, size_t top, size_t bottom, bool is_custom) {
    if (t->job->tileset->scheme == WB_EDGE16)
        tile_rows(t, top, bottom, (style){WB_EDGE16, is_custom, 1});
    else if (bottom - top < BAND)
        tile_rows(t, top, bottom, (style){WB_BLOB47, is_custom, 1});
    else
        tile_rows(t, top, bottom, (style){WB_BLOB47, is_custom, BAND});
}

/* Rows that are wider than a vector. Where a look-up is slow, only plain `edge16` comes here. */
static void tile_wide(const tiling *t, size_t top, size_t bottom) {
    if (!WB_BYTES_LOOK_UP_AT_ONCE)
        tile_rows(t, top, bottom, (style){WB_EDGE16, false, 1});
    else if (t->job->tileset->is_custom)
        tile_scheme(t, top, bottom, true);
    else
        tile_scheme(t, top, bottom, false);
}

/* Narrower rows are laid end to end, with their off-map cells between them, and tiled as one. */
static void tile_narrow(const tiling *t, size_t top, size_t bottom) {
    constexpr int STAGE = 4096;
    const wb_autotile_job job = *t->job;
    const size_t width = job.grid.width;
    const size_t pitch = width + 2;
    const bool wraps = job.tileset->off_map == WB_OFF_MAP_WRAPS;
    const uint8_t off_map = job.tileset->off_map == WB_OFF_MAP_PAINTED;
    uint8_t cells[STAGE + WB_BYTES];
    uint8_t frames[STAGE + WB_BYTES];
    for (size_t rows; top < bottom; top += rows) {
        rows = WB_MIN(bottom - top, STAGE / pitch - 2);
        for (size_t i = 0; i < rows + 2; i++) {
            const uint8_t *row = row_at(t, top + i - 1);
            uint8_t *to = cells + i * pitch;
            to[0] = wraps ? row[width - 1] : off_map;
            wb_copy_short(to + 1, row, width);
            to[width + 1] = wraps ? row[0] : off_map;
        }
        memset(cells + (rows + 2) * pitch, 0, WB_BYTES);
        wb_autotile_job joined = job;
        joined.grid =
            (wb_grid){cells, (uint32_t)(rows * pitch + WB_BYTES), 3, pitch, WB_CELL_BYTES};
        joined.frames = frames;
        joined.frame_stride = 0;
        tile_wide(&(tiling){&joined, nullptr, 1}, 1, 2);
        for (size_t i = 0; i < rows; i++)
            wb_copy_short(job.frames + (top + i) * job.frame_stride, frames + i * pitch + 1, width);
    }
}

static void tile_strip(void *argument, size_t strip) {
    constexpr int MOST_BY_TABLE = 16;
    const tiling *t = argument;
    const wb_autotile_job *job = t->job;
    const size_t top = wb_share_start(job->grid.height, strip, t->strips);
    const size_t bottom = wb_share_start(job->grid.height, strip + 1, t->strips);
    const bool needs_tables = job->tileset->scheme != WB_EDGE16 || job->tileset->is_custom;
    if (job->grid.width * (bottom - top) <= MOST_BY_TABLE ||
        (needs_tables && !WB_BYTES_LOOK_UP_AT_ONCE)) {
        for (size_t y = top; y < bottom; y++)
            wb_autotile_table_span(job, (wb_cell){0, (uint32_t)y}, job->grid.width,
                                   job->frames + y * job->frame_stride);
    } else if (job->grid.width <= WB_BYTES) {
        tile_narrow(t, top, bottom);
    } else {
        tile_wide(t, top, bottom);
    }
}

static wb_status run(wb_context *context, const wb_autotile_job *job) {
    tiling t = {job, nullptr, wb_autotile_strips(context, job)};
    if (job->tileset->off_map != WB_OFF_MAP_WRAPS) {
        uint8_t *row = wb_scratch(context, OFF_MAP_ROW, job->grid.width);
        if (!row)
            return WB_OUT_OF_MEMORY;
        t.off_map_row = memset(row, job->tileset->off_map == WB_OFF_MAP_PAINTED, job->grid.width);
    }
    wb_parallel_for(context, t.strips, tile_strip, &t);
    return WB_OK;
}

/* An edit's spans are too short for bands. */
static const wb_autotile_functions functions = {run, wb_autotile_table_span};

const wb_kernel WB_PER_ISA(wb_autotile_simd) = {
    .spec = "autotile",
    .name = "simd",
    .summary = "a vector of cells at a time, in bands of rows",
    .isa = WB_VARIANT_ISA,
    .threading = WB_THREADED,
    .functions = &functions,
};

const wb_kernel WB_PER_ISA(wb_autotile_auto) = {
    .spec = "autotile",
    .name = "auto",
    .summary = "the default: simd",
    .isa = WB_VARIANT_ISA,
    .threading = WB_THREADED,
    .functions = &functions,
};
