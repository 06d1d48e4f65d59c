#include "gate/findings.h"

#include "report/document/document.h"
#include "report/template.h"
#include "support/files.h"

#include <math.h>

constexpr int MOST_SUMMARY_ROWS = 200;

findings findings_new(const char *command) {
    return (findings){command, .all = g_ptr_array_new_with_free_func(finding_free),
                      .notes = json_array()};
}

void findings_clear(findings *found) {
    g_free(found->sides[0]);
    g_free(found->sides[1]);
    g_ptr_array_unref(found->all);
    json_decref(found->notes);
}

static const char *mark_of(const finding *f, const char *of_pass) {
    if (f->fails)
        return "FAIL";
    return f->is_undecided ? "OPEN" : of_pass;
}

void findings_add(findings *found, finding *f) {
    g_ptr_array_add(found->all, f);
    g_autofree char *text = finding_text(f);
    g_autoptr(GString) evidence = g_string_new(nullptr);
    if (f->ratio.value > 0)
        g_string_printf(evidence, "; %s to %s", format_time(f->times[0]).text,
                        format_time(f->times[1]).text);
    if (f->pairs)
        g_string_append_printf(evidence, ", %zu pair%s", f->pairs, f->pairs == 1 ? "" : "s");
    text_print_wrapped(stdout, 5, "%s %s", mark_of(f, "    "), f->id);
    text_print_wrapped(stdout, 9, "       %s%s", text, evidence->str);
    fflush(stdout);
}

static size_t count_failing(const findings *found) {
    size_t failing = 0;
    for (guint i = 0; i < found->all->len; i++)
        failing += ((const finding *)found->all->pdata[i])->fails;
    return failing;
}

bool findings_fail(const findings *found) {
    return count_failing(found) > 0;
}

size_t findings_undecided(const findings *found) {
    size_t count = 0;
    for (guint i = 0; i < found->all->len; i++)
        count += ((const finding *)found->all->pdata[i])->is_undecided;
    return count;
}

static const char *outcome_of(const findings *found) {
    if (findings_fail(found))
        return "FAILED";
    return findings_undecided(found) ? "UNDECIDED" : "PASSED";
}

/* What a pass has ruled out, or what it would take to decide. */
static void append_claim(const findings *found, GString *text) {
    double highest = -INFINITY;
    double budget = 0;
    size_t unbounded = 0;
    for (guint i = 0; i < found->all->len; i++) {
        const finding *f = found->all->pdata[i];
        const bool is_judged = f->times[0] > 0 && f->times[1] > 0 && !f->accepted;
        budget = fmax(budget, f->budget_to_decide);
        unbounded += is_judged && !isfinite(f->ratio.high);
        if (is_judged && isfinite(f->ratio.high))
            highest = fmax(highest, f->ratio.high);
    }
    const size_t open = findings_undecided(found);
    if (open)
        g_string_append_printf(text, ". A large slowdown is not ruled out in %zu case%s", open,
                               open == 1 ? "" : "s");
    if (open && budget > 0)
        g_string_append_printf(text, "; --budget %.0f should decide", budget);
    if (open || findings_fail(found))
        return;
    /* Rounded up, so that the claim stays true. */
    if (isfinite(highest))
        g_string_append_printf(text, ". That rules out a slowdown of over %.1f%%",
                               ceil(1000 * fmax(0, highest - 1)) / 10);
    else
        g_string_append(text, ". That rules out no slowdown");
    if (unbounded && isfinite(highest))
        g_string_append_printf(text, ", but for %zu without an interval", unbounded);
}

bool findings_all_skipped(const findings *found) {
    for (guint i = 0; i < found->all->len; i++)
        if (((const finding *)found->all->pdata[i])->verdict != VERDICT_SKIPPED)
            return false;
    return true;
}

static char *tally(const findings *found) {
    size_t counts[VERDICT_COUNT] = {};
    size_t grown = 0;
    size_t accepted = 0;
    for (guint i = 0; i < found->all->len; i++) {
        const finding *f = found->all->pdata[i];
        counts[f->verdict]++;
        grown += f->more_memory;
        accepted += f->accepted;
    }
    GString *text = g_string_new(nullptr);
    for (verdict v = 0; v < VERDICT_COUNT; v++)
        if (counts[v])
            g_string_append_printf(text, "%s%zu %s", text->len ? ", " : "", counts[v],
                                   verdict_name(v));
    if (grown)
        g_string_append_printf(text, "; %zu with more memory", grown);
    if (accepted)
        g_string_append_printf(text, "; %zu accepted", accepted);
    append_claim(found, text);
    return g_string_free(text, FALSE);
}

static int compare_findings(const void *first, const void *second) {
    const finding *a = *(const finding *const *)first;
    const finding *b = *(const finding *const *)second;
    return a->fails != b->fails ? b->fails - a->fails : (int)a->verdict - (int)b->verdict;
}

static json_t *document_of(const findings *found, const char *counts) {
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, found->all, nullptr, nullptr);
    g_ptr_array_sort(sorted, compare_findings);
    json_t *table =
        table_new("", MOST_SUMMARY_ROWS, TEXTS("Result", "Case", "Verdict", "Old>", "New>"));
    json_t *cases = json_array();
    g_autofree char *outcome = g_ascii_strdown(outcome_of(found), -1);
    size_t undecided = 0;
    for (guint i = 0; i < sorted->len; i++) {
        const finding *f = sorted->pdata[i];
        g_autofree char *text = finding_text(f);
        table_add_row(table, TEXTS(mark_of(f, "pass"), f->id, text, typeset_time(f->times[0]).text,
                                   typeset_time(f->times[1]).text));
        /* JUnit has only "skipped" for what is neither passed nor failed. */
        const bool skipped =
            !f->fails && (f->verdict == VERDICT_INCONCLUSIVE || f->verdict == VERDICT_SKIPPED);
        undecided += skipped;
        json_array_append_new(cases, json_pack("{ss ss sb sb}", "id", f->id, "text", text, "fails",
                                               f->fails, "skipped", skipped));
    }
    return json_pack("{ss ss ss so so sO so so si si si}", "command", found->command, "outcome",
                     outcome, "counts", counts, "old", json_from_bytes(found->sides[0]), "new",
                     json_from_bytes(found->sides[1]), "notes", found->notes, "table", table,
                     "cases", cases, "tests", (int)sorted->len, "failures",
                     (int)count_failing(found), "undecided", (int)undecided);
}

bool findings_conclude(const findings *found, const char *markdown, const char *junit,
                       GError **error) {
    g_autofree char *counts = tally(found);
    putchar('\n');
    for (size_t i = 0; i < json_array_size(found->notes); i++)
        text_print_wrapped(stdout, 6, "Note: %s",
                           json_string_value(json_array_get(found->notes, i)));
    text_print_wrapped(stdout, 4, "%s: %s", outcome_of(found), counts);
    g_autoptr(json_t) document = document_of(found, counts);
    return (!markdown ||
            file_write(markdown, write_template,
                       &(template_job){"findings.md", escape_markdown, document}, error)) &&
           (!junit || file_write(junit, write_template,
                                 &(template_job){"findings.xml", escape_html, document}, error));
}
