/* CSV files with named columns, as people and spreadsheets save them: separated by commas,
 * semicolons, tabs, bars or spaces; with columns in any order and case, and others beside them;
 * with a title above the header, blank rows and `#` comments. A file without a header must have
 * just the wanted columns, in their order. */
#ifndef DATASETS_SUPPORT_TABLE_H
#define DATASETS_SUPPORT_TABLE_H

#include "support/lines.h"

constexpr int TABLE_MAX_COLUMNS = 6;

typedef struct table_row {
    line_reader lines; /* for fail_at_line */
    const char *const *names;
    const char *fields[TABLE_MAX_COLUMNS]; /* NULL for a column that the file lacks */
    char separator;
    char decimal_mark; /* the first that the file has used */
} table_row;

typedef struct table_format {
    const char *names[TABLE_MAX_COLUMNS + 1]; /* ends with NULL */
    size_t required; /* the first so many; the last two of them are numbers */
    bool (*take_row)(void *user, table_row *row, GError **error);
    size_t most_rows; /* or 0 */
} table_format;

bool table_read(const char *path, const table_format *format, void *user, GError **error);

/* Whether the file can be read and has the required columns. */
bool table_has_columns(const char *path, const table_format *format);

/* The same, and names them. */
bool table_has_header(const char *path, const table_format *format);

/* A finite number, with a decimal point or comma. */
bool table_number(table_row *row, size_t column, double *value, GError **error);
bool table_whole_number(table_row *row, size_t column, double *value, GError **error);

#endif
