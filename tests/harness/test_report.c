/* What a report concludes, and which charts it chooses. */
#include "support/made_up_results.h"

#define MARKDOWN "worldbench report *.jsonl --out r.md && cat r.md"

static void pairing_cancels_drift_and_noise_makes_a_tie(void **) {
    FILE *file = results_begin("a.jsonl", "Test CPU");
    results_add(file, (made_up_case){"w", "slow", .time = 400, .wobble = 0.05});
    results_add(file, (made_up_case){"w", "fast", .time = 100});
    results_add(file, (made_up_case){"w", "shaky", .time = 110, .wobble = 0.2});
    results_add(file, (made_up_case){"w", "floor", .time = 50});
    results_add(file, (made_up_case){"w", "cheat", .time = 1});
    results_add(file, (made_up_case){"v", "cheat", .time = 0});
    fclose(file);
    const char *report = expect(0, MARKDOWN)->out;
    assert_contains(report, "6 cases on Test CPU: 5 timed, 1 failed, 0 skipped.");
    assert_contains(report, "fast and shaky tie.**");
    /* The interval is SciPy's for five differences with a deviation of 0.05. */
    assert_contains(report, "4.00× (3.76–4.26) as fast as the next, slow");
    assert_contains(report, "2.00× the time of only moving the data");
    assert_contains(
        report, "| cheat (baseline, 1 thread) | wrong | sort build: v | key 7 is out of order |");
    assert_contains(report, "| slow | 3 |");
    assert_contains(report, "worldbench run mine");

    /* The margin of 0.062 and the allowance of 0.25 make 0.258. */
    expect(0, "sed -i '1s/\"cpu\":/\"noise\":[\"a virtual machine\"],&/' a.jsonl");
    assert_contains(expect(0, MARKDOWN)->out, "4.00× (3.09–5.18) as fast as the next, slow");
}

static void write_sweep(const char *path, const char *cpu, double scale) {
    FILE *file = results_begin(path, cpu);
    for (int n = 100; n <= 100000; n *= 10) {
        for (int skew = 1; skew <= 3; skew++) {
            g_autofree char *params = g_strdup_printf(
                "{\"n\": %d, \"twin\": %d, \"skew\": %d, \"fixed\": 7}", n, n, skew);
            const made_up_case cases[] = {
                {"keys", "linear", params, 10.0 * n, 0.001, 1, n, .isa = "baseline"},
                {"keys", "linear", params, 5.0 * n, 0.001, 1, n, .isa = "avx2"},
                {"keys", "linear", params, 4.0 * n, 0.001, 2, n, .isa = "avx2"},
                {"keys", "square", params, 0.01 * n * n, 0, 1, n, .isa = nullptr},
                {"keys", "floor", params, 0.5 * n, 0, 1, n, .isa = nullptr},
            };
            for (size_t i = 0; i < COUNT_OF(cases); i++) {
                made_up_case scaled = cases[i];
                scaled.time *= scale;
                results_add(file, scaled);
            }
        }
    }
    fclose(file);
}

static void several_jobs_get_one_chart_of_the_default(void **) {
    static const char *const phases[] = {"build", "ask", "drop"};
    FILE *file = results_begin("a.jsonl", "Test CPU");
    for (int i = 0; i < 3; i++) {
        results_add(file, (made_up_case){"w", "auto", .time = 100, .phase = phases[i]});
        results_add(file,
                    (made_up_case){"w", "reference", .time = 50 << 2 * i, .phase = phases[i]});
    }
    fclose(file);
    const char *chart =
        expect(0, "worldbench report a.jsonl --out r.html --figures f && cat f/01-all-jobs.svg")
            ->out;
    assert_contains(chart, "sort drop");
    assert_contains(chart, "0.50× reference");
    assert_contains(chart, "8.00× reference");
}

