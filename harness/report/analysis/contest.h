/* Who is faster, by how much, and whether the noise allows saying so. */
#ifndef HARNESS_REPORT_CONTEST_H
#define HARNESS_REPORT_CONTEST_H

#include "report/analysis/model.h"
#include "results/statistics.h"

/* A kernel that may use `threads`. It takes part on the inputs that were timed with that many, with
 * the most that it was given up to there, so a serial kernel meets threaded ones. */
typedef struct contender {
    const kernel_results *kernel;
    int threads;
    const char *isa; /* NULL for its best */
} contender;

/* NULL if it does not take part. */
const entry *entry_of(const input *in, contender who);

/* How many times faster `one` is, on one input or, if `only` is NULL, over all that both ran.
 * Rounds that the two shared are compared in pairs, which cancels drift. */
estimate speedup(contender one, contender other, const input *only);

/* The time of an item in nanoseconds, or of a call where there are no items, over some inputs. */
estimate time_per_item(contender who, const input *const *inputs, size_t count);

/* Whether a speed-up is beyond the noise, and beyond what code placement alone can do. */
bool is_clear_gain(estimate gain);

/* Whether it ends a tie. A single round shows no noise, so then the times alone decide. */
bool is_lead(estimate gain);

/* The kernels from the fastest. The floor takes no part, nor does a kernel that has failed. */
typedef struct standings {
    int threads;
    GPtrArray *kernels;
    size_t leaders; /* the first few, which the very first does not clearly beat */
    estimate lead;  /* of the first over the best of the rest */
} standings;

standings standings_of(const section *s, int threads, const input *only);
void standings_clear(standings *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(standings, standings_clear)

static inline contender contender_at(const standings *table, size_t place) {
    return (contender){table->kernels->pdata[place], table->threads, nullptr};
}

/* The kernel chosen by --baseline, or else the best peer, the reference or the slowest. Its kernel
 * is NULL if nothing has a time. */
contender baseline_of(const section *s, const standings *table);

/* Its kernel is NULL if the section has none. */
contender floor_of(const section *s, int threads);

/* The thread counts that stand for a section: the fewest and the most. Returns how many. */
size_t headline_threads(const GArray *counts, int chosen[2]);

#endif
