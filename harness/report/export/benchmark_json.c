#include "report/export/export.h"

#include <math.h>

typedef struct exporter {
    json_t *rows;
    GHashTable *names;
    bool by_worker;
} exporter;

static json_t *context_of(const json_t *run) {
    const json_t *machine = json_object_get(run, "machine");
    const json_t *levels = json_object_get(machine, "caches");
    const json_int_t cpus = json_integer_at(machine, "hardware_threads");
    json_t *caches = json_array();
    for (size_t i = 0; i < json_array_size(levels); i++) {
        const json_t *cache = json_array_get(levels, i);
        const json_int_t level = json_integer_at(cache, "level");
        json_array_append_new(
            caches, json_pack("{ss sI sI sI}", "type", level == 1 ? "Data" : "Unified", "level",
                              level, "size", json_integer_at(cache, "bytes"), "num_sharing",
                              cpus / MAX(1, json_integer_at(cache, "count"))));
    }
    return json_pack("{ss ss sI so ss ss ss ss}", "date", json_text_at(run, "started"),
                     "executable", "worldbench", "num_cpus", cpus, "caches", caches, "cpu",
                     json_text_at(machine, "cpu"), "compiler", json_text_at(run, "compiler"),
                     "flags", json_text_at(run, "flags"), "commit", json_text_at(run, "commit"));
}

/* The id, which stays the same from run to run, as long as no other case has taken it. */
static char *unique_name(const exporter *x, const section *s, const input *in, const entry *e) {
    g_autofree char *prefix = g_strconcat(s->setup->letter, *s->setup->letter ? ":" : "", nullptr);
    char *name = g_strconcat(prefix, json_text_at(e->record, "id"), nullptr);
    if (!*json_text_at(e->record, "id") || g_hash_table_contains(x->names, name)) {
        g_free(name);
        name = g_strdup_printf("%s%s/%s/%s/%s/%s/%d", prefix, s->spec, s->phase, in->name,
                               json_text_at(e->record, "kernel"), e->isa, e->threads);
    }
    g_hash_table_add(x->names, name);
    return name;
}

/* Only wall time is measured, so it stands for the CPU time too. */
static void add_entry(const exporter *x, const section *s, const input *in, const entry *e) {
    const json_int_t family = g_hash_table_size(x->names);
    const char *name = unique_name(x, s, in, e);
    const guint repetitions = x->by_worker ? e->observations->len : 1;
    for (guint i = 0; i < repetitions; i++) {
        const double time =
            x->by_worker ? exp(g_array_index(e->observations, observation, i).log_time) : e->time;
        /* clang-format off */
        json_array_append_new(x->rows, json_pack("{ss sI si ss ss si si si si sf sf ss sf}",
            "name", name,
            "family_index", family,
            "per_family_instance_index", 0,
            "run_name", name,
            "run_type", "iteration",
            "repetitions", (int)repetitions,
            "repetition_index", (int)i,
            "threads", e->threads,
            "iterations", 1,
            "real_time", time,
            "cpu_time", time,
            "time_unit", "ns",
            "items_per_second", in->items / time * 1e9));
        /* clang-format on */
    }
}

static bool write_rows(FILE *out, const model *m, bool by_worker) {
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    const exporter x = {json_array(), names, by_worker};
    for (guint n = 0; n < m->sections->len; n++) {
        const section *s = m->sections->pdata[n];
        for (guint i = 0; i < s->inputs->len; i++) {
            const input *in = s->inputs->pdata[i];
            g_autoptr(GPtrArray) entries = input_entries(in);
            for (guint k = 0; k < entries->len; k++)
                add_entry(&x, s, in, entries->pdata[k]);
        }
    }
    const setup *first = m->setups->pdata[0];
    g_autoptr(json_t) file =
        json_pack("{so so}", "context", context_of(first->runs->pdata[0]), "benchmarks", x.rows);
    json_dumpf(file, out, JSON_INDENT(1) | JSON_REAL_PRECISION(12));
    fputc('\n', out);
    return true;
}

bool write_benchmark_workers(FILE *out, const void *content, GError **) {
    return write_rows(out, content, true);
}

bool write_benchmark_cases(FILE *out, const void *content, GError **) {
    return write_rows(out, content, false);
}
