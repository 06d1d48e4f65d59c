#include "report/document/table.h"

#include <string.h>

static json_t *add_cell(json_t *cells, const char *text, size_t length, bool numeric) {
    json_array_append_new(cells, json_pack("{ss% sb sb}", "text", text, length, "numeric", numeric,
                                           "first", json_array_size(cells) == 0));
    return json_array_get(cells, json_array_size(cells) - 1);
}

void table_add_column(json_t *table, const char *heading) {
    const bool numeric = g_str_has_suffix(heading, ">");
    const bool wraps = g_str_has_suffix(heading, "~");
    json_t *column = add_cell(json_object_get(table, "columns"), heading,
                              strlen(heading) - numeric - wraps, numeric);
    json_object_set_new(column, "wraps", json_boolean(wraps));
}

json_t *table_new(const char *title, size_t most_rows, const char *const *headings) {
    json_t *table = json_pack("{ss s[] s[] sI sb ss}", "caption", title, "columns", "rows",
                              "most_rows", (json_int_t)most_rows, "left_out", false, "remark", "");
    for (; *headings; headings++)
        table_add_column(table, *headings);
    return table;
}

json_t *table_add_row(json_t *table, const char *const *texts) {
    json_t *rows = json_object_get(table, "rows");
    if ((json_int_t)json_array_size(rows) == json_integer_at(table, "most_rows")) {
        json_object_set_new(table, "left_out",
                            json_integer(json_integer_at(table, "left_out") + 1));
        return nullptr;
    }
    const json_t *columns = json_object_get(table, "columns");
    json_t *cells = json_array();
    for (size_t i = 0; i < json_array_size(columns); i++)
        add_cell(cells, texts[i], strlen(texts[i]),
                 json_is_true(json_object_get(json_array_get(columns, i), "numeric")));
    json_t *row = json_pack("{so}", "cells", cells);
    json_array_append_new(rows, row);
    return row;
}
