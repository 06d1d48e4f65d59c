#include "report/facts.h"

#include "results/record.h"
#include "support/params.h"
#include "support/text.h"

static void append_item(GString *list, char *item) {
    g_string_append_printf(list, "%s%s", list->len ? ", " : "", item);
    g_free(item);
}

char *values_text(const json_t *values) {
    GString *text = g_string_new(nullptr);
    for (size_t i = 0; i < json_array_size(values); i++)
        append_item(text, param_format(json_array_get(values, i)));
    return g_string_free(text, FALSE);
}

char *topology_text(const json_t *machine) {
    static const char *const parts[][2] = {{"packages", "package"},
                                           {"numa_nodes", "NUMA node"},
                                           {"cores", "core"},
                                           {"hardware_threads", "hardware thread"},
                                           {"core_kinds", "core kind"}};
    GString *text = g_string_new(nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        const int count = (int)json_integer_at(machine, parts[i][0]);
        append_item(text, g_strdup_printf("%d %s%s", count, parts[i][1], count == 1 ? "" : "s"));
    }
    return g_string_free(text, FALSE);
}

char *caches_text(const json_t *machine) {
    const json_t *caches = json_object_get(machine, "caches");
    GString *text = g_string_new(json_array_size(caches) ? "" : "unknown");
    for (size_t i = 0; i < json_array_size(caches); i++) {
        const json_t *cache = json_array_get(caches, i);
        append_item(text, g_strdup_printf("%d L%d of %s", (int)json_integer_at(cache, "count"),
                                          (int)json_integer_at(cache, "level"),
                                          format_bytes(json_number_at(cache, "bytes")).text));
    }
    return g_string_free(text, FALSE);
}

const char *waiting_text(const json_t *machine) {
    const char *text = json_string_value(json_object_get(machine, "openmp_waiting"));
    if (!text)
        return "not recorded";
    return *text ? text : "the default";
}

char *metrics_text(const json_t *record, bool with_counters) {
    const json_t *metrics = json_object_get(record, "metrics");
    GString *text = g_string_new(nullptr);
    for (size_t i = 0; i < json_array_size(metrics); i++) {
        const json_t *metric = json_array_get(metrics, i);
        const double value = json_number_at(metric, "value");
        const char *unit = json_text_at(metric, "unit");
        if (!with_counters && g_str_equal(unit, PER_CALL))
            continue;
        append_item(text, g_str_equal(unit, "ns")
                              ? g_strjoin(" ", json_text_at(metric, "name"),
                                          format_time(value).text, nullptr)
                              : g_strjoin(" ", json_text_at(metric, "name"),
                                          format_count(value).text, unit, nullptr));
    }
    if (*json_text_at(record, "device"))
        append_item(text, g_strconcat("on ", json_text_at(record, "device"), nullptr));
    if (record_work_share(record) < 1)
        append_item(text,
                    g_strdup_printf("scaled up from the first %.2g%% of the %s",
                                    100 * record_work_share(record), json_text_at(record, "unit")));
    return g_string_free(text, FALSE);
}
