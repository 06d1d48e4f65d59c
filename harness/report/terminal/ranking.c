#include "report/facts.h"
#include "report/terminal/terminal.h"
#include "results/comparison.h"
#include "support/text.h"

#include <math.h>
#include <unistd.h>

constexpr int KERNEL_COLUMNS = 16;
constexpr int BASELINE_COLUMNS = 9;

static char *title_of(const json_t *record) {
    const char *mode = json_text_at(record, "mode");
    return g_strdup_printf("%s on %s (%s)%s%s", json_text_at(record, "spec"),
                           json_text_at(record, "scene"), json_text_at(record, "world_shape"),
                           *mode ? " with " : "", mode);
}

static void print_exceptions(FILE *out, const json_t *records) {
    g_autoptr(GHashTable) skips = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        const char *kernel = json_text_at(record, "kernel");
        const char *reason = json_text_at(record, "reason");
        const int threads = (int)json_integer_at(record, "threads");
        if (record_failed(record)) {
            g_autofree char *status = g_ascii_strup(json_text_at(record, "status"), -1);
            text_print_wrapped(out, 6, "  %s: %s (%s, %d thread%s): %s", status, kernel,
                               json_text_at(record, "isa"), threads, threads == 1 ? "" : "s",
                               reason);
        } else if (*reason && g_hash_table_add(skips, g_strconcat(kernel, reason, nullptr))) {
            text_print_wrapped(out, 6, "  skipped %s: %s", kernel, reason);
        }
    }
}

static int compare_times(const void *first, const void *second) {
    const double ratio = time_ratio(*(const json_t *const *)first, *(const json_t *const *)second);
    return (ratio > 1) - (ratio < 1);
}

static double instructions_per_cycle(const json_t *record) {
    return record_metric(record, "instructions") / record_metric(record, "cycles");
}

static void print_header(FILE *out, const json_t *records, const GPtrArray *rows, bool counters) {
    const char *baseline = nullptr;
    for (guint i = 0; i < rows->len; i++) {
        const char *own = json_text_at(baseline_for(records, rows->pdata[i]), "kernel");
        if (*own)
            baseline = !baseline || g_str_equal(baseline, own) ? own : "peers";
    }
    g_autofree char *name = text_shorten(baseline ? baseline : "peers", BASELINE_COLUMNS);
    g_autofree char *versus = g_strconcat("vs ", name, nullptr);
    g_autofree char *rate = g_strconcat(json_text_at(rows->pdata[0], "unit"), "/s", nullptr);
    fprintf(out, "%3s %-*s %-8s %3s %9s %9s %6s %12s %7s %9s%s\n", "#", KERNEL_COLUMNS, "kernel",
            "isa", "thr", "time", rate, "spread", versus, "/ floor", "memory",
            counters ? "   IPC" : "");
}

static void print_row(FILE *out, const json_t *records, const json_t *record, int rank,
                      bool counters) {
    const bool bold = rank == 1 && isatty(fileno(out)) && !g_getenv("NO_COLOR");
    g_autofree char *kernel = text_shorten(json_text_at(record, "kernel"), KERNEL_COLUMNS);
    const double time = record_time(record);
    fprintf(out, "%s%3.0d %s%*s %-8s %3d %9s %9s %6s %12s %7s %9s", bold ? "\033[1m" : "", rank,
            kernel, KERNEL_COLUMNS - (int)text_width(kernel), "", json_text_at(record, "isa"),
            (int)json_integer_at(record, "threads"), format_time(time).text,
            format_count(json_number_at(record, "items") / time * 1e9).text,
            format_percent(record_spread(record)).text,
            format_ratio(time_ratio(baseline_for(records, record), record)).text,
            format_ratio(time_ratio(record, floor_for(records, record))).text,
            format_bytes(json_number_at(record, "peak_bytes")).text);
    if (counters)
        fprintf(out, " %5s", format_count(instructions_per_cycle(record)).text);
    fputs(bold ? "\033[0m\n" : "\n", out);
}

static void print_phase(FILE *out, const json_t *records, const char *phase) {
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    bool counters = false;
    for (size_t i = 0; i < json_array_size(records); i++) {
        json_t *record = json_array_get(records, i);
        if (json_text_is(record, "phase", phase) && record_time(record) > 0)
            g_ptr_array_add(rows, record);
        counters = counters || isfinite(instructions_per_cycle(record));
    }
    if (rows->len == 0)
        return;
    g_ptr_array_sort(rows, compare_times);
    if (!json_text_is(rows->pdata[0], "spec", phase))
        fprintf(out, "  phase %s\n", phase);
    print_header(out, records, rows, counters);
    int rank = 0;
    for (guint i = 0; i < rows->len; i++)
        print_row(out, records, rows->pdata[i],
                  json_text_is(rows->pdata[i], "role", "floor") ? 0 : ++rank, counters);
    for (guint i = 0; i < rows->len; i++) {
        g_autofree char *metrics = metrics_text(rows->pdata[i], false);
        if (*metrics)
            text_print_wrapped(out, 6, "    %s: %s", json_text_at(rows->pdata[i], "kernel"),
                               metrics);
    }
}

void print_ranking(FILE *out, const json_t *records) {
    g_autofree char *title = title_of(json_array_get(records, 0));
    text_print_wrapped(out, 4, "%s", title);
    g_autoptr(GHashTable) phases = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < json_array_size(records); i++) {
        const char *phase = json_text_at(json_array_get(records, i), "phase");
        if (g_hash_table_add(phases, (char *)phase))
            print_phase(out, records, phase);
    }
    print_exceptions(out, records);
    fputc('\n', out);
}

void print_verdicts(FILE *out, const json_t *records) {
    size_t right = 0;
    size_t failed = 0;
    for (size_t i = 0; i < json_array_size(records); i++) {
        right += json_text_is(json_array_get(records, i), "status", "ok") ? 1 : 0;
        failed += record_failed(json_array_get(records, i));
    }
    g_autofree char *title = title_of(json_array_get(records, 0));
    text_print_wrapped(out, 4, "%s: %zu of %zu right", title, right, right + failed);
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        if (record_work_share(record) < 1)
            text_print_wrapped(out, 6,
                               "  %s is slow, and was checked on the first %.2g%% of the %s",
                               json_text_at(record, "kernel"), 100 * record_work_share(record),
                               json_text_at(record, "unit"));
    }
    print_exceptions(out, records);
}
