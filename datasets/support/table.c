#include "support/table.h"

#include "support/files.h"
#include "support/splitter.h"

#include <math.h>
#include <string.h>

constexpr int MOST_TITLE_LINES = 100;
constexpr int LONGEST_NUMBER = 400;
static const char SEPARATORS[] = ",;\t| ";

typedef struct layout {
    char separator;
    bool has_header;
    size_t width;
    size_t places[TABLE_MAX_COLUMNS]; /* from 1; 0 if absent */
    const char *repeated;
    bool is_numbered; /* its first row counts from 0, as pandas names columns */
} layout;

static bool is_spelling(const char *name, const char *spellings) {
    const size_t length = strlen(name);
    for (const char *at = spellings; at; at = strchr(at, '|') ? strchr(at, '|') + 1 : nullptr)
        if (g_ascii_strncasecmp(at, name, length) == 0 && (!at[length] || at[length] == '|'))
            return true;
    return false;
}

static size_t count_names(const table_format *format) {
    return g_strv_length((char **)format->names);
}

static bool is_header(const splitter *s, const table_format *format, layout *found) {
    *found = (layout){.has_header = true, .width = s->starts->len};
    for (size_t i = 0; i < s->filled; i++) {
        /* NumPy writes a header as a comment. */
        char *name = splitter_field(s, i) + strspn(splitter_field(s, i), "# ");
        for (size_t column = 0; *name && format->names[column]; column++) {
            if (!is_spelling(g_strchomp(name), format->names[column]) ||
                (found->places[column] && strchr(format->names[column], '|')))
                continue;
            found->repeated = found->places[column] ? format->names[column] : found->repeated;
            found->places[column] = i + 1;
        }
    }
    const size_t mark = s->separator == ' ' && g_str_equal(splitter_field(s, 0), "#");
    for (size_t column = 0; format->names[column]; column++) {
        if (column < format->required && !found->places[column])
            return false;
        found->places[column] -= found->places[column] ? mark : 0;
    }
    found->width -= mark;
    return true;
}

/* Takes the fields from `first` on as the wanted columns, in their order. */
static bool place_in_order(const splitter *s, size_t first, const table_format *format,
                           layout *found) {
    *found = (layout){.width = s->filled, .is_numbered = true};
    if (s->filled < first + format->required ||
        s->filled > first + count_names(format) - format->named_only)
        return false;
    for (size_t column = 0; first + column < s->filled; column++) {
        const char *field = splitter_field(s, first + column);
        found->places[column] = first + column + 1;
        found->is_numbered &= field[0] == (char)('0' + column) && !field[1];
    }
    return true;
}

/* Whatever its names are. An empty first one heads an index. */
static bool is_any_header(const splitter *s, const table_format *format, layout *found) {
    const bool fits = place_in_order(s, !*splitter_field(s, 0), format, found);
    found->has_header = true;
    return fits;
}

/* pandas writes ",0,1" by default, which cannot be a row. */
static bool is_numbered_after_index(const splitter *s, const table_format *format, layout *found) {
    return !*splitter_field(s, 0) && is_any_header(s, format, found) && found->is_numbered;
}

static bool is_bare_row(const splitter *s, const table_format *format, layout *found) {
    if (!place_in_order(s, 0, format, found))
        return false;
    for (size_t column = format->required - 2; column < s->filled; column++) {
        const char *field = splitter_field(s, column);
        const bool is_number = *field && !field[strspn(field, "0123456789+-.,eE")];
        const double value = g_ascii_strtod(field, nullptr);
        /* A fraction in a further column shows that the first is an index. */
        if (column < format->required ? !is_number : is_number && value != floor(value))
            return false;
    }
    return true;
}

static bool has_width(const splitter *s, const table_format *, layout *found) {
    return s->starts->len == found->width;
}

typedef bool line_test(const splitter *, const table_format *, layout *);

/* Commas come last, since they can also be inside the numbers of a row without a header. */
static bool passes(const line_reader *lines, const table_format *format, line_test *test,
                   layout *found) {
    for (const char *separator = SEPARATORS + 1;; separator++) {
        const char tried = *(*separator ? separator : SEPARATORS);
        g_auto(splitter) s = splitter_new(tried);
        const bool passed =
            splitter_take(&s, lines) == SPLIT_ROW && test(&s, format, found) &&
            !(tried == ' ' && g_strstr_len(lines->text, (gssize)lines->length, ", "));
        found->separator = tried;
        if (passed || !*separator)
            return passed;
    }
}

