/* Every registered kernel, at every instruction set and thread count, against the oracle. */
#include "oracle.h"
#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <worldbench/kernel.h>

constexpr int MOST_THREADS = 7;
constexpr int GUARD = 0x5A;

static const wb_adjacency FOUR = {.connectivity = WB_CONNECT_4};
static const wb_adjacency EIGHT = {.connectivity = WB_CONNECT_8};

/* How a sample is handed over. */
typedef struct call {
    size_t gap; /* between rows, and before the first */
    bool bits, without_labels;
} call;

static bool is_tested(const wb_kernel *kernel) {
    return strcmp(kernel->spec, "label") == 0 && kernel->role == WB_ROLE_KERNEL &&
           wb_isa_available(kernel->isa);
}

static wb_labeler *new_labeler(const wb_kernel *kernel, int threads, wb_adjacency adjacency,
                               bool stats) {
    wb_label_options options = wb_label_default_options();
    options.common.descriptor = kernel;
    options.common.threads = threads;
    options.adjacency = adjacency;
    options.stats = stats;
    wb_labeler *labeler = nullptr;
    return wb_label_create(&options, &labeler) == WB_OK ? labeler : nullptr;
}

/* Ends right after the last cell, so that a sanitizer sees any read past it. Gaps are open. */
static uint8_t *lay_out_cells(const sample *s, call how, wb_grid *grid) {
    size_t row_bytes = how.bits ? (s->width + 7) / 8 : s->width;
    size_t stride = row_bytes + how.gap;
    uint8_t *block = malloc(stride * s->height);
    memset(block, 0xFF, stride * s->height);
    for (size_t y = 0; y < s->height; y++) {
        uint8_t *row = block + how.gap + y * stride;
        const uint8_t *cells = s->cells + y * s->width;
        for (size_t x = 0; how.bits && x < s->width; x++)
            row[x / 8] ^= (uint8_t)(!cells[x] << x % 8);
        if (!how.bits)
            memcpy(row, cells, s->width);
    }
    *grid = (wb_grid){block + how.gap, s->width, s->height, how.gap ? stride : 0,
                      how.bits ? WB_CELL_BITS : WB_CELL_BYTES};
    return block;
}

static const char *fault_in_labels(const sample *s, const uint32_t *block, size_t gap) {
    for (size_t y = 0; y < s->height; y++, block += gap + s->width) {
        for (size_t x = 0; x < gap; x++)
            if (block[x] != GUARD * 0x01010101U)
                return "wrote between rows";
        if (memcmp(block + gap, s->labels + y * s->width, s->width * sizeof *block) != 0)
            return "wrong labels";
    }
    return nullptr;
}

static bool same_region(const wb_region *a, const wb_region *b) {
    return a->min_x == b->min_x && a->min_y == b->min_y && a->max_x == b->max_x &&
           a->max_y == b->max_y && a->area == b->area && a->centroid_x == b->centroid_x &&
           a->centroid_y == b->centroid_y;
}

/* NULL if the answer is right. */
static const char *fault_in_run(wb_labeler *labeler, const sample *s, call how, bool stats) {
    wb_grid grid;
    uint8_t *cells = lay_out_cells(s, how, &grid);
    size_t stride = s->width + how.gap;
    uint32_t *labels = malloc(stride * s->height * sizeof *labels);
    memset(labels, GUARD, stride * s->height * sizeof *labels);

    wb_label_result result;
    const char *fault = nullptr;
    if (wb_label_run(labeler, &grid, how.without_labels ? nullptr : labels + how.gap,
                     how.gap ? stride : 0, &result) != WB_OK)
        fault = "refused";
    else if (result.count != s->count)
        fault = "wrong count";
    else if (!how.without_labels)
        fault = fault_in_labels(s, labels, how.gap);
    for (size_t i = 0; stats && !fault && i < s->count; i++)
        if (!same_region(&result.regions[i], &s->regions[i]))
            fault = "wrong statistics";
    free(cells);
    free(labels);
    return fault;
}

/* One labeler serves all the samples, so each call but the first meets used state. The way of
 * calling turns with the sample and the thread count. */
static void check_kernel(const wb_kernel *kernel, int threads, bool stats, const sample *samples,
                         size_t count) {
    static const call calls[] = {
        {0}, {.gap = 3}, {.bits = true}, {.gap = 5, .bits = true}, {.without_labels = true}};
    wb_labeler *labeler = new_labeler(kernel, threads, samples->adjacency, stats);
    for (size_t i = 0; i < count; i++) {
        const sample *s = &samples[i];
        size_t way = (i + (size_t)threads - 1) % COUNT_OF(calls);
        const char *fault = fault_in_run(labeler, s, calls[way], stats);
        if (fault)
            fail_msg("%s: %s %s, %d threads, sample %zu (%ux%u), connectivity %d, stagger %d, "
                     "wrap %d, stats %d, call %zu",
                     fault, kernel->name, wb_isa_name(kernel->isa), threads, i, s->width, s->height,
                     s->adjacency.connectivity, s->adjacency.stagger, s->adjacency.wrap, stats,
                     way);
    }
    wb_label_destroy(labeler);
}

