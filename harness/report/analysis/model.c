#include "report/analysis/model.h"

#include "report/charts/chart.h"
#include "results/statistics.h"

#include <math.h>
#include <string.h>
#include <worldbench/kernel.h>

/* Rounds of different runs get different numbers. */
constexpr int ROUNDS_PER_RUN = 1 << 20;

static void entry_free(void *freed) {
    g_array_unref(((entry *)freed)->observations);
    g_free(freed);
}

static void input_free(void *freed) {
    input *in = freed;
    g_free(in->key);
    g_free(in->name);
    json_decref(in->params);
    g_hash_table_unref(in->entries);
    g_ptr_array_unref(in->kernels);
    g_array_unref(in->threads);
    g_free(in);
}

static void kernel_free(void *freed) {
    kernel_results *k = freed;
    g_ptr_array_unref(k->inputs);
    g_ptr_array_unref(k->isas);
    g_array_unref(k->threads);
    g_free(k);
}

static void section_free(void *freed) {
    section *s = freed;
    g_free(s->title);
    g_free(s->heading);
    g_hash_table_unref(s->inputs_by_key);
    g_hash_table_unref(s->kernels_by_name);
    g_ptr_array_unref(s->inputs);
    g_ptr_array_unref(s->kernels);
    g_array_unref(s->threads);
    g_ptr_array_unref(s->varying);
    g_ptr_array_unref(s->untimed);
    g_free(s);
}

static guint place_of(const GArray *counts, int threads) {
    guint place = 0;
    while (place < counts->len && g_array_index(counts, int, place) < threads)
        place++;
    return place;
}

bool has_threads(const GArray *counts, int threads) {
    guint place = place_of(counts, threads);
    return place < counts->len && g_array_index(counts, int, place) == threads;
}

GPtrArray *input_entries(const input *in) {
    GPtrArray *all = g_ptr_array_new();
    for (guint k = 0; k < in->kernels->len; k++)
        g_ptr_array_extend(all, g_hash_table_lookup(in->entries, in->kernels->pdata[k]), nullptr,
                           nullptr);
    return all;
}

static GArray *new_counts(void) {
    return g_array_new(FALSE, FALSE, sizeof(int));
}

static void note_threads(GArray *counts, int threads) {
    if (!has_threads(counts, threads))
        g_array_insert_val(counts, place_of(counts, threads), threads);
}

static int compare_isas(const void *a, const void *b) {
    wb_isa levels[2] = {WB_ISA_COUNT, WB_ISA_COUNT};
    wb_isa_from_name(*(const char *const *)a, &levels[0]);
    wb_isa_from_name(*(const char *const *)b, &levels[1]);
    return (int)levels[0] - (int)levels[1];
}

static section *section_for(model *m, GHashTable *by_key, const setup *on, const json_t *record) {
    const char *spec = json_text_at(record, "spec");
    const char *phase = json_text_at(record, "phase");
    char *key = g_strjoin("\n", spec, phase, nullptr);
    section *s = g_hash_table_lookup(by_key, key);
    if (!s) {
        s = g_new(section, 1);
        *s = (section){
            .setup = on,
            .spec = spec,
            .phase = phase,
            .unit = *json_text_at(record, "unit") ? json_text_at(record, "unit") : "items",
            .baseline = json_text_at(json_object_get(record, "method"), "baseline"),
            .title =
                g_str_equal(spec, phase) ? g_strdup(spec) : g_strjoin(" ", spec, phase, nullptr),
            .inputs = g_ptr_array_new_with_free_func(input_free),
            .kernels = g_ptr_array_new_with_free_func(kernel_free),
            .inputs_by_key = g_hash_table_new(g_str_hash, g_str_equal),
            .kernels_by_name = g_hash_table_new(g_str_hash, g_str_equal),
            .threads = new_counts(),
            .varying = g_ptr_array_new_with_free_func(g_free),
            .untimed = g_ptr_array_new_with_free_func(g_free),
        };
        s->heading = g_strconcat(s->title, *on->letter ? " on setup " : "", on->letter, nullptr);
        g_ptr_array_add(m->sections, s);
    }
    g_hash_table_replace(by_key, key, s);
    return s;
}

