#include "module/session.h"

const char *session_admit(session *s, host_job *h) {
    if (!s->state) {
        s->state = g_malloc0(s->spec->state_bytes + 1);
        s->context = (wb_context){s->options.allocator, .threads = s->options.threads};
    }
    wb_job *job = &h->job;
    job->state = s->state;
    job->options = s->options;
    job->context = &s->context;
    for (const wb_array_info *info = h->arrays; info->name; info++) {
        if (g_strcmp0(info->name, s->phase->rows_of) == 0)
            job->items = job_array(h, info)->rows;
        else if (g_strcmp0(info->name, s->phase->elements_of) == 0)
            job->items = job_array(h, info)->rows * job_array(h, info)->columns;
    }
    job->count = job->items;
    return s->spec->declines ? s->spec->declines(job) : nullptr;
}

wb_status session_create(session *s, host_job *h) {
    g_assert(!s->creator && h->job.state == s->state);
    s->creator = h;
    return s->spec->create ? s->spec->create(&h->job) : WB_OK;
}

void session_close(session *s) {
    if (s->creator && s->spec->destroy)
        s->spec->destroy(&s->creator->job);
    /* The default allocator is malloc. */
    for (size_t i = 0; i < WB_CONTEXT_BUFFERS; i++)
        free(s->context.buffers[i].block);
    g_free(s->state);
    *s = (session){s->spec, s->phase, .options = s->options};
}

wb_status session_ready(session *s, host_job *h) {
    const wb_status status = s->phase->setup && s->set_up != h ? s->phase->setup(&h->job) : WB_OK;
    s->set_up = status == WB_OK ? h : nullptr;
    return status == WB_OK && s->phase->reset ? s->phase->reset(&h->job) : status;
}

static wb_status run_timed(const session *s, host_job *h, double *seconds) {
    const gint64 start = g_get_monotonic_time();
    const wb_status status = s->phase->run(&h->job);
    *seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    return status;
}

/* Poison comes before `setup` and `reset`, which may fill an output that the run then edits. */
wb_status session_run_poisoned(session *s, host_job *h, double *seconds) {
    wb_poison(&h->job);
    wb_status status = session_ready(s, h);
    if (status == WB_OK && s->phase->spoil)
        status = s->phase->spoil(&h->job);
    return status == WB_OK ? run_timed(s, h, seconds) : status;
}

/* A power of two, so that workers mostly agree on it. A failure is left for the next run to meet.
 */
void session_shorten(session *s, host_job *h, double seconds) {
    wb_job *job = &h->job;
    for (size_t count = 2; s->phase->can_shorten; count *= 2) {
        double taken = 0;
        const bool is_ready = session_ready(s, h) == WB_OK;
        job->count = MIN(count, job->items);
        if (!is_ready || job->count == job->items || run_timed(s, h, &taken) != WB_OK ||
            2 * taken > seconds)
            break;
    }
}

size_t session_data_bytes(const session *s, const host_job *h) {
    size_t bytes = 0;
    for (const wb_array_info *info = h->arrays; info->name; info++)
        if (s->phase->moves ? has_word(s->phase->moves, info->name) : !(info->flags & WB_ANSWER))
            bytes += array_bytes(job_array(h, info));
    return bytes;
}
