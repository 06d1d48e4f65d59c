/* The lines of a text file as people save it: with a BOM or not, and ended by LF, CRLF or CR. */
#ifndef DATASETS_SUPPORT_LINES_H
#define DATASETS_SUPPORT_LINES_H

#include "support/errors.h"

typedef struct line_reader {
    const char *path;
    const char *next, *end;
    const char *next_feed; /* the first LF from `next` on, or `end` */
    size_t number;         /* of the line in hand, from 1 */
    const char *text;      /* the line in hand, without the white space around it */
    size_t length;
    const char *untrimmed; /* where it starts, with that white space */
} line_reader;

size_t bom_length(const char *text, size_t size);

/* Refuses UTF-16 and binary files. The bytes must outlive the reader. */
bool lines_open(line_reader *lines, const char *path, GBytes *bytes, GError **error);

/* Moves to the next line that is not blank. */
bool lines_next(line_reader *lines);

/* How many more of those there are. */
size_t lines_left(line_reader lines);

#define fail_at_line(lines, error, ...)                                                            \
    (set_error(error, __VA_ARGS__),                                                                \
     g_prefix_error(error, "%s:%zu: ", (lines)->path, (lines)->number), false)

#endif
