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

/* Fails if the file is there and is marked read-only, even for root. */
bool file_may_change(const char *path, GError **error);

/* Files that are written beside their places, and then all moved there. */
typedef struct file_batch {
    GPtrArray *paths; /* of each temporary file, and then of its place */
    size_t temporaries_before;
} file_batch;

file_batch file_batch_new(void);

bool file_batch_add(file_batch *b, const char *path, file_writer *writer, const void *content,
                    GError **error);
bool file_batch_commit(const file_batch *b, GError **error);

/* Removes every temporary file that was noted since the batch was made. */
void file_batch_clear(file_batch *b);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(file_batch, file_batch_clear)

/* A batch of one. */
bool file_write(const char *path, file_writer *writer, const void *content, GError **error);

#endif
