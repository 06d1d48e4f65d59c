#include "gate/paired_timing.h"

#include "gate/sequential.h"
#include "results/record.h"
#include "worker/process.h"

#include <math.h>

/* A slice is short, so that both sides of a round meet the same noise. The rounds of a pair are
 * few, since fresh processes tell more than further rounds do. */
constexpr double SLICE_SECONDS = 0.002;
constexpr double CALIBRATION_SECONDS = 0.005;
constexpr int MOST_ROUNDS = 8;
constexpr int PAIRS_WANTED_IN_BUDGET = 40;

/* Where a phase can run a prefix of its work. Long, so that both sides mostly run all of it. */
constexpr double LONGEST_CALL_SECONDS = 0.25;

constexpr double PLAIN_SLOWDOWN = 1.1;

typedef struct pair {
    const paired_case *paired_case;
    json_t **records;
    worker_process workers[2];
    double timeout;
    size_t calls, rounds; /* of a slice and of a pair; 0 until calibrated */
} pair;

static bool both_well(const pair *p) {
    return is_ok(p->records[0]) && is_ok(p->records[1]);
}

/* Takes over `message`. An idle worker is stopped, since its threads would spin on the CPUs that
 * the other one needs. */
static json_t *ask(pair *p, int which, json_t *message) {
    g_autoptr(json_t) sent = message;
    worker_process *worker = &p->workers[which];
    worker_resume(worker);
    json_t *reply = worker_ask(worker, sent, p->timeout);
    worker_pause(worker);
    return reply;
}

static void tell(pair *p, int which, json_t *message) {
    g_autoptr(json_t) reply = ask(p, which, message);
    record_absorb(p->records[which], reply);
}

/* Nanoseconds a call, or NAN after a failure. */
static double take_slice(pair *p, int which, json_t *message) {
    g_autoptr(json_t) reply = ask(p, which, message);
    if (!is_ok(reply))
        record_absorb(p->records[which], reply);
    const json_t *samples = json_object_get(reply, "samples_ns");
    return is_ok(reply)
               ? fmax(0.01,
                      json_number_value(json_array_get(samples, json_array_size(samples) - 1)))
               : NAN;
}

/* Both sides make the same calls, and so meet the same worlds. */
static void calibrate(pair *p) {
    double call_seconds = 0;
    for (int which = 0; which < 2; which++)
        call_seconds =
            fmax(call_seconds,
                 take_slice(p, which,
                            json_pack("{ss sf}", "do", "time", "seconds", CALIBRATION_SECONDS)) /
                     1e9);
    if (!both_well(p))
        return;
    p->calls = (size_t)fmax(1, SLICE_SECONDS / call_seconds);
    p->timeout += 3 * call_seconds;
    const double round_seconds = 2 * (double)(p->calls + 1) * call_seconds;
    const double pair_seconds =
        json_number_at(p->paired_case->context.group->method, "budget") / PAIRS_WANTED_IN_BUDGET;
    p->rounds = 2 * (size_t)fmin(fmax(1, pair_seconds / round_seconds / 2), MOST_ROUNDS / 2.0);
}

/* Each side goes first in one round of every two, and a coin says which. Returns the median of the
 * rounds' log ratios, or NAN after a failure. */
static double time_rounds(pair *p) {
    g_autoptr(json_t) samples = json_pack("[{s[]}{s[]}]", "samples_ns", "samples_ns");
    double log_ratios[MOST_ROUNDS];
    int first = 0;
    for (size_t round = 0; round < p->rounds; round++) {
        first = round % 2 ? 1 - first : g_random_boolean();
        double times[2];
        for (int turn = 0; turn < 2; turn++) {
            const int which = first ^ turn;
            times[which] =
                take_slice(p, which,
                           json_pack("{ss sI sI}", "do", "slice", "calls", (json_int_t)p->calls,
                                     "first_world", (json_int_t)round));
            if (!both_well(p))
                return NAN;
            json_array_append_new(
                json_object_get(json_array_get(samples, (size_t)which), "samples_ns"),
                json_real(times[which]));
        }
        log_ratios[round] = log(times[1] / times[0]);
    }
    for (size_t which = 0; which < 2; which++)
        record_absorb(p->records[which], json_array_get(samples, which));
    return median_of(log_ratios, p->rounds);
}

