/* What the typed API promises beyond right answers: refusals and memory. */
#include "support/library.h"
#include "trial.h"

static wb_neighbors *index_for(const wb_kernel *kernel, ledger *book) {
    wb_options options = wb_default_options();
    options.descriptor = kernel;
    options.allocator = counted_allocator(book);
    wb_neighbors *index = nullptr;
    return wb_neighbors_create(&options, &index) == WB_OK ? index : nullptr;
}

static size_t pair_count(wb_neighbors *index) {
    wb_pair pairs[3];
    size_t count;
    assert_int_equal(wb_neighbors_pairs(index, 1, pairs, 3, &count), WB_OK);
    return count;
}

static void assert_blames(wb_neighbors *index, wb_status found, wb_status status,
                          uint32_t culprit) {
    assert_int_equal(found, status);
    assert_int_equal(wb_neighbors_culprit(index), culprit);
}

static void try_refusals(wb_neighbors *index) {
    struct {
        wb_vec2 at;
        float health;
    } units[] = {{{0, 0}, NAN}, {{1, 0}, NAN}, {{9, 0}, NAN}};
    const wb_units all = {&units->at, 3, sizeof *units, nullptr};
    const float wrong[] = {NAN, -NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        units[2].at = i % 2 ? (wb_vec2){wrong[i], 0} : (wb_vec2){0, wrong[i]};
        assert_blames(index, wb_neighbors_build(index, &all, 1, 0), WB_NOT_FINITE, 2);
        assert_int_equal(pair_count(index), 0);
    }
    units[2].at = (wb_vec2){9, 0};
    assert_blames(index, wb_neighbors_build(index, &all, -1, 0), WB_NOT_FINITE, WB_NO_UNIT);
    assert_int_equal(
        wb_neighbors_build(index, &(wb_units){&units->at, .count = WB_MAX_UNITS + 1}, 1, 0),
        WB_TOO_LARGE);
    assert_int_equal(wb_neighbors_build(index, &all, 1, 0.5F), WB_OK);

    assert_blames(index, wb_neighbors_move(index, (wb_vec2[]){{-0.5F, 0}, {1, 0.6F}, {9, 0}}, 0),
                  WB_OUT_OF_RANGE, 1);
    assert_blames(index, wb_neighbors_move(index, (wb_vec2[]){{NAN, 0}, {1, 0}, {9, 0}}, 0),
                  WB_NOT_FINITE, 0);
    assert_int_equal(pair_count(index), 1);
    assert_int_equal(wb_neighbors_move(index, (wb_vec2[]){{-0.5F, 0}, {1, 0}, {9, 0}}, 0), WB_OK);
    assert_int_equal(pair_count(index), 0);

    size_t count;
    uint32_t ids[3];
    wb_span spans[2];
    const wb_vec2 points[] = {{0, 0}, {INFINITY, 0}};
    assert_int_equal(wb_neighbors_pairs(index, 1.1F, nullptr, 0, &count), WB_OUT_OF_RANGE);
    assert_blames(
        index, wb_neighbors_within(index, &(wb_queries){points, .count = 2}, spans, ids, 3, &count),
        WB_NOT_FINITE, 1);
    assert_blames(
        index,
        wb_neighbors_within(index, &(wb_queries){points, 1, .radii = wrong}, spans, ids, 3, &count),
        WB_NOT_FINITE, 0);
    assert_int_equal(wb_neighbors_candidates(index, points[0], 20, ids, 2, &count), WB_NO_ROOM);
    assert_int_equal(count, 3);
    assert_int_equal(wb_neighbors_nearest(index, &(wb_queries){.radius = 1}, ids),
                     WB_INVALID_ARGUMENT);

    assert_int_equal(wb_neighbors_build(index, &(wb_units){}, 1, 0), WB_OK);
    assert_int_equal(
        wb_neighbors_nearest(index, &(wb_queries){points, 1, nullptr, 1, (uint8_t[]){0}}, ids),
        WB_OK);
    assert_int_equal(ids[0], WB_NO_UNIT);
}

