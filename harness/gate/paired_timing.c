#include "gate/paired_timing.h"

#include "gate/sequential.h"
#include "results/record.h"
#include "run/pairing.h"

#include <math.h>

/* Of a pair's turns. They start at a multiple of the time that it takes to start and end a pair. */
constexpr double TURNS_OVER_OVERHEAD = 3;
constexpr double LEAST_PAIR_SECONDS = 0.015;
constexpr double MOST_PAIR_SECONDS = 0.08;

/* The chance that a bound is wrong, where it is no alarm. Two make a 95% interval. */
constexpr double BOUND_ERROR_RATE = 0.025;

/* Where a phase can run a prefix of its work. Long, so that both sides mostly run all of it. */
constexpr double LONGEST_CALL_SECONDS = 0.25;

constexpr double PLAIN_SLOWDOWN = 1.1;

typedef struct pairs {
    const paired_case *of;
    json_t **records;
    double timeout;
    pace pace;           /* the slower side's, for both */
    GArray *differences; /* one for each pair */
    double stretch;      /* of the pairs, from their first length */
    double overhead;     /* the least seconds that a pair has spent outside its turns */
} pairs;

static bool both_well(const pairs *p) {
    return is_ok(p->records[0]) && is_ok(p->records[1]);
}

/* Checking can take longer than timing, so only pairs 1, 2, 4, 8 and so on do it. */
static void start_side(pairs *p, participant *who, const side *s) {
    const paired_case *c = p->of;
    const guint number = p->differences->len + 1;
    json_t *start = case_start_message(
        &c->context, c->planned, side_plugin_of(s, c->planned->kernel, "plugin"),
        side_plugin_of(s, c->planned->kernel, "spec_plugin"), LONGEST_CALL_SECONDS);
    json_object_set_new(start, "verifies", json_boolean((number & (number - 1)) == 0));
    g_autoptr(json_t) reply = participant_ask(who, start, p->timeout);
    if (number == 1) {
        p->pace.count = MIN(p->pace.count, (size_t)json_integer_at(reply, "count"));
        p->pace.call_seconds = fmax(p->pace.call_seconds, json_number_at(reply, "call_seconds"));
    }
}

/* Where pairs differ by more than their turns explain, the noise lies between processes, and more
 * pairs tell more than longer ones. Otherwise longer ones waste less time on starting. */
static void adjust_stretch(pairs *p, difference last, difference next) {
    constexpr size_t LEAST_TURNS_TO_TELL = 16;
    const bool differ = p->pace.turns >= LEAST_TURNS_TO_TELL &&
                        fabs(next.value - last.value) > 2 * hypot(next.error, last.error);
    p->stretch = fmin(fmax(p->stretch * (differ ? 0.75 : 1.06), 1 / TURNS_OVER_OVERHEAD), 3);
}

/* Also notes how long calls take by now, since the first ones are slower. */
static void note_turns(pairs *p, const participant *sides) {
    double log_ratios[MOST_TURNS_EACH];
    const size_t laps = p->pace.turns;
    for (size_t lap = 0; lap < laps; lap++) {
        const double before = json_number_value(json_array_get(sides[0].turns_ns, lap));
        const double after = json_number_value(json_array_get(sides[1].turns_ns, lap));
        log_ratios[lap] = log(after / before);
    }
    const difference found = difference_of(log_ratios, laps);
    if (p->differences->len > 0)
        adjust_stretch(p, g_array_index(p->differences, difference, p->differences->len - 1),
                       found);
    g_array_append_val(p->differences, found);
    p->pace.call_seconds = fmax(sides[0].pace.call_seconds, sides[1].pace.call_seconds);
}

static void fit_pair(pairs *p) {
    const double seconds =
        CLAMP(TURNS_OVER_OVERHEAD * p->overhead, LEAST_PAIR_SECONDS, MOST_PAIR_SECONDS);
    pace_fit(&p->pace, seconds / 2 * p->stretch);
    p->pace.turns += p->pace.turns % 2; /* so that each side goes first as often */
}

