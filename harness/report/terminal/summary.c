#include "report/terminal/terminal.h"
#include "results/comparison.h"
#include "support/text.h"

#include <math.h>

constexpr int LABEL_COLUMNS = 42;

/* Adds a ratio to the row for all that is equal in a case but its world. */
static void add_ratio(json_t *rows, const json_t *record, const json_t *baseline) {
    const char *phase = json_text_at(record, "phase");
    const bool one_phase = json_text_is(record, "spec", phase);
    g_autofree char *name =
        g_strdup_printf("%s%s%s %s", json_text_at(record, "spec"), one_phase ? "" : " ",
                        one_phase ? "" : phase, json_text_at(record, "mode"));
    g_autofree char *label = text_shorten(name, LABEL_COLUMNS);
    g_autofree char *against = text_shorten(json_text_at(baseline, "kernel"), 12);
    g_autofree char *key = g_strdup_printf("%s\n  %-*s %-8s %3d  %-12s", name, LABEL_COLUMNS, label,
                                           json_text_at(record, "isa"),
                                           (int)json_integer_at(record, "threads"), against);
    json_array_append_new(json_member(rows, key, json_array),
                          json_real(time_ratio(baseline, record)));
}

static json_t *collect_rows(const json_t *groups) {
    json_t *rows = json_object();
    for (size_t g = 0; g < json_array_size(groups); g++) {
        const json_t *records = json_array_get(groups, g);
        for (size_t i = 0; i < json_array_size(records); i++) {
            const json_t *record = json_array_get(records, i);
            if (!json_text_is(record, "kernel", "auto") || record_time(record) <= 0)
                continue;
            const json_t *baseline = baseline_for(records, record);
            if (baseline && !json_text_is(baseline, "kernel", "auto"))
                add_ratio(rows, record, baseline);
        }
    }
    return rows;
}

void print_summary(FILE *out, const json_t *groups) {
    g_autoptr(json_t) rows = collect_rows(groups);
    if (json_array_size(groups) < 2 || json_object_size(rows) == 0)
        return;
    fprintf(out, "%-*s %-8s %3s  %-12s %6s %8s %7s\n", LABEL_COLUMNS + 2,
            "Speed-up of auto over all worlds", "isa", "thr", "against", "worlds", "geo.mean",
            "least");
    const char *key;
    json_t *ratios;
    json_object_foreach (rows, key, ratios) {
        double log_sum = 0;
        double least = INFINITY;
        for (size_t i = 0; i < json_array_size(ratios); i++) {
            log_sum += log(json_real_value(json_array_get(ratios, i)));
            least = fmin(least, json_real_value(json_array_get(ratios, i)));
        }
        fprintf(out, "%s %6zu %8s %7s\n", g_strrstr(key, "\n") + 1, json_array_size(ratios),
                format_ratio(exp(log_sum / (double)json_array_size(ratios))).text,
                format_ratio(least).text);
    }
    fputc('\n', out);
}
