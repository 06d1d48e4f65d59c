/* CSV files with named columns, as people and spreadsheets save them: separated by commas,
 * semicolons, tabs, bars or spaces; with columns in any order and case, and others beside them;
 * with a title above the header, blank rows and `#` comments. A file without a header must have
 * just the wanted columns, in their order. */
#ifndef DATASETS_SUPPORT_TABLE_H
#define DATASETS_SUPPORT_TABLE_H

#include "support/lines.h"
#include "support/params.h"

constexpr int TABLE_MAX_COLUMNS = 6;

/* clang-format off */
#define HEADER_PARAM                                                                               \
    {"header", WB_PARAM_CHOICE, "auto", "whether a first row such as 0,1 only numbers the columns",   \
     .choices = WB_CHOICES("auto", "yes", "no")}
#define TABLE_PARAMS                                                                               \
    HEADER_PARAM, {"ignore", WB_PARAM_TEXT, "", .summary = "columns to pass over, such as z or id"}
/* clang-format on */

typedef struct table_row {
    line_reader lines; /* for fail_at_line */
    const char *const *names;
    const char *fields[TABLE_MAX_COLUMNS]; /* NULL for a column that the file lacks */
    char separator;
    char decimal_mark; /* the first that the file has used */
} table_row;

typedef struct table_format {
    /* Ends with NULL. One that is not required may have several spellings, as in "id|fid". */
    const char *names[TABLE_MAX_COLUMNS + 1];
    size_t required; /* the first so many; the last two of them are numbers */
    bool (*take_row)(void *user, table_row *row, GError **error);
    size_t most_rows; /* or 0 */
    /* The last so many names count only in a header. Of those, the last so many would change the
     * answer but cannot be used, so they must hold one value throughout. */
    size_t named_only, constant;
} table_format;

/* `values` holds the TABLE_PARAMS, or is NULL. */
bool table_read(const char *path, const table_format *format, const json_t *values, void *user,
                GError **error);

/* Whether the file can be read and has the required columns. */
bool table_has_columns(const char *path, const table_format *format);

/* The same, and names them. */
bool table_has_header(const char *path, const table_format *format);

/* A finite number, with a decimal point or comma. */
bool table_number(table_row *row, size_t column, double *value, GError **error);
bool table_whole_number(table_row *row, size_t column, double *value, GError **error);

#endif
