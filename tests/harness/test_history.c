#include "history/changes.h"
#include "support/made_up_results.h"

constexpr int COMMITS = 40;
constexpr int TRIALS = 300;

typedef struct shape {
    double slope, steps[2], blip;
} shape;

/* Steps are at commits 12 and 27, the blip is at 20, and the noise is 1%. */
static double level_at(shape s, size_t i, uint64_t *seed) {
    return s.slope * (double)i + (i >= 12) * s.steps[0] + (i >= 27) * s.steps[1] +
           (i == 20) * s.blip + 0.01 * test_normal(seed);
}

static bool is_told_right(shape s, uint64_t *seed) {
    double values[COMMITS];
    for (size_t i = 0; i < COMMITS; i++)
        values[i] = level_at(s, i, seed);
    g_auto(changes) found = changes_find(values, COMMITS, 0, 1);
    guint next = 0;
    for (size_t k = 0; k < 2; k++) {
        if (s.steps[k] == 0)
            continue;
        const step *told =
            next < found.steps->len ? &g_array_index(found.steps, step, next++) : nullptr;
        if (!told || told->at != (k ? 27 : 12) || fabs(told->size - s.steps[k]) > 0.03)
            return false;
    }
    return next == found.steps->len &&
           (s.slope == 0 ? found.drift == 0 : fabs(found.drift - s.slope * (COMMITS - 1)) < 0.04);
}

static void steps_and_drift_are_told_apart_and_from_noise(void **) {
    static const shape shapes[] = {{0},
                                   {.blip = 0.5},
                                   {.steps = {0.1}},
                                   {.steps = {0.1, -0.1}},
                                   {.steps = {0.1, 0.1}},
                                   {.slope = 0.003},
                                   {.slope = 0.003, .steps = {0, -0.15}}};
    uint64_t seed = 7;
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        size_t right = 0;
        for (size_t trial = 0; trial < TRIALS; trial++)
            right += is_told_right(shapes[i], &seed);
        print_message("shape %zu: %zu of %d\n", i, right, TRIALS);
        assert_true(right >= TRIALS * 95 / 100);
    }
}

/* Of TRIALS series with 1% of noise, in which the last `slowed` commits each add `share`. */
static size_t count_changed(size_t count, size_t slowed, double share, uint64_t *seed) {
    size_t changed = 0;
    for (size_t trial = 0; trial < TRIALS; trial++) {
        double values[COMMITS];
        for (size_t i = 0; i < count; i++)
            values[i] = log1p(share) * fmax(0, (double)(i + slowed) - (double)count + 1) +
                        0.01 * test_normal(seed);
        g_auto(changes) found = changes_find(values, count, 0, 1);
        changed += found.steps->len || found.drift != 0;
    }
    print_message("%zu of %zu commits at %.0f%%: %zu of %d\n", slowed, count, 100 * share, changed,
                  TRIALS);
    return changed;
}

static void steady_slowing_is_not_taken_for_noise(void **) {
    static const struct {
        size_t count, slowed;
        double share;
        size_t least_percent;
    } series[] = {{4, 4, 0.05, 40},   {4, 4, 0.1, 75},    {6, 6, 0.05, 80},  {6, 6, 0.1, 98},
                  {8, 8, 0.02, 70},   {8, 8, 0.05, 98},   {8, 8, 0.1, 98},   {12, 12, 0.02, 98},
                  {40, 40, 0.02, 98}, {40, 40, 0.05, 98}, {40, 40, 0.1, 98}, {16, 8, 0.05, 98},
                  {40, 8, 0.02, 98}};
    uint64_t seed = 9;
    for (size_t i = 0; i < COUNT_OF(series); i++)
        assert_true(count_changed(series[i].count, series[i].slowed, series[i].share, &seed) >=
                    TRIALS * series[i].least_percent / 100);
    static const size_t counts[] = {4, 6, 8, 12, 40};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        assert_true(count_changed(counts[i], 0, 0, &seed) <= TRIALS * 2 / 100);
}

static void small_steps_add_up(void **) {
    double values[COMMITS];
    for (size_t i = 0; i < COMMITS; i++)
        values[i] = 0.018 * ((i >= 20) + (i >= 27));
    g_auto(changes) found = changes_find(values, COMMITS, 0, 1);
    assert_true(fabs(found.drift - 0.036) < 0.005);
}

