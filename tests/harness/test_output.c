/* An output is whole, or there is an error and no file: whatever the memory, disk or signal. */
#include "support/workspace.h"

#include <signal.h>

#define RESULTS "'" SOURCE_FOLDER "/results/zen5/headline/label.jsonl'"
#define TINY "--spec label --set size=64 --kernel auto --threads 1 --isa baseline"

static void assert_only(const char *listing) {
    assert_string_equal(shell("find . -mindepth 1 | LC_ALL=C sort | xargs")->out, listing);
}

/* A command must fail with a message and leave nothing, or else print and write what it does
 * without a cap. With `varies`, it need only succeed. */
static void sweep_the_memory_cap(const char *command, bool varies) {
    static const char SUMMARY[] = "cat out.* 2>/dev/null | cksum; rm -f out.*";
    g_autofree char *printed = g_strdup(expect(0, "worldbench %s", command)->out);
    g_autofree char *written = g_strdup(shell(SUMMARY)->out);
    int refusals = 0;
    for (int kibibytes = 600;; kibibytes += kibibytes / 5) {
        assert_true(kibibytes < 1 << 20);
        const outcome *o = shell("ulimit -d %d; TMPDIR=. exec worldbench %s", kibibytes, command);
        if (o->status == 0) {
            assert_true(varies || g_str_equal(o->out, printed));
            assert_true(g_str_equal(shell(SUMMARY)->out, written) || varies);
            break;
        }
        /* A worker that runs out fails its case, and the results say so. */
        const bool is_of_worker = varies && o->status == 1 && strstr(o->out, "memory");
        if (!is_of_worker && (o->status != 2 || !strstr(o->err, "worldbench: ")))
            fail_msg("%s, under %d KiB, ended with %d:\n%s%s", command, kibibytes, o->status,
                     o->out, o->err);
        if (varies) /* a result file is a log, and keeps the lines that it has */
            shell(SUMMARY);
        assert_only("\n");
        refusals++;
    }
    assert_only("\n");
    assert_true(refusals > 0 || g_str_equal(command, "machine"));
}

static void every_command_survives_every_cap(void **) {
    skip_if_sanitized();
    static const char *const steady[] = {"report " RESULTS " --out out.csv",
                                         "report " RESULTS " --out out.json",
                                         "report " RESULTS " --out out.md",
                                         "report " RESULTS " --out out.tex",
                                         "report " RESULTS " --out out.html",
                                         "history " RESULTS " --out out.html",
                                         "compare " RESULTS " " RESULTS " --junit out.xml",
                                         "world noise --out out.png",
                                         "world rooms --out out.obj",
                                         "solve label noise --out out.npy",
                                         "solve neighbors uniform --out out.npy",
                                         "solve decompose plans --json",
                                         "solve raycast rooms --set queries=9999 --out out.csv",
                                         "list kernels"};
    static const char *const varying[] = {"machine", "check " TINY,
                                          "run " TINY " --budget 0.01 --rounds 1 --out out.jsonl",
                                          "gate '" BUILD_FOLDER "/bin/worldbench' '" BUILD_FOLDER
                                          "/bin/worldbench' " TINY " --budget 0.05 --accept '*'"};
    for (size_t i = 0; i < COUNT_OF(steady); i++)
        sweep_the_memory_cap(steady[i], false);
    for (size_t i = 0; i < COUNT_OF(varying); i++)
        sweep_the_memory_cap(varying[i], true);
}

static void a_read_only_file_is_kept_and_a_private_one_stays_private(void **) {
    expect(0, "echo kept > a.csv && echo kept > a.png && chmod 444 a.*");
    expect_refusal("worldbench report " RESULTS " --out a.csv", "read-only");
    expect_refusal("worldbench solve label maze --out a.png", "read-only");
    expect_refusal("worldbench world maze --out a.png", "read-only");
    assert_string_equal(shell("cat a.*")->out, "kept\nkept\n");
    assert_string_equal(
        expect(0, "chmod 640 a.png && worldbench world maze --out a.png && stat -c %%a a.png")->out,
        "640\n");
    assert_only("./a.csv ./a.png\n");
}

/* A limit on a file's size stands in for a full disk. The data and scripts fit under it. */
static void figures_that_do_not_fit_leave_nothing(void **) {
    g_autofree char *gnuplot = g_find_program_in_path("gnuplot");
    skip_unless(gnuplot, "gnuplot");
    expect(2, "ulimit -f 16; TMPDIR=. worldbench report " RESULTS " --out a.md --figures figures");
    assert_only("\n");
    expect(2, "ulimit -f 16; TMPDIR=. worldbench report " RESULTS " --out a.html");
    assert_only("\n");
}

/* The signal comes once there is a temporary file or folder. */
static void a_signal_leaves_nothing(void **) {
    static const char *const commands[] = {"world noise --set size=8000 --out a.png",
                                           "report " RESULTS " --out a.html --figures figures"};
    g_autofree char *gnuplot = g_find_program_in_path("gnuplot");
    for (size_t i = 0; i < (gnuplot ? 2 : 1); i++) {
        expect(128 + SIGTERM,
               "TMPDIR=. worldbench %s & until ls | grep -q '^a.png\\|^worldbench'; do :; done; "
               "kill $!; wait $!",
               commands[i]);
        assert_only("\n");
    }
}

static void a_vast_image_is_refused_from_its_header(void **) {
    skip_if_sanitized();
    expect(0, "printf 'P4 32768 32768\\n' > a.pbm && worldbench world empty --set size=16384 --out "
              "a.png");
    static const char *const commands[] = {"run --spec label --world", "solve label"};
    for (size_t i = 0; i < 2 * COUNT_OF(commands); i++)
        assert_contains(expect(2, "ulimit -v 1000000; worldbench %s a.%s", commands[i / 2],
                               i % 2 ? "png" : "pbm")
                            ->err,
                        "needs at least");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(every_command_survives_every_cap),
        workspace_test(a_read_only_file_is_kept_and_a_private_one_stays_private),
        workspace_test(figures_that_do_not_fit_leave_nothing),
        workspace_test(a_signal_leaves_nothing),
        workspace_test(a_vast_image_is_refused_from_its_header),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