/* A cold cache makes another input of the same world. */
static input *input_for(section *s, const json_t *record) {
    g_autoptr(json_t) params = json_copy(json_object_get(record, "params"));
    const bool cold = json_text_is(json_object_get(record, "method"), "cache", "cold");
    json_object_set_new(params, "cache", json_string(cold ? "cold" : "warm"));
    char *values = json_dumps(params, JSON_LINE | JSON_SORT_KEYS);
    const char *world = json_text_at(record, "world");
    const char *hash = json_text_at(record, "world_hash");
    g_autofree char *key = g_strjoin("\n", world, hash, values, nullptr);
    free(values);
    input *in = g_hash_table_lookup(s->inputs_by_key, key);
    if (in)
        return in;
    in = g_new(input, 1);
    *in = (input){.key = g_steal_pointer(&key),
                  .world = world,
                  .hash = hash,
                  .params = json_incref(params),
                  .entries = g_hash_table_new_full(nullptr, nullptr, nullptr,
                                                   (GDestroyNotify)g_ptr_array_unref),
                  .kernels = g_ptr_array_new(),
                  .threads = new_counts()};
    g_hash_table_insert(s->inputs_by_key, in->key, in);
    g_ptr_array_add(s->inputs, in);
    return in;
}

static kernel_results *kernel_for(section *s, const json_t *record) {
    const char *name = json_text_at(record, "kernel");
    kernel_results *k = g_hash_table_lookup(s->kernels_by_name, name);
    if (k)
        return k;
    k = g_new(kernel_results, 1);
    *k = (kernel_results){.name = name,
                          .is_peer = json_text_is(record, "role", "peer"),
                          .is_floor =
                              json_text_is(record, "role", "floor") || g_str_equal(name, "floor"),
                          .inputs = g_ptr_array_new(),
                          .isas = g_ptr_array_new(),
                          .threads = new_counts()};
    g_hash_table_insert(s->kernels_by_name, (char *)name, k);
    g_ptr_array_add(s->kernels, k);
    return k;
}

static entry *entry_for(section *s, input *in, kernel_results *k, const json_t *record) {
    GPtrArray *entries = g_hash_table_lookup(in->entries, k);
    if (!entries) {
        entries = g_ptr_array_new_with_free_func(entry_free);
        g_hash_table_insert(in->entries, k, entries);
        g_ptr_array_add(in->kernels, k);
        g_ptr_array_add(k->inputs, in);
    }
    const char *isa = json_text_at(record, "isa");
    const int threads = (int)json_integer_at(record, "threads");
    for (guint i = 0; i < entries->len; i++) {
        entry *e = entries->pdata[i];
        if (e->threads == threads && g_str_equal(e->isa, isa))
            return e;
    }
    entry *e = g_new(entry, 1);
    *e = (entry){record, isa, threads, g_array_new(FALSE, FALSE, sizeof(observation)), 0};
    g_ptr_array_add(entries, e);
    note_threads(s->threads, threads);
    note_threads(in->threads, threads);
    note_threads(k->threads, threads);
    if (!g_ptr_array_find_with_equal_func(k->isas, isa, g_str_equal, nullptr)) {
        g_ptr_array_add(k->isas, (char *)isa);
        g_ptr_array_sort(k->isas, compare_isas);
    }
    return e;
}

