/* `gate` from outside. Where a time decides, one side sleeps for a hundred times the other's work.
 */
#include "support/workspace.h"

#define SMALL " --spec label --world spiral --set size=32 --threads 1"
#define GATE(old, new)                                                                             \
    "worldbench gate \"$PLUGINS/subject_" old ".so\" \"$PLUGINS/subject_" new                      \
    ".so\" --kernel subject" SMALL
#define ID "label/label/spiral size=32/subject/baseline/1"

static void a_slowdown_fails_and_is_written_down(void **) {
    const char *out =
        expect(1,
               GATE("right", "costly") " --budget 120 --out r.jsonl --summary s.md --junit j.xml")
            ->out;
    assert_contains(out, "FAIL " ID "\n       slower: +");
    assert_contains(out, "FAILED: 1 slower; 1 with more memory");
    assert_contains(expect(0, "cat s.md")->out, "| FAIL | " ID " | slower: +");
    const char *junit = expect(0, "cat j.xml")->out;
    assert_contains(junit, "tests=\"1\" failures=\"1\"");
    assert_contains(junit, "name=\"" ID "\">\n<failure message=\"slower: +");

    g_autoptr(json_t) runs = result_lines("r.jsonl", "run");
    g_autoptr(json_t) cases = result_lines("r.jsonl", "case");
    assert_int_equal(json_array_size(runs), 2);
    const json_t *after = json_array_get(cases, 1);
    assert_string_equal(json_text_at(after, "side"), "new");
    assert_string_equal(json_text_at(json_object_get(after, "gate"), "verdict"), "slower");
    assert_true(json_array_size(json_object_get(after, "samples_ns")) >= 8);
    const char *report = expect(0, "worldbench report r.jsonl --out r.md && cat r.md")->out;
    assert_contains(report, "old side of a gate");
    assert_contains(report, "new side of a gate");
}

static void a_plain_slowdown_outlasts_the_budget(void **) {
    assert_contains(expect(1, GATE("right", "costly") " --budget 0.001")->out, "FAILED: 1 slower");
}

static void a_gain_passes_and_a_slowdown_can_be_accepted(void **) {
    assert_contains(expect(0, GATE("costly", "right") " --budget 120")->out, "PASSED: 1 faster");
    assert_contains(expect(0, GATE("right", "costly") " --budget 120 --accept '*/subject/*'")->out,
                    "1 accepted");
    expect(1,
           GATE("right", "costly") " --budget 0.001 --memory-threshold 10000 --accept '*/other/*'");
}

static void memory_is_judged_by_itself(void **) {
    const char *out =
        expect(1, "worldbench gate \"$PLUGINS/subject_right.so\" \"$PLUGINS/subject_costly.so\" "
                  "--kernel subject --budget 0.001 --threshold 10000")
            ->out;
    assert_contains(out, "FAILED: 1 inconclusive; 1 with more memory");
}

static void too_few_pairs_are_undecided_and_never_same(void **) {
    const char *out =
        expect(3, GATE("right", "right") " --budget 0.001 --resolution 10000 "
                                         "--memory-threshold 10000 --junit j.xml --summary s.md")
            ->out;
    assert_contains(out, "OPEN " ID);
    assert_contains(out, "UNDECIDED: 1 inconclusive");
    assert_contains(expect(0, "cat j.xml")->out, "<skipped message=\"inconclusive");
    const char *summary = expect(0, "cat s.md")->out;
    assert_contains(summary, "gate: undecided");
    assert_contains(summary, "should decide");
    expect(1, GATE("right", "right") " --budget 0.001 --fail-on-inconclusive");
    assert_contains(expect(0, GATE("right", "right") " --budget 0.001 --accept '*'")->out,
                    "rules out no slowdown");
}

static void a_pass_says_what_it_ruled_out(void **) {
    const char *out =
        expect(0, GATE("right", "right") " --budget 120 --threshold 10000 --memory-threshold 10000")
            ->out;
    assert_contains(out, "same within");
    assert_contains(out, "PASSED: 1 same. That rules out a slowdown of over ");
}

/* The two sides write to the same pages. */
static void no_side_passes_on_the_output_of_the_other(void **) {
    assert_contains(expect(1, GATE("right", "idle"))->out, "broken: new build: wrong");
    assert_contains(expect(1, GATE("idle", "right"))->out, "broken: old build: wrong");
    assert_contains(expect(1, GATE("right", "lazy"))->out, "broken: new build: wrong");
}

