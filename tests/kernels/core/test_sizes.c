/* Sizes that do not fit size_t, and the version. */
#include "support/library.h"

#include <stdio.h>
#include <worldbench/label.h>

static void a_product_that_wraps_gets_no_memory(void **) {
    ledger book = {};
    wb_context context = {.allocator = counted_allocator(&book)};
    assert_null(wb_scratch_array(&context, 0, SIZE_MAX / 8 + 2, 8));
    assert_null(wb_scratch_array(&context, 0, (UINT64_C(1) << 63) + 1, 2));
    assert_int_equal(book.allocations, 0);
}

/* Records the largest request, and refuses any that is not small. */
static void *allocate_little(void *largest, size_t bytes) {
    *(size_t *)largest = bytes > *(size_t *)largest ? bytes : *(size_t *)largest;
    return bytes < 1 << 20 ? malloc(bytes) : nullptr;
}

static void release_little(void *, void *block, size_t) {
    free(block);
}

/* The kernel needs over 2^32 bytes. Where that wraps round, it would go on with too few. */
static void the_largest_grid_asks_for_all_that_it_needs(void **) {
    size_t largest = 0;
    wb_label_options options = wb_label_default_options();
    options.common.kernel = "bitrun";
    options.common.allocator = (wb_allocator){allocate_little, release_little, &largest};
    wb_labeler *labeler;
    assert_int_equal(wb_label_create(&options, &labeler), WB_OK);
    const wb_grid unread = {"", 32768, 32768, 0, WB_CELL_BITS};
    wb_label_result result;
    assert_int_equal(wb_label_run(labeler, &unread, nullptr, 0, &result), WB_OUT_OF_MEMORY);
    assert_true(largest < 1 << 20 || (uint64_t)largest >> 32);
    wb_label_destroy(labeler);
}

static void the_versions_agree(void **) {
    char text[32];
    snprintf(text, sizeof text, "%d.%d.%d", WB_VERSION_MAJOR, WB_VERSION_MINOR, WB_VERSION_PATCH);
    assert_string_equal(wb_version(), text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_product_that_wraps_gets_no_memory),
        cmocka_unit_test(the_largest_grid_asks_for_all_that_it_needs),
        cmocka_unit_test(the_versions_agree),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
