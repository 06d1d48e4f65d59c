#include "results/comparison.h"

#include "support/params.h"

#include <math.h>

int baseline_claim(const char *kernel, bool is_peer, const char *chosen) {
    if (same_name(kernel, chosen))
        return 3;
    return is_peer ? 2 : g_str_equal(kernel, "reference");
}

static int claim_as_baseline(const json_t *record) {
    return baseline_claim(json_text_at(record, "kernel"), json_text_is(record, "role", "peer"),
                          json_text_at(json_object_get(record, "method"), "baseline"));
}

static int claim_as_floor(const json_t *record) {
    return json_text_is(record, "role", "floor");
}

static const json_t *strongest(const json_t *records, const json_t *record,
                               int (*claim_of)(const json_t *)) {
    const json_t *best = nullptr;
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *other = json_array_get(records, i);
        if (!claim_of(other) || record_time(other) <= 0 ||
            !json_text_is(other, "phase", json_text_at(record, "phase")) ||
            json_integer_at(other, "threads") > json_integer_at(record, "threads"))
            continue;
        json_int_t lead = claim_of(other) - claim_of(best);
        lead = lead ? lead : json_integer_at(other, "threads") - json_integer_at(best, "threads");
        if (!best || lead > 0 || (lead == 0 && time_ratio(other, best) < 1))
            best = other;
    }
    return best;
}

const json_t *baseline_for(const json_t *records, const json_t *record) {
    return strongest(records, record, claim_as_baseline);
}

const json_t *floor_for(const json_t *records, const json_t *record) {
    return strongest(records, record, claim_as_floor);
}

double time_ratio(const json_t *slower, const json_t *faster) {
    if (!(record_time(slower) > 0 && record_time(faster) > 0))
        return NAN;
    g_autoptr(GArray) over = record_worker_medians(slower);
    g_autoptr(GArray) under = record_worker_medians(faster);
    if (over->len == 0 || over->len != under->len)
        return record_time(slower) / record_time(faster);
    double sum = 0;
    for (guint i = 0; i < over->len; i++)
        sum += log(g_array_index(over, double, i) / g_array_index(under, double, i));
    return exp(sum / over->len);
}
