/* Every kernel against the contract, worked out here without the library. */
#include "support/library.h"

#include <worldbench/autotile.h>

constexpr int GUARD = 0xDB;
constexpr int MOST_STROKES = 4;

typedef struct trial {
    wb_autotile_options options;
    wb_canvas canvas;
    size_t cell_bytes, frame_bytes;
} trial;

static unsigned painted(const trial *t, int64_t x, int64_t y) {
    const int64_t width = t->canvas.width;
    const int64_t height = t->canvas.height;
    if ((x < 0 || y < 0 || x >= width || y >= height) && t->options.off_map != WB_OFF_MAP_WRAPS)
        return t->options.off_map == WB_OFF_MAP_PAINTED;
    return t->canvas.cells[(size_t)((y + height) % height) * t->canvas.stride +
                           (size_t)((x + width) % width)] != 0;
}

/* A blob's rank counts the masks up to its own in which each corner has both its edges. */
static unsigned blob_rank(unsigned mask) {
    static unsigned ranks[256];
    for (unsigned m = 0, rank = 0; m < 256 && !ranks[255]; m++)
        ranks[m] = rank += !((m & 1 && (m & 10) != 10) || (m & 4 && (m & 18) != 18) ||
                             (m & 32 && (m & 72) != 72) || (m & 128 && (m & 80) != 80));
    return ranks[mask];
}

static uint8_t right_frame(const trial *t, int64_t x, int64_t y) {
    if (!painted(t, x, y))
        return 0;
    const unsigned n = painted(t, x, y - 1);
    const unsigned w = painted(t, x - 1, y);
    const unsigned e = painted(t, x + 1, y);
    const unsigned s = painted(t, x, y + 1);
    const unsigned rank =
        t->options.scheme == WB_EDGE16
            ? 1 + n + 2 * w + 4 * e + 8 * s
            : blob_rank(2 * n + 8 * w + 16 * e + 64 * s + n * w * painted(t, x - 1, y - 1) +
                        4 * n * e * painted(t, x + 1, y - 1) +
                        32 * s * w * painted(t, x - 1, y + 1) +
                        128 * s * e * painted(t, x + 1, y + 1));
    return t->options.frames ? t->options.frames[rank - 1] : (uint8_t)rank;
}

static uint8_t *right_frames(const trial *t) {
    uint8_t *frames = memset(malloc(t->frame_bytes), GUARD, t->frame_bytes);
    for (uint32_t y = 0; y < t->canvas.height; y++)
        for (uint32_t x = 0; x < t->canvas.width; x++)
            frames[y * t->canvas.frame_stride + x] = right_frame(t, x, y);
    return frames;
}

/* Buffers are exact, so that the sanitizer sees any byte too many. */
static trial random_trial(uint32_t width, uint32_t height, uint64_t *seed) {
    static uint8_t table[WB_BLOB47];
    for (size_t i = 0; i < sizeof table; i++)
        table[i] = (uint8_t)test_random(seed);
    trial t = {wb_autotile_default_options(), .canvas = {.width = width, .height = height}};
    t.options.scheme = test_random(seed) % 2 ? WB_EDGE16 : WB_BLOB47;
    t.options.off_map = test_random(seed) % 3;
    t.options.frames = test_random(seed) % 3 ? nullptr : table + WB_BLOB47 - t.options.scheme;
    t.options.common.threads = 3;
    t.canvas.stride = width + test_random(seed) % 3;
    t.canvas.frame_stride = width + test_random(seed) % 3;
    t.cell_bytes = (height - 1) * t.canvas.stride + width;
    t.frame_bytes = (height - 1) * t.canvas.frame_stride + width;
    t.canvas.cells = malloc(t.cell_bytes);
    t.canvas.frames = malloc(t.frame_bytes);
    for (size_t i = 0; i < t.cell_bytes; i++)
        t.canvas.cells[i] = (uint8_t)(1U << test_random(seed) % 12);
    return t;
}

