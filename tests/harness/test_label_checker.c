#include "specs/label/label.h"
#include "support/workspace.h"

static uint32_t right_labels[6] = {1, 0, 2, 1, 0, 0};
static wb_region right_regions[2] = {{0, 0, 0, 1, 2, 0, 0.5}, {2, 0, 2, 0, 1, 2, 0}};
static const bundle answer = {
    {{right_labels, 2, 3, sizeof(uint32_t)}, {right_regions, 2, 1, sizeof(wb_region)}}, .count = 2};

static void assert_wrong(const uint32_t *labels, wb_label_result result, const char *words) {
    g_autoptr(GError) error = nullptr;
    assert_false(label_check(&answer, labels, result, true, &error));
    assert_contains(error->message, words);
}

static void right_answers_pass(void **) {
    assert_true(
        label_check(&answer, right_labels, (wb_label_result){2, right_regions}, true, nullptr));
    assert_true(label_check(&answer, nullptr, (wb_label_result){2, nullptr}, false, nullptr));
}

static void wrong_labels_and_counts_fail(void **) {
    const wb_label_result result = {2, right_regions};
    assert_wrong((uint32_t[]){2, 0, 1, 2, 0, 0}, result, "cell (0, 0) has label 2, not 1");
    assert_wrong((uint32_t[]){1, 0, 1, 1, 0, 0}, result, "cell (2, 0) has label 1, not 2");
    assert_wrong((uint32_t[]){1, 0, 2, 3, 0, 0}, result, "cell (0, 1) has label 3, not 1");
    assert_wrong((uint32_t[]){1, 0, 2, 1, 0, 2}, result, "cell (2, 1) has label 2, not 0");
    assert_wrong(right_labels, (wb_label_result){1, right_regions}, "counted 1 regions, not 2");
    assert_wrong(nullptr, (wb_label_result){3, right_regions}, "counted 3 regions, not 2");
    assert_wrong(right_labels, (wb_label_result){2, nullptr}, "no statistics");
}

static void any_wrong_byte_of_a_region_fails(void **) {
    for (size_t byte = 0; byte < sizeof(wb_region); byte++) {
        wb_region regions[2] = {right_regions[0], right_regions[1]};
        ((uint8_t *)&regions[1])[byte] ^= 1;
        assert_wrong(right_labels, (wb_label_result){2, regions}, "region 2 has");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_answers_pass),
        cmocka_unit_test(wrong_labels_and_counts_fail),
        cmocka_unit_test(any_wrong_byte_of_a_region_fails),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
