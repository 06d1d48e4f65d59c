/* A grid as text: a character for each cell, or a field. Lines above the first row are its title.
 */
#include "grid.h"
#include "support/files.h"
#include "support/splitter.h"
#include "support/table.h"

#include <math.h>
#include <string.h>

constexpr int MOST_TITLE_LINES = 100;
constexpr double NO_CELL = -0x1p32;
constexpr int MOST_COLOUR = 255;

/* In Tiled's CSV export this is an empty cell, and tiles count from 0. A flipped tile has one of
 * its top four bits set, which makes most of them negative. */
constexpr double NO_TILE = -1;
constexpr double LEAST_FLIPPED = -0x1p31;
constexpr double MOST_FLIPPED = -0x1p27;

static const param params[] = {
    HEADER_PARAM,
    {"open", WB_PARAM_CHOICE, "auto",
     "numbers but 0; or in Tiled's export, which auto knows by its -1, the tiles or the empty "
     "cells",
     .choices = WB_CHOICES("auto", "nonzero", "tiles", "empty")},
    {0},
};

typedef struct layout {
    char separator;      /* or 0, for a character a cell */
    const char *symbols; /* then the blocked one and the open one */
    size_t width;
    size_t first_line;
    bool is_whole;  /* most of the first row is whole numbers, and not just numbers */
    bool has_names; /* the line above the first row names the columns */
    bool has_index; /* a header of names leaves the first column without one */
} layout;

/* A whole number that is not negative or that Tiled writes, or else NO_CELL. */
static double value_of(const char *field) {
    static const char *const words[] = {"#", ".", "false", "true"};
    if (g_ascii_isdigit(*field) && !field[1])
        return *field - '0';
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (same_name(field, words[i]))
            return (double)(i & 1);
    char plain[64];
    char *end;
    const bool fits = g_strlcpy(plain, field, sizeof plain) < sizeof plain;
    const double value = g_ascii_strtod(g_strdelimit(plain, ",", '.'), &end);
    const bool is_allowed =
        (value >= NO_TILE && value < 1e15) || (value >= LEAST_FLIPPED && value <= MOST_FLIPPED);
    /* 0,1 has a separator in it, and 1,0 may have. */
    return fits && end > plain && !end[strspn(end, " ")] && is_allowed && value == floor(value)
               ? value
               : NO_CELL;
}

/* A line that is mostly cells is a row, so a slip in the first row is not taken for a title. */
static bool is_row(const line_reader *lines, layout *found) {
    /* NumPy writes a header as a comment. */
    if (lines->length > 2 && memcmp(lines->text, "# ", 2) == 0 && g_ascii_isalnum(lines->text[2]))
        return false;
    for (const char *separator = ";\t|, "; *separator; separator++) {
        if (!memchr(lines->text, *separator, lines->length))
            continue;
        g_auto(splitter) s = splitter_new(*separator);
        size_t cells = 0;
        size_t numbers = 0;
        size_t words = 0;
        splitter_take(&s, lines);
        for (size_t i = 0; i < s.filled; i++) {
            const char *field = splitter_field(&s, i);
            cells += value_of(field) != NO_CELL;
            numbers += !field[strspn(field, "0123456789+-.eE")];
            words += strspn(field, G_CSET_A_2_Z G_CSET_a_2_z) > 3 && value_of(field) == NO_CELL;
        }
        *found = (layout){*separator, nullptr, s.filled, lines->number,
                          .is_whole = 2 * cells > s.filled};
        if (2 * MAX(cells, numbers) + (s.filled == 2 && *separator != ' ') > s.filled + 2 * words)
            return true;
    }
    size_t marks = 0;
    size_t digits = 0;
    for (const char *c = lines->text; c < lines->text + lines->length; c++) {
        marks += *c == '#' || *c == '.';
        digits += *c == '0' || *c == '1';
    }
    *found =
        (layout){0, marks > digits ? "#." : "01", lines->length, lines->number, .is_whole = true};
    return 2 * MAX(marks, digits) > lines->length;
}

/* A line as wide as the grid is a row of it, unless it reads as words or as the columns' names. */
static bool is_spoilt_row(const line_reader *lines, layout *l) {
    if (!l->separator) {
        size_t lower = 0;
        for (size_t i = 0; i < lines->length; i++)
            lower +=
                g_ascii_islower(lines->text[i]) && lines->text[i] != lines->text[i ? i - 1 : 0];
        return lines->length == l->width && !lower && !memchr(lines->text, ' ', lines->length);
    }
    g_auto(splitter) s = splitter_new(l->separator);
    splitter_take(&s, lines);
    size_t unlike_names = 0;
    for (size_t i = 0; i < s.filled; i++)
        unlike_names += value_of(splitter_field(&s, i)) != NO_CELL ||
                        (i && same_name(splitter_field(&s, i), splitter_field(&s, i - 1)));
    if (s.filled != l->width || *lines->text == '#')
        return false;
    l->has_names = 2 * unlike_names < s.filled;
    l->has_index = !*splitter_field(&s, 0) && !unlike_names;
    return !l->has_names;
}

