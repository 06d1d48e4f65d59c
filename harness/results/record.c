#include "results/record.h"

#include "machine/system.h"
#include "results/statistics.h"

#include <math.h>

static double median_of_array(const json_t *numbers) {
    const size_t count = json_array_size(numbers);
    g_autofree double *values = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        values[i] = json_number_value(json_array_get(numbers, i));
    return median_of(values, count);
}

/* Until the record is finished, "counters" holds each worker's value of each. */
static void absorb_counters(json_t *record, json_t *counters) {
    const char *name;
    json_t *count;
    json_object_foreach (counters, name, count) {
        if (!json_object_get(record, "counters"))
            json_object_set_new(record, "counters", json_object());
        json_t *all = json_object_get(record, "counters");
        if (!json_object_get(all, name))
            json_object_set_new(all, name, json_array());
        json_array_append(json_object_get(all, name), count);
    }
}

void record_absorb(json_t *record, const json_t *reply) {
    static const char *const replaced[] = {"status", "reason", "items", "data_bytes",
                                           "first_call_ns"};
    for (size_t i = 0; i < G_N_ELEMENTS(replaced); i++)
        if (json_object_get(reply, replaced[i]))
            json_object_set(record, replaced[i], json_object_get(reply, replaced[i]));
    if (json_object_get(reply, "samples_ns"))
        json_array_append(json_object_get(record, "samples_ns"),
                          json_object_get(reply, "samples_ns"));
    json_object_set_new(record, "peak_bytes",
                        json_integer(MAX(json_integer_at(record, "peak_bytes"),
                                         json_integer_at(reply, "peak_bytes"))));
    const json_t *cpus = json_object_get(reply, "cpus");
    for (size_t i = 0; i < json_array_size(cpus); i++)
        add_to_sorted_set(json_object_get(record, "cpus"),
                          json_integer_value(json_array_get(cpus, i)));
    absorb_counters(record, json_object_get(reply, "counters"));
}

void record_finish(json_t *record) {
    g_autoptr(GArray) medians = record_worker_medians(record);
    if (json_text_is(record, "status", "ok") && medians->len > 0) {
        json_object_set_new(record, "median_ns",
                            json_real(median_of(&g_array_index(medians, double, 0), medians->len)));
        const char *name;
        json_t *counts;
        json_object_foreach (json_object_get(record, "counters"), name, counts) {
            json_array_append_new(json_object_get(record, "metrics"),
                                  json_pack("{ss sf ss ss}", "name", name, "value",
                                            median_of_array(counts), "unit", "per call", "better",
                                            "lower"));
        }
    } else {
        json_object_del(record, "samples_ns");
    }
    json_object_del(record, "counters");
    json_object_del(record, "first_call_ns");
}

char *record_name(const json_t *record) {
    if (*json_text_at(record, "id"))
        return g_strdup(json_text_at(record, "id"));
    char *params = json_dumps(json_object_get(record, "params"), JSON_LINE | JSON_SORT_KEYS);
    char *name = g_strdup_printf(
        "%s/%s/%s %s/%s/%s/%d", json_text_at(record, "spec"), json_text_at(record, "phase"),
        json_text_at(record, "world"), params, json_text_at(record, "kernel"),
        json_text_at(record, "isa"), (int)json_integer_at(record, "threads"));
    free(params);
    return name;
}

bool record_failed(const json_t *record) {
    return !json_text_is(record, "status", "ok") && !json_text_is(record, "status", "skipped");
}

double record_time(const json_t *record) {
    return json_number_at(record, "median_ns");
}

GArray *record_worker_medians(const json_t *record) {
    const json_t *workers = json_object_get(record, "samples_ns");
    GArray *medians = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t i = 0; i < json_array_size(workers); i++) {
        if (json_array_size(json_array_get(workers, i)) > 0) {
            double median = median_of_array(json_array_get(workers, i));
            g_array_append_val(medians, median);
        }
    }
    return medians;
}

double record_spread(const json_t *record) {
    g_autoptr(GArray) medians = record_worker_medians(record);
    if (medians->len < 2)
        return NAN;
    double *sorted = &g_array_index(medians, double, 0);
    double middle = median_of(sorted, medians->len);
    return (sorted[medians->len - 1] - sorted[0]) / 2 / middle;
}

double record_metric(const json_t *record, const char *name) {
    const json_t *metrics = json_object_get(record, "metrics");
    for (size_t i = 0; i < json_array_size(metrics); i++)
        if (json_text_is(json_array_get(metrics, i), "name", name))
            return json_number_at(json_array_get(metrics, i), "value");
    return NAN;
}
