/* Charts of geometric means over all the worlds of a section. */
#include "report/charts/chart.h"
#include "report/document/document.h"

#include <math.h>

static json_t *append_chart(json_t *charts, const char *kind, const section *s, const char *topic,
                            const char *title, const char *x_label, const char *y_label) {
    g_autofree char *slug = g_strjoin("-", s->title, topic, nullptr);
    json_t *chart = chart_new(kind, slug, title, x_label, y_label);
    json_array_append_new(charts, chart);
    return chart;
}

static size_t charted(const standings *order) {
    return MIN(order->kernels->len, CHARTED_KERNELS);
}

static void add_ratio_bar(json_t *chart, const char *name, const kernel_results *kernel,
                          estimate ratio) {
    chart_add_bar(chart, name, kernel->style, ratio, typeset_ratio(ratio.value).text);
}

/* A bar for each kernel: its speed-up over `other`, or that of `other` over it. Means over
 * different worlds cannot be compared, so those over fewer come last, and are marked. */
static void add_kernel_bars(json_t *chart, const standings *order, contender other, bool inverse) {
    estimate ratios[CHARTED_KERNELS];
    size_t worlds = 0;
    for (size_t i = 0; i < charted(order); i++) {
        const contender who = contender_at(order, i);
        ratios[i] = inverse ? speedup(other, who, nullptr) : speedup(who, other, nullptr);
        worlds = MAX(worlds, ratios[i].worlds);
    }
    bool any_partial = false;
    for (int partial = 0; partial < 2; partial++) {
        for (size_t i = 0; i < charted(order); i++) {
            const kernel_results *kernel = contender_at(order, i).kernel;
            if (ratios[i].worlds == 0 || (ratios[i].worlds < worlds) != partial)
                continue;
            g_autofree char *name =
                partial ? g_strdup_printf("%s [%zu]", kernel->name, ratios[i].worlds)
                        : g_strdup(kernel->name);
            add_ratio_bar(chart, name, kernel, ratios[i]);
            any_partial = partial;
        }
    }
    g_autofree char *over = worlds_text(worlds);
    chart_caption(chart, "%s %s, with 95%% confidence intervals.",
                  worlds > 1 ? "Geometric mean over" : "On", over);
    if (any_partial)
        chart_caption(chart, "A kernel marked [n] ran on only n of them, so its bar stands apart.");
}

void add_ranking_charts(json_t *charts, const section *s) {
    int threads[2];
    for (size_t t = 0; t < headline_threads(s->threads, threads); t++) {
        g_auto(standings) order = standings_of(s, threads[t], nullptr);
        if (order.kernels->len < 2)
            continue;
        const contender baseline = baseline_of(s, &order);
        g_autofree char *topic = g_strconcat("ranking-", threads_text(threads[t]).text, nullptr);
        g_autofree char *title =
            g_strconcat("Ranking with ", threads_text(threads[t]).text, nullptr);
        g_autofree char *axis = g_strconcat("Speed-up over ", baseline.kernel->name, nullptr);
        json_t *chart = append_chart(charts, "bars", s, topic, title, axis, "");
        chart_caption(chart, "Longer is faster.");
        add_kernel_bars(chart, &order, baseline, false);
        if (threads[t] > 1)
            chart_caption(chart, "Serial kernels use one thread.");
    }
}

static void add_job_bar(json_t *chart, const section *s) {
    g_auto(standings) order = standings_of(s, g_array_index(s->threads, int, 0), nullptr);
    contender ours = {};
    contender rival = baseline_of(s, &order);
    for (size_t i = order.kernels->len; i-- > 0;) {
        const contender each = contender_at(&order, i);
        ours = g_str_equal(each.kernel->name, "auto") ? each : ours;
        rival = each.kernel->is_peer ? each : rival;
    }
    const estimate ratio =
        ours.kernel && ours.kernel != rival.kernel ? speedup(ours, rival, nullptr) : (estimate){};
    if (ratio.worlds == 0)
        return;
    g_autofree char *text =
        g_strconcat(typeset_ratio(ratio.value).text, " ", rival.kernel->name, nullptr);
    chart_add_bar(chart, s->title, ours.kernel->style, ratio, text);
}

void add_all_jobs_chart(json_t *charts, const model *m) {
    constexpr int FEWEST_JOBS = 3;
    g_autoptr(json_t) chart = chart_new("bars", "all-jobs", "The default kernel against its rivals",
                                        "Speed-up (logarithmic)", "");
    chart_use_log(chart, "x");
    chart_caption(chart, "auto over the best peer, or else the baseline, at the fewest threads: "
                         "geometric means over the worlds, with 95%% confidence intervals.");
    for (guint i = 0; m->setups->len == 1 && i < m->sections->len; i++)
        if (((const section *)m->sections->pdata[i])->threads->len)
            add_job_bar(chart, m->sections->pdata[i]);
    if (json_array_size(json_object_get(chart, "series")) >= FEWEST_JOBS)
        json_array_append(charts, chart);
}

