#include "gate/verdict.h"

#include "results/record.h"
#include "support/text.h"

#include <math.h>

/* Pages that an allocator touches or spares by chance. */
constexpr double MEMORY_SLACK_BYTES = 128 << 10;

const char *verdict_name(verdict v) {
    static const char *const names[VERDICT_COUNT] = {"broken", "lost", "slower", "inconclusive",
                                                     "faster", "new",  "same",   "skipped"};
    return names[v];
}

static double within(estimate ratio) {
    return fmax(ratio.high - 1, 1 - ratio.low);
}

verdict verdict_of(estimate ratio, const rules *by) {
    if (ratio.low > 1 + by->threshold)
        return VERDICT_SLOWER;
    if (ratio.high < 1 / (1 + by->threshold))
        return VERDICT_FASTER;
    /* What looks like a failing slowdown is not let off for being within the resolution. */
    const bool same = within(ratio) <= by->resolution && ratio.value <= 1 + by->threshold;
    return same ? VERDICT_SAME : VERDICT_INCONCLUSIVE;
}

static void judge_untimed(finding *f, const json_t *const records[2]) {
    static const char *const sides[2] = {"old", "new"};
    for (int side = 1; side >= 0; side--) {
        if (records[side] && record_failed(records[side])) {
            f->verdict = VERDICT_BROKEN;
            f->detail = g_strdup_printf("%s build: %s: %s", sides[side],
                                        json_text_at(records[side], "status"),
                                        json_text_at(records[side], "reason"));
            return;
        }
    }
    const bool had = json_text_is(records[0], "status", "ok");
    const bool has = json_text_is(records[1], "status", "ok");
    if (had)
        f->verdict = VERDICT_LOST;
    else
        f->verdict = has ? VERDICT_NEW : VERDICT_SKIPPED;
    const char *reason = json_text_at(records[has ? 0 : 1], "reason");
    f->detail = *reason ? g_strdup(reason) : g_strdup_printf("the %s build lacks it", sides[!has]);
}

static bool is_accepted(const char *id, char **patterns) {
    for (; patterns && *patterns; patterns++) {
        /* No id starts or ends with a blank, but a pasted pattern may. */
        g_autofree char *pattern = g_strstrip(g_strdup(*patterns));
        if (g_pattern_match_simple(pattern, id))
            return true;
    }
    return false;
}

finding *finding_new(const char *id, const json_t *const records[2], estimate ratio,
                     const rules *by) {
    finding *f = g_new(finding, 1);
    *f = (finding){.id = g_strdup(id), .ratio = {NAN, NAN, NAN, 0}};
    for (int side = 0; side < 2; side++) {
        const bool timed = record_time(records[side]) > 0;
        f->times[side] = timed ? record_time(records[side]) : NAN;
        f->peak_bytes[side] = timed ? json_number_at(records[side], "peak_bytes") : NAN;
    }
    const bool both_timed = f->times[0] > 0 && f->times[1] > 0;
    if (both_timed && record_devices_differ(records[0], records[1])) {
        f->ratio = (estimate){ratio.value, NAN, NAN, 0};
        f->verdict = VERDICT_INCONCLUSIVE;
        f->detail =
            g_strdup_printf("the GPUs differ: %s, and then %s", json_text_at(records[0], "device"),
                            json_text_at(records[1], "device"));
    } else if (both_timed) {
        f->ratio = ratio;
        f->verdict = verdict_of(ratio, by);
        f->more_memory =
            f->peak_bytes[1] > f->peak_bytes[0] * (1 + by->memory_threshold) + MEMORY_SLACK_BYTES;
    } else {
        judge_untimed(f, records);
    }
    const bool bad = f->verdict <= VERDICT_SLOWER || f->more_memory ||
                     (f->verdict == VERDICT_INCONCLUSIVE && by->fail_on_inconclusive);
    const bool is_open = by->needs_bounds && f->verdict == VERDICT_INCONCLUSIVE &&
                         !(f->ratio.high < 1 + rules_bound(by));
    /* Nothing excuses a new build that is wrong. */
    f->accepted = (bad || is_open) && is_accepted(id, by->accepted) &&
                  !(records[1] && record_failed(records[1]));
    f->fails = bad && !f->accepted;
    f->is_undecided = is_open && !bad && !f->accepted;
    return f;
}

void finding_free(void *freed) {
    finding *f = freed;
    g_free(f->id);
    g_free(f->detail);
    g_free(f);
}

char *finding_text(const finding *f) {
    GString *text = g_string_new(verdict_name(f->verdict));
    if (f->verdict == VERDICT_SAME) /* rounded up, so that the claim stays true */
        g_string_append_printf(text, " within %.1f%%", ceil(1000 * within(f->ratio)) / 10);
    if (isfinite(f->ratio.value))
        g_string_append_printf(text, ": %+.1f%%", 100 * (f->ratio.value - 1));
    if (isfinite(f->ratio.high))
        g_string_append_printf(text, " (%+.1f%% to %+.1f%%)", 100 * (f->ratio.low - 1),
                               100 * (f->ratio.high - 1));
    else if (isfinite(f->ratio.value))
        g_string_append(text, " (no interval)");
    if (f->detail)
        g_string_append_printf(text, ": %s", f->detail);
    if (f->more_memory)
        g_string_append_printf(text, "; memory grew from %s to %s",
                               format_bytes(f->peak_bytes[0]).text,
                               format_bytes(f->peak_bytes[1]).text);
    if (f->accepted)
        g_string_append(text, "; accepted");
    return g_string_free(text, FALSE);
}
