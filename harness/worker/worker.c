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

/* Has every job do so many of its items, if that is fewer than the first has. */
static void set_count(worker *w, size_t count) {
    const size_t items = ((const host_job *)w->jobs->pdata[0])->job.items;
    const bool is_shortened = w->session.phase->can_shorten && count < items;
    for (guint i = 0; i < w->jobs->len; i++) {
        wb_job *job = w->jobs->pdata[i];
        job->count = is_shortened ? MIN(count, job->items) : job->items;
    }
    w->sampler.work_share = is_shortened ? (double)count / (double)items : 1;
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
    wb_status status = session_create(&w->session, first);
    if (status != WB_OK)
        return kernel_failure(status);
    w->sampler.session = &w->session;
    w->sampler.jobs = (host_job **)w->jobs->pdata;
    w->sampler.world_count = w->jobs->len;
    if (!json_is_true(json_object_get(w->request, "verifies"))) {
        status = session_ready(&w->session, first);
        return status == WB_OK ? json_pack("{ss}", "status", "ok") : kernel_failure(status);
    }
    session_shorten(&w->session, first, json_number_at(w->request, "call_seconds"));
    set_count(w, first->job.count);
    double seconds = 0;
    for (guint i = 0; i < w->jobs->len; i++) {
        g_autofree char *prefix = g_strdup_printf("with the seed raised by %u, ", i);
        if ((failure = worker_verify(w, w->jobs->pdata[i], &seconds)))
            return with_prefix(i ? prefix : "", failure);
    }
    /* A call that is long beside the warm-up has shown its time already. */
    const double warm_up = json_number_at(w->request, "warm_up_seconds");
    const double with_steps =
        warm_up > 0 && seconds < 10 * warm_up ? sampler_warm_up(&w->sampler, warm_up) : seconds;
    return json_pack("{ss sI sI sI sf sf sI ss*}", "status", "ok", "items",
                     (json_int_t)first->job.items, "count", (json_int_t)first->job.count,
                     "data_bytes", (json_int_t)session_data_bytes(&w->session, first),
                     "first_call_ns", seconds * 1e9, "call_seconds", with_steps, "held_bytes",
                     (json_int_t)w->bytes_after, "device", device);
}

static json_t *take_turns(worker *w, const json_t *message) {
    sampler *s = &w->sampler;
    set_count(w, (size_t)json_integer_at(message, "count"));
    s->taker =
        (turn_taker){w->board, (uint32_t)json_integer_at(message, "number"), .threads = s->threads};
    s->calls = (size_t)json_integer_at(message, "calls");
    s->warms = json_is_true(json_object_get(message, "warms"));
    g_autoptr(json_t) samples = sampler_take_turns(s);
    return s->status == WB_OK
               ? json_pack("{ss sO sf sf}", "status", "ok", "turns_ns", samples, "call_seconds",
                           (double)s->busy / 1e6 / (double)MAX(1, s->calls_made), "work_share",
                           s->work_share)
               : kernel_failure(s->status);
}

/* A kernel can be right on fresh state and wrong on used state. */
static json_t *finish(worker *w, const json_t *message) {
    if (!json_is_true(json_object_get(w->request, "verifies")) || !w->sampler.session)
        return json_pack("{ss}", "status", "ok");
    double seconds;
    json_t *failure = worker_verify(w, w->jobs->pdata[0], &seconds);
    if (failure)
        return with_prefix("on a later call, ", failure);
    system_note_thread_cpus(w->cpus);
    return json_pack("{ss sI sO so}", "status", "ok", "peak_bytes",
                     MAX(0, (json_int_t)w->bytes_after - (json_int_t)w->bytes_before), "cpus",
                     w->cpus, "metrics",
                     sampler_metrics(&w->sampler, json_number_at(message, "seconds")));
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
    return json_text_is(message, "do", "finish") ? finish(w, message) : take_turns(w, message);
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
