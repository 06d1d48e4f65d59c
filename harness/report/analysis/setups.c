#include "report/analysis/model.h"

enum { WAITING_PART = 7, GPU_PART, BUILD_PART, PART_COUNT };

static void setup_free(void *freed) {
    setup *s = freed;
    g_free(s->letter);
    g_free(s->name);
    g_ptr_array_unref(s->runs);
    g_free(s);
}

/* What must be equal for two runs to be pooled. The GPU is left empty. */
static GStrv parts_of(const json_t *run) {
    const json_t *machine = json_object_get(run, "machine");
    const json_t *caches = json_object_get(machine, "caches");
    const json_t *last_cache = json_array_get(caches, json_array_size(caches) - 1);
    const int cores = (int)json_integer_at(machine, "cores");
    const int threads = (int)json_integer_at(machine, "hardware_threads");
    GStrv parts = g_new0(char *, PART_COUNT + 1);
    parts[0] =
        g_strdup(*json_text_at(machine, "cpu") ? json_text_at(machine, "cpu") : "unknown CPU");
    parts[1] = g_strdup_printf("%d core%s, %d thread%s, %.0f MiB cache", cores,
                               cores == 1 ? "" : "s", threads, threads == 1 ? "" : "s",
                               json_number_at(last_cache, "bytes") / (1 << 20));
    parts[2] = g_strdup(json_text_at(machine, "os"));
    parts[3] = g_strdup(json_text_at(run, "compiler"));
    parts[4] = g_strdup(json_text_at(run, "flags"));
    parts[5] = g_strconcat("commit ", json_text_at(run, "commit"), nullptr);
    parts[6] = g_strconcat(json_text_at(run, "side"),
                           *json_text_at(run, "side") ? " side of a gate" : "", nullptr);
    parts[WAITING_PART] = g_strdup(json_text_at(machine, "openmp_waiting"));
    parts[GPU_PART] = g_strdup("");
    parts[BUILD_PART] = g_strdup_printf("build %.8s", json_text_at(run, "build_hash"));
    return parts;
}

char *machine_name(const json_t *run) {
    g_auto(GStrv) parts = parts_of(run);
    return g_strjoin(", ", parts[0], parts[1], nullptr);
}

/* Empty unless one of its cases ran on a GPU. */
static const char *gpu_of_run(const json_t *run) {
    const json_t *cases = json_object_get(run, "cases");
    for (size_t i = 0; i < json_array_size(cases); i++)
        if (*json_text_at(json_array_get(cases, i), "device"))
            return json_text_at(json_array_get(cases, i), "device");
    return "";
}

static GStrv parts_of_setup(const setup *s) {
    GStrv parts = parts_of(s->runs->pdata[0]);
    g_free(parts[GPU_PART]);
    parts[GPU_PART] = g_strdup(s->gpu);
    return parts;
}

/* A, B, ..., Z, AA, and so on. */
static char *letter_for(size_t index) {
    GString *letters = g_string_new(nullptr);
    for (index++; index > 0; index = (index - 1) / 26)
        g_string_prepend_c(letters, (char)('A' + (index - 1) % 26));
    return g_string_free(letters, FALSE);
}

static void name_setups(GPtrArray *setups) {
    g_auto(GStrv) first = parts_of_setup(setups->pdata[0]);
    bool shown[PART_COUNT] = {true};
    for (guint i = 1; i < setups->len; i++) {
        g_auto(GStrv) parts = parts_of_setup(setups->pdata[i]);
        bool differs = false;
        for (size_t k = 0; k < BUILD_PART; k++) {
            const bool own = !g_str_equal(parts[k], first[k]);
            shown[k] |= own;
            differs |= own;
        }
        shown[BUILD_PART] |= !differs;
    }
    for (guint i = 0; i < setups->len; i++) {
        setup *s = setups->pdata[i];
        g_auto(GStrv) parts = parts_of_setup(s);
        GString *name = g_string_new(parts[0]);
        for (size_t k = 1; k < PART_COUNT; k++)
            if (shown[k] && *parts[k])
                g_string_append_printf(name, ", %s", parts[k]);
        s->name = g_string_free(name, FALSE);
        s->letter = setups->len > 1 ? letter_for(i) : g_strdup("");
    }
}

/* A run that used no GPU, such as a shard without those cases, goes with any. */
static setup *with_gpu(const GPtrArray *alike, const char *gpu) {
    for (guint i = 0; i < alike->len; i++) {
        setup *s = alike->pdata[i];
        if (!*gpu || !*s->gpu || g_str_equal(s->gpu, gpu))
            return s;
    }
    return nullptr;
}

GPtrArray *setups_of(const json_t *runs) {
    GPtrArray *setups = g_ptr_array_new_with_free_func(setup_free);
    g_autoptr(GHashTable) by_parts =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (size_t i = 0; i < json_array_size(runs); i++) {
        json_t *run = json_array_get(runs, i);
        if (json_array_size(json_object_get(run, "cases")) == 0)
            continue;
        g_auto(GStrv) parts = parts_of(run);
        g_autofree char *key = g_strjoinv("\n", parts);
        if (!g_hash_table_contains(by_parts, key))
            g_hash_table_insert(by_parts, g_strdup(key), g_ptr_array_new());
        GPtrArray *alike = g_hash_table_lookup(by_parts, key);
        const char *gpu = gpu_of_run(run);
        setup *s = with_gpu(alike, gpu);
        if (!s) {
            s = g_new0(setup, 1);
            s->runs = g_ptr_array_new();
            g_ptr_array_add(setups, s);
            g_ptr_array_add(alike, s);
        }
        if (!s->gpu || *gpu)
            s->gpu = gpu;
        g_ptr_array_add(s->runs, run);
    }
    name_setups(setups);
    return setups;
}