static void refusals_name_the_culprit(void **) {
    const kernel_set set = kernels_of("neighbors", 0);
    for (size_t k = 0; k < set.count; k++) {
        ledger book = {};
        wb_neighbors *index = index_for(set.kernels[k], &book);
        try_refusals(index);
        wb_neighbors_destroy(index);
    }
}

static wb_vec2 close_together(size_t unit, uint64_t *seed) {
    return (wb_vec2){(float)(unit % 20), 8 * signed_share(seed)};
}

static wb_vec2 far_apart(size_t unit, uint64_t *seed) {
    return (wb_vec2){(float)(unit % 20) * 1e8F, (float)(unit % 7) * 1e6F + 3 * signed_share(seed)};
}

static void memory_follows_the_units_and_is_kept(void **) {
    uint64_t seed = 1;
    trial close = trial_new(1000, close_together, 1, 0.1F, &seed);
    trial far = trial_new(1000, far_apart, 1, 0.1F, &seed);
    const kernel_set set = kernels_of("neighbors", 0);
    for (size_t k = 0; k < set.count; k++) {
        bool reached = true;
        for (size_t failing = 1; reached; failing++) {
            ledger book = {.failing = failing};
            wb_neighbors *index = index_for(set.kernels[k], &book);
            const wb_units units = {close.built, close.count, 0, close.teams};
            const wb_status status =
                index ? wb_neighbors_build(index, &units, 1, 0.1F) : WB_OUT_OF_MEMORY;
            const size_t allocations = book.allocations;
            reached = allocations >= failing;
            assert_int_equal(status, reached ? WB_OUT_OF_MEMORY : WB_OK);
            if (index)
                trial_run(&far, index, 100);
            assert_true(reached || book.allocations == allocations);
            assert_true(book.bytes_held < 120 * far.count);
            wb_neighbors_destroy(index);
            assert_int_equal(book.bytes_held, 0);
        }
    }
    trial_free(&close);
    trial_free(&far);
}

static wb_neighbors *default_index(ledger *book) {
    return index_for(wb_find_kernel(wb_builtin_kernels(), "neighbors", "auto", WB_ISA_AVX512),
                     book);
}

static void an_army_can_dwindle_and_grow_again(void **) {
    static const size_t counts[] = {300, 16, 17, 1, 300};
    uint64_t seed = 2;
    ledger book = {};
    wb_neighbors *index = default_index(&book);
    size_t allocations = 0;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        trial t = trial_new(counts[i], close_together, 1, 0.1F, &seed);
        t.range = 1;
        trial_run(&t, index, 1);
        assert_true(i == 0 || counts[i] > 17 || book.allocations == allocations);
        allocations = book.allocations;
        trial_free(&t);
    }
    wb_neighbors_destroy(index);
}

static void a_far_search_survives_a_lack_of_memory(void **) {
    constexpr int COUNT = 4000;
    static wb_vec2 at[COUNT];
    static uint8_t teams[COUNT];
    static uint32_t ids[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        at[i] = (wb_vec2){(float)i / 4, 0};
        teams[i] = i >= COUNT / 2;
    }
    ledger book = {};
    wb_neighbors *index = default_index(&book);
    const wb_queries all = {.radius = INFINITY};
    assert_int_equal(wb_neighbors_build(index, &(wb_units){at, COUNT, 0, teams}, 1, 0), WB_OK);
    book.failing = book.allocations + 1;
    assert_int_equal(wb_neighbors_nearest(index, &all, ids), WB_OUT_OF_MEMORY);
    assert_int_equal(wb_neighbors_nearest(index, &all, ids), WB_OK);
    for (uint32_t i = 0; i < COUNT; i++)
        assert_int_equal(ids[i], COUNT / 2 - teams[i]);
    wb_neighbors_destroy(index);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refusals_name_the_culprit),
        cmocka_unit_test(memory_follows_the_units_and_is_kept),
        cmocka_unit_test(an_army_can_dwindle_and_grow_again),
        cmocka_unit_test(a_far_search_survives_a_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
