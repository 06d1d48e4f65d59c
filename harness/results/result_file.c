#include "results/result_file.h"

#include "build_info.h"
#include "support/files.h"

#include <unistd.h>

struct result_file {
    char *path;
    FILE *stream;
    size_t cases;
};

static json_t *shell_command(char **arguments) {
    g_autoptr(GString) command = g_string_new("worldbench");
    while (*++arguments) {
        bool plain = g_regex_match_simple("^[A-Za-z0-9_.,:=/+-]+\\z", *arguments, G_REGEX_RAW, 0);
        g_autofree char *word = plain ? g_strdup(*arguments) : g_shell_quote(*arguments);
        g_string_append_printf(command, " %s", word);
    }
    return json_from_bytes(command->str);
}

json_t *own_build(void) {
    return json_pack("{ss ss ss ss ss}", "version", BUILD_VERSION, "commit", BUILD_COMMIT,
                     "committed", BUILD_COMMITTED, "compiler", BUILD_COMPILER, "flags",
                     BUILD_FLAGS);
}

result_file *result_file_create(const char *path, GError **error) {
    FILE *stream = fopen(path, "wxe");
    if (!stream) {
        set_error(error, "%s: %s", path,
                  errno == EEXIST ? "the file exists, and results are never overwritten"
                                  : g_strerror(errno));
        return NULL;
    }
    return g_memdup2(&(result_file){g_strdup(path), stream, 0}, sizeof(result_file));
}

bool result_file_begin_run(result_file *file, json_t *build, const json_t *machine, char **command,
                           GError **error) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *started = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    g_autoptr(json_t) run =
        json_pack("{ss si ss so sO}", "type", "run", "format", RESULT_FORMAT, "started", started,
                  "command", shell_command(command), "machine", machine);
    json_object_update_missing(run, build);
    return result_file_append(file, run, error);
}

bool result_file_append(result_file *file, const json_t *record, GError **error) {
    if (json_dumpf(record, file->stream, JSON_LINE) != 0 || fputc('\n', file->stream) == EOF ||
        fflush(file->stream) != 0)
        return fail_errno(error, file->path);
    file->cases += json_text_is(record, "type", "case") ? 1 : 0;
    return true;
}

void result_file_close(result_file *file) {
    fclose(file->stream);
    if (file->cases == 0)
        unlink(file->path);
    g_free(file->path);
    g_free(file);
}