/* The samples share one adjacency. Frees them. */
static void check_every_kernel(sample *samples, size_t count) {
    wb_kernel_list list = wb_builtin_kernels();
    size_t tested = 0;
    for (size_t i = 0; i < list.count; i++) {
        if (!is_tested(list.kernels[i]))
            continue;
        tested++;
        int most = list.kernels[i]->threading == WB_SERIAL ? 1 : MOST_THREADS;
        for (int threads = 1; threads <= most; threads++)
            for (int stats = 0; stats < 2; stats++)
                check_kernel(list.kernels[i], threads, stats, samples, count);
    }
    assert_true(tested >= 8);
    for (size_t i = 0; i < count; i++)
        sample_free(&samples[i]);
}

static sample solved_noise(uint32_t width, uint32_t height, wb_adjacency adjacency,
                           unsigned percent, unsigned grain, uint64_t *seed) {
    sample s = sample_new(width, height, adjacency);
    sample_fill_noise(&s, percent, grain, seed);
    sample_solve(&s);
    return s;
}

static void check_noise(wb_adjacency adjacency, uint64_t *seed) {
    static const uint32_t widths[] = {1, 2, 3, 17, 63, 64, 65, 128, 130, 200, 514};
    static const uint32_t heights[] = {1, 2, 3, 7, 16, 33};
    static const unsigned percents[] = {0, 3, 10, 30, 40, 50, 55, 60, 70, 90, 98, 100};
    static const unsigned grains[] = {1, 1, 1, 1, 2, 3, 4, 8, 70};
    sample samples[COUNT_OF(widths) * COUNT_OF(heights) + 1];
    size_t count = 0;
    for (size_t h = 0; h < COUNT_OF(heights); h++)
        for (size_t w = 0; w < COUNT_OF(widths); w++)
            if (wb_adjacency_check(adjacency, widths[w], heights[h]) == WB_OK)
                samples[count++] = solved_noise(widths[w], heights[h], adjacency,
                                                percents[test_random(seed) % COUNT_OF(percents)],
                                                grains[test_random(seed) % COUNT_OF(grains)], seed);
    samples[count++] = solved_noise(530, 134, adjacency, 52, 1, seed);
    check_every_kernel(samples, count);
}

static void every_adjacency_on_noise(void **) {
    uint64_t seed = 1;
    for (wb_wrap wrap = WB_WRAP_NONE; wrap <= WB_WRAP_XY; wrap++) {
        check_noise((wb_adjacency){.connectivity = WB_CONNECT_4, .wrap = wrap}, &seed);
        check_noise((wb_adjacency){.connectivity = WB_CONNECT_8, .wrap = wrap}, &seed);
        for (wb_stagger stagger = 0; stagger <= WB_STAGGER_EVEN_COLUMNS; stagger++)
            check_noise((wb_adjacency){WB_CONNECT_HEX, stagger, wrap}, &seed);
    }
}

/* `rows` is a pattern such as 10/00, repeated to fill the size. */
static void check_pattern(const char *rows, uint32_t width, uint32_t height, wb_adjacency adjacency,
                          uint32_t regions) {
    size_t pattern_width = strcspn(rows, "/");
    size_t pattern_height = (strlen(rows) + 1) / (pattern_width + 1);
    sample s = sample_new(width, height, adjacency);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            s.cells[y * width + x] =
                rows[y % pattern_height * (pattern_width + 1) + x % pattern_width] == '1';
    sample_solve(&s);
    assert_int_equal(s.count, regions);
    check_every_kernel(&s, 1);
}

static void long_columns(void **) {
    check_pattern("1/0/1", 1, 300, FOUR, 101);
    check_pattern("1/0/1", 1, 300, (wb_adjacency){WB_CONNECT_8, .wrap = WB_WRAP_X}, 101);
    check_pattern("1/0/1", 1, 300, (wb_adjacency){WB_CONNECT_HEX, .wrap = WB_WRAP_XY}, 100);
}

