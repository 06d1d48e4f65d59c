/* What `run` and `check` print. `records` is an array of the cases on one input. */
#ifndef HARNESS_REPORT_TERMINAL_H
#define HARNESS_REPORT_TERMINAL_H

#include "support/json.h"

#include <stdio.h>

/* A ranked table for each phase, and then the cases without a time. */
void print_ranking(FILE *out, const json_t *records);

/* How many cases were right, and then the others. */
void print_verdicts(FILE *out, const json_t *records);

/* summary.c: `auto` over all the inputs of a run. `groups` is an array of `records`. */
void print_summary(FILE *out, const json_t *groups);

#endif
