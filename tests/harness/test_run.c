/* `run` and `check` from outside: workers, failures, pinning and the result file. */
#include "results/record.h"
#include "support/workspace.h"

#include <sched.h>

#define BRIEFLY " --budget 0.004 --rounds 2"
#define RUN "worldbench run --out r.jsonl --spec label --world spiral --set size=64" BRIEFLY
#define FAULTY " --plugin \"$PLUGINS/faulty.so\""

static const json_t *case_of(const json_t *cases, const char *kernel) {
    for (size_t i = 0; i < json_array_size(cases); i++)
        if (json_text_is(json_array_get(cases, i), "kernel", kernel))
            return json_array_get(cases, i);
    fail_msg("no case for %s", kernel);
    return nullptr;
}

static void assert_json(const json_t *object, const char *key, const char *expected) {
    g_autofree char *found = json_dumps(json_object_get(object, key), JSON_LINE | JSON_ENCODE_ANY);
    assert_string_equal(found, expected);
}

static void the_result_file_keeps_its_contract(void **) {
    expect(0, "worldbench run --out 'r 1.jsonl' --world noise --spec label --set size=100 --set "
              "density=0.1 "
              "--set wrap=x --set seed=1 --kernel bfs" BRIEFLY);
    g_autoptr(json_t) runs = result_lines("r 1.jsonl", "run");
    const json_t *run = json_array_get(runs, 0);
    assert_json(run, "format", "1");
    assert_contains(json_text_at(run, "command"), "worldbench run --out 'r 1.jsonl' --world noise");
    assert_contains(json_text_at(run, "flags"), "-ffp-contract=off");
    assert_true(*json_text_at(run, "compiler") && *json_text_at(run, "commit"));
    assert_true(json_integer_at(json_object_get(run, "machine"), "cores") > 0);

    g_autoptr(json_t) cases = result_lines("r 1.jsonl", "case");
    assert_int_equal(json_array_size(cases), 1);
    const json_t *c = case_of(cases, "bfs");
    assert_json(c, "id", "\"label/label/noise size=100 density=0.1 wrap=x/bfs/baseline/1\"");
    assert_json(c, "params",
                "{\"size\":100,\"width\":100,\"height\":100,\"seed\":1,\"density\":0.1,\"grain\":1,"
                "\"connectivity\":4,\"stagger\":\"odd-rows\",\"wrap\":\"x\",\"stats\":0,"
                "\"input\":\"bytes\",\"labels\":1}");
    assert_json(c, "status", "\"ok\"");
    assert_json(c, "items", "10000");
    assert_json(c, "data_bytes", "50000");
    assert_true(g_str_has_prefix(json_text_at(c, "thumbnail"), "iVBORw0KGgo"));
    assert_json(c, "unit", "\"cells\"");
    assert_json(c, "worlds_rotated", "64");
    assert_int_equal(strlen(json_text_at(c, "world_hash")), 16);
    assert_int_equal(json_array_size(json_object_get(c, "samples_ns")), 2);
    assert_true(record_time(c) > 0 && json_is_array(json_object_get(c, "metrics")));
}

static void failures_are_recorded_and_the_run_goes_on(void **) {
    const char *table =
        expect(1, RUN FAULTY " --kernel wrong,lazy,crash,late_crash,quit,right,reference")->out;
    assert_contains(table, "WRONG: wrong (baseline, 1 thread): cell (2, 1) has label 1, not 0");
    assert_contains(table, "7 cases: 2 ok, 5 failed, 0 skipped");
    static const char *const expected[][3] = {
        {"wrong", "wrong", "cell (2, 1)"},    {"lazy", "wrong", "on a later call"},
        {"crash", "crashed", "signal 6"},     {"late_crash", "crashed", "signal 9"},
        {"quit", "crashed", "exit status 0"}, {"right", "ok", ""},
    };
    g_autoptr(json_t) cases = result_lines("r.jsonl", "case");
    assert_int_equal(json_array_size(cases), 7);
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const json_t *c = case_of(cases, expected[i][0]);
        assert_string_equal(json_text_at(c, "status"), expected[i][1]);
        assert_contains(json_text_at(c, "reason"), expected[i][2]);
        assert_int_equal(json_object_get(c, "median_ns") != nullptr, !record_failed(c));
        assert_int_equal(json_object_get(c, "samples_ns") != nullptr, !record_failed(c));
    }
}