static void faults_known_from_other_libraries(void **) {
    for (int diagonal = 0; diagonal < 2; diagonal++) {
        wb_adjacency adjacency = diagonal ? EIGHT : FOUR;
        check_pattern("10101", 5, 1, adjacency, 3);
        check_pattern("000/010/000", 3, 3, adjacency, 1);
        check_pattern("11/11", 2, 2, adjacency, 1);
        check_pattern("1010101/1110111/0011100", 7, 3, adjacency, 1);
        check_pattern("10/00", 512, 512, adjacency, 65536);
        check_pattern("10/00", 20001, 3, adjacency, 20002);
        for (uint32_t height = 3; height <= 15; height += 2)
            check_pattern("10/00", 9, height, adjacency, 5 * (height + 1) / 2);
        check_pattern("10/01", 129, 9, adjacency, diagonal ? 1 : 581);
    }
}

static void hexes_lean_as_documented(void **) {
    for (wb_stagger stagger = 0; stagger <= WB_STAGGER_EVEN_COLUMNS; stagger++) {
        bool odd = stagger == WB_STAGGER_ODD_ROWS || stagger == WB_STAGGER_ODD_COLUMNS;
        wb_adjacency hex = {WB_CONNECT_HEX, stagger, WB_WRAP_NONE};
        check_pattern("01/10", 2, 2, hex, odd ? 1 : 2);
        check_pattern("10/01", 2, 2, hex, odd ? 2 : 1);
    }
}

static void diagonal_contact_at_a_tile_corner(void **) {
    /* Cell (512, 128) starts a tile, a word and, with two threads, a strip. */
    const size_t corner = 128 * 600 + 512;
    sample samples[2] = {sample_new(600, 256, EIGHT), sample_new(600, 256, EIGHT)};
    samples[0].cells[corner] = samples[0].cells[corner - 601] = 1;
    samples[1].cells[corner - 1] = samples[1].cells[corner - 600] = 1;
    for (size_t i = 0; i < 2; i++) {
        sample_solve(&samples[i]);
        assert_int_equal(samples[i].count, 1);
    }
    check_every_kernel(samples, 2);
}

/* Large enough for `auto` to use every thread, and for streaming stores. */
static void large_grid_with_auto(void **) {
    uint64_t seed = 2;
    sample s = solved_noise(4100, 3075, FOUR, 58, 3, &seed);
    wb_kernel_list list = wb_builtin_kernels();
    for (size_t i = 0; i < list.count; i++) {
        if (is_tested(list.kernels[i]) && strcmp(list.kernels[i]->name, "auto") == 0) {
            wb_labeler *labeler = new_labeler(list.kernels[i], MOST_THREADS, FOUR, true);
            assert_null(fault_in_run(labeler, &s, (call){}, true));
            assert_null(fault_in_run(labeler, &s, (call){.gap = 1}, true));
            wb_label_destroy(labeler);
        }
    }
    sample_free(&s);
}

#ifdef __linux__
#include <pthread.h>

static void *label_with_every_kernel(void *argument) {
    const sample *s = argument;
    wb_kernel_list list = wb_builtin_kernels();
    const char *fault = nullptr;
    for (size_t i = 0; i < 3 * list.count && !fault; i++) {
        if (is_tested(list.kernels[i % list.count])) {
            wb_labeler *labeler = new_labeler(list.kernels[i % list.count], 2, s->adjacency, true);
            fault = fault_in_run(labeler, s, (call){}, true);
            wb_label_destroy(labeler);
        }
    }
    return (void *)fault;
}

static void concurrent_callers(void **) {
    uint64_t seed = 3;
    sample samples[4];
    pthread_t callers[COUNT_OF(samples)];
    for (uint32_t i = 0; i < COUNT_OF(samples); i++)
        samples[i] = solved_noise(200 + i, 150, i % 2 ? EIGHT : FOUR, 50, 1, &seed);
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        assert_int_equal(pthread_create(&callers[i], nullptr, label_with_every_kernel, &samples[i]),
                         0);
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        void *fault = nullptr;
        pthread_join(callers[i], &fault);
        sample_free(&samples[i]);
        assert_null(fault);
    }
}
#endif

int main(void) {
    for (wb_isa isa = 0; isa < WB_ISA_COUNT; isa++)
        printf("%s: %s\n", wb_isa_name(isa), wb_isa_available(isa) ? "tested" : "not on this CPU");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_adjacency_on_noise),
        cmocka_unit_test(faults_known_from_other_libraries),
        cmocka_unit_test(long_columns),
        cmocka_unit_test(hexes_lean_as_documented),
        cmocka_unit_test(diagonal_contact_at_a_tile_corner),
        cmocka_unit_test(large_grid_with_auto),
#ifdef __linux__
        cmocka_unit_test(concurrent_callers),
#endif
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