/* Such a comment counts only if the first row fits it, with whatever separator. */
static bool has_header_as_comment(line_reader lines, const line_reader *first_row,
                                  const table_format *format, layout *found) {
    while (lines_next(&lines) && lines.number < first_row->number)
        if (passes(&lines, format, is_header, found) && passes(first_row, format, has_width, found))
            return true;
    return false;
}

static bool next_uncommented(line_reader *lines) {
    while (lines_next(lines))
        if (*lines->text != '#')
            return true;
    return false;
}

/* A line that starts with # may also be a header whose first column is a number. */
static bool find_header(line_reader *lines, const table_format *format, layout *found,
                        size_t *stray_row) {
    for (size_t seen = 0; seen < MOST_TITLE_LINES && lines_next(lines); seen++) {
        const bool commented =
            *lines->text == '#' && !(lines->length > 1 && strchr(",;\t|", lines->text[1]));
        /* The rows of a grid are long, and not worth splitting. */
        const char initial = *format->names[0];
        const bool may_name = memchr(lines->text, initial, lines->length) ||
                              memchr(lines->text, g_ascii_toupper(initial), lines->length);
        if (!commented && may_name && passes(lines, format, is_header, found))
            return true;
        if (!commented && !*stray_row && lines->length < LONGEST_NUMBER &&
            passes(lines, format, is_bare_row, found))
            *stray_row = lines->number;
    }
    return false;
}

/* Leaves the reader before the first row. `header` is the value of that parameter. */
static bool find_layout(line_reader *lines, const table_format *format, const char *header,
                        layout *found, GError **error) {
    line_reader ahead = *lines;
    size_t stray_row = 0;
    if (find_header(&ahead, format, found, &stray_row)) {
        *lines = ahead;
        return !stray_row ||
               fail_at_line(lines, error, "the header comes after a row, on line %zu", stray_row);
    }
    ahead = *lines;
    const bool has_line = next_uncommented(&ahead);
    const bool has_comment = has_line && has_header_as_comment(*lines, &ahead, format, found);
    if (has_line && !has_comment &&
        passes(&ahead, format, g_str_equal(header, "yes") ? is_any_header : is_numbered_after_index,
               found)) {
        *lines = ahead;
        return true;
    }
    if (has_comment || (has_line && passes(&ahead, format, is_bare_row, found))) {
        lines->next = ahead.untrimmed;
        lines->number = ahead.number - 1;
        return !found->is_numbered || g_str_equal(header, "no") ||
               fail_at_line(&ahead, error,
                            "the first row could be data, or number the columns as pandas does; "
                            "choose with --set header=yes or header=no");
    }
    g_autoptr(GString) names = g_string_new(format->names[0]);
    for (size_t column = 1; column < format->required; column++)
        g_string_append_printf(names, ",%s", format->names[column]);
    ahead.number = MAX(ahead.number, 1);
    return fail_at_line(&ahead, error, "there is no header with the columns %s", names->str);
}

static bool take_row(const splitter *s, const layout *l, const table_format *format, table_row *row,
                     GError **error) {
    if (s->filled > l->width || (l->separator == ' ' && s->filled < l->width))
        return fail_at_line(&row->lines, error, "this row has %zu fields, and the %s has %zu",
                            s->filled, l->has_header ? "header" : "first", l->width);
    for (size_t column = 0; format->names[column]; column++) {
        row->fields[column] =
            l->places[column] ? splitter_field(s, l->places[column] - 1) : nullptr;
        if (column < format->required && row->fields[column] && !*row->fields[column])
            return fail_at_line(&row->lines, error, "%s is missing", format->names[column]);
    }
    return true;
}

static void ignore_columns(const char *listed, const table_format *format, layout *l) {
    g_auto(GStrv) names = split_list(listed);
    for (size_t column = format->required; format->names[column]; column++)
        for (char **name = names; *name; name++)
            if (is_spelling(*name, format->names[column]))
                l->places[column] = 0;
}

/* As text, or as numbers such as 0 and 0.0. */
static bool is_same_value(const char *one, const char *other) {
    char *ends[2];
    return same_name(one, other) ||
           (g_ascii_strtod(one, &ends[0]) == g_ascii_strtod(other, &ends[1]) && !*ends[0] &&
            !*ends[1]);
}