static void a_hang_times_out(void **) {
    expect(1, RUN FAULTY " --kernel hang,noisy --timeout 3");
    g_autoptr(json_t) cases = result_lines("r.jsonl", "case");
    assert_json(case_of(cases, "hang"), "status", "\"timeout\"");
    assert_json(case_of(cases, "noisy"), "status", "\"ok\"");
}

static void the_others_are_timed_when_a_worker_fails_in_its_turn(void **) {
    expect(1, RUN FAULTY " --kernel crash_in_turn,hang_in_turn,right,reference --timeout 3");
    g_autoptr(json_t) cases = result_lines("r.jsonl", "case");
    assert_json(case_of(cases, "crash_in_turn"), "status", "\"crashed\"");
    assert_json(case_of(cases, "hang_in_turn"), "status", "\"timeout\"");
    assert_int_equal(json_array_size(json_object_get(case_of(cases, "right"), "samples_ns")), 2);
    assert_true(record_time(case_of(cases, "reference")) > 0);
}

static void check_fails_only_for_a_faulty_kernel(void **) {
    const char *check = "worldbench check --spec label --set size=50 --threads 1,5" FAULTY;
    assert_contains(expect(0, "%s --kernel right,tiled", check)->out, "3 of 3 right");
    assert_contains(expect(1, "%s --kernel right,wrong", check)->out, "1 of 2 right");
    assert_contains(expect(0, "%s --kernel right --set connectivity=6", check)->out,
                    "skipped right: it does not support connectivity=6");
    expect(0, "worldbench check --spec label --kernel auto,bfs --set width=0,9 --set height=7 "
              "--set input=bits "
              "--set labels=0,1 --set stats=1");
}

static void each_round_has_a_fresh_worker_whose_output_stays_apart(void **) {
    const outcome *result = expect(0, RUN FAULTY " --kernel noisy");
    assert_null(strstr(result->out, "noise from"));
    g_auto(GStrv) parts = g_strsplit(result->err, "noise from process ", -1);
    assert_int_equal(g_strv_length(parts), 4); /* the second worker meets the edge cases */
    assert_int_not_equal(g_ascii_strtoll(parts[1], nullptr, 10),
                         g_ascii_strtoll(parts[3], nullptr, 10));
}

/* Only lower bounds, which no load on the machine can break. */
static void wall_time_and_freed_memory_are_counted(void **) {
    expect(0, RUN FAULTY " --kernel costly --cache warm,cold");
    g_autoptr(json_t) cases = result_lines("r.jsonl", "case");
    assert_int_equal(json_array_size(cases), 2);
    for (size_t i = 0; i < 2; i++) {
        assert_true(record_time(json_array_get(cases, i)) >= 2e6);
        assert_true(json_integer_at(json_array_get(cases, i), "peak_bytes") >= 7 << 20);
    }
    assert_contains(json_text_at(json_array_get(cases, 1), "id"), "cache=cold");
}

static void find_two_cpus(int cpus[2]) {
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    skip_unless(CPU_COUNT(&allowed) >= 2, "two CPUs");
    for (size_t cpu = 0, found = 0; found < 2; cpu++)
        if (CPU_ISSET(cpu, &allowed))
            cpus[found++] = (int)cpu;
}