static bool find_first_row(line_reader *lines, layout *found) {
    line_reader above = *lines;
    for (int titles = 0; titles <= MOST_TITLE_LINES && lines_next(lines);
         titles++, above = *lines) {
        if (!is_row(lines, found))
            continue;
        if (titles && is_spoilt_row(&above, found))
            *lines = above;
        return true;
    }
    return false;
}

static bool wrong_width(const line_reader *lines, size_t count, const layout *l, GError **error) {
    return fail_at_line(lines, error, "the row has %zu cells, and that on line %zu has %zu", count,
                        l->first_line, l->width);
}

static bool read_characters(const line_reader *lines, const layout *l, uint8_t *restrict row,
                            GError **error) {
    const char *restrict text = lines->text;
    const size_t length = MIN(l->width, lines->length);
    const char blocked = l->symbols[0];
    const char open = l->symbols[1];
    uint8_t is_odd = 0;
    for (size_t x = 0; x < length; x++)
        is_odd |= (uint8_t)(!(row[x] = text[x] == open) & (text[x] != blocked));
    for (size_t x = 0; is_odd; x++) {
        if (text[x] != open && text[x] != blocked) {
            g_autofree char *symbol = g_strescape((char[]){text[x], 0}, nullptr);
            return fail_at_line(lines, error, "column %zu holds '%s', which is neither %c nor %c",
                                x + 1, symbol, blocked, open);
        }
    }
    return lines->length == l->width || wrong_width(lines, lines->length, l, error);
}

/* What the fields have shown. Spreadsheets and pandas number the columns in the first row, and the
 * rows in the first column. */
typedef struct field_survey {
    double first;     /* the first field of all */
    double last[2];   /* along that row, and down that column */
    bool counts[2];   /* whether they go up by one */
    bool has_colours; /* apart from them */
    bool has_negative;
    bool has_100, has_others; /* than -1, 0 and 100, which are those of an occupancy grid */
    GArray *no_tiles;         /* a bit for each cell, up to the last that is NO_TILE */
} field_survey;

static void note_field(field_survey *m, const array *cells, size_t x, double value) {
    const size_t y = cells->rows;
    m->first = x || y ? m->first : value;
    m->has_colours |= x && y && (value > 1 || value < 0);
    m->has_negative |= value < 0;
    m->has_100 |= value == 100;
    m->has_others |= value != NO_TILE && value != 0 && value != 100;
    for (int down = 0; down < 2; down++) {
        if (down ? x : y)
            continue;
        m->counts[down] &= (down ? y : x) == 0 ? value >= 0 : value == m->last[down] + 1;
        m->last[down] = value;
    }
    if (value == NO_TILE) {
        const size_t cell = y * cells->columns + x;
        g_array_set_size(m->no_tiles, (guint)(cell / 8 + 1));
        g_array_index(m->no_tiles, uint8_t, cell / 8) |= (uint8_t)(1 << cell % 8);
    }
}

static bool read_fields(const line_reader *lines, const splitter *s, const layout *l,
                        field_survey *m, array *cells, GError **error) {
    for (size_t x = 0; x < cells->columns && x + l->has_index < s->filled; x++) {
        const char *field = splitter_field(s, x + l->has_index);
        const double value = value_of(field);
        if (value == NO_CELL)
            return fail_at_line(lines, error,
                                "column %zu holds '%.40s', not a whole number from -1",
                                x + 1 + l->has_index, field);
        note_field(m, cells, x, value);
        grid_row(cells, cells->rows)[x] =
            (uint8_t)(value < 0 ? MOST_COLOUR : MIN(value, MOST_COLOUR));
    }
    return s->filled == l->width || wrong_width(lines, s->filled, l, error);
}

static bool apply_open_rule(const char *path, const json_t *values, const field_survey *m,
                            const array *cells, GError **error) {
    const bool is_auto = json_text_is(values, "open", "auto");
    if (json_text_is(values, "open", "nonzero") || (is_auto && !m->has_negative))
        return true;
    if (is_auto && m->has_100 && !m->has_others)
        return fail(error,
                    "%s: -1, 0 and 100 could be an occupancy grid or Tiled's tiles; save the free "
                    "cells as 1 and the others as 0, or --set open=tiles",
                    path);
    const bool opens_empty = json_text_is(values, "open", "empty");
    for (size_t i = 0; i < array_bytes(cells); i++)
        ((uint8_t *)cells->data)[i] =
            opens_empty ==
            (i / 8 < m->no_tiles->len && g_array_index(m->no_tiles, uint8_t, i / 8) >> i % 8 & 1);
    return true;
}

/* Such as ",0,1,2" or "row,5,6,7", which heads an index too. */
static bool is_numbered_header(const splitter *s) {
    bool counts = s->filled > (*splitter_field(s, 0) ? 3U : 2U) &&
                  value_of(splitter_field(s, 0)) == NO_CELL &&
                  value_of(splitter_field(s, 1)) != NO_CELL;
    for (size_t i = 2; counts && i < s->filled; i++)
        counts = value_of(splitter_field(s, i)) == value_of(splitter_field(s, i - 1)) + 1;
    return counts;
}

