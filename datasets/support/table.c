#include "support/table.h"

#include "support/files.h"
#include "support/params.h"

#include <csv.h>
#include <math.h>
#include <string.h>

enum { MOST_TITLE_LINES = 100, LONGEST_NUMBER = 400 };
static const char SEPARATORS[] = ",;\t| ";

/* The fields of one row, which can span lines. */
typedef struct splitter {
    struct csv_parser parser;
    GString *text; /* each field ends with a zero */
    GArray *starts;
    size_t filled; /* the fields up to the last that is not empty */
    bool complete;
} splitter;

static void splitter_clear(splitter *s) {
    csv_free(&s->parser);
    g_string_free(s->text, TRUE);
    g_array_unref(s->starts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(splitter, splitter_clear)

static splitter splitter_new(char separator) {
    splitter s = {.text = g_string_new(NULL),
                  .starts = g_array_new(FALSE, FALSE, sizeof(size_t)),
                  .complete = true};
    csv_init(&s.parser, 0);
    csv_set_delim(&s.parser, (unsigned char)separator);
    return s;
}

static void add_field(void *field, size_t length, void *user) {
    splitter *s = user;
    if (length == 0 && csv_get_delim(&s->parser) == ' ')
        return;
    g_array_append_val(s->starts, s->text->len);
    g_string_append_len(s->text, field, (gssize)length);
    g_string_append_c(s->text, '\0');
    s->filled = length ? s->starts->len : s->filled;
}

static void end_row(int terminator, void *user) {
    (void)terminator;
    ((splitter *)user)->complete = true;
}

/* Returns whether the line ends a row. */
static bool split_line(splitter *s, const line_reader *lines) {
    if (s->complete) {
        g_string_truncate(s->text, 0);
        g_array_set_size(s->starts, 0);
        s->filled = 0;
        s->complete = false;
    }
    /* A tab at the start is an empty field. */
    csv_parse(&s->parser, lines->untrimmed,
              (size_t)(lines->text - lines->untrimmed) + lines->length, add_field, end_row, s);
    csv_parse(&s->parser, "\n", 1, add_field, end_row, s);
    return s->complete;
}

static char *field_at(const splitter *s, size_t index) {
    return index < s->filled ? s->text->str + g_array_index(s->starts, size_t, index) : "";
}

typedef struct layout {
    char separator;
    bool has_header;
    size_t width;
    size_t places[TABLE_MAX_COLUMNS]; /* from 1; 0 if absent */
    const char *repeated;
} layout;

static bool is_header(const splitter *s, const table_format *format, layout *found) {
    *found = (layout){.has_header = true, .width = s->starts->len};
    for (size_t i = 0; i < s->filled; i++) {
        /* NumPy writes a header as a comment. */
        char *name = field_at(s, i) + strspn(field_at(s, i), "# ");
        for (size_t column = 0; *name && format->names[column]; column++) {
            if (!same_name(g_strchomp(name), format->names[column]))
                continue;
            found->repeated = found->places[column] ? format->names[column] : found->repeated;
            found->places[column] = i + 1;
        }
    }
    const size_t mark =
        csv_get_delim((struct csv_parser *)&s->parser) == ' ' && g_str_equal(field_at(s, 0), "#");
    for (size_t column = 0; format->names[column]; column++) {
        if (column < format->required && !found->places[column])
            return false;
        found->places[column] -= found->places[column] ? mark : 0;
    }
    return true;
}

static bool is_bare_row(const splitter *s, const table_format *format, layout *found) {
    *found = (layout){.width = s->filled};
    if (s->filled < format->required || s->filled > g_strv_length((char **)format->names))
        return false;
    for (size_t column = 0; column < s->filled; column++)
        found->places[column] = column + 1;
    const char *number = field_at(s, format->required - 1);
    return *number && !number[strspn(number, "0123456789+-.,eE")];
}

typedef bool line_test(const splitter *, const table_format *, layout *);

/* Commas come last, since they can also be inside the numbers of a row without a header. */
static bool passes(const line_reader *lines, const table_format *format, line_test *test,
                   layout *found) {
    for (const char *separator = SEPARATORS + 1;; separator++) {
        const char tried = *(*separator ? separator : SEPARATORS);
        g_auto(splitter) s = splitter_new(tried);
        const bool passed =
            split_line(&s, lines) && test(&s, format, found) &&
            !(tried == ' ' && g_strstr_len(lines->text, (gssize)lines->length, ", "));
        found->separator = tried;
        if (passed || !*separator)
            return passed;
    }
}

/* Leaves the reader before the first row. */
static bool find_layout(line_reader *lines, const table_format *format, layout *found,
                        GError **error) {
    line_reader ahead = *lines;
    for (size_t seen = 0; seen < MOST_TITLE_LINES && lines_next(&ahead); seen++) {
        if (!passes(&ahead, format, is_header, found))
            continue;
        *lines = ahead;
        return !found->repeated ||
               fail_at_line(lines, error, "there are two columns named %s", found->repeated);
    }
    ahead = *lines;
    bool any;
    do
        any = lines_next(&ahead);
    while (any && *ahead.text == '#');
    if (any && passes(&ahead, format, is_bare_row, found))
        return true;
    g_autoptr(GString) names = g_string_new(format->names[0]);
    for (size_t column = 1; column < format->required; column++)
        g_string_append_printf(names, ",%s", format->names[column]);
    ahead.number = MAX(ahead.number, 1);
    return fail_at_line(&ahead, error, "there is no header with the columns %s", names->str);
}

static bool take_row(const splitter *s, const layout *l, const table_format *format, table_row *row,
                     GError **error) {
    if (s->filled > l->width)
        return fail_at_line(&row->lines, error, "this row has %zu fields, and the %s has %zu",
                            s->filled, l->has_header ? "header" : "first", l->width);
    for (size_t column = 0; format->names[column]; column++) {
        row->fields[column] = l->places[column] ? field_at(s, l->places[column] - 1) : NULL;
        if (row->fields[column] && !*row->fields[column])
            return fail_at_line(&row->lines, error, "%s is missing", format->names[column]);
    }
    return true;
}

bool table_read(const char *path, const table_format *format, void *user, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, error);
    table_row row = {.names = format->names};
    layout found;
    if (!bytes || !lines_open(&row.lines, path, bytes, error) ||
        !find_layout(&row.lines, format, &found, error))
        return false;
    row.separator = found.separator;
    g_auto(splitter) s = splitter_new(found.separator);
    size_t row_start = 0;
    while (lines_next(&row.lines)) {
        row_start = s.complete ? row.lines.number : row_start;
        const bool is_comment =
            s.complete && *row.lines.text == '#' &&
            !memchr(row.lines.text, found.separator == ' ' ? 0 : found.separator, row.lines.length);
        if (!is_comment && split_line(&s, &row.lines) && s.filled &&
            !(take_row(&s, &found, format, &row, error) && format->take_row(user, &row, error)))
            return false;
    }
    row.lines.number = row_start;
    return s.complete || fail_at_line(&row.lines, error, "a quotation mark is never closed");
}

/* Such as 1,234, which is a thousand times more in English than in German. */
static bool could_be_thousands(const char *text, const char *mark) {
    const char *digits = text + strspn(text, "+-");
    return mark > digits && mark - digits <= 3 && *digits != '0' && strlen(mark + 1) == 3;
}

bool table_number(table_row *row, size_t column, double *value, GError **error) {
    const char *text = row->fields[column];
    const char *name = row->names[column];
    const char *mark = strpbrk(text, ".,");
    char plain[LONGEST_NUMBER];
    const char *start = text;
    if (mark && *mark == ',' && strlen(text) < sizeof plain) {
        g_strlcpy(plain, text, sizeof plain);
        plain[mark - text] = '.';
        start = plain;
    }
    char *end;
    *value = g_ascii_strtod(start, &end);
    if (end == start || end[strspn(end, " ")] || !isfinite(*value))
        return fail_at_line(&row->lines, error, "%s is '%.40s', not a finite number%s", name, text,
                            mark && strpbrk(mark + 1, ".,") ? " without thousands marks" : "");
    if (!mark || row->decimal_mark == *mark)
        return true;
    if (row->decimal_mark)
        return fail_at_line(&row->lines, error,
                            "%s is '%s', but earlier numbers have '%c' as their decimal mark", name,
                            text, row->decimal_mark);
    if (*mark == ',' && row->separator != ';' && could_be_thousands(text, mark))
        return fail_at_line(&row->lines, error,
                            "%s is '%s', where the comma could mark decimals or thousands; save "
                            "the numbers with a decimal point and no thousands marks",
                            name, text);
    row->decimal_mark = *mark;
    return true;
}
