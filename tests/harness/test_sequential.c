/* The gate's stopping rule: against SciPy, and on simulated pairs. */
#include "gate/sequential.h"
#include "gate/verdict.h"
#include "support/testing.h"

#include <stdio.h>

static const rules usual = {.threshold = 0.01, .resolution = 0.02};

static double evidence_of_signs(size_t above, size_t count) {
    difference pairs[100] = {};
    for (size_t i = 0; i < count; i++)
        pairs[i].value = i < above ? 1 : -1;
    return sequential_evidence(pairs, count, 0, 1);
}

/* The mean of binom.pmf(k, n, p) / binom.pmf(k, n, 0.5). */
static void evidence_matches_scipy(void **) {
    assert_close(evidence_of_signs(8, 8), 109.11254134378038);
    assert_close(evidence_of_signs(15, 20), 5.34810990925357);
    assert_close(evidence_of_signs(70, 100), 589.2252101427375);
    assert_close(evidence_of_signs(3, 10), 0.04691500142436718);
}

/* stats.trim_mean(x, 0.2), and the root of the winsorized squares over 6 * 5. */
static void a_pair_gives_its_trimmed_mean(void **) {
    const difference found = difference_of((double[]){9, -50, 1, 2, 4, 70, 3, 8, 0, 6}, 10);
    assert_close(found.value, 4);
    assert_close(found.error, sqrt(83.6 / 30));
}

/* By SciPy, evidence of 100 takes more than 7 pairs, all of 8, or 24 of 30. */
static void without_errors_the_bounds_are_order_statistics(void **) {
    difference pairs[30] = {};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        pairs[i].value = log((double)i + 1);
    assert_true(sequential_ratio(pairs, 7, 0.01).low == 0 &&
                isinf(sequential_ratio(pairs, 7, 0.01).high));
    assert_close(sequential_ratio(pairs, 8, 0.01).low, 1);
    assert_close(sequential_ratio(pairs, 8, 0.01).high, 8);
    assert_close(sequential_ratio(pairs, 29, 0.01).value, 15);
    assert_close(sequential_ratio(pairs, 30, 0.01).low, 7);
    assert_close(sequential_ratio(pairs, 30, 0.01).high, 24);
}

static void verdicts_need_the_whole_interval(void **) {
    assert_int_equal(verdict_of((estimate){1.03, 1.011, 1.05, 1}, &usual), VERDICT_SLOWER);
    assert_int_equal(verdict_of((estimate){1.03, 1.009, 1.05, 1}, &usual), VERDICT_INCONCLUSIVE);
    assert_int_equal(verdict_of((estimate){1.015, 1.005, 1.019, 1}, &usual), VERDICT_INCONCLUSIVE);
    assert_int_equal(verdict_of((estimate){0.97, 0.95, 0.989, 1}, &usual), VERDICT_FASTER);
    assert_int_equal(verdict_of((estimate){1, 0.985, 1.015, 1}, &usual), VERDICT_SAME);
    assert_int_equal(verdict_of((estimate){1, 0.975, 1.015, 1}, &usual), VERDICT_INCONCLUSIVE);
    assert_int_equal(verdict_of((estimate){1, 0, INFINITY, 1}, &usual), VERDICT_INCONCLUSIVE);
    assert_int_equal(verdict_of((estimate){1, NAN, NAN, 1}, &usual), VERDICT_INCONCLUSIVE);
}

typedef struct scenario {
    const char *name;
    double slowdown;
    double wild_share; /* of pairs in which one process is up to twice as slow */
    size_t most_pairs, cases, gates;
    double least_alarms, most_alarms;
} scenario;

/* Interruptions only add time, so a call's noise is skewed. */
static double noise_of_call(uint64_t *seed) {
    return test_random(seed) % 8 == 0 ? 0.3 * fabs(test_normal(seed)) : 0.03 * test_normal(seed);
}

/* Whether the lower bound ever passes the threshold. A real gate may stop before that, at "same".
 * Turns differ by 5% or much more, and processes by 1%. */
static bool is_called_slower(const scenario *s, uint64_t *seed) {
    difference pairs[100];
    for (size_t count = 1; count <= s->most_pairs; count++) {
        const bool wild = test_random(seed) % 1000 < 1000 * s->wild_share;
        const double centre = log1p(s->slowdown) + (wild ? 0.3 : 0.01) * test_normal(seed);
        double log_ratios[8];
        for (size_t i = 0; i < COUNT_OF(log_ratios); i++) {
            log_ratios[i] = centre + noise_of_call(seed);
            log_ratios[i] -= noise_of_call(seed);
        }
        pairs[count - 1] = difference_of(log_ratios, COUNT_OF(log_ratios));
        if (sequential_evidence(pairs, count, log1p(usual.threshold), 1) >= 100 * (double)s->cases)
            return true;
    }
    return false;
}

static void error_rates_hold_under_the_stopping_rule(void **) {
    static const scenario scenarios[] = {
        {"same", 0, 0, 100, 1, 2000, 0, 0.001},
        {"same, a third of the pairs wild", 0, 0.33, 100, 1, 2000, 0, 0.002},
        {"exactly at the threshold", 0.01, 0, 100, 1, 2000, 0, 0.01},
        {"20 cases at the threshold", 0.01, 0, 40, 20, 500, 0, 0.01},
        {"3% slower", 0.03, 0, 100, 1, 2000, 0.9, 1},
        {"5% slower", 0.05, 0, 50, 1, 2000, 0.95, 1},
        {"20% slower", 0.2, 0.05, 20, 1, 2000, 0.99, 1},
    };
    uint64_t seed = 6;
    for (const scenario *s = scenarios; s < scenarios + COUNT_OF(scenarios); s++) {
        size_t alarms = 0;
        for (size_t gate = 0; gate < s->gates; gate++) {
            bool alarm = false;
            for (size_t i = 0; i < s->cases; i++)
                alarm |= is_called_slower(s, &seed);
            alarms += alarm;
        }
        printf("%s: %zu alarms in %zu gates\n", s->name, alarms, s->gates);
        const double rate = (double)alarms / (double)s->gates;
        assert_true(rate >= s->least_alarms && rate <= s->most_alarms);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(evidence_matches_scipy),
        cmocka_unit_test(a_pair_gives_its_trimmed_mean),
        cmocka_unit_test(without_errors_the_bounds_are_order_statistics),
        cmocka_unit_test(verdicts_need_the_whole_interval),
        cmocka_unit_test(error_rates_hold_under_the_stopping_rule),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