static wb_autotiler *tile(trial *t, const wb_kernel *kernel) {
    t->options.common.descriptor = kernel;
    wb_autotiler *tiler;
    assert_int_equal(wb_autotile_create(&t->options, &tiler), WB_OK);
    const wb_canvas *c = &t->canvas;
    memset(c->frames, GUARD, t->frame_bytes);
    const wb_grid grid = {c->cells, c->width, c->height, c->stride, WB_CELL_BYTES};
    assert_int_equal(wb_autotile_run(tiler, &grid, c->frames, c->frame_stride), WB_OK);
    return tiler;
}

static void try_whole_map(uint32_t width, uint32_t height, uint64_t *seed) {
    const kernel_set set = kernels_of("autotile", 0);
    trial t = random_trial(width, height, seed);
    uint8_t *right = right_frames(&t);
    for (size_t k = 0; k < set.count; k++) {
        wb_autotile_destroy(tile(&t, set.kernels[k]));
        if (memcmp(t.canvas.frames, right, t.frame_bytes) != 0)
            fail_msg("%s (%s) differs on %ux%u", set.kernels[k]->name,
                     wb_isa_name(set.kernels[k]->isa), width, height);
    }
    free(right);
    free(t.canvas.cells);
    free(t.canvas.frames);
}

static void maps_of_every_shape(void **) {
    uint64_t seed = 1;
    for (uint32_t width = 1; width <= 132; width++)
        for (uint32_t height = 1; height <= 14; height++)
            try_whole_map(width, height, &seed);
    try_whole_map(701, 603, &seed);
    try_whole_map(40001, 10, &seed);
}

static int64_t centre(int64_t from, int64_t to, int64_t i, int64_t steps) {
    return steps ? from + (int64_t)floor((2.0 * (double)(i * (to - from)) + (double)steps) /
                                         (2.0 * (double)steps))
                 : from;
}

static void paint(const wb_canvas *c, uint8_t *cells, wb_stroke s) {
    const int64_t steps = lround(fmax(abs(s.to_x - s.from_x), abs(s.to_y - s.from_y)));
    for (int64_t i = 0; i <= steps; i++) {
        const int64_t cx = centre(s.from_x, s.to_x, i, steps);
        const int64_t cy = centre(s.from_y, s.to_y, i, steps);
        for (int64_t y = cy - s.radius; y <= cy + s.radius; y++)
            for (int64_t x = cx - s.radius; x <= cx + s.radius; x++)
                if (x >= 0 && y >= 0 && x < c->width && y < c->height &&
                    (x - cx) * (x - cx) + (y - cy) * (y - cy) <= (int64_t)s.radius * s.radius)
                    cells[(size_t)y * c->stride + (size_t)x] = s.paint;
    }
}

static wb_stroke random_stroke(const wb_canvas *c, uint64_t *seed) {
    int32_t ends[4];
    for (size_t i = 0; i < 4; i++)
        ends[i] = (int32_t)(test_random(seed) % ((i % 2 ? c->height : c->width) + 12)) - 6;
    const size_t to = test_random(seed) % 2 * 2;
    const uint32_t radius = test_random(seed) % 2 ? 0 : test_random(seed) % 7;
    return (wb_stroke){ends[0],      ends[1], ends[to],
                       ends[to + 1], radius,  (uint8_t)(test_random(seed) % 2 * 200)};
}

static void try_edit(const trial *t, wb_autotiler *tiler, uint64_t *seed) {
    const wb_canvas *c = &t->canvas;
    uint8_t *cells = memcpy(malloc(t->cell_bytes), c->cells, t->cell_bytes);
    uint8_t *mirror = memcpy(malloc(t->frame_bytes), c->frames, t->frame_bytes);
    wb_stroke strokes[MOST_STROKES];
    const size_t count = test_random(seed) % 2 ? 1 : test_random(seed) % MOST_STROKES;
    for (size_t i = 0; i < count; i++)
        paint(c, cells, strokes[i] = random_stroke(c, seed));
    wb_frame_changes changes;
    assert_int_equal(wb_autotile_edit(tiler, c, strokes, count, &changes), WB_OK);
    assert_memory_equal(c->cells, cells, t->cell_bytes);
    uint8_t *right = right_frames(t);
    assert_memory_equal(c->frames, right, t->frame_bytes);
    for (size_t i = 0; i < changes.count; i++) {
        const wb_frame_change change = changes.changes[i];
        const size_t at = change.cell.y * c->frame_stride + change.cell.x;
        assert_int_equal(change.before, mirror[at]);
        assert_int_equal(change.after, right[at]);
        assert_int_not_equal(change.before, change.after);
        mirror[at] = change.after;
    }
    assert_memory_equal(mirror, right, t->frame_bytes);
    free(right);
    free(mirror);
    free(cells);
}

