/* What `gate` and `compare` say of a case, and whether that fails. */
#ifndef HARNESS_GATE_VERDICT_H
#define HARNESS_GATE_VERDICT_H

#include "results/statistics.h"
#include "support/json.h"

/* In the order of a summary: the worst first. */
typedef enum verdict {
    VERDICT_BROKEN, /* wrong, crashed or timed out, on either side */
    VERDICT_LOST,
    VERDICT_SLOWER,
    VERDICT_INCONCLUSIVE,
    VERDICT_FASTER,
    VERDICT_NEW,
    VERDICT_SAME,
    VERDICT_SKIPPED, /* on both sides */
    VERDICT_COUNT,
} verdict;

const char *verdict_name(verdict v);

/* Shares, such as 0.01. */
typedef struct rules {
    double threshold;  /* slower means surely by more than this */
    double resolution; /* same means surely within this */
    double memory_threshold;
    bool fail_on_inconclusive;
    char **accepted;   /* patterns of ids; may be NULL */
    bool needs_bounds; /* a case that is not known to be within rules_bound keeps it from passing */
} rules;

/* The slowdown that a gate must rule out in every case. */
static inline double rules_bound(const rules *by) {
    return MAX(0.1, by->threshold);
}

/* From the time of the new over the old. */
verdict verdict_of(estimate ratio, const rules *by);

typedef struct finding {
    char *id;
    verdict verdict;
    estimate ratio;
    double times[2], peak_bytes[2]; /* old and new; NAN if unknown */
    size_t pairs;
    char *detail; /* why there is no ratio; may be NULL */
    bool more_memory, accepted, fails;
    bool is_undecided;       /* it neither fails nor passes */
    double budget_to_decide; /* then, in seconds; 0 if no budget would do */
} finding;

/* Judges two records, either of which may be NULL if its side lacks the case. `ratio` counts only
 * if both have times. */
finding *finding_new(const char *id, const json_t *const records[2], estimate ratio,
                     const rules *by);
void finding_free(void *freed);

/* Such as "slower: +5.2% (+4.1% to +6.0%)". */
char *finding_text(const finding *f);

#endif
