#ifndef HARNESS_RESULTS_STATISTICS_H
#define HARNESS_RESULTS_STATISTICS_H

#include <stddef.h>

/* Sorts the values. There must be some. */
double median_of(double *values, size_t count);

#endif