static void edits_report_just_what_changed(void **) {
    static const uint32_t shapes[][2] = {{1, 1}, {2, 3}, {1, 9}, {9, 1}, {17, 13}, {300, 9}};
    const kernel_set set = kernels_of("autotile", 0);
    uint64_t seed = 2;
    for (size_t i = 0; i < 10 * set.count * COUNT_OF(shapes); i++) {
        const uint32_t *shape = shapes[i / set.count % COUNT_OF(shapes)];
        trial t = random_trial(shape[0], shape[1], &seed);
        wb_autotiler *tiler = tile(&t, set.kernels[i % set.count]);
        for (int edit = 0; edit < 30; edit++)
            try_edit(&t, tiler, &seed);
        wb_autotile_destroy(tiler);
        free(t.canvas.cells);
        free(t.canvas.frames);
    }
}

static void a_failed_call_changes_nothing(void **) {
    uint8_t cells[4] = {1, 1, 0, 1};
    uint8_t frames[4];
    const wb_canvas canvas = {cells, frames, 2, .height = 2};
    wb_stroke strokes[2] = {{.paint = 0}, {.radius = WB_MAX_BRUSH + 1}};
    ledger book = {};
    wb_autotile_options options = wb_autotile_default_options();
    options.common.allocator = counted_allocator(&book);
    wb_autotiler *tiler;
    assert_int_equal(wb_autotile_create(&options, &tiler), WB_OK);
    const wb_grid bits = {(const uint8_t[]){3, 2}, 2, 2, 0, WB_CELL_BITS};
    assert_int_equal(wb_autotile_run(tiler, &bits, frames, 1), WB_INVALID_ARGUMENT);
    assert_int_equal(wb_autotile_run(tiler, &bits, frames, 0), WB_OK);
    assert_int_equal(wb_autotile_edit(tiler, &canvas, strokes, 2, nullptr), WB_OUT_OF_RANGE);
    for (size_t failing = 1; failing <= 2; failing++) {
        book.failing = book.allocations + failing;
        assert_int_equal(wb_autotile_edit(tiler, &canvas, strokes, 1, nullptr), WB_OUT_OF_MEMORY);
    }
    assert_memory_equal(cells, "\1\1\0\1", 4);
    assert_memory_equal(frames, "\5\13\0\2", 4);
    /* A stroke that misses the map needs no room, however large both are. */
    const wb_stroke missing = {-30000, -9000, -30000, 9000, 2000, 1};
    constexpr size_t SIDE = 4096;
    uint8_t *both = calloc(2 * SIDE, SIDE);
    const wb_canvas large = {both, both + SIDE * SIDE, SIDE, .height = SIDE};
    assert_int_equal(wb_autotile_edit(tiler, &large, &missing, 1, nullptr), WB_OK);
    free(both);
    assert_true(book.bytes_held < 200000);
    wb_autotile_destroy(tiler);
    assert_int_equal(book.bytes_held, 0);
    options.scheme = (wb_tile_scheme)48;
    assert_int_equal(wb_autotile_create(&options, &tiler), WB_INVALID_ARGUMENT);
    assert_int_equal(wb_autotile_mask(WB_BLOB47, 47), 255);
    assert_int_equal(wb_autotile_mask(WB_EDGE16, 16), 90);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_of_every_shape),
        cmocka_unit_test(edits_report_just_what_changed),
        cmocka_unit_test(a_failed_call_changes_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