static void it_says_where_the_winner_changes(void **) {
    write_sweep("a.jsonl", "Test CPU", 1);
    const char *report = expect(0, MARKDOWN)->out;
    assert_contains(report, "With 1 thread, 12 worlds: linear wins.");
    assert_contains(report, "On 3 worlds, square beats linear: keys n=100 skew=1 by 5.00×");
}

static void charts_follow_the_parameters_that_vary(void **) {
    write_sweep("a.jsonl", "Test CPU", 1);
    const char *files =
        expect(0, "worldbench report a.jsonl --out r.html --figures f && ls f")->out;
    static const char *const topics[] = {"ranking-1-thread",
                                         "ranking-2-threads",
                                         "by-keys",
                                         "by-skew",
                                         "winner-n",
                                         "threads",
                                         "isa",
                                         "floor",
                                         "memory"};
    static const char *const extensions[] = {"svg", "pdf", "csv", "gp"};
    for (size_t i = 0; i < COUNT_OF(topics) * COUNT_OF(extensions); i++) {
        g_autofree char *name =
            g_strdup_printf("-sort-build-%s.%s", topics[i / 4], extensions[i % 4]);
        assert_contains(files, name);
    }
    assert_null(strstr(files, "twin"));
    const char *by_size = expect(0, "cat f/03-*-by-keys.svg")->out;
    assert_contains(by_size, "square (2.00)");
    assert_contains(by_size, "linear (1.00)");
    assert_contains(by_size, ">L1<");
    assert_contains(expect(0, "cat f/*-isa.svg")->out, "2.00×");
    assert_contains(expect(0, "cat f/*-threads.csv")->out, "\n2,1.25,");
    assert_contains(expect(0, "cat f/*-winner-n.csv")->out, "\n0,0,5,\"square\"");
    expect(0, "cd f && rm 01-*.svg && gnuplot 01-*.gp && test -s 01-*.svg");
    assert_string_equal(
        expect(0, "grep -ho '#[0-9A-F]*. title .linear' f/*.gp | sort -u | wc -l")->out, "1\n");
}

static void setups_stand_side_by_side_and_repeats_are_pooled(void **) {
    write_sweep("a.jsonl", "Old CPU", 1);
    write_sweep("b.jsonl", "New CPU", 0.5);
    write_sweep("c.jsonl", "Old CPU", 1);
    const char *report =
        expect(0, "sed -i '1s/}$/,\"started\":\"later\"}/' c.jsonl && " MARKDOWN)->out;
    assert_contains(report, "180 cases on 2 setups");
    assert_contains(report, "- Setup A: Old CPU\n- Setup B: New CPU\n");
    assert_contains(report, "| linear | 1 | 12 | 200 M | 400 M (2.00×) |");
    assert_contains(expect(0, "worldbench report a.jsonl ./a.jsonl --out r.md && cat r.md")->out,
                    "60 cases");
}

static void copies_count_once_and_distinct_runs_all_count(void **) {
    write_sweep("a", "Test CPU", 1);
    write_sweep("twin", "Test CPU", 1.01); /* another run, with the same first line */
    expect(0, "worldbench report a --out a.json");
    static const char *const copies[] = {"cat a",
                                         "sed 's/$/\\r/' a",
                                         "head -n 20 a",
                                         "head -n 1 a",
                                         "head -c -40 a",
                                         "cat a a",
                                         "(head -c -1 a; cat a)",
                                         "(head -c -40 a; cat a)",
                                         "(cat a; printf '\\357\\273\\277'; cat a)"};
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        expect(0, "%s > b && worldbench report b a --out b.json && cmp a.json b.json", copies[i]);
        assert_contains(expect(0, "worldbench report a b --out b.json && cmp a.json b.json")->err,
                        "b repeats a run of a");
    }
    assert_contains(expect(0, "worldbench report a twin a twin --out r.md && cat r.md")->out,
                    "120 cases");
    /* A copy of the first 20 cases, resumed by itself. */
    assert_contains(
        expect(
            0,
            "(head -n 21 a; tail -n 40 twin) > b && worldbench report a b b --out r.md && cat r.md")
            ->out,
        "100 cases");
}