/* `firsts` keeps the first value of each such column. */
static bool check_constants(const table_row *row, const table_format *format, char **firsts,
                            GError **error) {
    for (size_t i = 0, first = count_names(format) - format->constant; i < format->constant; i++) {
        const char *field = row->fields[first + i];
        const char *name = format->names[first + i];
        if (!field || !*field)
            continue;
        if (!firsts[i])
            firsts[i] = g_strdup(field);
        else if (!is_same_value(firsts[i], field))
            return fail_at_line(&row->lines, error,
                                "the column %s changes from '%.40s' to '%.40s', and only x and y "
                                "can be used; give the rows of one value, or --set ignore=%s",
                                name, firsts[i], field, name);
    }
    return true;
}

/* A first column that is not required may hold such things as #12 or #ff0000, and any may hold a
 * spreadsheet's #N/A or ###. */
static bool is_comment(const line_reader *lines, const layout *l, const table_format *format) {
    if (*lines->text != '#')
        return false;
    bool starts_required = false;
    for (size_t column = 0; column < format->required; column++)
        starts_required = starts_required || l->places[column] == 1;
    if (!memchr(lines->text, l->separator, lines->length) || lines->text[1] == ' ')
        return true;
    return starts_required && !g_ascii_isupper(lines->text[1]) && lines->text[1] != '#';
}

static bool read_rows(table_row *row, const layout *l, const table_format *format, void *user,
                      GError **error) {
    g_auto(splitter) s = splitter_new(l->separator);
    char *firsts[TABLE_MAX_COLUMNS] = {};
    size_t row_start = 0;
    split_result result = SPLIT_ROW;
    bool is_fine = true;
    while (is_fine && result != SPLIT_STRAY_QUOTE && lines_next(&row->lines)) {
        if (result == SPLIT_ROW && is_comment(&row->lines, l, format))
            continue;
        row_start = result == SPLIT_ROW ? row->lines.number : row_start;
        result = splitter_take(&s, &row->lines);
        if (result == SPLIT_ROW && s.filled)
            is_fine = take_row(&s, l, format, row, error) &&
                      check_constants(row, format, firsts, error) &&
                      format->take_row(user, row, error);
    }
    for (size_t i = 0; i < format->constant; i++)
        g_free(firsts[i]);
    row->lines.number = row_start;
    return is_fine &&
           (result == SPLIT_ROW ||
            fail_at_line(&row->lines, error, "a quotation mark is stray, or never closed"));
}

bool table_read(const char *path, const table_format *format, const json_t *values, void *user,
                GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, error);
    table_row row = {.names = format->names};
    layout found;
    if (!bytes || !lines_open(&row.lines, path, bytes, error) ||
        !find_layout(&row.lines, format, json_text_at(values, "header"), &found, error))
        return false;
    ignore_columns(json_text_at(values, "ignore"), format, &found);
    if (found.repeated)
        return fail_at_line(&row.lines, error, "there are two columns named %s", found.repeated);
    /* Counting is quick and takes no memory. A row has at least four bytes. */
    if (format->most_rows && (size_t)(row.lines.end - row.lines.next) > 4 * format->most_rows &&
        lines_left(row.lines) > format->most_rows)
        return fail(error, "%s: there are more than the limit of %zu rows", path,
                    format->most_rows);
    row.separator = found.separator;
    return read_rows(&row, &found, format, user, error);
}

static bool has_layout(const char *path, const table_format *format, layout *found) {
    g_autoptr(GBytes) bytes = file_read(path, nullptr);
    line_reader lines;
    return bytes && lines_open(&lines, path, bytes, nullptr) &&
           find_layout(&lines, format, "no", found, nullptr);
}

bool table_has_columns(const char *path, const table_format *format) {
    return has_layout(path, format, &(layout){});
}

bool table_has_header(const char *path, const table_format *format) {
    layout found;
    return has_layout(path, format, &found) && found.has_header && !found.is_numbered;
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

bool table_whole_number(table_row *row, size_t column, double *value, GError **error) {
    const char *text = row->fields[column];
    const char *mark = strpbrk(text, row->separator == ';' ? ".," : ",");
    if (mark && could_be_thousands(text, mark))
        return fail_at_line(&row->lines, error,
                            "%s is '%s'; write it without a thousands mark or decimals",
                            row->names[column], text);
    return table_number(row, column, value, error) &&
           (*value == floor(*value) ||
            fail_at_line(&row->lines, error, "%s is '%s', not a whole number", row->names[column],
                         text));
}
