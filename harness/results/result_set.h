/* Reading result files. */
#ifndef HARNESS_RESULTS_RESULT_SET_H
#define HARNESS_RESULTS_RESULT_SET_H

#include "results/record.h"
#include "support/errors.h"

typedef struct result_set {
    json_t *runs;  /* each with its "file", and its records in "cases" */
    json_t *notes; /* strings that say what was left out */
} result_set;

/* `paths` ends with NULL. Copies of a run count once. Fails unless some file has a case. Clear the
 * set even then. */
bool result_set_read(result_set *set, char **paths, GError **error);

/* Whether their first lines say the same, as those of a run and its copy do. */
bool runs_open_alike(const json_t *one, const json_t *other);

/* shards.c */
void result_set_note_shards(result_set *set);

/* It may have no case. */
bool result_set_read_one(result_set *set, const char *path, GError **error);

void result_set_clear(result_set *set);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(result_set, result_set_clear)

#endif
