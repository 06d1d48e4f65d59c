/* Results for other programs. Each is a file_writer whose content is a model. */
#ifndef HARNESS_REPORT_EXPORT_H
#define HARNESS_REPORT_EXPORT_H

#include "report/analysis/model.h"

#include <stdio.h>

/* A row for each case, and a column for each field, parameter and metric. */
bool write_tidy_csv(FILE *out, const void *content, GError **error);

/* Google Benchmark's JSON, with a repetition for each worker or else one row for each case. Cases
 * without a time are left out, since its tools would read them as infinitely fast. */
bool write_benchmark_workers(FILE *out, const void *content, GError **error);
bool write_benchmark_cases(FILE *out, const void *content, GError **error);

#endif
