#include "results/statistics.h"

#include <math.h>
#include <stdlib.h>

static int compare_doubles(const void *first, const void *second) {
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

double median_of(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* The finite series for whole degrees of freedom (Abramowitz and Stegun, 26.7.3 and 26.7.4), in the
 * angle whose tangent is t over their root. */
static double t_coverage(double angle, size_t degrees) {
    const double cosine = cos(angle);
    const bool odd = degrees % 2;
    double term = odd ? cosine : 1;
    double sum = 0;
    for (size_t power = odd; power + 2 <= degrees; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

double t_critical(double coverage, size_t degrees_of_freedom) {
    /* More would change the answer by under 0.5%, and on the safe side. */
    const size_t degrees = degrees_of_freedom < 400 ? degrees_of_freedom : 400;
    double low = 0;
    double high = M_PI_2;
    for (int step = 0; step < 48; step++) {
        const double middle = (low + high) / 2;
        *(t_coverage(middle, degrees) < coverage ? &low : &high) = middle;
    }
    return sqrt((double)degrees) * tan(high);
}

void mean_sum_add(mean_sum *sum, const double *values, size_t count, double weight) {
    double mean = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        mean += values[i] / (double)count;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    const double degrees = count > 1 ? (double)count - 1 : NAN;
    const double variance = weight * weight * squares / degrees / (double)count;
    sum->total += weight * mean;
    sum->variance += variance;
    sum->variance_of_variance += variance * variance / degrees;
}

estimate geometric_estimate(mean_sum sum, size_t worlds) {
    if (worlds == 0)
        return (estimate){NAN, NAN, NAN, 0};
    double margin = sqrt(sum.variance);
    if (sum.variance_of_variance > 0) {
        const double degrees = sum.variance * sum.variance / sum.variance_of_variance;
        margin *= t_critical(0.95, (size_t)fmax(1, degrees + 1e-9));
    }
    const double count = (double)worlds;
    return (estimate){exp(sum.total / count), exp((sum.total - margin) / count),
                      exp((sum.total + margin) / count), worlds};
}
