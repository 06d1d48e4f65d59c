/* The gate's stopping rule: against SciPy, and on simulated pairs. */
#include "gate/sequential.h"
#include "gate/verdict.h"
#include "support/testing.h"

#include <stdio.h>

static const rules usual = {.threshold = 0.01, .resolution = 0.02};

/* The mean of binom.pmf(k, n, p) / binom.pmf(k, n, 0.5). */
static void evidence_matches_scipy(void **) {
    assert_close(sign_evidence(8, 8), 109.11254134378038);
    assert_close(sign_evidence(15, 20), 5.34810990925357);
    assert_close(sign_evidence(70, 100), 589.2252101427375);
    assert_close(sign_evidence(3, 10), 0.04691500142436718);
}

/* By SciPy, evidence of 100 takes more than 7 pairs, all of 8, or 24 of 30. */
static void bounds_are_order_statistics(void **) {
    double logs[30];
    for (size_t i = 0; i < COUNT_OF(logs); i++)
        logs[i] = log((double)i + 1);
    assert_true(sequential_ratio(logs, 7, 0.01).low == 0 &&
                isinf(sequential_ratio(logs, 7, 0.01).high));
    assert_close(sequential_ratio(logs, 8, 0.01).low, 1);
    assert_close(sequential_ratio(logs, 8, 0.01).high, 8);
    assert_close(sequential_ratio(logs, 30, 0.01).low, 7);
    assert_close(sequential_ratio(logs, 30, 0.01).high, 24);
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

/* Pairs differ by 2%, as real ones do on a virtual machine. */
static verdict simulate_case(const scenario *s, uint64_t *seed) {
    double logs[100];
    verdict v = VERDICT_INCONCLUSIVE;
    for (size_t count = 0; count < s->most_pairs && v == VERDICT_INCONCLUSIVE;) {
        const bool wild = test_random(seed) % 1000 < 1000 * s->wild_share;
        logs[count++] = log1p(s->slowdown) + (wild ? 0.3 : 0.02) * test_normal(seed);
        v = verdict_of(sequential_ratio(logs, count, 0.01 / (double)s->cases), &usual);
    }
    return v;
}

static void error_rates_hold_under_the_stopping_rule(void **) {
    static const scenario scenarios[] = {
        {"same", 0, 0, 100, 1, 10000, 0, 0.001},
        {"same, a third of the pairs wild", 0, 0.33, 100, 1, 2000, 0, 0.002},
        {"exactly at the threshold", 0.01, 0, 100, 1, 2000, 0, 0.01},
        {"20 cases at the threshold", 0.01, 0, 40, 20, 500, 0, 0.01},
        {"3% slower", 0.03, 0, 100, 1, 10000, 0.9, 1},
        {"5% slower", 0.05, 0, 50, 1, 10000, 0.95, 1},
        {"20% slower", 0.2, 0.05, 20, 1, 10000, 0.99, 1},
    };
    uint64_t seed = 6;
    for (const scenario *s = scenarios; s < scenarios + COUNT_OF(scenarios); s++) {
        size_t alarms = 0;
        for (size_t gate = 0; gate < s->gates; gate++) {
            bool alarm = false;
            for (size_t i = 0; i < s->cases; i++)
                alarm |= simulate_case(s, &seed) == VERDICT_SLOWER;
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
        cmocka_unit_test(bounds_are_order_statistics),
        cmocka_unit_test(verdicts_need_the_whole_interval),
        cmocka_unit_test(error_rates_hold_under_the_stopping_rule),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
