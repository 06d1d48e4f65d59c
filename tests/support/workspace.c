#include "support/workspace.h"

#include <sys/wait.h>
#include <unistd.h>

static outcome last;

static const outcome *run_shell(const char *command) {
    g_clear_pointer(&last.out, g_free);
    g_clear_pointer(&last.err, g_free);
    g_autofree char *path = g_strconcat(BUILD_FOLDER "/bin:", g_getenv("PATH"), nullptr);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "PATH", path, TRUE);
    environment = g_environ_setenv(environment, "PLUGINS", BUILD_FOLDER "/tests", TRUE);
    environment = g_environ_unsetenv(environment, "WORLDBENCH_ISA");
    int status = 0;
    assert_true(g_spawn_sync(nullptr, (char *[]){"/bin/sh", "-c", (char *)command, nullptr},
                             environment, G_SPAWN_DEFAULT, nullptr, nullptr, &last.out, &last.err,
                             &status, nullptr));
    last.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return &last;
}

const outcome *shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return run_shell(command);
}

const outcome *expect(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (run_shell(command)->status != status)
        fail_msg("%s\nended with %d, not %d:\n%s%s", command, last.status, status, last.out,
                 last.err);
    return &last;
}

void expect_refusal(const char *command, const char *words) {
    assert_contains(expect(2, "%s", command)->err, words);
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("'%s' is not in:\n%s", part, text);
}

int workspace_enter(void **state) {
    *state = g_dir_make_tmp("worldbench-test-XXXXXX", nullptr);
    return *state ? chdir(*state) : -1;
}

int workspace_leave(void **state) {
    g_autofree char *folder = *state;
    g_autofree char *quoted = g_shell_quote(folder);
    return chdir("/") | shell("rm -r %s", quoted)->status;
}

void write_text(const char *path, const char *text) {
    assert_true(g_file_set_contents(path, text, -1, nullptr));
}

char *read_text(const char *path) {
    char *text = nullptr;
    assert_true(g_file_get_contents(path, &text, nullptr, nullptr));
    return text;
}

json_t *result_lines(const char *path, const char *type) {
    g_autofree char *text = read_text(path);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    json_t *found = json_array();
    for (char **line = lines; *line; line++) {
        g_autoptr(json_t) parsed = json_loads(*line, 0, nullptr);
        assert_non_null(parsed);
        if (json_text_is(parsed, "type", type))
            json_array_append(found, parsed);
    }
    return found;
}

void skip_unless(bool available, const char *what_is_missing) {
    if (available)
        return;
    print_message("Skipping tests that need %s\n", what_is_missing);
    skip();
}
