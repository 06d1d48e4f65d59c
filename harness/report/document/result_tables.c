#include "report/charts/chart.h"
#include "report/document/document.h"

static void mark_row(json_t *row, const kernel_results *kernel, bool leads) {
    json_object_set_new(row, "colour", json_string(style_colour(kernel->style)));
    json_object_set_new(row, "leads", json_boolean(leads));
}

static void add_ranking_row(json_t *table, const section *s, contender who, contender baseline,
                            const char *place, bool leads) {
    const GPtrArray *inputs = who.kernel->inputs;
    const estimate time = time_per_item(who, (const input *const *)inputs->pdata, inputs->len);
    g_autofree char *gain = interval_text(speedup(who, baseline, nullptr));
    g_autofree char *worlds = g_strdup_printf("%zu", time.worlds);
    g_autofree char *name =
        g_strconcat(who.kernel->name, who.kernel->is_peer ? " (peer)" : "", nullptr);
    if (time.worlds > 0)
        mark_row(
            table_add_row(
                table,
                TEXTS(name, place, gain, format_count(1e9 / time.value).text,
                      typeset_ratio(speedup(floor_of(s, who.threads), who, nullptr).value).text,
                      worlds)),
            who.kernel, leads);
}

json_t *ranking_table(const section *s, int threads, size_t most_rows) {
    g_auto(standings) order = standings_of(s, threads, nullptr);
    const contender baseline = baseline_of(s, &order);
    if (!baseline.kernel)
        return nullptr;
    g_autofree char *title =
        g_strdup_printf("Ranking for %s with %s", s->heading, threads_text(threads).text);
    g_autofree char *versus = g_strdup_printf("Speed-up over %s>", baseline.kernel->name);
    g_autofree char *rate = g_strdup_printf("Rate, %s/s>", s->unit);
    json_t *table = table_new(title, most_rows,
                              TEXTS("Kernel", "Rank>", versus, rate, "Time / floor>", "Worlds>"));
    json_object_set_new(
        table, "remark",
        json_string("Geometric means, with 95% confidence intervals. A ratio covers the worlds "
                    "that both kernels ran. Kernels that tie share a rank."));
    /* A rank lasts until its first kernel clearly beats one. */
    for (size_t place = 0, first = 0; place < order.kernels->len; place++) {
        if (place > first &&
            is_lead(speedup(contender_at(&order, first), contender_at(&order, place), nullptr)))
            first = place;
        g_autofree char *rank = g_strdup_printf("%zu", first + 1);
        add_ranking_row(table, s, contender_at(&order, place), baseline, rank, first == 0);
    }
    if (floor_of(s, threads).kernel)
        add_ranking_row(table, s, floor_of(s, threads), baseline, "", false);
    return table;
}

static void add_world_row(json_t *table, const section *s, const input *in, int threads) {
    g_auto(standings) order = standings_of(s, threads, in);
    if (order.kernels->len == 0)
        return;
    const contender winner = contender_at(&order, 0);
    const contender baseline = baseline_of(s, &order);
    const bool has_next = order.leaders < order.kernels->len;
    g_autofree char *count = g_strdup_printf("%d", threads);
    g_autofree char *leaders = leaders_text(&order, ", ");
    g_autofree char *lead = interval_text(order.lead);
    g_autofree char *gain = interval_text(speedup(winner, baseline, in));
    table_add_row(table,
                  TEXTS(in->name, count, leaders, typeset_time(entry_of(in, winner)->time).text,
                        has_next ? contender_at(&order, order.leaders).kernel->name : "–", lead,
                        baseline.kernel->name, gain));
}

json_t *worlds_table(const section *s, size_t most_rows) {
    g_autofree char *title = g_strdup_printf("The fastest for %s on each world", s->heading);
    json_t *table = table_new(
        title, most_rows,
        TEXTS("World~", "Threads>", "Fastest", "Time>", "Next", "Lead>", "Baseline", "Speed-up>"));
    for (guint i = 0; i < s->inputs->len; i++) {
        const input *in = s->inputs->pdata[i];
        int threads[2];
        for (size_t k = 0; k < headline_threads(in->threads, threads); k++)
            add_world_row(table, s, in, threads[k]);
    }
    return table;
}

static bool has_metrics(const section *s) {
    bool any = false;
    for (guint i = 0; i < s->inputs->len && !any; i++) {
        g_autoptr(GPtrArray) entries = input_entries(s->inputs->pdata[i]);
        for (guint k = 0; k < entries->len; k++)
            any = any || json_array_size(json_object_get(((const entry *)entries->pdata[k])->record,
                                                         "metrics"));
    }
    return any;
}

json_t *cases_table(const section *s, size_t most_rows) {
    g_autofree char *title = g_strdup_printf("Every timed case of %s", s->heading);
    json_t *table =
        table_new(title, most_rows,
                  TEXTS("World", "Kernel", "Instruction set", "Threads>", "Time>", "Spread>",
                        "Memory>", has_metrics(s) ? "Other measures" : nullptr));
    for (guint i = 0; i < s->inputs->len; i++) {
        const input *in = s->inputs->pdata[i];
        g_autoptr(GPtrArray) entries = input_entries(in);
        for (guint k = 0; k < entries->len; k++) {
            const entry *e = entries->pdata[k];
            g_autofree char *threads = g_strdup_printf("%d", e->threads);
            g_autofree char *metrics = metrics_text(e->record, true);
            table_add_row(table, TEXTS(in->name, json_text_at(e->record, "kernel"), e->isa, threads,
                                       typeset_time(e->time).text,
                                       format_percent(record_spread(e->record)).text,
                                       format_bytes(json_number_at(e->record, "peak_bytes")).text,
                                       metrics));
        }
    }
    return table;
}

void add_untimed_rows(const section *s, json_t *failures, json_t *skips) {
    for (guint i = 0; i < s->untimed->len; i++) {
        const untimed_case *c = s->untimed->pdata[i];
        g_autofree char *where = g_strdup_printf("%s: %s", s->heading, c->input->name);
        g_autofree char *who = g_strdup_printf(
            "%s (%s, %s)", json_text_at(c->record, "kernel"), json_text_at(c->record, "isa"),
            threads_text((int)json_integer_at(c->record, "threads")).text);
        table_add_row(record_failed(c->record) ? failures : skips,
                      TEXTS(who, json_text_at(c->record, "status"), where,
                            json_text_at(c->record, "reason")));
    }
}
