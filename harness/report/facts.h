/* Parts of result lines in words, for the terminal and for reports. */
#ifndef HARNESS_REPORT_FACTS_H
#define HARNESS_REPORT_FACTS_H

#include "support/json.h"

char *values_text(const json_t *values); /* 0, 1, 2 */
char *topology_text(const json_t *machine);
char *caches_text(const json_t *machine);
char *metrics_text(const json_t *record, bool with_counters);

/* How OpenMP's idle threads were told to wait. */
const char *waiting_text(const json_t *machine);

#endif
