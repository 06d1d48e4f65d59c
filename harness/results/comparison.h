/* Which record another is measured against. `records` is an array of cases on one input. */
#ifndef HARNESS_RESULTS_COMPARISON_H
#define HARNESS_RESULTS_COMPARISON_H

#include "results/record.h"

/* How strong a kernel's claim is to be the baseline, or 0: the one chosen by --baseline comes
 * first, then the peers, and then the reference. Of equal claims, the fastest wins. */
int baseline_claim(const char *kernel, bool is_peer, const char *chosen);

/* The baseline with as many
 * threads as `record`, or the most that it has below that. NULL if none has a time. */
const json_t *baseline_for(const json_t *records, const json_t *record);

/* The floor, chosen in the same way. */
const json_t *floor_for(const json_t *records, const json_t *record);

/* The time of `slower` over that of `faster`, round by round where they share rounds; or NAN if
 * either has none. */
double time_ratio(const json_t *slower, const json_t *faster);

#endif
