#include "support/splitter.h"

splitter splitter_new(char separator) {
    splitter s = {.separator = separator,
                  .text = g_string_new(nullptr),
                  .starts = g_array_new(FALSE, FALSE, sizeof(size_t)),
                  .complete = true};
    csv_init(&s.parser, 0);
    csv_set_delim(&s.parser, (unsigned char)separator);
    return s;
}

void splitter_clear(splitter *s) {
    csv_free(&s->parser);
    g_string_free(s->text, TRUE);
    g_array_unref(s->starts);
}

static void add_field(void *field, size_t length, void *user) {
    splitter *s = user;
    if (length == 0 && s->separator == ' ')
        return;
    g_array_append_val(s->starts, s->text->len);
    g_string_append_len(s->text, field, (gssize)length);
    g_string_append_c(s->text, '\0');
    s->filled = length ? s->starts->len : s->filled;
}

static void end_row(int, void *user) {
    ((splitter *)user)->complete = true;
}

static void start_row(splitter *s, unsigned char options) {
    csv_set_opts(&s->parser, options);
    g_string_truncate(s->text, 0);
    g_array_set_size(s->starts, 0);
    s->filled = 0;
    s->complete = false;
}

/* Untrimmed, since a tab at the start is an empty field. */
static split_result parse(splitter *s, const line_reader *lines) {
    const size_t length = (size_t)(lines->text - lines->untrimmed) + lines->length;
    if (csv_parse(&s->parser, lines->untrimmed, length, add_field, end_row, s) < length)
        return SPLIT_STRAY_QUOTE;
    csv_parse(&s->parser, "\n", 1, add_field, end_row, s);
    return s->complete ? SPLIT_ROW : SPLIT_UNFINISHED;
}

/* A stray quotation mark is harmless within a line. But it could swallow the lines after it, so a
 * row that goes on must be quoted properly. */
split_result splitter_take(splitter *s, const line_reader *lines) {
    if (s->complete) {
        start_row(s, 0);
        if (parse(s, lines) == SPLIT_ROW)
            return SPLIT_ROW;
        csv_fini(&s->parser, nullptr, nullptr, nullptr);
        start_row(s, CSV_STRICT);
    }
    return parse(s, lines);
}
