/* Writing a result file: JSON Lines, one line at a time. */
#ifndef HARNESS_RESULTS_RESULT_FILE_H
#define HARNESS_RESULTS_RESULT_FILE_H

#include "support/errors.h"
#include "support/json.h"

constexpr int RESULT_FORMAT = 1;

typedef struct result_file result_file;

/* The version, commit, compiler and flags of this program. */
json_t *own_build(void);

/* Quoted if a shell needs that. */
char *shell_word(const char *text);

bool is_result_file(const char *path);

/* Each locks the file against other runs, or returns NULL. For the first, it must not exist. */
result_file *result_file_create(const char *path, GError **error);
result_file *result_file_reopen(const char *path, GError **error);

/* Whether it is empty, or was cut off within its first line. */
bool result_file_lacks_run(const result_file *file);
bool result_file_empty(result_file *file, GError **error);

/* Drops a torn last line. */
bool result_file_mend(result_file *file, GError **error);

bool result_file_begin_run(result_file *file, json_t *build, const json_t *machine, char **command,
                           GError **error);
bool result_file_append(result_file *file, const json_t *record, GError **error);

/* A run that was begun and got no case is removed, so that the corrected command can be run again.
 */
void result_file_close(result_file *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(result_file, result_file_close)

#endif
