#include "results/result_file.h"

#include "build_info.h"
#include "support/files.h"
#include "support/temporaries.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* How every result file starts. */
static const char OPENING[] = "{\"type\":\"run\"";

struct result_file {
    char *path;
    int descriptor;
    bool is_kept;
};

char *shell_word(const char *text) {
    return g_regex_match_simple("^[A-Za-z0-9_.,:=/+-]+\\z", text, G_REGEX_RAW, 0)
               ? g_strdup(text)
               : g_shell_quote(text);
}

static json_t *shell_command(char **arguments) {
    g_autoptr(GString) command = g_string_new("worldbench");
    while (*++arguments) {
        g_autofree char *word = shell_word(*arguments);
        g_string_append_printf(command, " %s", word);
    }
    return json_from_bytes(command->str);
}

json_t *own_build(void) {
    return json_pack("{ss ss ss ss ss}", "version", BUILD_VERSION, "commit", BUILD_COMMIT,
                     "committed", BUILD_COMMITTED, "compiler", BUILD_COMPILER, "flags",
                     BUILD_FLAGS);
}

bool is_result_file(const char *path) {
    g_autoptr(GBytes) bytes = file_read(path, nullptr);
    return bytes && g_bytes_get_size(bytes) >= strlen(OPENING) &&
           memcmp(g_bytes_get_data(bytes, nullptr), OPENING, strlen(OPENING)) == 0;
}

static result_file *open_locked(const char *path, bool must_be_new, GError **error) {
    const int descriptor =
        open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | (must_be_new ? O_EXCL : 0), 0666);
    if (descriptor < 0)
        set_error(error, "%s: %s", path,
                  errno == EEXIST ? "the file exists, and results are never overwritten; run "
                                    "--resume would complete it"
                                  : g_strerror(errno));
    else if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        set_error(error, "%s: not a file", path);
    else if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        set_error(error, "%s: another run is writing it", path);
    else
        return g_memdup2(&(result_file){g_strdup(path), descriptor, !must_be_new},
                         sizeof(result_file));
    if (descriptor >= 0)
        close(descriptor);
    return nullptr;
}

result_file *result_file_create(const char *path, GError **error) {
    return open_locked(path, true, error);
}

result_file *result_file_reopen(const char *path, GError **error) {
    return file_may_change(path, error) ? open_locked(path, false, error) : nullptr;
}

bool result_file_lacks_run(const result_file *file) {
    g_autoptr(GBytes) bytes = file_read(file->path, nullptr);
    size_t size = 0;
    const char *text = bytes ? g_bytes_get_data(bytes, &size) : "";
    return bytes
               ? !memchr(text, '\n', size) && memcmp(text, OPENING, MIN(size, strlen(OPENING))) == 0
               : lseek(file->descriptor, 0, SEEK_END) == 0;
}

bool result_file_empty(result_file *file, GError **error) {
    return ftruncate(file->descriptor, 0) == 0 || fail_errno(error, file->path);
}

bool result_file_mend(result_file *file, GError **error) {
    g_autoptr(GBytes) bytes = file_read(file->path, error);
    if (!bytes)
        return false;
    size_t size;
    const char *text = g_bytes_get_data(bytes, &size);
    size_t start = size;
    while (start && g_ascii_isspace(text[start - 1]))
        start--;
    while (start && text[start - 1] != '\n')
        start--;
    g_autoptr(json_t) last = json_loadb(text + start, size - start, 0, nullptr);
    const bool is_mended = last || !start
                               ? text[size - 1] == '\n' || write(file->descriptor, "\n", 1) == 1
                               : ftruncate(file->descriptor, (off_t)start) == 0;
    return is_mended || fail_errno(error, file->path);
}

bool result_file_begin_run(result_file *file, json_t *build, const json_t *machine, char **command,
                           GError **error) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *started = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    g_autoptr(json_t) run =
        json_pack("{ss si ss so sO}", "type", "run", "format", RESULT_FORMAT, "started", started,
                  "command", shell_command(command), "machine", machine);
    json_object_update_missing(run, build);
    /* A shard may rightly have no case. */
    file->is_kept = json_object_get(run, "shard") &&
                    json_integer_at(json_object_get(run, "shard"), "cases") == 0;
    return result_file_append(file, run, error);
}

/* Signals wait, and a failed write is taken back, so only SIGKILL can tear a line. */
bool result_file_append(result_file *file, const json_t *record, GError **error) {
    g_autofree char *text = json_dumps(record, JSON_LINE);
    g_autofree char *line = text ? g_strconcat(text, "\n", nullptr) : nullptr;
    const off_t end = lseek(file->descriptor, 0, SEEK_END);
    const sigset_t before = signals_hold();
    const bool is_stored = (line && write_all(file->descriptor, line, strlen(line), end) &&
                            fdatasync(file->descriptor) == 0) ||
                           fail_errno(error, file->path);
    if (!is_stored && ftruncate(file->descriptor, end) != 0)
        g_prefix_error(error, "its last line is torn: ");
    signals_release(&before);
    file->is_kept |= is_stored && json_text_is(record, "type", "case");
    return is_stored;
}

void result_file_close(result_file *file) {
    if (!file->is_kept)
        unlink(file->path);
    close(file->descriptor);
    g_free(file->path);
    g_free(file);
}
