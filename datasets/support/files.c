#include "support/files.h"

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

/* Streams, where g_file_set_contents would need a copy of gigabytes of labels. */
bool file_write(const char *path, file_writer *writer, const void *content, GError **error) {
    /* The file behind a link is replaced, not the link. */
    char resolved[PATH_MAX];
    const char *target = realpath(path, resolved) ? resolved : path;
    if (target != path && !g_file_test(target, G_FILE_TEST_IS_REGULAR))
        return fail(error, "%s: not a file", path);
    g_autofree char *temporary = g_strconcat(target, ".XXXXXX", nullptr);
    int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    FILE *file = descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
    if (!file)
        return fail_errno(error, path);
    bool written = writer(file, content, error);
    if (!written)
        g_prefix_error(error, "%s: ", path);
    bool stored = !ferror(file);
    stored = fclose(file) == 0 && stored;
    if (written && !(stored && rename(temporary, target) == 0))
        written = fail_errno(error, path);
    if (!written)
        unlink(temporary);
    return written;
}

file_writer *file_writer_for(const char *path, const file_format *formats, const char *subject,
                             GError **error) {
    g_autoptr(GString) known = g_string_new(nullptr);
    for (const file_format *format = formats; format->extension; format++) {
        if (has_extension(path, format->extension))
            return format->writer;
        g_string_append(known, format == formats ? "" : format[1].extension ? ", " : " or ");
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
