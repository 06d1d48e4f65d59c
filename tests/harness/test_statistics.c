/* The expected values are SciPy's. */
#include "results/statistics.h"
#include "support/testing.h"

#include <math.h>

static void medians(void **) {
    assert_close(median_of((double[]){9, 1, 2}, 3), 2);
    assert_close(median_of((double[]){9, 1, 2, 4}, 4), 3);
}

static void critical_values_of_t(void **) {
    assert_close(t_critical(0.95, 1), 12.706204736432095);
    assert_close(t_critical(0.95, 2), 4.302652729911275);
    assert_close(t_critical(0.95, 4), 2.7764451051977987);
    assert_close(t_critical(0.95, 9), 2.2621571627409915);
    assert_close(t_critical(0.99, 30), 2.7499956535670305);
    assert_close(t_critical(0.9999, 7), 7.8845842624167775);
    assert_close(t_critical(0.5, 399), 0.6751051239197776);
}

static void a_geometric_mean_has_a_welch_interval(void **) {
    mean_sum sum = {};
    mean_sum_add(&sum, (double[]){0.1, 0.3, 0.2, 0.5}, 4, 1);
    mean_sum_add(&sum, (double[]){1, 1.4, 0.9, 1.1, 1.3, 0.7}, 6, 1);
    const estimate both = geometric_estimate(sum, 2);
    assert_close(both.value, 1.9558665304796214);
    assert_close(both.low, 1.6660317621894607);
    assert_close(both.high, 2.2961230223024804);

    mean_sum_add(&sum, (double[]){0}, 1, 1);
    assert_true(isfinite(geometric_estimate(sum, 3).value) &&
                isnan(geometric_estimate(sum, 3).low));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(medians),
        cmocka_unit_test(critical_values_of_t),
        cmocka_unit_test(a_geometric_mean_has_a_welch_interval),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
