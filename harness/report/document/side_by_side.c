/* One spec on several machines or builds, over the inputs that all of them ran. */
#include "report/charts/chart.h"
#include "report/document/document.h"

constexpr int MOST_BARS = 24;

/* Items a second, over the inputs with these keys. */
static estimate rate_on(const section *s, const char *kernel_name, int threads,
                        const GPtrArray *keys) {
    const contender who = {g_hash_table_lookup(s->kernels_by_name, kernel_name), threads, nullptr};
    g_autofree const input **inputs = g_new(const input *, keys->len);
    for (guint i = 0; i < keys->len; i++)
        inputs[i] = g_hash_table_lookup(s->inputs_by_key, keys->pdata[i]);
    const estimate time = time_per_item(who, inputs, keys->len);
    return (estimate){1e9 / time.value, 1e9 / time.high, 1e9 / time.low, time.worlds};
}

/* The inputs on which every setup has a time for the kernel. */
static GPtrArray *shared_inputs(const GPtrArray *sections, contender who) {
    GPtrArray *keys = g_ptr_array_new();
    for (guint i = 0; i < who.kernel->inputs->len; i++) {
        char *key = ((const input *)who.kernel->inputs->pdata[i])->key;
        bool everywhere = true;
        for (guint k = 0; k < sections->len && everywhere; k++) {
            const section *s = sections->pdata[k];
            const input *in = g_hash_table_lookup(s->inputs_by_key, key);
            const kernel_results *kernel =
                g_hash_table_lookup(s->kernels_by_name, who.kernel->name);
            everywhere = in && kernel && entry_of(in, (contender){kernel, who.threads, nullptr});
        }
        if (everywhere)
            g_ptr_array_add(keys, key);
    }
    return keys;
}

static void compare_kernel(const GPtrArray *sections, contender who, json_t *table, json_t *chart) {
    g_autoptr(GPtrArray) keys = shared_inputs(sections, who);
    if (keys->len == 0)
        return;
    g_autoptr(GPtrArray) row = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(row, g_strdup(who.kernel->name));
    g_ptr_array_add(row, g_strdup_printf("%d", who.threads));
    g_ptr_array_add(row, g_strdup_printf("%u", keys->len));
    const bool has_room =
        json_array_size(json_object_get(chart, "series")) + sections->len <= MOST_BARS;
    double first_rate = 0;
    for (guint k = 0; k < sections->len; k++) {
        const section *s = sections->pdata[k];
        const estimate rate = rate_on(s, who.kernel->name, who.threads, keys);
        const figure shown = format_count(rate.value);
        first_rate = k ? first_rate : rate.value;
        g_ptr_array_add(row, k ? g_strdup_printf("%s (%s)", shown.text,
                                                 typeset_ratio(rate.value / first_rate).text)
                               : g_strdup(shown.text));
        g_autofree char *name = g_strjoin(" on ", who.kernel->name, s->setup->letter, nullptr);
        if (has_room)
            chart_add_bar(chart, name, who.kernel->style,
                          (estimate){rate.value / 1e6, rate.low / 1e6, rate.high / 1e6, 0},
                          shown.text);
    }
    table_add_row(table, (const char *const *)row->pdata);
}

json_t *side_by_side(const GPtrArray *sections, size_t most_rows) {
    const section *first = sections->pdata[0];
    g_autofree char *title =
        g_strdup_printf("Rate of %s on each setup, in %s a second", first->title, first->unit);
    g_autofree char *axis = g_strdup_printf("Million %s a second", first->unit);
    g_autofree char *slug = g_strconcat(first->title, "-setups", nullptr);
    json_t *table = table_new(title, most_rows, TEXTS("Kernel", "Threads>", "Worlds>"));
    for (guint k = 0; k < sections->len; k++) {
        g_autofree char *heading =
            g_strdup_printf("Setup %s>", ((const section *)sections->pdata[k])->setup->letter);
        table_add_column(table, heading);
    }
    json_t *charts = json_array();
    int threads[2];
    for (size_t t = 0; t < headline_threads(first->threads, threads); t++) {
        g_autofree char *chart_title =
            g_strconcat("Setups with ", threads_text(threads[t]).text, nullptr);
        json_t *chart = chart_new("bars", slug, chart_title, axis, "");
        chart_caption(chart,
                      "Geometric mean over the worlds that every setup ran. Longer is faster.");
        json_array_append_new(charts, chart);
        g_auto(standings) order = standings_of(first, threads[t], nullptr);
        for (size_t i = 0; i < order.kernels->len; i++)
            compare_kernel(sections, contender_at(&order, i), table, chart);
    }
    const char *remark = json_array_size(json_object_get(table, "rows")) == 0
                             ? "The setups have no case in common."
                             : "Geometric means over the worlds that every setup ran, with the "
                               "ratio to the first in brackets. Setups share no rounds, so that "
                               "ratio includes any drift between their runs.";
    json_object_set_new(table, "remark", json_string(remark));
    return json_pack("{so so s[o]}", "heading", json_sprintf("%s, side by side", first->title),
                     "figures", charts, "tables", table);
}
