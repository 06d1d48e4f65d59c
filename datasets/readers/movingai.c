/* The grid maps of the Moving AI Lab's pathfinding benchmarks (Sturtevant, 2012): the lines
 * `type`, `height`, `width` and `map`, and then a character for each cell. */
#include "grid.h"
#include "solids.h"
#include "support/files.h"
#include "support/lines.h"

#include <string.h>

constexpr int LONGEST_HEADER_LINE = 200;

typedef struct header {
    guint64 width, height;
    bool has_width, has_height;
} header;

static bool read_side(line_reader *lines, const char *name, const char *text, guint64 *side,
                      GError **error) {
    if (g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, side, nullptr))
        return true;
    return fail_at_line(lines, error, "the %s must be a whole number, not '%s'", name, text);
}

/* Lines with other keys, such as `type` or a title, are passed over. */
static bool read_header(line_reader *lines, header *h, GError **error) {
    while (lines_next(lines)) {
        g_autofree char *key =
            g_ascii_strdown(lines->text, (gssize)MIN(lines->length, LONGEST_HEADER_LINE));
        char *value = key + strcspn(key, " \t:=");
        if (*value)
            *value++ = '\0';
        value += strspn(value, " \t:=");
        if (g_str_equal(key, "map") && !*value) {
            if (h->has_width && h->has_height)
                return true;
            return fail_at_line(lines, error, "no '%s' line comes before 'map'",
                                h->has_height ? "width" : "height");
        }
        bool is_width = g_str_equal(key, "width");
        bool is_height = g_str_equal(key, "height");
        if ((is_width || is_height) &&
            !read_side(lines, key, value, is_width ? &h->width : &h->height, error))
            return false;
        h->has_width |= is_width;
        h->has_height |= is_height;
    }
    return fail(error, "%s: not a Moving AI map: it has no line 'map' after its height and width",
                lines->path);
}

/* 1 for ground and swamp, 0 for the void, trees and water, and more for anything else. Comparisons
 * vectorise where a table would not. */
static inline uint8_t terrain(char symbol) {
    char letter = (char)(symbol | 0x20);
    uint8_t open = (uint8_t)((symbol == '.') | (letter == 'g') | (letter == 's'));
    uint8_t blocked =
        (uint8_t)((symbol == '@') | (letter == 'o') | (letter == 't') | (letter == 'w'));
    return (uint8_t)(2 - open - 2 * blocked);
}

static bool read_row(const line_reader *lines, uint8_t *restrict row, size_t width,
                     GError **error) {
    const char *restrict text = lines->text;
    const size_t length = MIN(width, lines->length);
    uint8_t seen = 0;
    for (size_t x = 0; x < length; x++)
        seen |= row[x] = terrain(text[x]);
    for (size_t x = 0; seen > 1 && x < length; x++) {
        if (row[x] > 1) {
            g_autofree char *symbol = g_strescape((char[]){text[x], 0}, nullptr);
            return fail_at_line(lines, error,
                                "column %zu holds '%s', which is none of . G S @ O T W", x + 1,
                                symbol);
        }
    }
    if (lines->length != width)
        return fail_at_line(lines, error, "the row has %zu cells, but the width is %zu",
                            lines->length, width);
    return true;
}

static bool claims(const char *path) {
    return !quake_reader.claims(path);
}

static bool read_map(const char *path, const json_t *, bundle *world, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, error);
    line_reader lines;
    header h = {};
    if (!claims(path))
        return fail(error, "%s: this is a Quake map, which holds solids and not a grid", path);
    if (!bytes || !lines_open(&lines, path, bytes, error) || !read_header(&lines, &h, error))
        return false;
    array *cells = grid_add(world, h.width, h.height, error);
    if (!cells) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    for (size_t y = 0; y < cells->rows && cells->columns; y++) {
        if (!lines_next(&lines))
            return fail_at_line(&lines, error, "the file ends after %zu of %zu rows", y,
                                cells->rows);
        if (!read_row(&lines, grid_row(cells, y), cells->columns, error))
            return false;
    }
    if (lines_next(&lines))
        return fail_at_line(&lines, error, "more rows than the height of %zu", cells->rows);
    return true;
}

const world_source movingai_reader = {".map", "a Moving AI map; . G and S are open", &grid_kind,
                                      .read = read_map, .claims = claims};