static void add_thread_scaling(json_t *charts, const section *s, const standings *order) {
    const int fewest = order->threads;
    const int most = g_array_index(s->threads, int, s->threads->len - 1);
    if (most == fewest)
        return;
    g_autofree char *axis = g_strconcat("Speed-up over ", threads_text(fewest).text, nullptr);
    json_t *chart = append_chart(charts, "lines", s, "threads", "Thread scaling", "Threads", axis);
    chart_caption(chart, "Each kernel against itself: geometric mean over its worlds, with 95%% "
                         "confidence intervals.");
    for (size_t i = 0; i < charted(order); i++) {
        const contender few = contender_at(order, i);
        chart_add_line(chart, few.kernel->name, few.kernel->style);
        for (guint k = 0; few.kernel->threads->len > 1 && k < few.kernel->threads->len; k++) {
            const int threads = g_array_index(few.kernel->threads, int, k);
            chart_add_point(chart, threads,
                            speedup((contender){few.kernel, threads, nullptr}, few, nullptr));
        }
    }
    chart_add_line(chart, "ideal", FLOOR_STYLE);
    double last_tick = -INFINITY;
    for (guint k = 0; k < s->threads->len; k++) {
        const double threads = g_array_index(s->threads, int, k);
        chart_add_point(chart, threads, (estimate){threads / fewest, NAN, NAN, 0});
        g_autofree char *tick = g_strdup_printf("%g", threads);
        if (threads - last_tick >= (most - fewest) / 16.0)
            chart_add_tick(chart, "x", last_tick = threads, tick);
    }
}

static void add_floor_distance(json_t *charts, const section *s, const standings *order) {
    g_autofree char *title =
        g_strconcat("Distance to the floor with ", threads_text(order->threads).text, nullptr);
    json_t *chart =
        append_chart(charts, "bars", s, "floor", title, "Time over the floor's (logarithmic)", "");
    chart_use_log(chart, "x");
    chart_caption(chart, "The floor only moves the input and output, so 1× is the physical limit.");
    add_kernel_bars(chart, order, floor_of(s, order->threads), true);
}

static void add_memory(json_t *charts, const section *s, const standings *order) {
    double largest = 0;
    for (guint i = 0; i < s->inputs->len; i++)
        if (has_threads(((const input *)s->inputs->pdata[i])->threads, order->threads))
            largest = fmax(largest, ((const input *)s->inputs->pdata[i])->items);
    double peaks[CHARTED_KERNELS];
    double highest = 0;
    for (size_t k = 0; k < charted(order); k++) {
        const contender who = contender_at(order, k);
        peaks[k] = NAN;
        for (guint i = 0; i < who.kernel->inputs->len; i++) {
            const input *in = who.kernel->inputs->pdata[i];
            const entry *e = in->items == largest ? entry_of(in, who) : nullptr;
            peaks[k] = fmax(peaks[k], e ? json_number_at(e->record, "peak_bytes") : NAN);
        }
        highest = fmax(highest, peaks[k]);
    }
    if (highest <= 0)
        return;
    const bool small = highest < 1 << 20;
    json_t *chart = append_chart(charts, "bars", s, "memory", "Memory",
                                 small ? "Peak (KiB)" : "Peak (MiB)", "");
    chart_caption(chart,
                  "The most that each kernel touched besides its input and output, on the worlds "
                  "of %s %s, with %s.",
                  format_count(largest).text, s->unit, threads_text(order->threads).text);
    for (size_t k = 0; k < charted(order); k++) {
        const kernel_results *kernel = contender_at(order, k).kernel;
        chart_add_bar(chart, kernel->name, kernel->style,
                      (estimate){peaks[k] / (small ? 1 << 10 : 1 << 20), NAN, NAN, 0},
                      format_bytes(peaks[k]).text);
    }
}

static void add_isa_gains(json_t *charts, const section *s, const standings *order) {
    json_t *chart = append_chart(charts, "bars", s, "isa", "Gain from each instruction set",
                                 "Speed-up over the kernel's plainest variant", "");
    chart_caption(chart, "Geometric mean over the worlds with %s, with 95%% confidence intervals.",
                  threads_text(order->threads).text);
    for (size_t i = 0; i < charted(order); i++) {
        const kernel_results *kernel = contender_at(order, i).kernel;
        const contender plainest = {kernel, order->threads, kernel->isas->pdata[0]};
        for (guint k = 0; kernel->isas->len > 1 && k < MIN(kernel->isas->len, 4); k++) {
            const contender variant = {kernel, order->threads, kernel->isas->pdata[k]};
            g_autofree char *name = g_strjoin(", ", kernel->name, variant.isa, nullptr);
            add_ratio_bar(chart, name, kernel, speedup(variant, plainest, nullptr));
        }
    }
}

void add_cost_charts(json_t *charts, const section *s) {
    if (s->threads->len == 0)
        return;
    g_auto(standings) order = standings_of(s, g_array_index(s->threads, int, 0), nullptr);
    add_thread_scaling(charts, s, &order);
    add_isa_gains(charts, s, &order);
    add_floor_distance(charts, s, &order);
    add_memory(charts, s, &order);
}
