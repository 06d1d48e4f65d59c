#include "worker/worker.h"

#include "machine/system.h"
#include "worker/state.h"

#include <malloc.h>

json_t *kernel_failure(wb_status status) {
    return message_failure(status == WB_UNSUPPORTED ? "skipped" : "crashed",
                           "the kernel returned: %s", wb_status_text(status));
}

json_t *worker_verify(worker *w, host_job *h, double *seconds) {
    const wb_status status = session_run_poisoned(&w->session, h, seconds);
    if (status != WB_OK)
        return kernel_failure(status);
    /* A check may take memory of its own, which is not the kernel's. */
    if (!w->bytes_after)
        w->bytes_after = system_touched_bytes();
    g_autoptr(GError) error = nullptr;
    if (w->session.options.descriptor->role == WB_ROLE_FLOOR ||
        job_conclude(h, w->session.phase->check(&h->job), &error))
        return nullptr;
    return message_failure("wrong", "%s", error->message);
}

/* Takes over the failure. */
static json_t *with_prefix(const char *prefix, json_t *failure) {
    json_object_set_new(failure, "reason",
                        json_sprintf("%s%s", prefix, json_text_at(failure, "reason")));
    return failure;
}

static json_t *open_device(worker *w, const char **name) {
    const wb_device *device = w->sampler.device = w->session.options.descriptor->device;
    return !device || device->open(name) ? nullptr : message_failure("skipped", "%s", *name);
}

static json_t *start(worker *w) {
    const char *device = nullptr;
    json_t *failure = worker_load_worlds(w);
    for (guint i = 0; !failure && i < w->jobs->len; i++) {
        const char *declined = session_admit(&w->session, w->jobs->pdata[i]);
        failure = declined ? message_failure("skipped", "%s", declined) : nullptr;
    }
    if (failure || (failure = open_device(w, &device)))
        return failure;
    malloc_trim(0);
    w->bytes_before = system_touched_bytes();
    host_job *first = w->jobs->pdata[0];
    const wb_status status = session_create(&w->session, first);
    if (status != WB_OK)
        return kernel_failure(status);
    session_shorten(&w->session, first, json_number_at(w->request, "call_seconds"));
    const bool is_shortened = first->job.count < first->job.items;
    double seconds = 0;
    for (guint i = 0; i < w->jobs->len; i++) {
        host_job *h = w->jobs->pdata[i];
        h->job.count = is_shortened ? MIN(first->job.count, h->job.items) : h->job.count;
        g_autofree char *prefix = g_strdup_printf("with the seed raised by %u, ", i);
        if ((failure = worker_verify(w, h, &seconds)))
            return with_prefix(i ? prefix : "", failure);
    }
    w->sampler.session = &w->session;
    w->sampler.jobs = (host_job **)w->jobs->pdata;
    w->sampler.world_count = w->jobs->len;
    w->sampler.work_share = is_shortened ? (double)first->job.count / (double)first->job.items : 1;
    return json_pack("{ss sI sI sf sf ss*}", "status", "ok", "items", (json_int_t)first->job.items,
                     "data_bytes", (json_int_t)session_data_bytes(&w->session, first),
                     "first_call_ns", seconds * 1e9, "work_share", w->sampler.work_share, "device",
                     device);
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
    double seconds;
    json_t *failure = w->sampler.session ? worker_verify(w, w->jobs->pdata[0], &seconds) : nullptr;
    if (failure)
        return with_prefix("on a later call, ", failure);
    system_note_thread_cpus(w->cpus);
    return json_pack("{ss sI sO}", "status", "ok", "peak_bytes",
                     MAX(0, (json_int_t)w->bytes_after - (json_int_t)w->bytes_before), "cpus",
                     w->cpus);
}

static json_t *answer_first(worker *w, json_t *message) {
    if (json_integer_at(message, "protocol") != WORKER_PROTOCOL)
        return message_failure("crashed", "its workers speak protocol %d, not %d", WORKER_PROTOCOL,
                               (int)json_integer_at(message, "protocol"));
    if (json_text_is(message, "do", "describe"))
        return worker_describe(message);
    w->request = json_incref(message);
    json_t *failure = worker_find_case(w);
    if (failure || json_text_is(message, "do", "start"))
        return failure ? failure : start(w);
    failure = open_device(w, &(const char *){nullptr});
    return failure ? failure : json_pack("{ss}", "status", "ok");
}

static json_t *answer(worker *w, json_t *message) {
    if (!w->request)
        return answer_first(w, message);
    if (json_text_is(message, "do", "edge"))
        return worker_try_edge_case(w, message);
    return json_text_is(message, "do", "finish") ? finish(w) : take_samples(w, message);
}

static void worker_clear(worker *w) {
    session_close(&w->session);
    g_ptr_array_unref(w->jobs);
    g_ptr_array_unref(w->memory);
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
    worker w = {.jobs = g_ptr_array_new_with_free_func((GDestroyNotify)job_free),
                .memory = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
                .cpus = json_array()};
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
