/* What the typed API promises beyond right answers: refusals, limits and memory. */
#include "oracle.h"
#include "support/library.h"

#include <worldbench/label_kernel.h>

static wb_status run_once(wb_adjacency adjacency, wb_grid grid, size_t label_stride,
                          uint32_t *count) {
    wb_label_options options = wb_label_default_options();
    options.adjacency = adjacency;
    wb_labeler *labeler;
    assert_int_equal(wb_label_create(&options, &labeler), WB_OK);
    uint32_t labels[16];
    wb_label_result result = {.count = 99};
    wb_status status = wb_label_run(labeler, &grid, labels, label_stride, &result);
    *count = result.count;
    wb_label_destroy(labeler);
    return status;
}

static void grids_are_validated(void **) {
    static const uint8_t cells[16] = {1};
    const wb_adjacency four = {.connectivity = WB_CONNECT_4};
    const struct {
        wb_adjacency adjacency;
        wb_grid grid;
        size_t label_stride;
        wb_status status;
        uint32_t count;
    } cases[] = {
        {four, {cells, 4, 4, 0, WB_CELL_BYTES}, 0, WB_OK, 1},
        {four, {nullptr, 0, 5, 0, WB_CELL_BYTES}, 0, WB_OK, 0},
        {four, {nullptr, 5, 0, 0, WB_CELL_BYTES}, 0, WB_OK, 0},
        {four, {cells, 65536, 65536, 0, WB_CELL_BYTES}, 0, WB_TOO_LARGE, 0},
        {four, {cells, 32768, 32769, 0, WB_CELL_BYTES}, 0, WB_TOO_LARGE, 0},
        {four, {nullptr, 4, 4, 0, WB_CELL_BYTES}, 0, WB_INVALID_ARGUMENT, 0},
        {four, {cells, 4, 4, 3, WB_CELL_BYTES}, 0, WB_INVALID_ARGUMENT, 0},
        {four, {cells, 9, 1, 1, WB_CELL_BITS}, 0, WB_INVALID_ARGUMENT, 0},
        {four, {cells, 4, 4, 0, WB_CELL_BYTES}, 3, WB_INVALID_ARGUMENT, 0},
        {{6, WB_STAGGER_ODD_ROWS, WB_WRAP_X}, {cells, 3, 3, 0, 0}, 0, WB_OK, 1},
        {{6, WB_STAGGER_ODD_ROWS, WB_WRAP_XY}, {cells, 4, 3, 0, 0}, 0, WB_CANNOT_WRAP, 0},
        {{6, WB_STAGGER_EVEN_COLUMNS, WB_WRAP_XY}, {cells, 4, 3, 0, 0}, 0, WB_OK, 1},
        {{6, WB_STAGGER_EVEN_COLUMNS, WB_WRAP_X}, {cells, 3, 4, 0, 0}, 0, WB_CANNOT_WRAP, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint32_t count;
        assert_int_equal(run_once(cases[i].adjacency, cases[i].grid, cases[i].label_stride, &count),
                         cases[i].status);
        assert_int_equal(count, cases[i].count);
    }
}

static void assert_refused(const wb_label_options *options, wb_status expected) {
    wb_labeler *labeler = (wb_labeler *)options;
    assert_int_equal(wb_label_create(options, &labeler), expected);
    assert_null(labeler);
}

static void options_are_validated(void **) {
    wb_label_options options = wb_label_default_options();
    options.common.kernel = "fastest";
    assert_refused(&options, WB_UNKNOWN_KERNEL);
    options.common.kernel = "floor";
    assert_refused(&options, WB_UNKNOWN_KERNEL);
    options = wb_label_default_options();
    options.common.threads = 0;
    assert_refused(&options, WB_INVALID_ARGUMENT);
    options = wb_label_default_options();
    options.adjacency.connectivity = (wb_connectivity)5;
    assert_refused(&options, WB_INVALID_ARGUMENT);
    assert_refused(&(wb_label_options){}, WB_INVALID_ARGUMENT);
}

static void environment_caps_the_instruction_set(void **) {
    static char capping[] = "WORLDBENCH_ISA=baseline";
    static char clearing[] = "WORLDBENCH_ISA=";
    putenv(capping);
    wb_isa capped = wb_default_options().isa;
    putenv(clearing);
    assert_int_equal(capped, WB_ISA_BASELINE);
    assert_int_equal(wb_find_kernel(wb_builtin_kernels(), "label", "auto", capped)->isa, capped);
    assert_int_equal(wb_find_kernel(wb_builtin_kernels(), "label", "auto", WB_ISA_AVX512)->isa,
                     wb_isa_default());
}

/* Returns whether the failing allocation was reached. */
static bool survives_failure(const wb_kernel *kernel, const sample *s, size_t failing) {
    ledger book = {.failing = failing};
    wb_label_options options = wb_label_default_options();
    options.common.descriptor = kernel;
    options.common.threads = 2;
    options.common.allocator = counted_allocator(&book);
    options.stats = true;
    const wb_grid grid = {.cells = s->cells, .width = s->width, .height = s->height};
    wb_labeler *labeler;
    wb_label_result result;
    wb_status status = wb_label_create(&options, &labeler);
    if (status == WB_OK)
        status = wb_label_run(labeler, &grid, nullptr, 0, &result);
    bool reached = book.allocations >= failing;
    assert_int_equal(status, reached ? WB_OUT_OF_MEMORY : WB_OK);
    if (labeler) {
        size_t before = book.allocations;
        assert_int_equal(wb_label_run(labeler, &grid, nullptr, 0, &result), WB_OK);
        assert_int_equal(result.count, s->count);
        if (!reached)
            assert_int_equal(book.allocations, before);
    }
    wb_label_destroy(labeler);
    assert_int_equal(book.bytes_held, 0);
    return reached;
}

static void each_allocation_may_fail_and_a_second_call_makes_none(void **) {
    uint64_t seed = 4;
    sample s = sample_new(300, 140, (wb_adjacency){.connectivity = WB_CONNECT_4});
    sample_fill_noise(&s, 70, 1, &seed);
    sample_solve(&s);
    const kernel_set set = kernels_of("label", 0);
    for (size_t k = 0; k < set.count; k++) {
        size_t failing = 1;
        while (survives_failure(set.kernels[k], &s, failing))
            failing++;
        assert_true(failing > 2);
    }
    sample_free(&s);
}

/* A peer whose own label for a blocked cell is not 0. */
static wb_status mark_blocked(wb_context *, const wb_label_job *job, wb_label_result *) {
    job->labels[0] = UINT32_MAX;
    return WB_OK;
}

static wb_status renumber_blocked(const wb_label_job *job, wb_label_result *) {
    job->labels[0]++;
    return WB_OK;
}

static void a_peer_is_renumbered_even_without_regions(void **) {
    const wb_label_functions functions = {.run = mark_blocked, .normalize = renumber_blocked};
    const wb_kernel peer = {"label",
                            "peer",
                            "a test",
                            .role = WB_ROLE_PEER,
                            .features = WB_LABEL_4,
                            .functions = &functions};
    wb_label_options options = wb_label_default_options();
    options.common.descriptor = &peer;
    wb_labeler *labeler;
    assert_int_equal(wb_label_create(&options, &labeler), WB_OK);
    for (uint32_t width = 0; width < 2; width++) {
        uint32_t label = 0;
        wb_label_result result;
        assert_int_equal(
            wb_label_run(labeler, &(wb_grid){"", width, .height = 1}, &label, 0, &result), WB_OK);
        assert_int_equal(wb_label_normalize(labeler, &result), WB_OK);
        assert_int_equal(label, 0);
    }
    wb_label_destroy(labeler);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grids_are_validated),
        cmocka_unit_test(options_are_validated),
        cmocka_unit_test(environment_caps_the_instruction_set),
        cmocka_unit_test(each_allocation_may_fail_and_a_second_call_makes_none),
        cmocka_unit_test(a_peer_is_renumbered_even_without_regions),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
