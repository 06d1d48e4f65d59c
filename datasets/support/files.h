/* Reading a whole file, and writing one so that a failure leaves the old one alone. */
#ifndef DATASETS_SUPPORT_FILES_H
#define DATASETS_SUPPORT_FILES_H

#include "support/errors.h"

#include <errno.h>
#include <stdio.h>

/* Ignores case. The extension includes its dot. */
bool has_extension(const char *path, const char *extension);

bool is_same_file(const char *one, const char *other);

/* The bytes of a file, mapped, or NULL. */
GBytes *file_read(const char *path, GError **error);

/* The sorted names in a folder, without hidden ones. Empty if it cannot be read. */
GPtrArray *folder_names(const char *path);

/* Sets errno if it fails. */
bool write_all(int descriptor, const char *data, size_t bytes, off_t offset);

/* Need not check its writes to `file`. */
typedef bool file_writer(FILE *file, const void *content, GError **error);

/* Lists of these end with an entry that has no extension. */
typedef struct file_format {
    const char *extension;
    file_writer *writer;
} file_format;

/* The writer for a path's extension, or NULL. `subject` is such as "a grid is". */
file_writer *file_writer_for(const char *path, const file_format *formats, const char *subject,
                             GError **error);

bool file_write(const char *path, file_writer *writer, const void *content, GError **error);

#endif
