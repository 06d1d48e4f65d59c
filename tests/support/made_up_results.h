/* Result files with known times. They have only the fields that every case must have. */
#ifndef TESTS_SUPPORT_MADE_UP_RESULTS_H
#define TESTS_SUPPORT_MADE_UP_RESULTS_H

#include "support/workspace.h"

#include <stdio.h>

FILE *results_begin(const char *path, const char *cpu);

/* Starts a further run in the same file. */
void results_begin_commit(FILE *file, const char *cpu, const char *commit, const char *committed);

typedef struct made_up_case {
    const char *world, *kernel;
    const char *params; /* JSON; {} if NULL */
    double time;        /* 0 for a wrong answer */
    double wobble;     /* the share by which its five rounds stray, beyond a drift that all share */
    int threads;       /* 1 if 0 */
    int items;         /* 1000 if 0 */
    const char *isa;   /* baseline if NULL */
    bool steady;       /* without that drift */
    const char *phase; /* build if NULL */
} made_up_case;

void results_add(FILE *file, made_up_case c);

#endif
