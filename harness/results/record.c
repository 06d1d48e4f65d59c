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

json_t *metric_new(const char *name, double value, const char *unit) {
    return json_pack("{ss sf ss ss}", "name", name, "value", value, "unit", unit, "better",
                     "lower");
}

static json_t *metric_named(const json_t *record, const char *name) {
    const json_t *metrics = json_object_get(record, "metrics");
    for (size_t i = 0; i < json_array_size(metrics); i++)
        if (json_text_is(json_array_get(metrics, i), "name", name))
            return json_array_get(metrics, i);
    return nullptr;
}

/* Until the record is finished, a metric's value is an array of each worker's. */
static void absorb_metric(json_t *record, json_t *metric) {
    json_t *kept = metric_named(record, json_text_at(metric, "name"));
    if (!kept) {
        kept = json_copy(metric);
        json_object_set_new(kept, "value", json_array());
        json_array_append_new(json_object_get(record, "metrics"), kept);
    }
    json_array_append(json_object_get(kept, "value"), json_object_get(metric, "value"));
}

void record_absorb(json_t *record, const json_t *reply) {
    static const char *const replaced[] = {"status",     "reason",        "items",
                                           "data_bytes", "first_call_ns", "device"};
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
    const json_t *metrics = json_object_get(reply, "metrics");
    for (size_t i = 0; i < json_array_size(metrics); i++)
        absorb_metric(record, json_array_get(metrics, i));
    const double share = json_number_at(reply, "work_share");
    if (share > 0 && share < record_work_share(record))
        json_object_set_new(record, "work_share", json_real(share));
}

void record_finish(json_t *record) {
    json_t *metrics = json_object_get(record, "metrics");
    g_autoptr(GArray) medians = record_worker_medians(record);
    if (json_text_is(record, "status", "ok") && medians->len > 0) {
        json_object_set_new(record, "median_ns",
                            json_real(median_of(&g_array_index(medians, double, 0), medians->len)));
        for (size_t i = 0; i < json_array_size(metrics); i++) {
            json_t *metric = json_array_get(metrics, i);
            json_object_set_new(metric, "value",
                                json_real(median_of_array(json_object_get(metric, "value"))));
        }
    } else {
        json_object_del(record, "samples_ns");
        json_array_clear(metrics);
    }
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

bool record_devices_differ(const json_t *one, const json_t *other) {
    const char *device = json_text_at(one, "device");
    return *device && *json_text_at(other, "device") && !json_text_is(other, "device", device);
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

double record_work_share(const json_t *record) {
    return json_object_get(record, "work_share") ? json_number_at(record, "work_share") : 1;
}

double record_metric(const json_t *record, const char *name) {
    const json_t *metric = metric_named(record, name);
    return metric ? json_number_at(metric, "value") : NAN;
}