static void both_sides_are_verified(void **) {
    assert_contains(expect(1, GATE("right", "wrong") " --accept '*'")->out,
                    "broken: new build: wrong: cell (2, 1)");
    assert_contains(expect(1, GATE("right", "crash"))->out, "broken: new build: crashed: signal 6");
    assert_contains(expect(1, GATE("right", "crash_in_turn"))->out, "broken: new build: crashed");
    assert_contains(expect(1, GATE("wrong", "right"))->out, "broken: old build: wrong");
    expect(0, GATE("wrong", "right") " --accept '*'");
}

static void a_lost_case_fails_and_a_new_one_passes(void **) {
    const char *with = "\"$PLUGINS/subject_right.so\"";
    const char *without = "\"$PLUGINS/faulty.so\"";
    assert_contains(expect(1, "worldbench gate %s %s --kernel subject" SMALL, with, without)->out,
                    "lost: the new build lacks it");
    assert_contains(
        expect(0, "worldbench gate %s %s --kernel subject --out r.jsonl" SMALL, without, with)->out,
        "PASSED: 1 new");
    expect(0, "worldbench report r.jsonl --out r.md");
    expect_refusal(GATE("right", "right") " --set connectivity=8", "nothing was judged");
}

static void workers_come_from_each_executable(void **) {
    write_text("old", "#!/bin/sh\necho started >>log\nexec worldbench \"$@\"\n");
    assert_contains(expect(3, "chmod +x old && worldbench gate ./old worldbench --kernel auto "
                              "--budget 0.001 --threshold 10000" SMALL)
                        ->out,
                    "1 inconclusive");
    assert_string_equal(expect(0, "cat log")->out, "started\nstarted\n");
    write_text("old", "#!/bin/sh\nexit 3\n");
    expect_refusal("chmod +x old && worldbench gate ./old worldbench",
                   "cannot use it as the old build");
    expect_refusal("worldbench gate worldbench ./absent", "neither an executable nor a plug-in");
    expect_refusal("worldbench gate worldbench worldbench --summary r.jsonl", "must end in .md");
}

/* A stand-in project whose setup only links the program, or fails if it is told to. */
static void the_script_caches_its_builds_and_skips_broken_commits(void **) {
    skip_unless(shell("git --version")->status == 0, "git");
    expect(0, "mkdir scripts && cp '%s/scripts/gate' scripts", SOURCE_FOLDER);
    write_text("scripts/setup", "#!/bin/sh\ncd \"$(dirname \"$0\")/..\" && test ! -e broken && "
                                "echo >>builds && mkdir -p build/bin &&\n"
                                "ln -sf \"$(command -v worldbench)\" build/bin\n");
    const char *commit = "git -c user.name=test -c user.email=test@example.org commit -qm test";
    const char *gate = "ci --budget 0.001 --memory-threshold 10000" SMALL;
    expect(0,
           "chmod +x scripts/* && git init -q && git add scripts && %s && touch broken && git add "
           "broken && %s",
           commit, commit);
    expect(125, "scripts/gate HEAD^ %s", gate);
    expect(125, "rm broken && scripts/gate HEAD %s", gate);
    for (int run = 0; run < 2; run++)
        assert_contains(expect(3, "scripts/gate HEAD^ %s", gate)->out, ".xml");
    expect(125, "git bisect start && scripts/gate HEAD^ %s", gate);
    expect(0, "git bisect reset");
    assert_string_equal(expect(0, "cat build-gate/*/builds")->out, "\n");
    expect_refusal("scripts/gate nowhere", "is not a commit");
}

static void a_kernel_is_gated_on_the_phases_that_it_has(void **) {
    const char *out =
        expect(3,
               "worldbench gate worldbench worldbench --spec volumes --kernel grid --set count=9 "
               "--set queries=9 --budget 0.001 --threshold 10000 --memory-threshold 10000")
            ->out;
    assert_contains(out, "volumes/query/");
    assert_null(strstr(out, "volumes/stream/"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(a_slowdown_fails_and_is_written_down),
        workspace_test(a_plain_slowdown_outlasts_the_budget),
        workspace_test(a_gain_passes_and_a_slowdown_can_be_accepted),
        workspace_test(memory_is_judged_by_itself),
        workspace_test(too_few_pairs_are_undecided_and_never_same),
        workspace_test(a_pass_says_what_it_ruled_out),
        workspace_test(no_side_passes_on_the_output_of_the_other),
        workspace_test(a_kernel_is_gated_on_the_phases_that_it_has),
        workspace_test(both_sides_are_verified),
        workspace_test(a_lost_case_fails_and_a_new_one_passes),
        workspace_test(workers_come_from_each_executable),
        workspace_test(the_script_caches_its_builds_and_skips_broken_commits),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
