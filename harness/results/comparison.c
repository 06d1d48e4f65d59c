#include "results/comparison.h"

#include "support/params.h"

#include <math.h>

static const json_t *best_with(const json_t *records, const json_t *record, const char *key,
                               const char *value) {
    const json_t *best = nullptr;
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *other = json_array_get(records, i);
        const json_int_t threads = json_integer_at(other, "threads");
        if (!same_name(json_text_at(other, key), value) || record_time(other) <= 0 ||
            !json_text_is(other, "phase", json_text_at(record, "phase")) ||
            threads > json_integer_at(record, "threads"))
            continue;
        const json_int_t best_threads = json_integer_at(best, "threads");
        if (threads > best_threads ||
            (threads == best_threads && record_time(other) < record_time(best)))
            best = other;
    }
    return best;
}

const json_t *baseline_for(const json_t *records, const json_t *record) {
    const char *chosen = json_text_at(json_object_get(record, "method"), "baseline");
    if (*chosen && !same_name(chosen, "peers"))
        return best_with(records, record, "kernel", chosen);
    const json_t *peer = best_with(records, record, "role", "peer");
    return peer ? peer : best_with(records, record, "kernel", "reference");
}

const json_t *floor_for(const json_t *records, const json_t *record) {
    return best_with(records, record, "role", "floor");
}

double time_ratio(const json_t *slower, const json_t *faster) {
    return record_time(slower) > 0 && record_time(faster) > 0
               ? record_time(slower) / record_time(faster)
               : NAN;
}
