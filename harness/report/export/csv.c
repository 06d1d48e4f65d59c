#include "report/export/export.h"
#include "report/template.h"

#include <math.h>

static const char *const run_fields[] = {"file", "started", "compiler", "flags", "commit"};
static const char *const case_fields[] = {
    "spec",  "phase", "world",     "kernel",     "role",       "isa", "threads", "status", "reason",
    "items", "unit",  "median_ns", "peak_bytes", "world_hash", "id",  "side",    "device"};

/* A name that a field already has gets a prefix. */
static void add_column(json_t *row, const char *prefix, const char *name, json_t *value) {
    g_autofree char *prefixed = g_strconcat(prefix, name, nullptr);
    json_object_set(row, json_object_get(row, name) ? prefixed : name, value ? value : json_null());
}

static json_t *row_of(const json_t *run, const json_t *record) {
    json_t *row = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(case_fields); i++)
        add_column(row, "", case_fields[i], json_object_get(record, case_fields[i]));
    const double spread = record_spread(record);
    json_object_set_new(row, "spread", isfinite(spread) ? json_real(spread) : json_null());
    json_object_set_new(
        row, "rounds",
        json_integer((json_int_t)json_array_size(json_object_get(record, "samples_ns"))));
    add_column(row, "", "cache", json_object_get(json_object_get(record, "method"), "cache"));
    add_column(row, "", "cpu", json_object_get(json_object_get(run, "machine"), "cpu"));
    for (size_t i = 0; i < G_N_ELEMENTS(run_fields); i++)
        add_column(row, "", run_fields[i], json_object_get(run, run_fields[i]));
    add_column(row, "", "verdict", json_object_get(json_object_get(record, "gate"), "verdict"));
    const char *name;
    json_t *value;
    json_object_foreach (json_object_get(record, "params"), name, value)
        add_column(row, "param_", name, value);
    const json_t *metrics = json_object_get(record, "metrics");
    for (size_t i = 0; i < json_array_size(metrics); i++)
        add_column(row, "metric_", json_text_at(json_array_get(metrics, i), "name"),
                   json_object_get(json_array_get(metrics, i), "value"));
    return row;
}

/* With no `row`, the header. */
static void write_row(FILE *out, json_t *columns, const json_t *row) {
    const char *separator = "";
    const char *name;
    json_t *unused;
    json_object_foreach (columns, name, unused) {
        const json_t *value = json_object_get(row, name);
        fputs(separator, out);
        separator = ",";
        if (!row || json_is_string(value))
            write_csv_text(out, row ? json_string_value(value) : name);
        else if (json_is_number(value))
            fprintf(out, "%.15g", json_number_value(value));
    }
    fputc('\n', out);
}

bool write_tidy_csv(FILE *out, const void *content, GError **) {
    const json_t *runs = ((const model *)content)->results->runs;
    g_autoptr(json_t) rows = json_array();
    g_autoptr(json_t) columns = json_object();
    for (size_t r = 0; r < json_array_size(runs); r++) {
        const json_t *cases = json_object_get(json_array_get(runs, r), "cases");
        for (size_t i = 0; i < json_array_size(cases); i++) {
            json_t *row = row_of(json_array_get(runs, r), json_array_get(cases, i));
            json_object_update_missing(columns, row);
            json_array_append_new(rows, row);
        }
    }
    write_row(out, columns, nullptr);
    for (size_t i = 0; i < json_array_size(rows); i++)
        write_row(out, columns, json_array_get(rows, i));
    return true;
}