static void damaged_files(void **) {
    write_sweep("a.jsonl", "Test CPU", 1);
    const outcome *torn =
        expect(0, "head -c -40 a.jsonl > t && worldbench report t --out r.md && cat r.md");
    assert_contains(torn->err, "t:61: the last line is torn, and was skipped");
    assert_contains(torn->out, "59 cases");
    assert_contains(torn->out, "Note: t:61:");
    expect(0, "worldbench report a.jsonl --out r.json && (printf '\\357\\273\\277'; sed "
              "'s/$/\\r\\n/' a.jsonl) > t && "
              "worldbench report t --out t.json && cmp r.json t.json");
    static const char *const cases[][2] = {
        {"sed '1s/\"format\":1/\"format\":2/'",
         "t has result format 2, and this worldbench reads up to 1"},
        {"sed '5s/.$//'", "t:5: not JSON"},
        {"sed '3s/\"kernel\"/\"colonel\"/'", "t:3: the case has no valid kernel"},
        {"sed '3s/\"median_ns\":/&-/'", "t:3: the case has no valid samples_ns or median_ns"},
        {"sed '4s/case/Case/'", "t:4: the type is neither"},
        {"sed 1d", "t:1: not a result file"},
        {"head -n 1", "there is no case in t"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(
            expect(2, "%s a.jsonl > t; worldbench report t --out r.md", cases[i][0])->err,
            cases[i][1]);
    expect_refusal("worldbench report a.jsonl --out r.pdf", "ending in .html");
    expect_refusal("cp a.jsonl a.json; worldbench report a.json --out a.json",
                   "would replace the results");
}

static void without_gnuplot_the_tables_are_still_written(void **) {
    write_sweep("a.jsonl", "Test CPU", 1);
    assert_contains(
        expect(0, "PATH=%s/bin worldbench report a.jsonl --out r.html", BUILD_FOLDER)->err,
        "gnuplot-nox");
    assert_contains(expect(0, "cat r.html")->out, "<h3>Ranking for sort build with 1 thread</h3>");
    expect(2, "PATH=%s/bin worldbench report a.jsonl --out r.tex --figures f", BUILD_FOLDER);
    assert_contains(expect(0, "cat r.tex")->out, "\\toprule");
}

static void a_real_run_has_its_method_and_thumbnails(void **) {
    const char *page =
        expect(0, "worldbench run --world maze --set size=200 --kernel auto,bfs --spec label "
                  "--budget 0.004 --rounds 2 "
                  "--threads 1 --out a.jsonl >/dev/null && worldbench report "
                  "a.jsonl --out r.html && cat r.html")
            ->out;
    static const char *const parts[] = {"data:image/png;base64,iVBOR", "data:image/svg+xml;base64,",
                                        "1 thread on CPU", "-ffp-contract=off",
                                        "<code>worldbench run --world maze"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_contains(page, parts[i]);
    assert_contains(
        expect(0, "worldbench run --set size=0 --spec label --kernel auto,bfs --budget 0.001 "
                  "--rounds 1 --out b.jsonl && "
                  "worldbench report b.jsonl --out r.html && cat r.html")
            ->out,
        "the noise is unknown");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(pairing_cancels_drift_and_noise_makes_a_tie),
        workspace_test(it_says_where_the_winner_changes),
        workspace_test(several_jobs_get_one_chart_of_the_default),
        workspace_test(charts_follow_the_parameters_that_vary),
        workspace_test(setups_stand_side_by_side_and_repeats_are_pooled),
        workspace_test(copies_count_once_and_distinct_runs_all_count),
        workspace_test(damaged_files),
        workspace_test(without_gnuplot_the_tables_are_still_written),
        workspace_test(a_real_run_has_its_method_and_thumbnails),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
