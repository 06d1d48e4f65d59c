#include "run/worker.h"

#include "machine/describe.h"
#include "machine/pinning.h"
#include "machine/system.h"
#include "run/catalog.h"
#include "run/inputs.h"
#include "run/protocol.h"
#include "run/sampler.h"

#include <malloc.h>

constexpr int LEAST_SWEEP_BYTES = 32 << 20;

typedef struct worker {
    json_t *request;
    const spec *spec;
    spec_setup setup;
    GMappedFile *file;
    bundle *worlds, *answers;
    bundle sweep;
    sampler sampler;
    size_t bytes_before, bytes_after;
    json_t *cpus;
} worker;

static void *allocate_touched(size_t bytes, const wb_options *options, GError **error) {
    void *block = block_new(bytes, error);
    if (block)
        touch_as_team(options->threads, block, nullptr, bytes);
    return block;
}

static bundle input_part(const worker *w, size_t index, const char *part) {
    return inputs_view(json_array_get(json_object_get(w->request, "inputs"), index), part,
                       g_mapped_file_get_contents(w->file));
}

static bool adopt_params(const spec *chosen, const json_t *request, GError **error) {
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

/* NULL if this build has the case and can run it. */
static json_t *find_case(worker *w) {
    const json_t *request = w->request;
    g_autoptr(GError) error = nullptr;
    g_autoptr(catalog) kernels = catalog_new();
    g_autofree char *plugin =
        g_filename_from_uri(json_text_at(request, "plugin"), nullptr, nullptr);
    if (plugin && !catalog_add_plugin(kernels, plugin, &error))
        return message_failure("crashed", "%s", error->message);
    w->spec = spec_named(json_text_at(request, "spec"), &error);
    if (!w->spec || !adopt_params(w->spec, request, &error))
        return message_failure("absent", "%s", error->message);
    w->setup = (spec_setup){.options = wb_default_options(),
                            .params = json_object_get(request, "params"),
                            .allocate = allocate_touched};
    wb_options *options = &w->setup.options;
    wb_isa_from_name(json_text_at(request, "isa"), &options->isa);
    options->threads = (int)json_integer_at(request, "threads");
    options->descriptor =
        catalog_find(kernels, w->spec->name, json_text_at(request, "kernel"), options->isa);
    w->sampler.phase = spec_phase_named(w->spec, json_text_at(request, "phase"));
    if (!options->descriptor || !w->sampler.phase ||
        !spec_has_phase(w->spec, options->descriptor, w->sampler.phase->name))
        return message_failure("absent", "it does not have this kernel or phase");
    const char *missing = spec_missing_mode(w->spec, options->descriptor, w->setup.params);
    return missing ? message_failure("skipped", "it does not support %s", missing) : nullptr;
}

/* The team copies the worlds, so that their pages lie near the threads that read them. */
static bool load_worlds(worker *w, GError **error) {
    w->file = g_mapped_file_new_from_fd(WORKER_INPUTS, FALSE, error);
    if (!w->file)
        return false;
    w->setup.world_count = json_array_size(json_object_get(w->request, "inputs"));
    w->setup.worlds = w->worlds = g_new0(bundle, w->setup.world_count);
    w->setup.answers = w->answers = g_new0(bundle, w->setup.world_count);
    for (size_t i = 0; i < w->setup.world_count; i++) {
        w->answers[i] = input_part(w, i, "answer");
        const bundle shared = input_part(w, i, "world");
        for (const array *a = shared.arrays; a < shared.arrays + shared.count; a++) {
            array *own = bundle_add(&w->worlds[i], a->rows, a->columns, a->item_bytes, error);
            if (!own)
                return false;
            touch_as_team(w->setup.options.threads, own->data, a->data, array_bytes(a));
        }
    }
    w->sampler.world_count = w->setup.world_count;
    return true;
}

static bool prepare_sweep(worker *w, topology *t, bool own_pool, GError **error) {
    size_t bytes = MAX(2 * machine_cache_bytes(t), LEAST_SWEEP_BYTES);
    array *sweep = bundle_add(&w->sweep, 1, bytes, 1, error);
    if (!sweep)
        return false;
    touch_as_team(w->setup.options.threads, sweep->data, nullptr, bytes);
    w->sampler.cache_sweep = *sweep;
    w->sampler.sweep_threads = own_pool ? 1 : w->setup.options.threads;
    return true;
}

static bool prepare(worker *w, GError **error) {
    g_autoptr(topology) t = topology_load(error);
    const json_t *cpus = json_object_get(w->request, "cpus");
    if (!t || !pin_team(t, w->setup.options.threads, cpus, error) || !load_worlds(w, error))
        return false;
    const bool own_pool = w->setup.options.descriptor->threading == WB_OWN_POOL;
    if (json_is_true(json_object_get(w->request, "cold")) && !prepare_sweep(w, t, own_pool, error))
        return false;
    w->sampler.session = w->spec->open(&w->setup, error);
    return w->sampler.session && (!own_pool || pin_process(t, cpus, error));
}

static json_t *kernel_failure(wb_status status) {
    return message_failure(status == WB_UNSUPPORTED ? "skipped" : "crashed",
                           "the kernel returned: %s", wb_status_text(status));
}

/* NULL if the answer for one world is right. */
static json_t *verify(worker *w, size_t index, double *nanoseconds) {
    const spec_phase *phase = w->sampler.phase;
    void *session = w->sampler.session;
    if (phase->reset)
        phase->reset(session, index);
    phase->poison(session);
    const gint64 start = g_get_monotonic_time();
    wb_status status = phase->run(session, index);
    *nanoseconds = 1e3 * (double)(g_get_monotonic_time() - start);
    if (status != WB_OK)
        return kernel_failure(status);
    /* A check may take memory of its own, which is not the kernel's. */
    if (!w->bytes_after)
        w->bytes_after = system_touched_bytes();

    g_autoptr(GError) error = nullptr;
    if (w->setup.options.descriptor->role == WB_ROLE_FLOOR ||
        phase->check(session, &w->answers[index], &error))
        return nullptr;
    if (index > 0)
        g_prefix_error(&error, "with the seed raised by %zu, ", index);
    return message_failure("wrong", "%s", error->message);
}

static json_t *start(worker *w, json_t *request) {
    w->request = json_incref(request);
    json_t *refusal = find_case(w);
    if (refusal)
        return refusal;
    g_autoptr(GError) error = nullptr;
    if (!prepare(w, &error))
        return message_failure("crashed", "%s", error->message);
    const char *declined = w->spec->declines ? w->spec->declines(w->sampler.session) : nullptr;
    if (declined)
        return message_failure("skipped", "%s", declined);
    const wb_device *device = w->sampler.device = w->setup.options.descriptor->device;
    const char *device_text = nullptr;
    if (device && !device->open(&device_text))
        return message_failure("skipped", "%s", device_text);
    malloc_trim(0);
    w->bytes_before = system_touched_bytes();
    wb_status status = w->spec->create(w->sampler.session);
    if (status != WB_OK)
        return kernel_failure(status);
    const spec_phase *phase = w->sampler.phase;
    const double call_seconds = json_number_at(request, "call_seconds");
    w->sampler.work_share = phase->shorten ? phase->shorten(w->sampler.session, call_seconds) : 1;
    double call_ns = 0;
    for (size_t index = 0; index < w->setup.world_count; index++) {
        json_t *failure = verify(w, index, &call_ns);
        if (failure)
            return failure;
    }
    return json_pack("{ss sI sI sf sf ss*}", "status", "ok", "items",
                     (json_int_t)phase->items(w->sampler.session), "data_bytes",
                     (json_int_t)phase->data_bytes(w->sampler.session), "first_call_ns", call_ns,
                     "work_share", w->sampler.work_share, "device", device_text);
}

static json_t *take_samples(worker *w, const json_t *message) {
    const bool is_slice = json_text_is(message, "do", "slice");
    g_autoptr(json_t) samples =
        is_slice ? sampler_slice(&w->sampler, (size_t)json_integer_at(message, "calls"),
                                 (size_t)json_integer_at(message, "first_world"))
                 : sampler_run(&w->sampler, json_number_at(message, "seconds"));
    if (!is_slice)
        system_note_thread_cpus(w->cpus);
    if (w->sampler.status != WB_OK)
        return kernel_failure(w->sampler.status);
    return json_pack("{ss sO so}", "status", "ok", "samples_ns", samples, "metrics",
                     sampler_metrics(&w->sampler, json_number_at(message, "seconds")));
}

/* A kernel can be right on fresh state and wrong on used state. */
static json_t *finish(worker *w) {
    double call_ns;
    g_autoptr(json_t) failure = verify(w, 0, &call_ns);
    if (failure)
        return message_failure(json_text_at(failure, "status"), "on a later call, %s",
                               json_text_at(failure, "reason"));
    system_note_thread_cpus(w->cpus);
    return json_pack("{ss sI sO}", "status", "ok", "peak_bytes",
                     MAX(0, (json_int_t)w->bytes_after - (json_int_t)w->bytes_before), "cpus",
                     w->cpus);
}

static json_t *answer(worker *w, json_t *message) {
    if (w->request)
        return json_text_is(message, "do", "finish") ? finish(w) : take_samples(w, message);
    if (json_integer_at(message, "protocol") != WORKER_PROTOCOL)
        return message_failure("crashed", "its workers speak protocol %d, not %d", WORKER_PROTOCOL,
                               (int)json_integer_at(message, "protocol"));
    return json_text_is(message, "do", "describe") ? worker_describe(message) : start(w, message);
}

static void worker_clear(worker *w) {
    if (w->sampler.session)
        w->spec->close(w->sampler.session);
    for (size_t i = 0; w->worlds && i < w->setup.world_count; i++)
        bundle_clear(&w->worlds[i]);
    g_free(w->worlds);
    g_free(w->answers);
    bundle_clear(&w->sweep);
    counters_close(&w->sampler.counters);
    g_clear_pointer(&w->file, g_mapped_file_unref);
    json_decref(w->request);
    json_decref(w->cpus);
}

void worker_serve(void) {
    /* Freed memory is kept. So a kernel that allocates in every call does not pay for fresh pages
     * each time, and what the process holds afterwards is the kernel's peak. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    worker w = {.cpus = json_array()};
    counters_open(&w.sampler.counters);
    for (bool more = true; more;) {
        g_autoptr(json_t) message = message_receive(WORKER_CHANNEL, &(gint64){G_MAXINT64 / 2});
        if (!message)
            break;
        g_autoptr(json_t) reply = answer(&w, message);
        more = message_send(WORKER_CHANNEL, reply) && is_ok(reply) && !ends_worker(message);
    }
    worker_clear(&w);
}