/* `may_have_header` is false once a header has been passed. */
static bool drop_margins(const line_reader *first_row, const field_survey *m, bool may_have_header,
                         array *cells, GError **error) {
    constexpr size_t LEAST_COUNT = 3;
    constexpr size_t SURELY_NO_ACCIDENT = 6;
    const size_t lengths[] = {cells->columns, cells->rows};
    size_t dropped[2];
    for (int down = 0; down < 2; down++) {
        const bool counts = m->counts[down] && (down || may_have_header) && lengths[!down] > 1;
        const bool is_as_pandas = !down && m->first == 0 && lengths[down] >= 2;
        dropped[down] = counts && lengths[down] >= LEAST_COUNT && !m->has_colours;
        if (counts && !dropped[down] && (is_as_pandas || lengths[down] >= SURELY_NO_ACCIDENT))
            return fail_at_line(first_row, error,
                                "the first %s counts up, so it could be numbering or cells; %s",
                                down ? "column" : "row",
                                down ? "save the grid without it, or keep it with --set header=no"
                                     : "choose with --set header=yes or header=no");
    }
    const array all = *cells;
    cells->rows -= dropped[0];
    cells->columns -= dropped[1];
    for (size_t y = 0; y < cells->rows && (dropped[0] || dropped[1]); y++)
        memmove(grid_row(cells, y), grid_row(&all, y + dropped[0]) + dropped[1], cells->columns);
    return true;
}

static bool read_rows(line_reader lines, const json_t *values, layout *l, array *cells,
                      GError **error) {
    const line_reader first_row = lines;
    g_auto(splitter) s = splitter_new(l->separator);
    g_autoptr(GArray) no_tiles = g_array_new(FALSE, TRUE, 1);
    field_survey m = {.counts = {true, true}, .no_tiles = no_tiles};
    const bool is_header = json_text_is(values, "header", "yes") && !l->has_names;
    cells->rows = 0;
    cells->columns -= l->has_index;
    do {
        if (l->separator && splitter_take(&s, &lines) != SPLIT_ROW)
            return fail_at_line(&lines, error, "a quotation mark is stray, or never closed");
        if (l->separator && s.filled == 0)
            continue;
        const bool is_first = lines.number == first_row.number && !l->has_index;
        if (is_first && l->separator && is_numbered_header(&s)) {
            l->has_index = true;
            cells->columns--;
            continue;
        }
        if (is_first && is_header)
            continue;
        if (!(l->separator ? read_fields(&lines, &s, l, &m, cells, error)
                           : read_characters(&lines, l, grid_row(cells, cells->rows), error)))
            return false;
        cells->rows++;
    } while (lines_next(&lines));
    return !l->separator ||
           (apply_open_rule(lines.path, values, &m, cells, error) &&
            (l->has_index || json_text_is(values, "header", "no") ||
             drop_margins(&first_row, &m, !is_header && !l->has_names, cells, error)));
}

static bool is_table(const char *path) {
    return table_has_header(path, &(table_format){{"x", "y"}, .required = 2});
}

static bool read_grid(const char *path, const json_t *values, bundle *world, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, error);
    line_reader lines;
    layout found;
    if (!bytes || !lines_open(&lines, path, bytes, error))
        return false;
    if (is_table(path))
        return fail(error, "%s: it has the columns x and y, so it is a table and not a grid", path);
    if (!find_first_row(&lines, &found))
        return fail(error, "%s: not a grid: it has no row of # and ., or of numbers", path);
    /* A file that is too short for so many rows fails before it fills them. */
    const size_t room = (size_t)(lines.end - lines.text) / found.width + 1;
    array *cells = grid_add(world, found.width, MIN(lines_left(lines) + 1, room), error);
    if (!cells)
        g_prefix_error(error, "%s: ", path);
    return cells && read_rows(lines, values, &found, cells, error);
}

static bool claims(const char *path) {
    g_autoptr(GBytes) bytes = file_read(path, nullptr);
    line_reader lines;
    layout found;
    return bytes && lines_open(&lines, path, bytes, nullptr) && find_first_row(&lines, &found) &&
           found.is_whole && (found.first_line == 1 || lines_next(&lines)) && !is_table(path);
}

const world_source text_grid_reader = {".txt",
                                       "a grid of # and ., or of 0 and 1; . and 1 are open",
                                       &grid_kind,
                                       params,
                                       .read = read_grid,
                                       .claims = claims};
const world_source csv_grid_reader = {".csv",
                                      "a grid of whole numbers, or a layer as Tiled exports it",
                                      &grid_kind,
                                      params,
                                      .read = read_grid,
                                      .claims = claims};
const world_source tsv_grid_reader = {".tsv", "the same",        &grid_kind,
                                      params, .read = read_grid, .claims = claims};
