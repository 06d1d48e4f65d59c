/* An interval for the centre of paired differences that may be looked at after every pair.
 *
 * It is a sign test by betting. Against the claim that the centre is at most m, each pair
 * multiplies the evidence by 1 + stake * sign(difference - m). A difference that lies within its
 * own error of m counts for only that part of a sign, which takes fewer pairs than signs alone.
 * None counts for more, so one wild process costs one pair.
 *
 * The sides are treated alike and in random order, so noise is as likely up as down. The evidence
 * is then a supermartingale, and by Ville's inequality it ever reaches 1/alpha with probability at
 * most alpha. See Waudby-Smith and Ramdas, "Estimating means of bounded random variables by
 * betting". */
#ifndef HARNESS_GATE_SEQUENTIAL_H
#define HARNESS_GATE_SEQUENTIAL_H

#include "results/statistics.h"

/* The logarithm of new time over old, in one pair of processes. */
typedef struct difference {
    double value;
    double error; /* standard, as its own turns show it; may be 0 */
} difference;

/* From the log ratios of a pair's turns, which it sorts: their mean, without the highest and the
 * lowest fifth. There must be two or more. */
difference difference_of(double *log_ratios, size_t count);

/* That the centre is above `claim`, or with a `direction` of -1 below it. */
double sequential_evidence(const difference *pairs, size_t count, double claim, int direction);

/* No interval exists before so many pairs. */
size_t sequential_least_pairs(double alpha);

/* The ratio. Each bound is ever wrong with probability at most `alpha`. They are 0 and infinity
 * until there are enough pairs. */
estimate sequential_ratio(const difference *pairs, size_t count, double alpha);

#endif
