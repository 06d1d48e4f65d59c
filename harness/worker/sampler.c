#include "worker/sampler.h"

#include "machine/pinning.h"
#include "results/record.h"
#include "worker/latency.h"
#include "worker/timing_loop.h"

#include <math.h>

constexpr int WANTED_SAMPLES = 10;
constexpr int MOST_SAMPLES = 2 * WANTED_SAMPLES;
constexpr double WARM_UP_SHARE = 0.2;

static void before_call(void *argument) {
    sampler *s = argument;
    const wb_status status = session_ready(s->session, s->jobs[s->next_world]);
    if (status != WB_OK)
        s->status = status;
    if (s->cache_sweep)
        sweep_as_team(s->sweep_threads, s->cache_sweep, s->sweep_bytes);
    if (s->counting)
        counters_switch(&s->counters, true);
}

static void call(void *argument) {
    sampler *s = argument;
    const wb_status status = s->session->phase->run(&s->jobs[s->next_world]->job);
    if (status != WB_OK)
        s->status = status;
    s->next_world = s->next_world + 1 < s->world_count ? s->next_world + 1 : 0;
}

static void after_call(void *argument) {
    counters_switch(&((sampler *)argument)->counters, false);
}

/* Returns the seconds that a call takes with its untimed steps. Batches double, and only the last
 * counts, since the first calls are slower. */
static double warm_up(sampler *s, double seconds) {
    g_autoptr(GTimer) timer = g_timer_new();
    for (size_t batch = 1;; batch *= 2) {
        double start = g_timer_elapsed(timer, nullptr);
        for (size_t i = 0; i < batch; i++) {
            before_call(s);
            call(s);
        }
        double end = g_timer_elapsed(timer, nullptr);
        if (end >= seconds / 2 && end > start)
            return (end - start) / (double)batch;
    }
}

static json_t *take_samples(sampler *s, size_t calls, size_t samples) {
    const wb_phase *phase = s->session->phase;
    const bool one_by_one = phase->reset || (phase->setup && s->world_count > 1) || s->cache_sweep;
    double nanoseconds[MOST_SAMPLES];
    if (s->device)
        s->device->take_times();
    s->counting = true;
    counters_switch(&s->counters, !one_by_one);
    size_t taken =
        timing_loop((timed_call){one_by_one ? before_call : nullptr, call, after_call, s}, calls,
                    samples, nanoseconds);
    counters_switch(&s->counters, false);
    s->counting = false;
    s->last_calls = (double)(calls * taken) * s->work_share;
    s->counted_calls += s->last_calls;

    json_t *result = json_array();
    for (size_t i = 0; i < taken; i++)
        json_array_append_new(result, json_real(round(nanoseconds[i] / s->work_share * 100) / 100));
    return result;
}

json_t *sampler_run(sampler *s, double seconds) {
    /* Lets a peer tune itself without that being taken for the cost of a call. */
    before_call(s);
    call(s);
    const double call_seconds = warm_up(s, WARM_UP_SHARE * seconds);
    const double affordable = seconds / call_seconds;
    size_t calls = (size_t)fmax(1, affordable / WANTED_SAMPLES);
    /* Each sample sees every world equally often, unless calls are too slow for that. */
    if (affordable >= (double)s->world_count)
        calls = (calls + s->world_count - 1) / s->world_count * s->world_count;
    const size_t samples = (size_t)fmin(fmax(1, affordable / (double)calls), MOST_SAMPLES);
    return take_samples(s, calls, samples);
}

json_t *sampler_slice(sampler *s, size_t calls, size_t first_world) {
    s->next_world = first_world % s->world_count;
    before_call(s);
    call(s);
    return take_samples(s, calls, 1);
}

static json_t *phase_metrics(sampler *s, double seconds) {
    const wb_phase *phase = s->session->phase;
    host_job *h = s->jobs[(s->next_world + s->world_count - 1) % s->world_count];
    h->report = json_array();
    if (phase->measure)
        phase->measure(&h->job);
    if (phase->step)
        latency_report(s->session, h, seconds);
    return g_steal_pointer(&h->report);
}

json_t *sampler_metrics(sampler *s, double seconds) {
    json_t *metrics = seconds > 0 ? phase_metrics(s, seconds / 2) : json_array();
    if (s->device && s->last_calls > 0) {
        const wb_device_times spent = s->device->take_times();
        json_array_append_new(metrics, metric_new("upload", spent.upload_ns / s->last_calls, "ns"));
        json_array_append_new(metrics, metric_new("shader", spent.shader_ns / s->last_calls, "ns"));
        json_array_append_new(metrics,
                              metric_new("readback", spent.readback_ns / s->last_calls, "ns"));
    }
    g_autoptr(json_t) counts = counters_read(&s->counters, s->counted_calls);
    const char *name;
    json_t *count;
    json_object_foreach (counts, name, count)
        json_array_append_new(metrics, metric_new(name, json_number_value(count), PER_CALL));
    return metrics;
}
