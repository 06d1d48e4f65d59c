/* From a request to a worker's kernel, pinned threads and jobs. */
#include "machine/describe.h"
#include "machine/pinning.h"
#include "module/catalog.h"
#include "module/plugins.h"
#include "worker/shared_arrays.h"
#include "worker/state.h"

#include <sys/mman.h>

constexpr int LEAST_SWEEP_BYTES = 32 << 20;

static bool adopt_params(const wb_spec *chosen, const json_t *request, GError **error) {
    const json_t *changed = json_object_get(request, "changed");
    for (size_t i = 0; i < json_array_size(changed); i++)
        if (!param_find(chosen->params, json_string_value(json_array_get(changed, i))))
            return fail(error, "it has no parameter %s",
                        json_string_value(json_array_get(changed, i)));
    json_t *params = json_object_get(request, "params");
    for (const param *each = chosen->params; each && each->name; each++) {
        g_autofree char *sent = json_object_get(params, each->name)
                                    ? param_format(json_object_get(params, each->name))
                                    : nullptr;
        json_t *value = sent ? param_parse(each, sent, error) : param_default(each, params);
        if (json_object_set_new(params, each->name, value) != 0)
            return false;
    }
    return true;
}

json_t *worker_find_case(worker *w) {
    const json_t *request = w->request;
    g_autoptr(GError) error = nullptr;
    g_autoptr(catalog) kernels = catalog_new();
    g_autofree char *of_spec =
        g_filename_from_uri(json_text_at(request, "spec_plugin"), nullptr, nullptr);
    g_autofree char *of_kernel =
        g_filename_from_uri(json_text_at(request, "plugin"), nullptr, nullptr);
    if ((of_spec && !plugin_load(of_spec, nullptr, &error)) ||
        (of_kernel && !plugin_load(of_kernel, kernels->kernels, &error)) ||
        !(w->file = g_mapped_file_new_from_fd(WORKER_INPUTS, FALSE, &error)))
        return message_failure("crashed", "%s", error->message);
    session *s = &w->session;
    s->spec = spec_named(json_text_at(request, "spec"), &error);
    if (!s->spec || !adopt_params(s->spec, request, &error))
        return message_failure("absent", "%s", error->message);
    s->options = wb_default_options();
    wb_isa_from_name(json_text_at(request, "isa"), &s->options.isa);
    s->options.threads = (int)json_integer_at(request, "threads");
    s->options.descriptor =
        catalog_find(kernels, s->spec->name, json_text_at(request, "kernel"), s->options.isa);
    s->phase = spec_phase_named(s->spec, json_text_at(request, "phase"));
    if (!s->options.descriptor || !s->phase || !phase_is_offered(s->phase, s->options.descriptor))
        return message_failure("absent", "it does not have this kernel or phase");
    return nullptr;
}

static void unmap_writable(void *mapping) {
    munmap(((array *)mapping)->data, ((array *)mapping)->rows);
    g_free(mapping);
}

/* The team touches the pages, so that the first worker's threads have them near. */
static bool map_writable(worker *w, GError **error) {
    const size_t offset = (size_t)json_integer_at(w->request, "writable");
    const size_t bytes = g_mapped_file_get_length(w->file) - offset;
    void *start =
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, WORKER_INPUTS, (off_t)offset);
    if (start == MAP_FAILED)
        return fail(error, "out of memory for the outputs");
    g_ptr_array_add(w->memory, g_bytes_new_with_free_func(
                                   start, bytes, unmap_writable,
                                   g_memdup2(&(array){start, .rows = bytes}, sizeof(array))));
    populate_as_team(w->session.options.threads, start, bytes);
    w->board = start;
    return true;
}

static bool open_jobs(worker *w, GError **error) {
    const json_t *entries = json_object_get(w->request, "inputs");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        host_job *h = shared_arrays_open(w->session.spec, json_array_get(entries, i),
                                         json_object_get(w->request, "params"),
                                         g_mapped_file_get_contents(w->file), (char *)w->board);
        g_ptr_array_add(w->jobs, h);
        if (!job_conclude(h, job_bind(h), error))
            return false;
    }
    return true;
}

static bool prepare_sweep(worker *w, GError **error) {
    g_autoptr(topology) t = topology_load(error);
    const size_t bytes = w->sampler.sweep_bytes =
        t ? MAX(2 * machine_cache_bytes(t), LEAST_SWEEP_BYTES) : 0;
    void *block = t ? block_new(bytes, error) : nullptr;
    if (!block)
        return false;
    g_ptr_array_add(w->memory, g_bytes_new_with_free_func(block, bytes, free, block));
    w->sampler.cache_sweep = memset(block, 1, bytes);
    return true;
}

static bool load(worker *w, GError **error) {
    const json_t *cpus = json_object_get(w->request, "cpus");
    const wb_options *options = &w->session.options;
    const bool own_pool = options->descriptor->threading == WB_OWN_POOL;
    w->sampler.threads = own_pool ? 1 : options->threads;
    return pin_team(options->threads, cpus, error) && map_writable(w, error) &&
           open_jobs(w, error) &&
           (!json_is_true(json_object_get(w->request, "cold")) || prepare_sweep(w, error)) &&
           (!own_pool || pin_process(cpus, error));
}

json_t *worker_load_worlds(worker *w) {
    g_autoptr(GError) error = nullptr;
    return load(w, &error) ? nullptr : message_failure("crashed", "%s", error->message);
}
