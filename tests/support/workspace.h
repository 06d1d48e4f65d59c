/* For tests that use files and the program. Each runs in a new, empty folder. */
#ifndef TESTS_SUPPORT_WORKSPACE_H
#define TESTS_SUPPORT_WORKSPACE_H

#include "support/json.h"
#include "support/testing.h"

#include <string.h>

#define SHARED_WORLDS SOURCE_FOLDER "/../shared/worlds"

int workspace_enter(void **state);
int workspace_leave(void **state);
#define workspace_test(test) cmocka_unit_test_setup_teardown(test, workspace_enter, workspace_leave)

void write_text(const char *path, const char *text);
char *read_text(const char *path);

typedef struct outcome {
    int status;
    char *out, *err;
} outcome;

/* Runs a shell command in which `worldbench` is the program under test and $PLUGINS holds the test
 * plug-ins. The outcome lasts until the next call. */
const outcome *shell(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The same, for a command that must end with this status. */
const outcome *expect(int status, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A command that must be refused with a message that holds `words`. */
void expect_refusal(const char *command, const char *words);

void assert_contains(const char *text, const char *part);

/* The lines of a result file that have this type. */
json_t *result_lines(const char *path, const char *type);

/* Skips the test, saying so, unless `available`. */
void skip_unless(bool available, const char *what_is_missing);

static inline void skip_if_sanitized(void) {
#ifdef __SANITIZE_ADDRESS__
    skip_unless(false, "a build without sanitizers");
#endif
}

#endif
