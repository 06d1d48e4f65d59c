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

/* Need not check its writes to `file`. */
typedef bool file_writer(FILE *file, const void *content, GError **error);

bool file_write(const char *path, file_writer *writer, const void *content, GError **error);

#endif
