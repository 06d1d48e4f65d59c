/* Runs that are stopped, resumed, doubled or starved. */
#include "support/workspace.h"

#define RUN                                                                                        \
    "worldbench run --spec label --world full,empty --set size=8 --kernel bfs,scanline --rounds "  \
    "1 --budget 0.001 --out r.jsonl"

/* Starts a run whose second world hangs, and sets $run and $worker once it has a case. */
#define HUNG                                                                                       \
    "printf "                                                                                      \
    "'spec=label\\nsize=8\\nthreads=1\\nrounds=1\\nbudget=0.001\\n[a]\\nworld=full\\nkernel="      \
    "bfs\\n[b]\\nworld=empty\\nkernel=hang\\n' > s.ini;"                                           \
    "env --default-signal=INT worldbench run s.ini --plugin \"$PLUGINS/faulty.so\" --out r.jsonl " \
    ">out 2>&1 & run=$!;"                                                                          \
    "until grep -q 'on full' out && worker=$(pgrep -P $run); do kill -0 $run || exit 9; sleep "    \
    "0.02; done;"
#define WORKER_ENDS "while ps -o stat= -p $worker | grep -qv Z; do sleep 0.02; done"

static void assert_complete(void) {
    g_autoptr(json_t) runs = result_lines("r.jsonl", "run");
    g_autoptr(json_t) cases = result_lines("r.jsonl", "case");
    g_autoptr(json_t) ids = json_object();
    for (size_t i = 0; i < json_array_size(cases); i++)
        json_object_set_new(ids, json_text_at(json_array_get(cases, i), "id"), json_true());
    assert_int_equal(json_array_size(runs), 1);
    assert_int_equal(json_array_size(cases), 4);
    assert_int_equal(json_object_size(ids), 4);
}

/* Whenever a run is killed, its file is a prefix of the whole. */
static void any_prefix_of_a_file_is_completed(void **) {
    expect(0, RUN " --resume");
    g_autofree char *whole = read_text("r.jsonl");
    for (const char *line = whole; *line; line = strchr(line, '\n') + 1) {
        const gssize cuts[] = {0, 7, strchr(line, '\n') - line};
        for (size_t i = 0; i < COUNT_OF(cuts); i++) {
            assert_true(g_file_set_contents("r.jsonl", whole, line - whole + cuts[i], nullptr));
            assert_contains(expect(0, RUN " --resume")->out, "4 cases: 4 ok");
            assert_complete();
            g_autofree char *now = read_text("r.jsonl");
            assert_memory_equal(now, whole, (size_t)(line - whole));
        }
    }
}

static void assert_not_resumed(const char *edit, const char *options, const char *words) {
    expect(0, "sed '%s' whole | head -c -9 > r.jsonl; cp r.jsonl before", edit);
    g_autofree char *command = g_strconcat(RUN " --resume ", options, nullptr);
    expect_refusal(command, words);
    expect(0, "cmp before r.jsonl");
}

static void nothing_unlike_is_mixed_in(void **) {
    expect(0, RUN " && cp r.jsonl whole");
    assert_not_resumed("s/\"commit\":\"/&x/", "", "another build: its commit");
    assert_not_resumed("", "--plugin \"$PLUGINS/faulty.so\"", "another build");
    assert_not_resumed("s/\"cpu\":\"/&x/", "", "another machine: its cpu");
    assert_not_resumed("", "--pin none", "another method");
    assert_not_resumed("", "--set stats=1", "another selection");
    assert_not_resumed("s/^/my notes/", "", "not a result file");
    expect(0, "sed 's/\"world_hash\":\"/&x/; $d' whole > r.jsonl; cp whole r.json");
    expect_refusal(RUN " --resume", "the world has changed");
    expect_refusal("worldbench report whole --out r.json", "never overwritten");
    expect_refusal("worldbench run quick --resume", "needs --out");
}

