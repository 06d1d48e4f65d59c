/* The findings of `gate` or `compare`, for people and for CI. */
#ifndef HARNESS_GATE_FINDINGS_H
#define HARNESS_GATE_FINDINGS_H

#include "gate/verdict.h"

typedef struct findings {
    const char *command;
    char *sides[2]; /* what the old and the new are */
    GPtrArray *all; /* of finding */
    json_t *notes;  /* strings */
} findings;

findings findings_new(const char *command);
void findings_clear(findings *found);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(findings, findings_clear)

/* Takes it over, and prints it. */
void findings_add(findings *found, finding *f);

bool findings_fail(const findings *found);
size_t findings_undecided(const findings *found);
bool findings_all_skipped(const findings *found);

/* Prints the last lines, and writes the files whose paths are not NULL. */
bool findings_conclude(const findings *found, const char *markdown, const char *junit,
                       GError **error);

#endif
