#include "report/analysis/contest.h"

#include "results/comparison.h"

#include <math.h>

/* Relinking the same code moves its time by about this much. */
constexpr double LEAST_CLEAR_GAIN = 1.02;

static guint isa_rank(const kernel_results *kernel, const entry *e) {
    guint rank = 0;
    g_ptr_array_find_with_equal_func(kernel->isas, e->isa, g_str_equal, &rank);
    return rank;
}

const entry *entry_of(const input *in, contender who) {
    const GPtrArray *entries = g_hash_table_lookup(in->entries, who.kernel);
    if (!entries || !has_threads(in->threads, who.threads))
        return nullptr;
    const entry *best = nullptr;
    for (guint i = 0; i < entries->len; i++) {
        const entry *e = entries->pdata[i];
        if (e->threads > who.threads || (who.isa && !g_str_equal(e->isa, who.isa)))
            continue;
        if (!best || e->threads > best->threads ||
            (e->threads == best->threads && isa_rank(who.kernel, e) > isa_rank(who.kernel, best)))
            best = e;
    }
    return best;
}

static void add_times(mean_sum *sum, const entry *e, double weight) {
    g_autofree double *logs = g_new(double, e->observations->len);
    for (guint i = 0; i < e->observations->len; i++)
        logs[i] = g_array_index(e->observations, observation, i).log_time;
    mean_sum_add(sum, logs, e->observations->len, weight);
}

static void add_gain(mean_sum *sum, const entry *fast, const entry *slow) {
    g_autofree double *gains = g_new(double, fast->observations->len);
    size_t pairs = 0;
    for (guint i = 0, k = 0; i < fast->observations->len && k < slow->observations->len;) {
        const observation *a = &g_array_index(fast->observations, observation, i);
        const observation *b = &g_array_index(slow->observations, observation, k);
        if (a->round == b->round)
            gains[pairs++] = b->log_time - a->log_time;
        i += a->round <= b->round;
        k += b->round <= a->round;
    }
    if (pairs > 0) {
        mean_sum_add(sum, gains, pairs, 1);
    } else {
        add_times(sum, slow, 1);
        add_times(sum, fast, -1);
    }
}

/* Another guest on the same core slows unlike kernels unequally. It can stay, or stay away, for a
 * whole run, so the rounds need not show it. The allowance is of the ratio's logarithm. */
static estimate allow_for_other_guests(estimate gain) {
    constexpr double SHARE = 0.2;
    constexpr double MOST = 0.25;
    const double margin =
        hypot(log(gain.high / gain.value), fmin(SHARE * fabs(log(gain.value)), MOST));
    return (estimate){gain.value, gain.value / exp(margin), gain.value * exp(margin), gain.worlds};
}

estimate speedup(contender one, contender other, const input *only) {
    mean_sum sum = {};
    size_t worlds = 0;
    if (!one.kernel || !other.kernel)
        return geometric_estimate(sum, 0);
    const GPtrArray *fewer = one.kernel->inputs->len < other.kernel->inputs->len
                                 ? one.kernel->inputs
                                 : other.kernel->inputs;
    for (guint i = 0; i < (only ? 1 : fewer->len); i++) {
        const input *in = only ? only : fewer->pdata[i];
        const entry *fast = entry_of(in, one);
        const entry *slow = entry_of(in, other);
        if (fast && slow) {
            add_gain(&sum, fast, slow);
            worlds++;
        }
    }
    const estimate gain = geometric_estimate(sum, worlds);
    return one.kernel->is_on_virtual_machine ? allow_for_other_guests(gain) : gain;
}

estimate time_per_item(contender who, const input *const *inputs, size_t count) {
    mean_sum sum = {};
    size_t worlds = 0;
    for (size_t i = 0; i < count; i++) {
        const entry *e = entry_of(inputs[i], who);
        if (e) {
            /* The interval lies around the median, which is the time that tables show. */
            const double before = sum.total;
            add_times(&sum, e, 1);
            sum.total = before + log(e->time / fmax(1, inputs[i]->items));
            worlds++;
        }
    }
    return geometric_estimate(sum, worlds);
}

