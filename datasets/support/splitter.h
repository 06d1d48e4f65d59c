/* Cuts the lines of a CSV file into fields, through libcsv. A quoted field can span lines. */
#ifndef DATASETS_SUPPORT_SPLITTER_H
#define DATASETS_SUPPORT_SPLITTER_H

#include "support/lines.h"

#include <csv.h>

typedef struct splitter {
    struct csv_parser parser;
    char separator;
    GString *text; /* each field ends with a zero */
    GArray *starts;
    size_t filled; /* the fields up to the last that is not empty */
    bool complete;
} splitter;

/* Spaces in a row count as one separator. */
splitter splitter_new(char separator);
void splitter_clear(splitter *s);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(splitter, splitter_clear)

typedef enum split_result { SPLIT_ROW, SPLIT_UNFINISHED, SPLIT_STRAY_QUOTE } split_result;

split_result splitter_take(splitter *s, const line_reader *lines);

/* Empty past the last. */
static inline char *splitter_field(const splitter *s, size_t index) {
    return index < s->filled ? s->text->str + g_array_index(s->starts, size_t, index) : "";
}

#endif
