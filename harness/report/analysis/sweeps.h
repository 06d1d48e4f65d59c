/* Finds the inputs that differ only in one or two numeric parameters. */
#ifndef HARNESS_REPORT_SWEEPS_H
#define HARNESS_REPORT_SWEEPS_H

#include "report/analysis/model.h"

typedef struct sweep {
    char *rest;        /* the world and the parameters that stay fixed */
    GPtrArray *inputs; /* in the order of the first parameter */
    GArray *values[2]; /* the distinct ones of each parameter, rising, as doubles */
} sweep;

/* The sweeps worth a chart: three values of one parameter, or a grid over two that has six
 * points and is two thirds full. `second` may be NULL. */
GPtrArray *sweeps_over(const section *s, const char *first, const char *second);

/* Whether the work in a call changes along it. */
bool sweep_changes_size(const sweep *over);

#endif