bool is_clear_gain(estimate gain) {
    return gain.low > 1 && gain.value >= LEAST_CLEAR_GAIN;
}

bool is_lead(estimate gain) {
    return isnan(gain.low) ? !(gain.value < LEAST_CLEAR_GAIN) : is_clear_gain(gain);
}

typedef struct scored {
    const kernel_results *kernel;
    size_t worlds;
    double score;
} scored;

static int compare_scores(const void *first, const void *second) {
    const double a = ((const scored *)first)->score;
    const double b = ((const scored *)second)->score;
    return (a < b) - (a > b);
}

static GArray *entrants(const section *s, int threads, const input *only) {
    GArray *field = g_array_new(FALSE, FALSE, sizeof(scored));
    const GPtrArray *kernels = only ? only->kernels : s->kernels;
    for (guint k = 0; k < kernels->len; k++) {
        scored each = {kernels->pdata[k], 0, 0};
        const contender who = {each.kernel, threads, nullptr};
        for (guint i = 0; i < (only ? 1 : each.kernel->inputs->len); i++)
            each.worlds += entry_of(only ? only : each.kernel->inputs->pdata[i], who) != nullptr;
        if (each.worlds > 0 && !each.kernel->is_floor && !each.kernel->has_failed)
            g_array_append_val(field, each);
    }
    return field;
}

/* Kernels may have run on different inputs, so each is measured against the one that ran on most.
 * One that shares none with it comes last. */
static void rank(GArray *field, int threads, const input *only) {
    scored anchor = g_array_index(field, scored, 0);
    for (guint k = 1; k < field->len; k++)
        if (g_array_index(field, scored, k).worlds > anchor.worlds)
            anchor = g_array_index(field, scored, k);
    for (guint k = 0; k < field->len; k++) {
        scored *each = &g_array_index(field, scored, k);
        each->score = fmax(0, speedup((contender){each->kernel, threads, nullptr},
                                      (contender){anchor.kernel, threads, nullptr}, only)
                                  .value);
    }
    g_array_sort(field, compare_scores);
}

standings standings_of(const section *s, int threads, const input *only) {
    standings table = {threads, g_ptr_array_new(), 0, {NAN, NAN, NAN, 0}};
    g_autoptr(GArray) field = entrants(s, threads, only);
    if (field->len == 0)
        return table;
    rank(field, threads, only);
    for (guint k = 0; k < field->len; k++)
        g_ptr_array_add(table.kernels, (void *)g_array_index(field, scored, k).kernel);
    for (table.leaders = 1; table.leaders < field->len; table.leaders++) {
        const estimate lead =
            speedup(contender_at(&table, 0), contender_at(&table, table.leaders), only);
        if (is_lead(lead)) {
            table.lead = lead;
            break;
        }
    }
    return table;
}

void standings_clear(standings *table) {
    g_clear_pointer(&table->kernels, g_ptr_array_unref);
}

/* The kernels are in order of speed. Without a claim among them, the slowest stands in. */
contender baseline_of(const section *s, const standings *table) {
    contender best = {.threads = table->threads};
    int best_claim = 0;
    for (guint k = 0; k < table->kernels->len; k++) {
        const kernel_results *kernel = table->kernels->pdata[k];
        const int claim = baseline_claim(kernel->name, kernel->is_peer, s->baseline);
        if (claim > best_claim || best_claim == 0)
            best.kernel = kernel;
        best_claim = MAX(claim, best_claim);
    }
    return best;
}

contender floor_of(const section *s, int threads) {
    for (guint k = 0; k < s->kernels->len; k++)
        if (((const kernel_results *)s->kernels->pdata[k])->is_floor)
            return (contender){s->kernels->pdata[k], threads, nullptr};
    return (contender){};
}

size_t headline_threads(const GArray *counts, int chosen[2]) {
    if (counts->len == 0)
        return 0;
    chosen[0] = g_array_index(counts, int, 0);
    chosen[1] = g_array_index(counts, int, counts->len - 1);
    return MIN(counts->len, 2);
}