static bool start_workers(pair *p, GError **error) {
    const paired_case *d = p->paired_case;
    const int first = g_random_boolean();
    for (int turn = 0; turn < 2; turn++) {
        const int which = first ^ turn;
        const side *s = &d->sides[which];
        if (!worker_spawn(&p->workers[which], s->executable, d->context.shared->descriptor, error))
            return false;
        tell(p, which,
             case_start_message(
                 &d->context, d->planned, side_plugin_of(s, d->planned->kernel, "plugin"),
                 side_plugin_of(s, d->planned->kernel, "spec_plugin"), LONGEST_CALL_SECONDS));
    }
    return true;
}

static bool run_pair(pair *p, GArray *log_ratios, GError **error) {
    const bool started = start_workers(p, error);
    if (started && both_well(p) && p->rounds == 0)
        calibrate(p);
    const double log_ratio = started && both_well(p) ? time_rounds(p) : NAN;
    if (isfinite(log_ratio))
        g_array_append_val(log_ratios, log_ratio);
    for (int which = 0; which < 2; which++)
        if (p->workers[which].pid)
            tell(p, which, json_pack("{ss}", "do", "finish"));
    return started;
}

static estimate ratio_so_far(const paired_case *d, GArray *log_ratios) {
    return sequential_ratio((double *)(void *)log_ratios->data, log_ratios->len, d->alpha);
}

/* The worse a slowdown, the fewer pairs fit the budget. So one that every pair shows plainly gets
 * the pairs that a verdict needs. */
static bool wants_more(const paired_case *d, GArray *log_ratios, double seconds) {
    const estimate ratio = ratio_so_far(d, log_ratios);
    if (verdict_of(ratio, d->rules) != VERDICT_INCONCLUSIVE)
        return false;
    const double least = exp(g_array_index(log_ratios, double, 0));
    return least > PLAIN_SLOWDOWN * (1 + d->rules->threshold) ||
           seconds * (log_ratios->len + 1) / log_ratios->len <=
               json_number_at(d->context.group->method, "budget");
}

static bool sample(pair *p, GArray *log_ratios, GError **error) {
    g_autoptr(GTimer) timer = g_timer_new();
    do {
        if (!run_pair(p, log_ratios, error))
            return false;
    } while (both_well(p) &&
             wants_more(p->paired_case, log_ratios, g_timer_elapsed(timer, nullptr)));
    return true;
}

finding *paired_timing_run(const paired_case *d, json_t *records[2], GError **error) {
    pair p = {d, records, .timeout = json_number_at(d->context.group->method, "timeout")};
    g_autoptr(GArray) log_ratios = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(json_t) too_few_cpus = case_lacks_cpus(&d->context, d->planned);
    for (int which = 0; which < 2; which++) {
        records[which] = case_record_new(&d->context, d->planned);
        json_object_set_new(records[which], "side", json_string(d->sides[which].name));
        record_absorb(records[which], too_few_cpus);
    }
    if (!too_few_cpus && !sample(&p, log_ratios, error))
        return nullptr;
    g_autofree char *id = g_strdup(json_text_at(records[0], "id"));
    for (int which = 0; which < 2; which++) {
        record_finish(records[which]);
        if (json_text_is(records[which], "status", "absent"))
            g_clear_pointer(&records[which], json_decref);
    }
    finding *f =
        finding_new(id, (const json_t *const *)records, ratio_so_far(d, log_ratios), d->rules);
    f->pairs = isfinite(f->ratio.value) ? log_ratios->len : 0;
    if (f->pairs && isinf(f->ratio.high))
        f->detail = g_strdup("too few pairs fit; raise --budget");
    return f;
}
