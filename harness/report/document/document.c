/* Puts the parts of a report in order: answers, then evidence, then method. */
#include "report/document/document.h"

#include "report/charts/chart.h"

/* These keep a page quick to open, however many cases it has. */
constexpr int MOST_CHARTS = 240;
constexpr int MOST_THUMBNAILS = 24;
constexpr int MOST_FAILURES = 200;

typedef struct builder {
    const model *model;
    size_t most_rows;
    json_t *charts, *parts, *notes;
    GHashTable *pictured; /* world hashes */
    size_t charts_left_out;
} builder;

/* Numbers some charts, and drops those with nothing to show. */
static void add_figures(builder *b, json_t *figures) {
    for (size_t i = 0; i < json_array_size(figures);) {
        json_t *chart = json_array_get(figures, i);
        const size_t number = json_array_size(b->charts) + 1;
        const bool has_data = chart_lay_out(chart);
        if (!has_data || number > MOST_CHARTS) {
            b->charts_left_out += has_data;
            json_array_remove(figures, i);
            continue;
        }
        chart_number(chart, number);
        json_array_append(b->charts, chart);
        i++;
    }
}

static void add_part(builder *b, json_t *part) {
    add_figures(b, json_object_get(part, "figures"));
    json_object_set_new(part, "anchor", json_sprintf("part-%zu", json_array_size(b->parts) + 1));
    json_array_append_new(b->parts, part);
}

static json_t *gallery_of(builder *b, const section *s) {
    g_autoptr(GPtrArray) worlds = g_ptr_array_new();
    for (guint i = 0; i < s->inputs->len; i++) {
        input *in = s->inputs->pdata[i];
        if (g_hash_table_contains(b->model->thumbnails, in->hash) &&
            g_hash_table_add(b->pictured, (char *)in->hash))
            g_ptr_array_add(worlds, in);
    }
    json_t *gallery = json_array();
    const size_t shown = MIN(worlds->len, MOST_THUMBNAILS);
    for (size_t i = 0; i < shown; i++) {
        const input *in = worlds->pdata[i * worlds->len / shown];
        json_array_append_new(gallery,
                              json_pack("{ss ss}", "name", in->name, "png",
                                        g_hash_table_lookup(b->model->thumbnails, in->hash)));
    }
    if (shown < worlds->len)
        json_array_append_new(b->notes, json_sprintf("%zu of the %u worlds of %s are pictured.",
                                                     shown, worlds->len, s->title));
    return gallery;
}

static void add_section(builder *b, const section *s) {
    json_t *figures = json_array();
    add_ranking_charts(figures, s);
    add_sweep_charts(figures, s);
    add_cost_charts(figures, s);
    json_t *tables = json_array();
    int threads[2];
    for (size_t i = 0; i < headline_threads(s->threads, threads); i++)
        json_array_append_new(tables, ranking_table(s, threads[i], b->most_rows));
    add_part(b, json_pack("{ss so so so so so}", "heading", s->heading, "figures", figures,
                          "tables", tables, "by_world", worlds_table(s, b->most_rows), "by_case",
                          cases_table(s, b->most_rows), "gallery", gallery_of(b, s)));
}

static void add_comparisons(builder *b) {
    const GPtrArray *sections = b->model->sections;
    g_autoptr(GHashTable) by_title =
        g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < sections->len; i++) {
        section *s = sections->pdata[i];
        if (!g_hash_table_contains(by_title, s->title))
            g_hash_table_insert(by_title, s->title, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_title, s->title), s);
    }
    for (guint i = 0; i < sections->len; i++) {
        const GPtrArray *alike =
            g_hash_table_lookup(by_title, ((const section *)sections->pdata[i])->title);
        if (alike->len > 1 && alike->pdata[0] == sections->pdata[i])
            add_part(b, side_by_side(alike, b->most_rows));
    }
}

static json_t *untimed_table(const char *title, size_t most_rows) {
    return table_new(title, MIN(most_rows, MOST_FAILURES),
                     TEXTS("Kernel~", "Status", "Case~", "Reason~"));
}

static size_t row_count(const json_t *table) {
    return json_array_size(json_object_get(table, "rows")) +
           (size_t)json_integer_at(table, "left_out");
}

static json_t *subtitle_of(const model *m, size_t failed, size_t skipped) {
    size_t cases = 0;
    for (size_t i = 0; i < json_array_size(m->results->runs); i++)
        cases += json_array_size(json_object_get(json_array_get(m->results->runs, i), "cases"));
    const setup *first = m->setups->pdata[0];
    g_autofree char *where =
        m->setups->len > 1 ? g_strdup_printf("%u setups", m->setups->len) : g_strdup(first->name);
    return json_sprintf("%zu case%s on %s: %zu timed, %zu failed, %zu skipped.", cases,
                        cases == 1 ? "" : "s", where, cases - failed - skipped, failed, skipped);
}

json_t *document_build(const model *m, size_t most_rows) {
    g_autoptr(GHashTable) pictured = g_hash_table_new(g_str_hash, g_str_equal);
    builder b = {m,        most_rows, json_array(), json_array(), json_deep_copy(m->results->notes),
                 pictured, 0};
    g_autoptr(json_t) failures = untimed_table("Failed cases", most_rows);
    g_autoptr(json_t) skips = untimed_table("Skipped cases", most_rows);
    json_object_set_new(
        failures, "remark",
        json_string("A kernel that failed anywhere in a spec is left out of its rankings."));
    json_t *answers = json_array();
    json_t *overview = json_array();
    add_all_jobs_chart(overview, m);
    add_figures(&b, overview);
    add_comparisons(&b);
    for (guint i = 0; i < m->sections->len; i++) {
        const section *s = m->sections->pdata[i];
        add_untimed_rows(s, failures, skips);
        add_section(&b, s);
        json_array_append_new(
            answers,
            json_pack(
                "{ss so sO}", "heading", s->heading, "verdicts", answer_for(s), "anchor",
                json_object_get(json_array_get(b.parts, json_array_size(b.parts) - 1), "anchor")));
    }
    if (b.charts_left_out)
        json_array_append_new(
            b.notes,
            json_sprintf("%zu more charts are left out; report on fewer files to see them.",
                         b.charts_left_out));
    json_t *methods = json_array();
    for (guint i = 0; i < m->setups->len; i++)
        json_array_append_new(methods, method_of(m->setups->pdata[i]));
    return json_pack("{so so so sO* sO* so so so so sb}", "subtitle",
                     subtitle_of(m, row_count(failures), row_count(skips)), "overview", overview,
                     "answers", answers, "failures", row_count(failures) ? failures : nullptr,
                     "skips", row_count(skips) ? skips : nullptr, "notes", b.notes, "parts",
                     b.parts, "charts", b.charts, "setups", methods, "several_setups",
                     m->setups->len > 1);
}