static void observe(entry *e, const json_t *record, size_t run_index) {
    g_autoptr(GArray) medians = record_worker_medians(record);
    for (guint i = 0; i < medians->len; i++) {
        observation seen = {run_index * ROUNDS_PER_RUN + i, log(g_array_index(medians, double, i))};
        g_array_append_val(e->observations, seen);
    }
    g_autofree double *times = g_new(double, e->observations->len);
    for (guint i = 0; i < e->observations->len; i++)
        times[i] = exp(g_array_index(e->observations, observation, i).log_time);
    e->time = e->record == record ? record_time(record) : median_of(times, e->observations->len);
}

static void add_record(section *s, const json_t *record, size_t run_index) {
    input *in = input_for(s, record);
    kernel_results *k = kernel_for(s, record);
    k->has_failed = k->has_failed || record_failed(record);
    const json_t *machine = json_object_get(s->setup->runs->pdata[run_index], "machine");
    const char *noise = json_string_value(json_array_get(json_object_get(machine, "noise"), 0));
    k->is_on_virtual_machine = noise && g_str_has_prefix(noise, "a virtual machine");
    if (record_time(record) <= 0) {
        g_ptr_array_add(s->untimed, g_memdup2(&(untimed_case){record, in}, sizeof(untimed_case)));
        return;
    }
    in->items = json_number_at(record, "items");
    in->data_bytes = json_number_at(record, "data_bytes");
    observe(entry_for(s, in, k, record), record, run_index);
}

static void add_setup(model *m, const setup *on) {
    g_autoptr(GHashTable) sections =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (guint r = 0; r < on->runs->len; r++) {
        const json_t *cases = json_object_get(on->runs->pdata[r], "cases");
        for (size_t i = 0; i < json_array_size(cases); i++) {
            const json_t *record = json_array_get(cases, i);
            add_record(section_for(m, sections, on, record), record, r);
            if (*json_text_at(record, "thumbnail"))
                g_hash_table_insert(m->thumbnails, (char *)json_text_at(record, "world_hash"),
                                    (char *)json_text_at(record, "thumbnail"));
        }
    }
}

/* The library's kernels come first, so that they look the same from one report to the next. */
static void assign_styles(const model *m) {
    g_autoptr(json_t) styles = json_object();
    const wb_kernel_list builtin = wb_builtin_kernels();
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (guint i = 0; i < m->sections->len; i++)
        g_ptr_array_extend(all, ((section *)m->sections->pdata[i])->kernels, nullptr, nullptr);
    size_t next = FIRST_KERNEL_STYLE;
    for (size_t i = 0; i < builtin.count; i++)
        if (builtin.kernels[i]->role == WB_ROLE_KERNEL &&
            !json_object_get(styles, builtin.kernels[i]->name))
            json_object_set_new(styles, builtin.kernels[i]->name, json_integer((json_int_t)next++));
    bool peer_style_taken = false;
    for (guint i = 0; i < all->len; i++) {
        kernel_results *k = all->pdata[i];
        if (!json_object_get(styles, k->name)) {
            const bool first_peer = k->is_peer && !peer_style_taken;
            peer_style_taken = peer_style_taken || first_peer;
            size_t style = FLOOR_STYLE;
            if (!k->is_floor)
                style = first_peer ? PEER_STYLE : next++;
            json_object_set_new(styles, k->name, json_integer((json_int_t)style));
        }
        k->style = (size_t)json_integer_at(styles, k->name);
    }
}

model *model_build(const result_set *results) {
    model *m = g_new(model, 1);
    *m = (model){results, setups_of(results->runs), g_ptr_array_new_with_free_func(section_free),
                 g_hash_table_new(g_str_hash, g_str_equal)};
    for (guint i = 0; i < m->setups->len; i++)
        add_setup(m, m->setups->pdata[i]);
    for (guint i = 0; i < m->sections->len; i++)
        name_inputs(m->sections->pdata[i]);
    assign_styles(m);
    return m;
}

void model_free(model *m) {
    g_ptr_array_unref(m->sections);
    g_ptr_array_unref(m->setups);
    g_hash_table_unref(m->thumbnails);
    g_free(m);
}