static void threads_are_pinned_despite_the_environment(void **) {
    int cpus[2];
    find_two_cpus(cpus);
    expect(0,
           "OMP_PROC_BIND=true OMP_THREAD_LIMIT=1 BENCHMARK_FILTER=none " RUN
           " --kernel bitrun,bfs --threads 2 --pin %d,%d",
           cpus[1], cpus[0]);
    g_autoptr(json_t) cases = result_lines("r.jsonl", "case");
    g_autofree char *both = g_strdup_printf("[%d,%d]", cpus[0], cpus[1]);
    g_autofree char *second = g_strdup_printf("[%d]", cpus[1]);
    assert_json(case_of(cases, "bitrun"), "cpus", both);
    assert_json(case_of(cases, "bfs"), "cpus", second);
    assert_true(record_time(case_of(cases, "bitrun")) > 0);
}

static void taskset_is_respected(void **) {
    int cpus[2];
    find_two_cpus(cpus);
    assert_contains(expect(0, "taskset -c %d " RUN " --kernel tiled --threads 1,2", cpus[1])->out,
                    "skipped tiled: only 1 CPU to pin to");
    g_autoptr(json_t) cases = result_lines("r.jsonl", "case");
    g_autofree char *second = g_strdup_printf("[%d]", cpus[1]);
    for (size_t i = 0; i < json_array_size(cases); i++)
        if (record_time(json_array_get(cases, i)) > 0)
            assert_json(json_array_get(cases, i), "cpus", second);
    assert_contains(expect(2, "taskset -c %d worldbench run --pin %d", cpus[1], cpus[0])->err,
                    "not among those allowed");
}

static void the_peer_agrees_with_the_reference(void **) {
    skip_unless(g_file_test(BUILD_FOLDER "/lib/worldbench/opencv.so", G_FILE_TEST_EXISTS),
                "OpenCV");
    assert_contains(
        expect(0, "worldbench check --spec label --kernel opencv --threads 1,2 --set size=101 "
                  "--set connectivity=4,8,6 --set stats=0,1")
            ->out,
        "12 cases: 8 ok, 0 failed, 4 skipped");
    assert_contains(expect(0, RUN " --kernel auto --baseline peers")->out, "vs opencv");
    expect(0, "for k in opencv auto; do worldbench solve label noise --set connectivity=8 "
              "--kernel $k --out $k.npy || exit; done; cmp opencv.npy auto.npy");
}

static void results_are_never_overwritten(void **) {
    write_text("r.jsonl", "precious");
    expect_refusal(RUN, "r.jsonl: the file exists");
    g_autofree char *text = read_text("r.jsonl");
    assert_string_equal(text, "precious");
}

static void a_bad_world_does_not_stop_the_others(void **) {
    write_text("bad.map", "height 1\nwidth 2\nmap\n.\n");
    expect_refusal("worldbench run --out r.jsonl --world bad.map", "bad.map:4:");
    assert_false(g_file_test("r.jsonl", G_FILE_TEST_EXISTS));
    expect_refusal("worldbench run --world bad.map --world full --set size=9 --kernel bfs --out "
                   "r.jsonl" BRIEFLY,
                   "bad.map:4:");
    g_autoptr(json_t) cases = result_lines("r.jsonl", "case");
    assert_int_equal(json_array_size(cases), 1);
}

static void what_a_worker_writes_to_standard_error_is_shown(void **) {
    assert_contains(expect(1, RUN FAULTY " --kernel crash")->err, "last words");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(the_result_file_keeps_its_contract),
        workspace_test(failures_are_recorded_and_the_run_goes_on),
        workspace_test(a_hang_times_out),
        workspace_test(the_others_are_timed_when_a_worker_fails_in_its_turn),
        workspace_test(check_fails_only_for_a_faulty_kernel),
        workspace_test(each_round_has_a_fresh_worker_whose_output_stays_apart),
        workspace_test(wall_time_and_freed_memory_are_counted),
        workspace_test(threads_are_pinned_despite_the_environment),
        workspace_test(taskset_is_respected),
        workspace_test(the_peer_agrees_with_the_reference),
        workspace_test(results_are_never_overwritten),
        workspace_test(a_bad_world_does_not_stop_the_others),
        workspace_test(what_a_worker_writes_to_standard_error_is_shown),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
