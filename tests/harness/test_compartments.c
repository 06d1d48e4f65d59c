/* The spec `compartments` from outside: traces, `solve`, the checker and the metrics. */
#include "results/record.h"
#include "support/workspace.h"

#define MAP "height 3\nwidth 5\nmap\n..@..\n..@..\n@@@@@\n"
#define CHECK "worldbench check --no-edge-cases --spec compartments "

static json_t *solve(const char *arguments) {
    return json_loads(expect(0, "worldbench solve compartments %s --json", arguments)->out, 0,
                      nullptr);
}

static void assert_counts(const char *arguments, const char *expected) {
    g_autoptr(json_t) summary = solve(arguments);
    g_autofree char *counts = json_dumps(json_object_get(summary, "counts"), JSON_COMPACT);
    assert_string_equal(counts, expected);
}

static void solve_counts_after_each_row_of_a_trace(void **) {
    write_text("a.map", MAP);
    write_text("t,1.csv", "op,x,y\nopen,2,0\nopen,2,0\nclose,2,0\nclose,2,0\nopen,2,2\nopen,2,1\n");
    assert_counts("a.map --set trace=t,1.csv --out ids.npy", "[1,1,2,2,3,1]");
    g_autofree char *file = read_text("ids.npy");
    const uint64_t ids[] = {1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 0, 0, 1, 0, 0};
    assert_memory_equal(file + 128, ids, sizeof ids);
    assert_counts("a.map --set trace=t,1.csv --set connectivity=8 --kernel bitrun",
                  "[1,1,2,2,1,1]");

    expect(0, "mkdir suite && cp t,1.csv suite/t.csv");
    write_text("suite/s.ini", "world = ../a.map\ntrace = t.csv\n");
    expect(0, CHECK "suite/s.ini");
}

static void bad_traces_are_refused(void **) {
    write_text("a.map", MAP);
    static const char *const cases[][2] = {
        {"op,x,y\nopen,1,1\nopen,5,0\n", "t.csv:3: (5, 0) is outside the 5x3 grid"},
        {"op,x,y\nclose,0,-1\n", "t.csv:2: (0, -1) is outside"},
        {"op,x,y\nclose,0.5,1\n", "t.csv:2: x is '0.5', not a whole number"},
        {"op;x;y\nclose;1.000;1\n", "t.csv:2: x is '1.000'; write it without a thousands mark"},
        {"op,x,y\nshut,0,0\n", "t.csv:2: op is 'shut', not open or close"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("t.csv", cases[i][0]);
        expect_refusal("worldbench solve compartments a.map --set trace=t.csv", cases[i][1]);
    }
    write_text("t", "op,x,y\n");
    expect_refusal(CHECK "--set trace=t", "write ./t");
    expect_refusal(CHECK "--set trace=./t --set edits=2", "edits is for generated");
    expect_refusal(CHECK "--set trace=rng", "did you mean 'ring'?");
    expect_refusal(CHECK "--set trace=absent.csv", "absent.csv: No such file");
    expect_refusal("worldbench solve compartments a.map --set trace=ring", "at least 8x8");
    expect_refusal("worldbench solve compartments full --set trace=doors",
                   "needs a world with doors");
}

static void generated_traces_do_what_they_say(void **) {
    for (int height = 8; height < 12; height++) {
        static const char *const cases[][2] = {
            {"bridge", "[2,1,2,1]"}, {"ring", "[1,1,1,1]"}, {"serpentine", "[2,1,2,1]"}};
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            g_autofree char *arguments =
                g_strdup_printf("noise --set width=9 --set height=%d --set edits=4 --set trace=%s",
                                height, cases[i][0]);
            assert_counts(arguments, cases[i][1]);
        }
    }
    static const char *const undone[] = {"random", "doors", "explosions"};
    for (size_t i = 0; i < COUNT_OF(undone); i++) {
        g_autofree char *arguments =
            g_strdup_printf("station --set size=90 --set trace=%s", undone[i]);
        g_autoptr(json_t) summary = solve(arguments);
        assert_int_equal(json_integer_at(summary, "at_last"), json_integer_at(summary, "at_first"));
        assert_true(json_integer_at(json_object_get(summary, "events"), "split") > 100);
    }
}

static void every_kernel_passes_every_trace(void **) {
    assert_contains(expect(0, CHECK "--set size=70 --set edits=40 --phase edit --set "
                                    "trace=random,doors,explosions,bridge,ring,serpentine")
                        ->out,
                    " 0 failed, 0 skipped");
    expect(0, CHECK "--set width=0,67 --set height=33 --set edits=10 --set connectivity=4,6 "
                    "--set queries=single --kernel auto,peers");
}

static void the_checker_says_what_is_wrong(void **) {
    static const char *const cases[][2] = {
        {"no-split --phase edit --set trace=bridge", "after edit 1, at (19, 19), "},
        {"area --phase edit --set trace=ring", "after edit 2, at"},
        {"walls-connect --phase query --world empty", "do not connect, but"},
        {"order --phase build", "the id is"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(expect(1,
                               CHECK "--plugin \"$PLUGINS/mutants_compartments.so\" --set size=40 "
                                     "--set edits=4 --kernel mutant-%s",
                               cases[i][0])
                            ->out,
                        cases[i][1]);
}

static void a_slow_kernel_is_timed_on_a_prefix(void **) {
    expect(0, "worldbench run --spec compartments --phase edit --set size=300 --kernel reference "
              "--budget 0.001 --rounds 1 --out r.jsonl");
    g_autoptr(json_t) cases = result_lines("r.jsonl", "case");
    const json_t *record = json_array_get(cases, 0);
    assert_int_equal(json_integer_at(record, "items"), 16384);
    assert_true(record_work_share(record) < 0.5);
    assert_true(record_metric(record, "mean") > 0);
    assert_true(record_metric(record, "worst") >= record_metric(record, "p99"));
}

static void a_declined_connectivity_is_named(void **) {
    assert_contains(expect(0, "worldbench check --no-edge-cases --spec compartments --set size=16 "
                              "--set connectivity=6 "
                              "--plugin \"$PLUGINS/mutants_compartments.so\" --kernel faithful")
                        ->out,
                    "it does not support connectivity=6");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(a_declined_connectivity_is_named),
        workspace_test(solve_counts_after_each_row_of_a_trace),
        workspace_test(bad_traces_are_refused),
        workspace_test(generated_traces_do_what_they_say),
        workspace_test(every_kernel_passes_every_trace),
        workspace_test(the_checker_says_what_is_wrong),
        workspace_test(a_slow_kernel_is_timed_on_a_prefix),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
