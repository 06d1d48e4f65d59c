#include "support/files.h"

#include "support/temporaries.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

bool is_same_file(const char *one, const char *other) {
    struct stat a;
    struct stat b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

GBytes *file_read(const char *path, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        set_error(error, "%s: %s", path, g_strerror(errno));
        return nullptr;
    }
    if (!S_ISREG(status.st_mode) || status.st_size == 0) {
        set_error(error, "%s: %s", path,
                  S_ISREG(status.st_mode) ? "the file is empty" : "not a file");
        return nullptr;
    }
    g_autoptr(GError) cause = nullptr;
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(path, FALSE, &cause);
    if (g_error_matches(cause, G_FILE_ERROR, G_FILE_ERROR_NOMEM))
        set_error(error, "%s: its %lld bytes are past the limit on this process's memory", path,
                  (long long)status.st_size);
    else if (cause)
        set_error(error, "%s", cause->message);
    return mapped ? g_mapped_file_get_bytes(mapped) : nullptr;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *folder_names(const char *path) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = g_dir_open(path, 0, nullptr);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (name[0] != '.')
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

bool file_may_change(const char *path, GError **error) {
    struct stat status;
    return stat(path, &status) != 0 || (status.st_mode & 0222 && access(path, W_OK) == 0) ||
           fail(error, "%s: the file is read-only", path);
}

/* One that will replace a file gets its permissions. Sets errno if it fails. */
static FILE *open_temporary(char *name, const char *target) {
    struct stat old;
    const bool replaces = stat(target, &old) == 0;
    const sigset_t before = signals_hold();
    const int descriptor = g_mkstemp_full(name, O_WRONLY | O_CLOEXEC, replaces ? 0600 : 0666);
    if (descriptor >= 0)
        temporaries_note(name);
    signals_release(&before);
    if (descriptor >= 0 && replaces)
        fchmod(descriptor, old.st_mode & 0777);
    return descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
}

file_batch file_batch_new(void) {
    return (file_batch){g_ptr_array_new_with_free_func(g_free), temporaries_count()};
}

/* Streams, where g_file_set_contents would need a copy of gigabytes of labels. */
bool file_batch_add(file_batch *b, const char *path, file_writer *writer, const void *content,
                    GError **error) {
    /* The file behind a link is replaced, not the link. */
    char resolved[PATH_MAX];
    const char *target = realpath(path, resolved) ? resolved : path;
    if (target != path && !g_file_test(target, G_FILE_TEST_IS_REGULAR))
        return fail(error, "%s: not a file", path);
    if (!file_may_change(path, error))
        return false;
    g_autofree char *temporary = g_strconcat(target, ".XXXXXX", nullptr);
    FILE *file = open_temporary(temporary, target);
    if (!file)
        return fail_errno(error, path);
    const bool is_written = writer(file, content, error);
    if (!is_written)
        g_prefix_error(error, "%s: ", path);
    const bool has_failed = ferror(file);
    const bool is_stored = fclose(file) == 0 && !has_failed;
    if (!is_written || !is_stored)
        return is_written && fail_errno(error, path);
    g_ptr_array_add(b->paths, g_steal_pointer(&temporary));
    g_ptr_array_add(b->paths, g_strdup(target));
    return true;
}

bool file_batch_commit(const file_batch *b, GError **error) {
    const sigset_t before = signals_hold();
    bool is_moved = true;
    for (guint i = 0; i < b->paths->len && is_moved; i += 2)
        is_moved = rename(b->paths->pdata[i], b->paths->pdata[i + 1]) == 0 ||
                   fail_errno(error, (char *)b->paths->pdata[i + 1]);
    signals_release(&before);
    return is_moved;
}

void file_batch_clear(file_batch *b) {
    temporaries_remove_above(b->temporaries_before);
    g_clear_pointer(&b->paths, g_ptr_array_unref);
}

bool file_write(const char *path, file_writer *writer, const void *content, GError **error) {
    g_auto(file_batch) b = file_batch_new();
    return file_batch_add(&b, path, writer, content, error) && file_batch_commit(&b, error);
}

file_writer *file_writer_for(const char *path, const file_format *formats, const char *subject,
                             GError **error) {
    g_autoptr(GString) known = g_string_new(nullptr);
    for (const file_format *format = formats; format->extension; format++) {
        if (has_extension(path, format->extension))
            return format->writer;
        if (format != formats)
            g_string_append(known, format[1].extension ? ", " : " or ");
        g_string_append(known, format->extension);
    }
    set_error(error, "%s: %s saved as %s", path, subject, known->str);
    return nullptr;
}

bool write_all(int descriptor, const char *data, size_t bytes, off_t offset) {
    while (bytes > 0) {
        ssize_t written = pwrite(descriptor, data, bytes, offset);
        if (written <= 0)
            return false;
        data += written;
        offset += written;
        bytes -= (size_t)written;
    }
    return true;
}
