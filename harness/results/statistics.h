#ifndef HARNESS_RESULTS_STATISTICS_H
#define HARNESS_RESULTS_STATISTICS_H

#include <stddef.h>

/* Sorts the values. There must be some. */
double median_of(double *values, size_t count);

/* The t for which Student's distribution has `coverage` of its mass between -t and t. */
double t_critical(double coverage, size_t degrees_of_freedom);

/* A sum of independent means, with what Welch and Satterthwaite need for its interval. All zeros is
 * an empty sum. */
typedef struct mean_sum {
    double total, variance;
    double variance_of_variance; /* halved; NAN once a mean came from a single value */
} mean_sum;

/* Adds the mean of some values, times `weight`. */
void mean_sum_add(mean_sum *sum, const double *values, size_t count, double weight);

/* A positive quantity with its 95% confidence interval. What is not known is NAN. */
typedef struct estimate {
    double value, low, high;
    size_t worlds; /* that it is the geometric mean of */
} estimate;

/* From a sum of logarithms over some worlds. */
estimate geometric_estimate(mean_sum sum, size_t worlds);

#endif