static bool run_pair(pairs *p, GError **error) {
    const paired_case *c = p->of;
    participant sides[2] = {{.record = p->records[0]}, {.record = p->records[1]}};
    g_autoptr(GTimer) overhead = g_timer_new();
    const int first = g_random_boolean();
    for (int i = 0; i < 2; i++)
        if (!worker_spawn(&sides[first ^ i].worker, c->sides[first ^ i].executable,
                          c->context.shared->descriptor, error))
            return false;
    for (int i = 0; i < 2; i++)
        start_side(p, &sides[first ^ i], &c->sides[first ^ i]);
    fit_pair(p);
    sides[0].pace = sides[1].pace = p->pace;
    g_timer_stop(overhead);
    if (both_well(p) && pairing_take_turns(c->context.shared->board,
                                           (participant *[]){&sides[0], &sides[1]}, 2, p->timeout))
        note_turns(p, sides);
    g_timer_continue(overhead);
    for (int i = 0; i < 2; i++) {
        if (sides[i].worker.pid)
            json_decref(participant_ask(&sides[i], json_pack("{ss}", "do", "finish"), p->timeout));
        json_decref(sides[i].turns_ns);
    }
    p->overhead = fmin(p->overhead, g_timer_elapsed(overhead, nullptr));
    return true;
}

/* Calling any one case slower fails the gate, so the cases share that chance of error. A pass
 * claims that every case is within its bounds, which is wrong only if each bound that it needs is;
 * so for that, the cases need share nothing. */
static estimate ratio_so_far(const pairs *p) {
    const difference *all = (const void *)p->differences->data;
    const rules *by = p->of->rules;
    const estimate shared =
        sequential_ratio(all, p->differences->len, GATE_ERROR_RATE / (double)p->of->case_count);
    const verdict strict = verdict_of(shared, by);
    if (strict == VERDICT_SLOWER || strict == VERDICT_FASTER)
        return shared;
    estimate own = sequential_ratio(all, p->differences->len, BOUND_ERROR_RATE);
    if (verdict_of(own, by) == VERDICT_SLOWER)
        own.low = shared.low;
    return own;
}

static double least_difference(const pairs *p) {
    double least = INFINITY;
    for (guint i = 0; i < p->differences->len; i++)
        least = fmin(least, g_array_index(p->differences, difference, i).value);
    return least;
}

/* The worse a slowdown, the fewer pairs fit the budget. So one that every pair shows plainly gets
 * the pairs that a verdict needs. */
static bool wants_more(const pairs *p, double seconds) {
    const guint count = p->differences->len;
    if (verdict_of(ratio_so_far(p), p->of->rules) != VERDICT_INCONCLUSIVE)
        return false;
    const double least = exp(least_difference(p));
    return least > PLAIN_SLOWDOWN * (1 + p->of->rules->threshold) ||
           seconds * (count + 1) / count <= json_number_at(p->of->context.group->method, "budget");
}

/* An interval needs some pairs to exist at all, and then narrows with the root of their number. */
static double budget_to_decide(const pairs *p, estimate ratio, double seconds) {
    const size_t least_pairs = sequential_least_pairs(GATE_ERROR_RATE / (double)p->of->case_count);
    const double excess = log(ratio.high / ratio.low) / log1p(rules_bound(p->of->rules));
    const double growth =
        isfinite(excess) ? excess * excess : (double)least_pairs / p->differences->len;
    return ceil(2 * seconds * fmax(1, growth));
}

finding *paired_timing_run(const paired_case *d, json_t *records[2], GError **error) {
    g_autoptr(GArray) differences = g_array_new(FALSE, FALSE, sizeof(difference));
    pairs p = {d,
               records,
               json_number_at(d->context.group->method, "timeout"),
               {.count = G_MAXINT64},
               differences,
               .stretch = 1,
               .overhead = INFINITY};
    g_autoptr(json_t) too_few_cpus = case_lacks_cpus(&d->context, d->planned);
    for (int which = 0; which < 2; which++) {
        records[which] = case_record_new(&d->context, d->planned);
        json_object_set_new(records[which], "side", json_string(d->sides[which].name));
        record_absorb(records[which], too_few_cpus);
    }
    g_autoptr(GTimer) timer = g_timer_new();
    for (bool more = !too_few_cpus; more;
         more = both_well(&p) && wants_more(&p, g_timer_elapsed(timer, nullptr)))
        if (!run_pair(&p, error))
            return nullptr;
    g_autofree char *id = g_strdup(json_text_at(records[0], "id"));
    for (int which = 0; which < 2; which++) {
        record_finish(records[which]);
        if (json_text_is(records[which], "status", "absent"))
            g_clear_pointer(&records[which], json_decref);
    }
    finding *f = finding_new(id, (const json_t *const *)records, ratio_so_far(&p), d->rules);
    f->pairs = isfinite(f->ratio.value) ? differences->len : 0;
    if (f->pairs && isinf(f->ratio.high))
        f->detail = g_strdup("too few pairs fit");
    if (f->pairs && f->is_undecided)
        f->budget_to_decide = budget_to_decide(&p, f->ratio, g_timer_elapsed(timer, nullptr));
    return f;
}
