#include "cli/command.h"
#include "cli/publish.h"
#include "report/document/document.h"
#include "report/export/export.h"

#include "support/params.h"

typedef struct report_format {
    const char *extension;
    const char *template_name; /* or else a writer */
    escaper *escape;
    size_t most_rows; /* of a table */
    file_writer *writer;
} report_format;

/* A comment on a pull request holds 65,536 characters. */
static const report_format formats[] = {
    {".html", "report.html", escape_html, 5000, nullptr},
    {".md", "report.md", escape_markdown, 60, nullptr},
    {".tex", "report.tex", escape_latex, 1000, nullptr},
    {".csv", .writer = write_tidy_csv},
    {".json", .writer = write_benchmark_workers},
};

typedef struct report_options {
    char *out, *figures, *rows;
} report_options;

static void report_options_clear(report_options *o) {
    g_free(o->out);
    g_free(o->figures);
    g_free(o->rows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(report_options, report_options_clear)

static bool choose_format(const report_options *o, char **inputs, report_format *chosen,
                          GError **error) {
    for (char **path = inputs; o->out && *path; path++)
        if (is_same_file(*path, o->out))
            return fail(error, "%s: the report would replace the results themselves", o->out);
    for (size_t i = 0; o->out && i < G_N_ELEMENTS(formats); i++)
        if (has_extension(o->out, formats[i].extension))
            *chosen = formats[i];
    if (!chosen->extension)
        return fail(error, "name the report with --out, ending in .html, .md, .csv, .tex or .json");
    if (!o->rows)
        return true;
    if (chosen->writer != write_benchmark_workers)
        return fail(error, "--rows applies to .json only");
    const param rows = {"--rows", WB_PARAM_CHOICE, .choices = WB_CHOICES("workers", "cases")};
    g_autoptr(json_t) choice = param_parse(&rows, o->rows, error);
    if (choice && g_str_equal(json_string_value(choice), "cases"))
        chosen->writer = write_benchmark_cases;
    return choice != nullptr;
}

static bool write_report(const report_options *o, report_format format, const model *m,
                         GError **error) {
    g_autoptr(json_t) document =
        format.template_name || o->figures ? document_build(m, format.most_rows) : nullptr;
    const template_job job = {format.template_name, format.escape, document};
    return publish(document, o->figures || format.escape == escape_html, o->figures, o->out,
                   format.writer ? format.writer : write_template,
                   format.writer ? (const void *)m : &job, error);
}

static exit_status run(const command *self, char **arguments, GError **error) {
    g_auto(report_options) o = {};
    const GOptionEntry entries[] = {
        TEXT_OPTION("out", &o.out, "FILE", "The report: .html, .md, .csv, .tex or .json"),
        FIGURES_OPTION(&o.figures),
        TEXT_OPTION("rows", &o.rows, "KIND",
                    "In .json, a row for each of: workers (default), cases"),
        {0}};
    g_auto(GStrv) inputs = command_parse(self, arguments, entries, error);
    report_format format = {};
    g_auto(result_set) results = {};
    if (!inputs || !choose_format(&o, inputs, &format, error) ||
        !result_set_read(&results, inputs, error))
        return EXIT_BAD_INPUT;
    for (size_t i = 0; i < json_array_size(results.notes); i++)
        show_message("%s", json_string_value(json_array_get(results.notes, i)));
    g_autoptr(model) m = model_build(&results);
    return write_report(&o, format, m, error) ? EXIT_FINE : EXIT_BAD_INPUT;
}

const command report_command = {
    "report", "F.jsonl... --out FILE", "Turn results into a page or tables", 1, G_MAXINT, run};
