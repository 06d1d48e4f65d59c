#include "run/resume.h"
#include "run/devices.h"

#include "machine/describe.h"
#include "results/result_set.h"
#include "run/case_record.h"
#include "support/files.h"
#include "support/paths.h"

static void hash_file(GChecksum *hash, const char *path) {
    g_autoptr(GBytes) bytes = file_read(path, nullptr);
    if (bytes)
        g_checksum_update(hash, g_bytes_get_data(bytes, nullptr), (gssize)g_bytes_get_size(bytes));
}

/* Builds with local changes share a commit, and a plug-in has none. */
static json_t *build_with_hash(char **plugins) {
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_MD5);
    hash_file(hash, OWN_EXECUTABLE);
    for (; plugins && *plugins; plugins++)
        hash_file(hash, *plugins);
    json_t *build = own_build();
    json_object_set_new(build, "build_hash", json_stringn(g_checksum_get_string(hash), 16));
    return build;
}

static bool agree(const char *what, const json_t *then, json_t *now,
                  const char *const *free_to_differ, GError **error) {
    const char *key;
    json_t *value;
    json_object_foreach (now, key, value) {
        g_autofree char *was = json_dumps(json_object_get(then, key), JSON_ENCODE_ANY | JSON_LINE);
        g_autofree char *is = json_dumps(value, JSON_ENCODE_ANY | JSON_LINE);
        if (g_strcmp0(was, is) != 0 && !g_strv_contains(free_to_differ, key))
            return fail(error, "it is of another %s: its %s is %s, and now it is %s", what, key,
                        was ? was : "unknown", is);
    }
    return true;
}

static bool take_cases(const GPtrArray *plan, const json_t *cases, json_t *done, GError **error) {
    g_autoptr(json_t) methods = json_object();
    for (guint i = 0; i < plan->len; i++) {
        const plan_group *group = plan->pdata[i];
        for (guint k = 0; k < group->cases->len; k++) {
            g_autofree char *id = case_id(group, &g_array_index(group->cases, plan_case, k));
            json_object_set(methods, id, group->method);
        }
    }
    for (size_t i = 0; i < json_array_size(cases); i++) {
        json_t *record = json_array_get(cases, i);
        const char *id = json_text_at(record, "id");
        if (!json_object_get(methods, id))
            return fail(error, "it is of another selection: this one lacks its case %s", id);
        if (!agree("method", json_object_get(record, "method"), json_object_get(methods, id),
                   (const char *[]){"timeout", "baseline", nullptr}, error))
            return false;
        json_object_set(done, id, record);
    }
    return true;
}

static bool has_case(const GPtrArray *plan, bool (*test)(const plan_case *)) {
    for (guint i = 0; i < plan->len; i++) {
        const plan_group *group = plan->pdata[i];
        for (guint k = 0; k < group->cases->len; k++)
            if (test(&g_array_index(group->cases, plan_case, k)))
                return true;
    }
    return false;
}

static bool uses_device(const plan_case *c) {
    return c->kernel->device != nullptr;
}

static bool uses_threads(const plan_case *c) {
    return c->threads > 1;
}

/* A job that is queued again may get other CPUs, over more or fewer packages, memory nodes and
 * caches, and a little more or less memory. Whether its CPUs share cores matters only to threads.
 */
static json_t *lasting_part(const json_t *machine, const GPtrArray *plan) {
    static const char *const passing[] = {"noise",      "allowed_cpus", "memory_bytes", "packages",
                                          "numa_nodes", "counters",     "counters_hint"};
    json_t *part = json_deep_copy(machine);
    for (size_t i = 0; i < G_N_ELEMENTS(passing); i++)
        json_object_del(part, passing[i]);
    if (!has_case(plan, uses_threads))
        json_object_del(part, "cores");
    const json_t *caches = json_object_get(part, "caches");
    for (size_t i = 0; i < json_array_size(caches); i++)
        json_object_del(json_array_get(caches, i), "count");
    return part;
}

/* A run that began without a case for the GPU does not name one. */
static bool machines_agree(const json_t *then, const json_t *now, const GPtrArray *plan,
                           GError **error) {
    g_autoptr(json_t) was = lasting_part(then, plan);
    g_autoptr(json_t) is = lasting_part(now, plan);
    return agree("machine", was, is,
                 (const char *[]){json_object_get(then, "gpu") ? nullptr : "gpu", nullptr}, error);
}

static bool devices_agree(const json_t *cases, const json_t *devices, GError **error) {
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *record = json_array_get(cases, i);
        g_autofree char *key =
            g_strjoin("/", json_text_at(record, "spec"), json_text_at(record, "kernel"), nullptr);
        const char *was = json_text_at(record, "device");
        const char *is = json_text_at(devices, key);
        if (*was && !g_str_equal(was, is))
            return fail(error, "it is of another machine: its gpu is %s, and now it is %s", was,
                        *is ? is : "none");
    }
    return true;
}

static bool take_run(const results_request *r, json_t *build, const json_t *machine,
                     const json_t *devices, json_t *done, GError **error) {
    g_auto(result_set) earlier = {};
    if (!result_set_read_one(&earlier, r->path, error))
        return false;
    const json_t *run = json_array_get(earlier.runs, 0);
    const bool fits =
        (json_array_size(earlier.runs) == 1 || fail(error, "it does not hold just one run")) &&
        (json_equal(json_object_get(run, "shard"), r->shard) ||
         !(r->shard || json_object_get(run, "shard")) ||
         fail(error, "it is of another shard or selection")) &&
        agree("build", run, build, (const char *[]){"shard", nullptr}, error) &&
        machines_agree(json_object_get(run, "machine"), machine, r->plan, error) &&
        take_cases(r->plan, json_object_get(run, "cases"), done, error) &&
        devices_agree(json_object_get(run, "cases"), devices, error);
    if (!fits)
        g_prefix_error(error, "%s: cannot resume, since ", r->path);
    return fits;
}

result_file *results_open(const results_request *r, json_t *done, GError **error) {
    g_autoptr(json_t) build = build_with_hash(r->plugins);
    json_object_set(build, "shard", r->shard);
    g_autoptr(json_t) machine = machine_describe(r->topology);
    g_autoptr(json_t) devices = has_case(r->plan, uses_device) ? devices_find(r->plugins) : nullptr;
    if (devices)
        json_object_set_new(machine, "gpu", devices_first(devices));
    g_autoptr(result_file) file =
        (r->resumes ? result_file_reopen : result_file_create)(r->path, error);
    if (!file)
        return nullptr;
    const bool is_open =
        result_file_lacks_run(file)
            ? result_file_empty(file, error) &&
                  result_file_begin_run(file, build, machine, r->command, error)
            : take_run(r, build, machine, devices, done, error) && result_file_mend(file, error);
    return is_open ? g_steal_pointer(&file) : nullptr;
}
