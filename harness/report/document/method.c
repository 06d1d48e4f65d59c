/* How a setup's results were made, and how to make them again. */
#include "report/document/document.h"
#include "support/params.h"

#include <math.h>

constexpr int MOST_LISTED = 12;

/* `set` is an object whose keys are the distinct values. */
static void remember(json_t *set, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void remember(json_t *set, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_object_set_new(set, value, json_true());
}

static void add_fact(json_t *facts, const char *name, json_t *text) {
    json_array_append_new(facts, json_pack("{ss so}", "name", name, "text", text));
}

static json_t *listed(json_t *set, const char *joint) {
    g_autoptr(GString) text = g_string_new(nullptr);
    const char *value;
    json_t *unused;
    size_t count = 0;
    json_object_foreach (set, value, unused) {
        if (count++ < MOST_LISTED)
            g_string_append_printf(text, "%s%s", text->len ? joint : "", value);
    }
    return json_sprintf("%s%s", count ? text->str : "not recorded",
                        count > MOST_LISTED ? ", and more" : "");
}

static void add_machine(json_t *facts, const json_t *run) {
    const json_t *m = json_object_get(run, "machine");
    add_fact(facts, "Machine",
             json_sprintf("%s (%s), %s of memory, %s", json_text_at(m, "cpu"),
                          json_text_at(m, "architecture"),
                          format_bytes(json_number_at(m, "memory_bytes")).text,
                          json_text_at(m, "os")));
    g_autofree char *topology = topology_text(m);
    add_fact(facts, "Topology", json_string(topology));
    g_autofree char *caches = caches_text(m);
    add_fact(facts, "Caches", json_string(caches));
    g_autofree char *isas = values_text(json_object_get(m, "isas"));
    add_fact(facts, "Instruction sets", json_string(isas));
    if (*json_text_at(m, "gpu"))
        add_fact(facts, "GPU", json_string(json_text_at(m, "gpu")));
    if (json_object_get(m, "openmp_waiting"))
        add_fact(facts, "OpenMP waiting", json_string(waiting_text(m)));
    add_fact(facts, "Compiler",
             json_sprintf("%s %s", json_text_at(run, "compiler"), json_text_at(run, "flags")));
    add_fact(facts, "Commit",
             json_sprintf("%s (worldbench %s)", json_text_at(run, "commit"),
                          json_text_at(run, "version")));
}

typedef struct survey {
    json_t *pinning, *timing, *noise;
    GArray *spreads;
} survey;

static void survey_run(survey *seen, const json_t *run) {
    const json_t *noise = json_object_get(json_object_get(run, "machine"), "noise");
    for (size_t i = 0; i < json_array_size(noise); i++) {
        g_autofree char *source = param_format(json_array_get(noise, i));
        remember(seen->noise, "%s", source);
    }
    const json_t *cases = json_object_get(run, "cases");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *record = json_array_get(cases, i);
        const json_t *method = json_object_get(record, "method");
        const double spread = record_spread(record);
        if (isfinite(spread))
            g_array_append_val(seen->spreads, spread);
        if (!method || record_time(record) <= 0)
            continue;
        g_autofree char *cpus = values_text(json_object_get(record, "pinned_cpus"));
        if (*cpus)
            remember(seen->pinning, "%s on CPU %s (%s)",
                     threads_text((int)json_integer_at(record, "threads")).text, cpus,
                     json_text_at(method, "pin"));
        else
            remember(seen->pinning, "none");
        remember(seen->timing, "%g s a case in %d rounds, %s caches",
                 json_number_at(method, "budget"), (int)json_integer_at(method, "rounds"),
                 json_text_at(method, "cache"));
    }
}

static json_t *noise_seen(GArray *spreads) {
    if (spreads->len == 0)
        return json_string("unknown, since no case had two rounds");
    double *sorted = &g_array_index(spreads, double, 0);
    const double median = median_of(sorted, spreads->len);
    return json_sprintf(
        "the workers of a case differed by ±%s in the median case and ±%s in the worst",
        format_percent(median).text, format_percent(sorted[spreads->len - 1]).text);
}

json_t *method_of(const setup *on) {
    g_autoptr(json_t) pinning = json_object();
    g_autoptr(json_t) timing = json_object();
    g_autoptr(json_t) noise = json_object();
    g_autoptr(GArray) spreads = g_array_new(FALSE, FALSE, sizeof(double));
    json_t *runs = json_array();
    for (guint i = 0; i < on->runs->len; i++) {
        const json_t *run = on->runs->pdata[i];
        survey_run(&(survey){pinning, timing, noise, spreads}, run);
        g_autofree char *file = g_path_get_basename(json_text_at(run, "file"));
        json_array_append_new(runs, json_pack("{ss ss ss}", "file", file, "started",
                                              json_text_at(run, "started"), "command",
                                              json_text_at(run, "command")));
    }
    json_t *facts = json_array();
    add_machine(facts, on->runs->pdata[0]);
    add_fact(facts, "Pinning", listed(pinning, "; "));
    add_fact(facts, "Timing", listed(timing, "; "));
    add_fact(facts, "Sources of noise",
             json_object_size(noise) ? listed(noise, "; ") : json_string("none found"));
    add_fact(facts, "Noise seen", noise_seen(spreads));
    return json_pack("{ss ss so so}", "letter", on->letter, "name", on->name, "facts", facts,
                     "runs", runs);
}
