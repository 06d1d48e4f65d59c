/* Specs and generators from plug-ins, through every command. */
#include "results/record.h"
#include "support/workspace.h"

#define DISTANCE " --plugin \"$PLUGINS/distance.so\" "
#define SUMS " --plugin \"$PLUGINS/sums.so\" "
#define BRIEFLY " --budget 0.02 --rounds 2 "

static void the_example_works_in_every_command(void **) {
    write_text("my.map", "height 2\nwidth 4\nmap\n@...\n....\n");
    assert_contains(expect(0, "worldbench list specs" DISTANCE)->out, "phase transform");
    assert_contains(expect(0, "worldbench check --spec distance --world my.map" DISTANCE)->out,
                    "2 ok");
    assert_string_equal(
        expect(0, "worldbench solve distance my.map --json --out a.csv" DISTANCE "&& cat a.csv")
            ->out,
        "{\"cells\": 8}\n0,1,2,3\n1,2,3,4\n");
    expect(0, "worldbench solve distance caves --out a.png" DISTANCE);
    expect(0, "worldbench run --spec distance --world my.map --out r.jsonl" DISTANCE BRIEFLY);
    assert_contains(expect(0, "worldbench report r.jsonl --out r.md && cat r.md")->out, "two-pass");
    expect(0, "cp \"$PLUGINS/distance.so\" old.so && worldbench gate ./old.so "
              "\"$PLUGINS/distance.so\" --world my.map "
              "--budget 120 --threshold 10000 --out g.jsonl");
    g_autoptr(json_t) cases = result_lines("g.jsonl", "case");
    assert_int_equal(json_array_size(cases), 4);
    assert_true(record_time(json_array_get(cases, 0)) > 0);
    expect_refusal("worldbench check --plugin old.so" DISTANCE, "already a spec named 'distance'");
}

static void a_spec_may_bring_its_own_kind_of_world(void **) {
    assert_string_equal(
        expect(0, "worldbench solve sums ramp --set sign=-1 --json --out a.csv" SUMS "&& cat a.csv")
            ->out,
        "{\"values\": 4, \"additions\": 4}\n0\n-1\n-3\n-6\n");
    expect(0, "worldbench solve sums ramp --out a.npy" SUMS "&& grep -q '<f4' a.npy");
    assert_contains(expect(0, "worldbench solve label dot --json" SUMS)->out,
                    "\"width\": 5, \"height\": 3, \"open_cells\": 1,");
    expect(0, "worldbench world dot --out a.png" SUMS);
    expect_refusal("worldbench solve label ramp" SUMS, "label takes a grid, not a list");
    expect_refusal("worldbench world ramp --out a.png" SUMS, "no format");
}

static void a_plug_in_that_fails_an_edge_case_is_not_timed(void **) {
    assert_contains(expect(1, "worldbench run --spec sums --out r.jsonl" SUMS BRIEFLY)->out,
                    "edge case");
    g_autoptr(json_t) cases = result_lines("r.jsonl", "case");
    const json_t *failed = json_array_get(cases, 0);
    assert_contains(json_text_at(failed, "reason"), "'long' (ramp length=200)");
    assert_contains(json_text_at(failed, "reason"), "item 100 has sum");
    assert_true(record_time(failed) <= 0);
    assert_true(record_metric(json_array_get(cases, 1), "additions") == 4);
    assert_int_equal(json_integer_at(failed, "worlds_rotated"), 64);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(the_example_works_in_every_command),
        workspace_test(a_spec_may_bring_its_own_kind_of_world),
        workspace_test(a_plug_in_that_fails_an_edge_case_is_not_timed)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
