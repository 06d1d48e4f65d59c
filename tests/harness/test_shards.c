/* A run that is split among machines. */
#include "support/workspace.h"

#define RUN                                                                                        \
    "worldbench run --spec label,autotile --world full,empty,maze --set size=8 --set "             \
    "connectivity=4,8 --kernel reference --rounds 1 --budget 0.001 "

static void each_world_is_in_one_shard(void **) {
    expect(0, "for i in 1 2; do " RUN "--shard $i/2 --out $i.jsonl || exit; done; " RUN
              "--out all.jsonl");
    assert_string_equal(expect(0, "grep -o '\"scene\":\"[a-z]*' 2.jsonl | sort -u")->out,
                        "\"scene\":\"empty\n");
    expect(0, "ids() { cat \"$@\" | grep -o '\"id\":\"[^\"]*' | sort; }; test \"$(ids 1.jsonl "
              "2.jsonl)\" = \"$(ids all.jsonl)\"");
    assert_string_equal(expect(0, "worldbench report 1.jsonl 2.jsonl --out r.md")->err, "");
    expect_refusal(RUN "--shard 2/2 --out 1.jsonl --resume", "another shard");
    expect_refusal(RUN "--out 1.jsonl --resume", "another shard");
    expect_refusal(RUN "--shard 0/2", "I from 1");
    expect_refusal(RUN "--shard 3/2", "I from 1");
}

static void a_report_names_what_is_missing(void **) {
    expect(0, "for i in 1 3 5; do " RUN
              "--shard $i/5 --out $i.jsonl || exit; done; sed -i '$d' 3.jsonl");
    const char *report =
        expect(0, "worldbench report 1.jsonl 3.jsonl 5.jsonl --out r.md && cat r.md")->out;
    assert_contains(report, "Shards 2/5, 4/5 are missing");
    assert_contains(report, "Shard 3/5 is unfinished");
    expect(0, "sed -i 's/\"cpu\":\"/&Other /' 3.jsonl");
    assert_contains(expect(0, "worldbench report 1.jsonl 3.jsonl --out r.md && cat r.md")->out,
                    "setup B");
}

static void shards_that_do_not_fit_together_are_named(void **) {
    expect(0, "for i in 1 2; do " RUN "--shard $i/2 --out $i.jsonl || exit; done; " RUN
              "--shard 2/2 --kernel auto --out other.jsonl; sed '$d' 1.jsonl >cut.jsonl");
    assert_null(
        strstr(expect(0, "worldbench report cut.jsonl 1.jsonl 2.jsonl --out r.md")->err, "Shard"));
    expect(0, "sed -i '1s/\"started\":\"/&1/' cut.jsonl");
    const char *notes = expect(0, "worldbench report cut.jsonl 1.jsonl 2.jsonl --out r.md")->err;
    assert_contains(notes, "Shard 1/2 was run 2 times");
    assert_null(strstr(notes, "unfinished"));
    assert_contains(expect(0, "worldbench report 1.jsonl other.jsonl --out r.md")->err,
                    "2 different splits");
    expect(0, "sed -i 's/\"build_hash\":\"/&other/' 2.jsonl");
    assert_contains(expect(0, "worldbench report 1.jsonl 2.jsonl --out r.md && cat r.md")->out,
                    "build other");
    assert_contains(expect(0, RUN "--shard 4/4")->err, "only 3 worlds");
}

/* Slurm gives one CPU and binds nothing. The stand-in for worldbench prints the CPUs it may use. */
static void the_job_script_keeps_to_its_allocation(void **) {
    skip_unless(g_get_num_processors() > 1 && shell("taskset -c 0 true")->status == 0,
                "CPU 0 and another");
    write_text("scontrol", "#!/bin/sh\necho 'Nodes=a CPU_IDs=0 Mem=1'\n");
    write_text("lscpu", "#!/bin/sh\necho 0,0,0\n");
    write_text("program", "#!/bin/sh\ngrep Cpus_allowed_list /proc/self/status\n");
    assert_string_equal(
        expect(0,
               "chmod +x scontrol lscpu program && PATH=$PWD:$PATH WORLDBENCH=./program "
               "OMP_THREAD_LIMIT=1 SLURM_CPUS_ON_NODE=1 SLURM_ARRAY_JOB_ID=1 SLURM_ARRAY_TASK_ID=1 "
               "SHARDS=1 bash '" SOURCE_FOLDER "/scripts/worldbench.sbatch' out")
            ->out,
        "Cpus_allowed_list:\t0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(each_world_is_in_one_shard),
        workspace_test(a_report_names_what_is_missing),
        workspace_test(shards_that_do_not_fit_together_are_named),
        workspace_test(the_job_script_keeps_to_its_allocation),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
