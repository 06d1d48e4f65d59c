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
        workspace_test(failures_changed_worlds_and_short_series_are_told),
        workspace_test(the_command_names_commits_in_their_order),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
