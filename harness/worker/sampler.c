#include "worker/sampler.h"

#include "machine/pinning.h"
#include "results/record.h"
#include "worker/latency.h"
#include "worker/timing_loop.h"

#include <math.h>
#include <time.h>

static void before_call(void *argument) {
    sampler *s = argument;
    if (s->is_abandoned)
        return;
    const wb_status status = session_ready(s->session, s->jobs[s->next_world]);
    if (status != WB_OK)
        s->status = status;
    if (s->cache_sweep)
        sweep_as_team(s->threads, s->cache_sweep, s->sweep_bytes);
    if (s->counting)
        counters_switch(&s->counters, true);
}

static void call(void *argument) {
    sampler *s = argument;
    if (s->is_abandoned)
        return;
    const wb_status status = s->session->phase->run(&s->jobs[s->next_world]->job);
    if (status != WB_OK)
        s->status = status;
    s->next_world = s->next_world + 1 < s->world_count ? s->next_world + 1 : 0;
}

static void after_call(void *argument) {
    counters_switch(&((sampler *)argument)->counters, false);
}

/* Batches double, and only the last counts, since the first calls are slower. */
double sampler_warm_up(sampler *s, double seconds) {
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

static bool is_timed_one_by_one(const sampler *s) {
    const wb_phase *phase = s->session->phase;
    return phase->reset || (phase->setup && s->world_count > 1) || s->cache_sweep;
}

static double cpu_seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* A pool of the kernel's own cannot be put to sleep, so this waits for its threads to stop
 * spinning. */
static void let_own_pool_rest(void) {
    constexpr int MOST_NAPS = 100;
    constexpr int NAP_MICROSECONDS = 100;
    double used = INFINITY;
    for (int naps = 0; naps < MOST_NAPS && used > NAP_MICROSECONDS / 2e6; naps++) {
        const double before = cpu_seconds(CLOCK_PROCESS_CPUTIME_ID);
        g_usleep(NAP_MICROSECONDS);
        used = cpu_seconds(CLOCK_PROCESS_CPUTIME_ID) - before;
    }
}

static bool wait_for_turn(sampler *s) {
    counters_switch(&s->counters, false);
    if (s->device && s->counting) {
        const wb_device_times spent = s->device->take_times();
        s->on_device.upload_ns += spent.upload_ns;
        s->on_device.shader_ns += spent.shader_ns;
        s->on_device.readback_ns += spent.readback_ns;
    }
    if (s->counting)
        s->busy += g_get_monotonic_time() - s->turn_start;
    s->counting = false;
    const wb_options *options = &s->session->options;
    if (options->descriptor->threading == WB_OWN_POOL && options->threads > 1)
        let_own_pool_rest();
    return turns_wait(&s->taker);
}

/* Workers with as many calls in a turn meet the same worlds in it. */
static void begin_turn(void *argument) {
    sampler *s = argument;
    s->is_abandoned = !wait_for_turn(s);
    s->turn_start = g_get_monotonic_time();
    s->calls_made += s->calls;
    s->next_world = s->turns_taken++ * s->calls % s->world_count;
    if (s->warms && !turns_follows_own(&s->taker)) {
        s->next_world = (s->next_world + s->world_count - 1) % s->world_count;
        before_call(s);
        call(s);
        s->calls_made++;
    }
    if (s->device)
        s->device->take_times();
    s->counting = true;
    s->counted_calls += (double)s->calls * s->work_share;
    counters_switch(&s->counters, !is_timed_one_by_one(s));
}

json_t *sampler_take_turns(sampler *s) {
    double nanoseconds[MOST_TURNS_EACH];
    const size_t turns = turns_of(&s->taker);
    g_assert(turns <= MOST_TURNS_EACH);
    s->turns_taken = 0;
    const size_t taken =
        timing_loop((timed_call){begin_turn, is_timed_one_by_one(s) ? before_call : nullptr, call,
                                 after_call, s},
                    s->calls, turns, nanoseconds);
    wait_for_turn(s);
    s->is_abandoned = false;
    json_t *samples = json_array();
    for (size_t i = 0; i < taken; i++)
        json_array_append_new(
            samples, json_real(fmax(1, round(nanoseconds[i] / s->work_share * 100)) / 100));
    return samples;
}

static json_t *phase_metrics(sampler *s, double seconds) {
    const wb_phase *phase = s->session->phase;
    host_job *h = s->jobs[0];
    h->report = json_array();
    if (phase->measure)
        phase->measure(&h->job);
    if (phase->step)
        latency_report(s->session, h, seconds);
    return g_steal_pointer(&h->report);
}

json_t *sampler_metrics(sampler *s, double seconds) {
    json_t *metrics = seconds > 0 ? phase_metrics(s, seconds) : json_array();
    if (s->device && s->counted_calls > 0) {
        const wb_device_times spent = s->on_device;
        json_array_append_new(metrics,
                              metric_new("upload", spent.upload_ns / s->counted_calls, "ns"));
        json_array_append_new(metrics,
                              metric_new("shader", spent.shader_ns / s->counted_calls, "ns"));
        json_array_append_new(metrics,
                              metric_new("readback", spent.readback_ns / s->counted_calls, "ns"));
    }
    g_autoptr(json_t) counts = counters_read(&s->counters, s->counted_calls);
    const char *name;
    json_t *count;
    json_object_foreach (counts, name, count)
        json_array_append_new(metrics, metric_new(name, json_number_value(count), PER_CALL));
    return metrics;
}
