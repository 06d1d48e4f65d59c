/* Reading a grid's file in a test. */
#ifndef TESTS_SUPPORT_GRIDS_H
#define TESTS_SUPPORT_GRIDS_H

#include "support/workspace.h"

/* The rows as 101/010, or the error. The path may be followed by `|key=value`, any number of times.
 */
char *describe_file(const char *path);

/* Writes the text first, unless it is NULL. `expected` is the rows, or part of the error. */
void assert_reads_as(const char *path, const char *text, const char *expected);

/* Writes a.npy. */
void write_npy_file(const char *type, const char *order, const char *shape, const char *data,
                    size_t bytes);

/* A table of ../shared/worlds, without its header. Skips the test if it is absent. */
GStrv shared_rows(const char *name);

#endif
