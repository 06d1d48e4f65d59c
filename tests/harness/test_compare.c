#include "support/made_up_results.h"

static void write_run(const char *path, const char *cpu, const double times[4]) {
    static const char *const kernels[] = {"a", "b", "c", "d"};
    FILE *file = fopen(path, "w");
    results_begin_commit(file, cpu, "abc", path); /* so that no two files open alike */
    for (size_t i = 0; i < COUNT_OF(kernels); i++)
        if (times[i] >= 0)
            results_add(file, (made_up_case){"w", kernels[i], .time = times[i], .wobble = 0.005,
                                             .steady = true});
    fclose(file);
}

static void only_changes_beyond_drift_are_verdicts(void **) {
    write_run("old", "CPU", (double[]){100, 100, 100, 100});
    write_run("new", "CPU", (double[]){130, 108, 100.5, 70});
    const char *out = expect(1, "worldbench compare old new")->out;
    assert_contains(out, "slower: +30.0% (+17.3% to +44.0%)");
    assert_contains(out, "inconclusive: +8.0%");
    assert_contains(out, "FAILED: 1 slower, 1 inconclusive, 1 faster, 1 same");
    assert_contains(out, "allows 10% for drift");
    assert_contains(expect(1, "worldbench compare old new --drift 0")->out, "FAILED: 2 slower");
}

static void lost_new_and_wrong_cases(void **) {
    write_run("old", "CPU", (double[]){100, 100, -1, 100});
    write_run("new", "CPU", (double[]){0, -1, 100, 100});
    assert_contains(expect(1, "worldbench compare old new")->out,
                    "FAILED: 1 broken, 1 lost, 1 new, 1 same");
}

static void other_machines_and_builds_are_named(void **) {
    write_run("old", "CPU", (double[]){100, 100, 100, 100});
    write_run("new", "Other CPU", (double[]){300, 300, 100, 100});
    const char *out = expect(0, "worldbench compare old new")->out;
    assert_contains(out, "The machines differ");
    assert_contains(out, "PASSED: 4 inconclusive");
    assert_contains(expect(0, "sed -i s/baseline/neon/ new && worldbench compare old new")->out,
                    "PASSED: 4 inconclusive");
    assert_contains(
        expect(0, "sed '1s/}$/,\"compiler\":\"tcc\"}/' old > new && worldbench compare old new")
            ->out,
        "The builds differ in compiler");
}

static void nothing_under_test_sets_the_allowance(void **) {
    static const char *const roles[] = {"peer", "floor"};
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        write_run("old", "CPU", (double[]){100, 100, -1, -1});
        write_run("new", "CPU", (double[]){900, 150, -1, -1});
        const char *out =
            expect(1, "sed -i '2s/}$/,\"role\":\"%s\"}/' old new && worldbench compare old new",
                   roles[i])
                ->out;
        assert_contains(out, "FAILED: 2 slower");
        assert_contains(out, "allows 10% for drift");
        assert_contains(out, "Peers and floors changed by a median of +800%");
    }
}

static void a_copy_cannot_vouch_for_its_original(void **) {
    write_run("old", "CPU", (double[]){100, 100, 100, 100});
    const char *out =
        expect(1, "sed 's/$/\\r/' old > new && worldbench compare old new --fail-on-inconclusive")
            ->out;
    assert_contains(out, "one is a copy of the other");
    assert_contains(out, "4 inconclusive");
}

static void every_run_in_a_file_counts_once(void **) {
    write_run("old", "CPU", (double[]){100, 100, 100, 100});
    write_run("first", "CPU", (double[]){0, 225, 130, 100});
    write_run("second", "CPU", (double[]){100, 400, -1, 100});
    const char *out = expect(1, "cat first second first > new && worldbench compare old new")->out;
    assert_contains(out, "FAILED: 1 broken, 2 slower, 1 same");
    assert_contains(out, "slower: +200.0%");
    assert_contains(out, "slower: +30.0% (+17.3% to +44.0%)");
    assert_contains(out, "several runs of a case");
    out =
        expect(1, "sed 1s/abc/def/ second | cat first - > new && worldbench compare old new")->out;
    assert_contains(out, "slower: +300.0%");
    assert_contains(out, "a case on several builds");
}

static void a_pattern_may_have_blanks_round_it(void **) {
    write_run("old", "CPU", (double[]){100, 100, 100, 100});
    write_run("new", "CPU", (double[]){200, 100, 100, 100});
    assert_contains(expect(0, "worldbench compare old new --accept ' */a/baseline/1 '")->out,
                    "1 accepted");
    assert_string_equal(
        expect(0, "TEXT=$(printf 'So.\\r\\nAccept-slowdown: a b/* \\r\\nAccept-slowdown: ') bash "
                  "-c \"$(grep mapfile '" SOURCE_FOLDER
                  "/.github/workflows/gate.yml')\"'; printf \"<%%s>\" \"${accepted[@]}\"'")
            ->out,
        "<--accept=a b/*>");
}

static void times_on_different_gpus_stay_apart(void **) {
    write_run("plain", "CPU", (double[]){-1, -1, 100, -1});
    write_run("old", "CPU", (double[]){100, 100, -1, -1});
    write_run("new", "CPU", (double[]){300, 300, -1, -1});
    expect(0,
           "sed -i '2s/}$/,\"device\":\"Fast\"}/' old; sed -i '2s/}$/,\"device\":\"Slow\"}/' new");
    const char *out = expect(1, "worldbench compare old new")->out;
    assert_contains(out, "the GPUs differ");
    assert_contains(out, "FAILED: 1 slower, 1 inconclusive");
    assert_contains(expect(0, "worldbench report old new --out r.md && cat r.md")->out,
                    "CPU, Slow");
    assert_null(
        strstr(expect(0, "worldbench report plain old --out r.md && cat r.md")->out, "setup B"));
    assert_contains(expect(0, "worldbench history old new")->out, "the GPU changed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(only_changes_beyond_drift_are_verdicts),
        workspace_test(lost_new_and_wrong_cases),
        workspace_test(other_machines_and_builds_are_named),
        workspace_test(nothing_under_test_sets_the_allowance),
        workspace_test(a_copy_cannot_vouch_for_its_original),
        workspace_test(every_run_in_a_file_counts_once),
        workspace_test(a_pattern_may_have_blanks_round_it),
        workspace_test(times_on_different_gpus_stay_apart),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
