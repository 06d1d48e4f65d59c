#include "gate/sequential.h"

#include <assert.h>
#include <math.h>

/* The last lets a plain slowdown show after few pairs, and the first a faint one after many. The
 * evidence is the mean over all of them. */
static const double STAKES[] = {0.3, 0.6, 0.84, 0.998};
constexpr size_t STAKE_COUNT = sizeof STAKES / sizeof STAKES[0];

/* A difference is a whole sign from so many standard errors on. */
constexpr double WHOLE_SIGN = 1.5;

/* The error is Tukey and McLaughlin's, from the variance with the trimmed values clamped. */
difference difference_of(double *log_ratios, size_t count) {
    assert(count >= 2);
    median_of(log_ratios, count);
    const size_t trimmed = (count + 1) / 5;
    const double kept = (double)(count - 2 * trimmed);
    const double least = log_ratios[trimmed];
    const double most = log_ratios[count - 1 - trimmed];
    double sum = 0;
    for (size_t i = trimmed; i < count - trimmed; i++)
        sum += log_ratios[i];
    const double clamped_mean = (sum + (double)trimmed * (least + most)) / (double)count;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += pow(fmin(fmax(log_ratios[i], least), most) - clamped_mean, 2);
    return (difference){sum / kept, sqrt(squares / kept / (kept - 1))};
}

static double sign_of(difference pair, double claim) {
    const double gap = pair.value - claim;
    const double whole = WHOLE_SIGN * pair.error;
    return fabs(gap) < whole ? gap / whole : (gap > 0) - (gap < 0);
}

double sequential_evidence(const difference *pairs, size_t count, double claim, int direction) {
    double products[STAKE_COUNT] = {1, 1, 1, 1};
    for (size_t i = 0; i < count; i++) {
        const double sign = direction * sign_of(pairs[i], claim);
        for (size_t k = 0; k < STAKE_COUNT; k++)
            products[k] *= 1 + STAKES[k] * sign;
    }
    double mean = 0;
    for (size_t k = 0; k < STAKE_COUNT; k++)
        mean += products[k] / STAKE_COUNT;
    return mean;
}

size_t sequential_least_pairs(double alpha) {
    for (size_t count = 1;; count++) {
        double mean = 0;
        for (size_t k = 0; k < STAKE_COUNT; k++)
            mean += pow(1 + STAKES[k], (double)count) / STAKE_COUNT;
        if (mean >= 1 / alpha)
            return count;
    }
}

static bool is_refuted(const difference *pairs, size_t count, double claim, int direction,
                       double alpha) {
    if (alpha < 1)
        return sequential_evidence(pairs, count, claim, direction) >= 1 / alpha;
    double balance = 0;
    for (size_t i = 0; i < count; i++)
        balance += direction * sign_of(pairs[i], claim);
    return balance > 0;
}

/* The nearest claim that is refuted in that direction, by bisection. With an `alpha` of 1 it is
 * where the signs balance. */
static double bound_of(const difference *pairs, size_t count, int direction, double alpha) {
    double reach = 1;
    for (size_t i = 0; i < count; i++)
        reach = fmax(reach, 1 + fabs(pairs[i].value) + WHOLE_SIGN * pairs[i].error);
    double refuted = -direction * reach;
    double standing = direction * reach;
    for (int step = 0; step < 40; step++) {
        const double middle = (refuted + standing) / 2;
        *(is_refuted(pairs, count, middle, direction, alpha) ? &refuted : &standing) = middle;
    }
    return refuted;
}

estimate sequential_ratio(const difference *pairs, size_t count, double alpha) {
    if (count == 0)
        return (estimate){NAN, 0, INFINITY, 0};
    const double centre = (bound_of(pairs, count, 1, 1) + bound_of(pairs, count, -1, 1)) / 2;
    if (count < sequential_least_pairs(alpha))
        return (estimate){exp(centre), 0, INFINITY, 1};
    return (estimate){exp(centre), exp(bound_of(pairs, count, 1, alpha)),
                      exp(bound_of(pairs, count, -1, alpha)), 1};
}
