/* A table of plain text, as JSON for the templates. */
#ifndef HARNESS_REPORT_TABLE_H
#define HARNESS_REPORT_TABLE_H

#include "support/json.h"

#define TEXTS(...) ((const char *const[]){__VA_ARGS__, nullptr})

/* A heading that ends in > is over numbers, and one that ends in ~ over text long enough to wrap.
 */
json_t *table_new(const char *title, size_t most_rows, const char *const *headings);
void table_add_column(json_t *table, const char *heading);

/* Takes a text for each column. Returns the row, or NULL if the table is full. */
json_t *table_add_row(json_t *table, const char *const *texts);

#endif
