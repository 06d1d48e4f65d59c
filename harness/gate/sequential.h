/* An interval for the median of paired differences that may be looked at after every pair.
 *
 * It bets on the signs alone. So it assumes nothing about the shape of the noise, and one wild
 * process costs one pair. Against the claim that the median is at most m, the evidence is the mean,
 * over a few p above 1/2, of the likelihood ratio of the signs of (difference - m). That is a
 * supermartingale, so by Ville's inequality it ever reaches 1/alpha with probability at most alpha.
 */
#ifndef HARNESS_GATE_SEQUENTIAL_H
#define HARNESS_GATE_SEQUENTIAL_H

#include "results/statistics.h"

/* The evidence from `above` of `count` differences lying above m. */
double sign_evidence(size_t above, size_t count);

/* A ratio from the logarithms of paired ratios, which it sorts. Each bound is ever wrong with
 * probability at most `alpha`. They are 0 and infinity until there are enough pairs. */
estimate sequential_ratio(double *log_ratios, size_t count, double alpha);

#endif
