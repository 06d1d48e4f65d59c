#ifndef HARNESS_HISTORY_HISTORY_H
#define HARNESS_HISTORY_HISTORY_H

#include "results/result_set.h"

/* Each case over the commits, as JSON for the templates: "subtitle", "notes", "events" (each with a
 * "case" and a "text"), their "table", and "charts" still to be drawn. A case is followed on one
 * machine, with one compiler and flags, and on one world. */
json_t *history_of(const result_set *results);

#endif
