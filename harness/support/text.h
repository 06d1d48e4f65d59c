/* Numbers and lines for people. */
#ifndef HARNESS_SUPPORT_TEXT_H
#define HARNESS_SUPPORT_TEXT_H

#include <glib.h>
#include <stdio.h>

constexpr int TEXT_COLUMNS = 100;

/* Returned by value, so that a call can stand in an argument list. Each shows "-" for NAN. */
typedef struct figure {
    char text[32];
} figure;

figure format_time(double nanoseconds); /* 1.23 ms */
figure format_count(double count);      /* 4.19 M */
figure format_bytes(double bytes);      /* 16.0 MiB */
figure format_ratio(double ratio);      /* 12.3x */
figure format_percent(double share);    /* 2.5% */

/* The columns that text takes on a terminal. */
size_t text_width(const char *text);

/* Valid UTF-8 without control characters. */
char *text_printable(const char *text);

/* The same, and cut in the middle if it is wider than `columns`. */
char *text_shorten(const char *text, size_t columns);

/* Prints a line in TEXT_COLUMNS, with `indent` spaces before any further lines that it needs. */
void text_print_wrapped(FILE *out, size_t indent, const char *format, ...) G_GNUC_PRINTF(3, 4);

#endif
