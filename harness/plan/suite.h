/* Suites: INI files in which each section is a selection. */
#ifndef HARNESS_PLAN_SUITE_H
#define HARNESS_PLAN_SUITE_H

#include "plan/selection.h"

typedef struct suite {
    char *summary;
    GPtrArray *sections; /* each with the defaults of [suite] filled in */
} suite;

/* A suite that comes with the program, by name, or a file. NULL on failure. */
suite *suite_load(const char *name_or_path, GError **error);

/* One section that sets nothing. */
suite *suite_blank(void);

void suite_free(suite *s);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(suite, suite_free)

/* The names of those that come with the program. */
GPtrArray *suite_names(void);

#endif