static void cases_that_go_and_come_are_told(void **) {
    FILE *file = fopen("all.jsonl", "w");
    for (int i = 0; i < 8; i++) {
        g_autofree char *commit = g_strdup_printf("c%d", i);
        results_begin_commit(file, "CPU", commit, commit);
        results_add(file, (made_up_case){"w", "slowing", .time = pow(1.05, i), .steady = true});
        /* As another shard would. */
        results_begin_commit(file, "CPU", commit, commit);
        if (i != 2 && i != 3)
            results_add(file, (made_up_case){"w", "away", .time = 1, .steady = true});
        if (i >= 5)
            results_add(file, (made_up_case){"w", "late", .time = 1, .steady = true});
    }
    fclose(file);
    const char *out =
        expect(0, "sed -i '$s/\"ok\"/\"skipped\"/' all.jsonl && worldbench history all.jsonl")->out;
    assert_contains(out, "away/baseline/1\n  gone at commit c2\n  back at commit c4\n");
    assert_contains(out, "late/baseline/1\n  new at commit c5\n  gone at commit c7\n");
    assert_contains(out, "drift of +40.7% from commit c0 to c7, or +5.00% a commit");
    assert_contains(out, "3 cases over 8 commits: 5 changes.");
    assert_null(strstr(out, "pooled"));
}

static void builds_of_one_commit_stay_apart_and_repeats_are_named(void **) {
    FILE *file = fopen("a", "w");
    for (int i = 0; i < 4; i++) {
        results_begin_commit(file, "CPU", i < 2 ? "0123456789ab" : "0123456789ab-dirty", "then");
        results_add(file, (made_up_case){"w", "k", .time = 100 + i, .steady = true});
    }
    fclose(file);
    const char *out = expect(0, "sed -i '7s/}$/,\"build_hash\":\"1\"}/' a && cp a b && "
                                "worldbench history a b --figures f")
                          ->out;
    assert_contains(out, "pooled into one point at 0123456789ab.\n");
    assert_contains(out, "1 case over 3 commits");
    expect(0, "grep -q '0123456-dirty[^#]' f/*.gp && grep -q '0123456-dirty#2' f/*.gp");
}

static void the_command_names_commits_in_their_order(void **) {
    uint64_t seed = 8;
    FILE *file = fopen("all.jsonl", "w");
    for (size_t i = COMMITS; i-- > 0;) {
        g_autofree char *commit = g_strdup_printf("<c%02zu>", i);
        results_begin_commit(file, "CPU", commit, commit);
        const shape shapes[] = {{0}, {.steps = {0.2}}, {.slope = 0.004}};
        static const char *const kernels[] = {"flat", "stepped", "creeping"};
        for (size_t k = 0; k < COUNT_OF(shapes); k++)
            results_add(file, (made_up_case){"w", kernels[k],
                                             .time = 1e6 * exp(level_at(shapes[k], i, &seed)),
                                             .wobble = 0.005, .steady = true});
    }
    results_begin_commit(file, "Slow CPU", "<c40>", "<c40>");
    results_add(file, (made_up_case){"w", "flat", .time = 9e6});
    fclose(file);
    const char *out = expect(0, "worldbench history all.jsonl --out h.html")->out;
    assert_contains(out, "stepped/baseline/1 on setup 1\n  step of +2");
    assert_contains(out, "at commit <c12>, after <c11>\n");
    assert_contains(out, "creeping/baseline/1 on setup 1\n  drift of +1");
    assert_contains(out, "4 cases over 41 commits: 2 changes.");
    assert_string_equal(expect(0, "grep -c '<img' h.html")->out, "4\n");
    assert_contains(expect(0, "cat h.html")->out, "at commit &lt;c12&gt;");
}

static void failures_changed_worlds_and_short_series_are_told(void **) {
    static const double times[] = {1, 1, 2, 2, 4, 4, 0, 0, 4};
    FILE *file = fopen("all.jsonl", "w");
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        g_autofree char *commit = g_strdup_printf("c%zu", i);
        results_begin_commit(file, "CPU", commit, commit);
        results_add(file, (made_up_case){"w", "k", .time = times[i], .steady = true});
        results_add(file, (made_up_case){"w", "j", .time = 1, .steady = true});
    }
    fclose(file);
    const char *out =
        expect(0,
               "sed -i '$s/}$/,\"world_hash\":\"1\"}/' all.jsonl && worldbench history all.jsonl")
            ->out;
    static const char *const told[] = {
        "step of +100.0% at commit c2", "step of +100.0% at commit c4",   "wrong at commit c6",
        "right again at commit c8",     "the world changed at commit c8", "5 changes"};
    for (size_t i = 0; i < COUNT_OF(told); i++)
        assert_contains(out, told[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_and_drift_are_told_apart_and_from_noise),
        cmocka_unit_test(steady_slowing_is_not_taken_for_noise),
        cmocka_unit_test(small_steps_add_up),
        workspace_test(cases_that_go_and_come_are_told),
        workspace_test(builds_of_one_commit_stay_apart_and_repeats_are_named),
        workspace_test(failures_changed_worlds_and_short_series_are_told),
        workspace_test(the_command_names_commits_in_their_order),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
