/* Each format, with awkward names, and read by the programs that it is meant for. */
#include "report/template.h"
#include "support/made_up_results.h"

#include <unistd.h>

#define COMPARE_PY "/usr/share/benchmark/compare.py"

static const char *const awkward[] = {"<script>a()</script>", "`touch ran`", "'a''b'\"@x",
                                      "=cmd|_地图", "%s&#x;\\U+41\\"};

static void write_awkward_results(void) {
    FILE *file = results_begin("`touch ran`.jsonl", "<b>CPU</b>\n");
    for (size_t i = 0; i < COUNT_OF(awkward); i++) {
        for (int n = 1; n <= 3; n++) {
            g_autofree char *params = g_strdup_printf("{\"`touch ran`\": %d}", n);
            results_add(file, (made_up_case){awkward[1], awkward[i], params,
                                             100.0 * (double)(i + 1), .wobble = 0.01 * (double)i});
        }
        results_add(file, (made_up_case){awkward[i], "broken", .time = 0});
    }
    fclose(file);
}

static const char *report_as(const char *extension) {
    return expect(0, "worldbench report *.jsonl --out r.%s && cat r.%s", extension, extension)->out;
}

static bool has_program(const char *name) {
    g_autofree char *path = g_find_program_in_path(name);
    return path != nullptr;
}

static void names_stay_text_in_tables(void **) {
    write_awkward_results();
    static const char *const expected[][4] = {
        {"html", "&lt;script&gt;a()&lt;/script&gt;", "&apos;a&apos;&apos;b&apos;&quot;@x",
         "=cmd|_地图"},
        {"md", "&lt;script&gt;a()&lt;/script&gt;", "\\`touch ran\\`", "=cmd\\|\\_地图"},
        {"tex", "\\textasciigrave{}touch ran", "=cmd\\textbar{}\\_地图",
         "\\%s\\&\\#x;\\textbackslash{}U+41"},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const char *report = report_as(expected[i][0]);
        for (size_t k = 1; k < 4; k++)
            assert_contains(report, expected[i][k]);
        assert_null(strstr(report, "<script"));
        assert_null(strstr(report, "<b>CPU"));
    }
    const char *table = report_as("csv");
    assert_contains(table, ",\"'=cmd|_地图\",");
    assert_contains(table, ",\"'a''b'\"\"@x\",");
}

static void names_stay_text_in_charts(void **) {
    write_awkward_results();
    expect(0, "worldbench report *.jsonl --out r.html --figures 'f $x' && test -z \"$(find . -name "
              "ran)\"");
    /* Without the word joiners that keep gnuplot from reading escapes. */
    for (int chart = 1; chart <= 2; chart++) {
        const char *svg = expect(0, "sed 's/\\xE2\\x81\\xA0//g' f*/0%d-*.svg", chart)->out;
        assert_contains(svg, "&lt;script>a()&lt;/script>");
        assert_contains(svg, "%s&amp;#x;\\U+41\\");
        for (size_t i = 1; i <= 3; i++)
            assert_contains(svg, awkward[i]);
    }
    skip_unless(has_program("xmllint"), "xmllint");
    expect(0, "xmllint --noout f*/*.svg");
}

static void the_csv_is_tidy(void **) {
    FILE *file = results_begin("a.jsonl", "CPU");
    results_add(file, (made_up_case){"w", "k", "{\"n\": -2, \"unit\": \"m\"}", .time = 100});
    results_add(file, (made_up_case){"w", "j", "{\"p\": 0.1}", .time = 0});
    fclose(file);
    assert_string_equal(
        expect(0, "worldbench report a.jsonl --out r.csv && cut -d, -f4,8,12,19,28- r.csv")->out,
        "\"kernel\",\"status\",\"median_ns\",\"rounds\",\"n\",\"param_unit\",\"p\"\n"
        "\"k\",\"ok\",100,5,-2,\"m\",\n"
        "\"j\",\"wrong\",,0,,,0.1\n");
}

static void google_benchmarks_compare_reads_the_json(void **) {
    for (int side = 0; side < 2; side++) {
        FILE *file = results_begin(side ? "new.jsonl" : "old.jsonl", "CPU");
        results_add(file, (made_up_case){"w", "k", .time = side ? 3000 : 1000});
        results_add(file, (made_up_case){"w", "lost", .time = side ? 0 : 1000});
        fclose(file);
    }
    g_autoptr(json_t) cases = json_loads(
        expect(0, "worldbench report new.jsonl --rows cases --out r.json && cat r.json")->out, 0,
        nullptr);
    const json_t *rows = json_object_get(cases, "benchmarks");
    assert_int_equal(json_array_size(rows), 1);
    assert_true(json_number_at(json_array_get(rows, 0), "real_time") == 3000);
    assert_int_equal(json_integer_at(json_array_get(rows, 0), "threads"), 1);
    assert_int_equal(json_integer_at(json_array_get(rows, 0), "iterations"), 1);

    skip_unless(access(COMPARE_PY, R_OK) == 0 &&
                    shell("/usr/bin/python3 -c 'import scipy'")->status == 0,
                "compare.py and SciPy");
    const char *verdict =
        expect(0, "worldbench report old.jsonl --out old.json && worldbench report new.jsonl --out "
                  "new.json && "
                  "/usr/bin/python3 " COMPARE_PY " --no-color benchmarks old.json new.json")
            ->out;
    assert_contains(verdict, "+2.0000");
    assert_contains(verdict, "U Test, Repetitions: 5 vs 5");
    assert_null(strstr(verdict, "lost"));
}

/* A second page holds the report in a frame of a phone's width, and writes down what it sees. */
static void a_browser_shows_every_chart_at_phone_width(void **) {
    skip_unless(has_program("chromium"), "Chromium");
    write_awkward_results();
    report_as("html");
    write_text(
        "frame.html",
        "<iframe src=r.html width=360 onload=\"const d = contentDocument, images = [...d.images];"
        "document.body.textContent = 'charts ' + images.length + ' broken ' +"
        "images.filter(i => !i.naturalWidth).length + ' scripts ' + d.scripts.length + ' fits ' +"
        "(d.documentElement.scrollWidth <= d.documentElement.clientWidth)\"></iframe>");
    assert_contains(
        expect(0,
               "chromium --headless %s --disable-gpu --disable-quic --no-first-run "
               "--disable-background-networking --disable-component-update --disable-sync "
               "--user-data-dir=profile --allow-file-access-from-files --dump-dom frame.html",
               geteuid() == 0 ? "--no-sandbox" : "")
            ->out,
        "charts 3 broken 0 scripts 0 fits true");
}

/* gnuplot 5 reads \0477 as one character and gnuplot 6 reads \0047 as two, so neither is written.
 */
static void every_gnuplot_reads_an_escape_alike(void **) {
    const char *text = "a'77\"0`1@ 7";
    FILE *file = fopen("a.gp", "w");
    g_assert(file);
    fputs("print \"", file);
    escape_gnuplot(file, text);
    fputs("\"", file);
    fclose(file);
    assert_contains(expect(0, "cat a.gp")->out, "a\\047\\067\\067\\042\\060\\140\\061\\100 7");
    assert_contains(expect(0, "gnuplot a.gp")->err, text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(names_stay_text_in_tables),
        workspace_test(names_stay_text_in_charts),
        workspace_test(the_csv_is_tidy),
        workspace_test(google_benchmarks_compare_reads_the_json),
        workspace_test(a_browser_shows_every_chart_at_phone_width),
        workspace_test(every_gnuplot_reads_an_escape_alike),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