static void a_second_run_is_kept_out_and_ctrl_c_leaves_a_valid_file(void **) {
    const outcome *o =
        expect(0, HUNG RUN " --resume; kill -INT $run; wait $run; echo $?;" WORKER_ENDS);
    assert_contains(o->err, "another run is writing it");
    assert_string_equal(o->out, "130\n");
    g_autoptr(json_t) cases = result_lines("r.jsonl", "case");
    assert_int_equal(json_array_size(cases), 1);
}

static void a_stopped_worker_dies_with_its_coordinator(void **) {
    expect(0, HUNG "kill -STOP $worker; kill -KILL $run;" WORKER_ENDS);
}

static void the_end_of_a_job_is_not_a_crash_of_its_kernel(void **) {
    expect(143, HUNG "kill -TERM $worker; wait $run");
    expect(1, "grep crashed r.jsonl");
}

/* The limit also holds for the memory that workers share, so it is large, and a long argument
 * fills most of it. */
static void a_full_disk_is_an_error_and_tears_no_line(void **) {
    assert_contains(
        expect(2, "(ulimit -f 206; " RUN " --timeout $(printf %%0102400d 60) >/dev/null)")->err,
        "r.jsonl: File too large");
    g_autofree char *kept = read_text("r.jsonl");
    assert_true(g_str_has_suffix(kept, "}\n"));
    expect(0, RUN " --resume");
    assert_complete();
}

static void what_is_too_large_is_refused_before_anything_runs(void **) {
    assert_string_equal(expect(2, "worldbench run --spec label --set size=8,99999")->out, "");
    expect_refusal("worldbench run --set seed=$(seq -s, 999) --set grain=$(seq -s, 999)",
                   "limit of 200000 cases");
    expect_refusal("worldbench run --spec hull --set count=4000000 --set inputs=1000000",
                   "of memory");
#ifndef __SANITIZE_ADDRESS__
    expect_refusal("ulimit -v 1000000; worldbench run --spec label --set size=8,16384",
                   "ulimit -v");
#endif
}

static void a_like_node_may_give_other_cpus(void **) {
    expect(0, RUN " && cp r.jsonl whole");
    expect(0, "sed -E '1s/\"(packages|numa_nodes|cores|count)\":/&1/g; 1s/\"allowed_cpus\":\"/&9/; "
              "$d' whole > r.jsonl && " RUN " --resume");
    assert_complete();
    assert_not_resumed("1s/\"hardware_threads\":/&1/", "", "its hardware_threads");
    assert_not_resumed("1s/\"cores\":/&1/", "--kernel bfs,scanline,tiled --threads 1,2",
                       "its cores");
    assert_not_resumed("1s/\"caches\":./&{\"level\":9},/", "", "its caches");
}

static void how_threads_wait_is_recorded(void **) {
    expect(0, "unset GOMP_SPINCOUNT KMP_BLOCKTIME KMP_LIBRARY; OMP_WAIT_POLICY=ACTIVE " RUN
              " && mv r.jsonl a.jsonl && OMP_WAIT_POLICY=passive " RUN);
    expect_refusal("OMP_WAIT_POLICY=active " RUN " --resume", "its openmp_waiting");
    assert_contains(
        expect(0, "worldbench compare a.jsonl r.jsonl --accept '*' | tr -s ' \\n' ' '")->out,
        "Old: OMP_WAIT_POLICY=active. New: OMP_WAIT_POLICY=passive.");
    assert_contains(expect(0, "worldbench report a.jsonl r.jsonl --out r.md && cat r.md")->out,
                    "setup B");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(any_prefix_of_a_file_is_completed),
        workspace_test(nothing_unlike_is_mixed_in),
        workspace_test(a_second_run_is_kept_out_and_ctrl_c_leaves_a_valid_file),
        workspace_test(a_stopped_worker_dies_with_its_coordinator),
        workspace_test(the_end_of_a_job_is_not_a_crash_of_its_kernel),
        workspace_test(a_full_disk_is_an_error_and_tears_no_line),
        workspace_test(what_is_too_large_is_refused_before_anything_runs),
        workspace_test(a_like_node_may_give_other_cpus),
        workspace_test(how_threads_wait_is_recorded),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
