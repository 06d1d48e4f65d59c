/* "key" = (/type, /type{name = "value"; ...}, ...), over any number of lines. Values are passed
 * over, with the commas and brackets in their strings. */
#include "readers/dmm/dmm.h"

#include <string.h>

constexpr int MOST_TITLE_LINES = 100;
static const char DOOR[] = "/obj/machinery/door";

typedef struct parser {
    line_reader *lines;
    const char *at, *end; /* within the line in hand */
    char **blockers;
    size_t *lengths;
} parser;

static void start_line(parser *p) {
    p->at = p->lines->text;
    p->end = p->at + p->lines->length;
}

/* The next character, on this line or a later one, or 0 at the end of the file. */
static char peek_raw(parser *p) {
    if (p->at == p->end && lines_next(p->lines))
        start_line(p);
    return (char)(p->at < p->end ? *p->at : 0);
}

static bool is_at(const parser *p, const char *pair) {
    return p->end - p->at >= 2 && p->at[0] == pair[0] && p->at[1] == pair[1];
}

/* The same past spaces and comments. */
static char peek(parser *p) {
    while (g_ascii_isspace(peek_raw(p)) || is_at(p, "//"))
        p->at = *p->at == '/' ? p->end : p->at + 1;
    return peek_raw(p);
}

static bool take(parser *p, char wanted) {
    const bool found = peek(p) == wanted;
    p->at += found;
    return found;
}

/* One that opens with {" may span lines, and holds plain quotation marks. A raw one has no escapes.
 */
static bool skip_string(parser *p, bool is_raw, GError **error) {
    const line_reader start = *p->lines;
    const bool is_long = *p->at == '{';
    const char quote = p->at[is_long];
    for (p->at += 1 + is_long; is_long ? peek_raw(p) : p->at < p->end; p->at++) {
        if (is_long ? is_at(p, "\"}") : *p->at == quote) {
            p->at += 1 + is_long;
            return true;
        }
        p->at += !is_raw && *p->at == '\\' && p->end - p->at > 1;
    }
    return fail_at_line(&start, error, "a quotation mark is never closed");
}

static bool skip_variables(parser *p, GError **error) {
    const line_reader start = *p->lines;
    for (size_t depth = 1; depth;) {
        const char next = peek(p);
        const bool is_raw = is_at(p, "@\"");
        p->at += is_raw;
        if (!next)
            return fail_at_line(&start, error, "a brace is never closed");
        if (is_raw || next == '"' || next == '\'' || is_at(p, "{\"")) {
            if (!skip_string(p, is_raw, error))
                return false;
            continue;
        }
        depth += (size_t)((next == '{') - (next == '}'));
        p->at++;
    }
    return true;
}

static bool is_a(const char *type, size_t length, const char *parent, size_t parent_length) {
    return (length == parent_length || (length > parent_length && type[parent_length] == '/')) &&
           memcmp(type, parent, parent_length) == 0;
}

/* A door counts as one only if opening it would open the tile. */
static bool read_things(parser *p, uint8_t *tile, GError **error) {
    bool is_blocked = false;
    bool is_walled = false;
    bool has_door = false;
    while (!take(p, ')')) {
        if (peek(p) != '/')
            return fail_at_line(p->lines, error,
                                peek(p) ? "expected a type, such as /turf/open, or ')'"
                                        : "the file ends inside a key's list");
        const char *type = p->at;
        while (p->at < p->end && (g_ascii_isalnum(*p->at) || *p->at == '/' || *p->at == '_'))
            p->at++;
        const size_t length = (size_t)(p->at - type);
        const bool is_door = is_a(type, length, DOOR, sizeof DOOR - 1);
        bool blocks = false;
        for (size_t i = 0; p->blockers[i] && !blocks; i++)
            blocks = is_a(type, length, p->blockers[i], p->lengths[i]);
        is_blocked |= blocks;
        is_walled |= blocks && !is_door;
        has_door |= is_door;
        if (take(p, '{') && !skip_variables(p, error))
            return false;
        take(p, ',');
    }
    *tile = (uint8_t)(TILE_KNOWN | (is_blocked ? 0 : TILE_OPEN) |
                      (has_door && !is_walled ? TILE_DOOR : 0));
    return true;
}

static bool read_entry(parser *p, dictionary *d, GError **error) {
    const char *key = p->at;
    while (p->at < p->end && g_ascii_isalpha(*p->at))
        p->at++;
    const size_t length = (size_t)(p->at - key);
    if (length > LONGEST_KEY)
        return fail_at_line(p->lines, error, "a key is past the limit of %d letters", LONGEST_KEY);
    if (!d->tiles) {
        d->key_count = 1;
        for (; d->key_length < length; d->key_length++)
            d->key_count *= KEY_LETTERS;
        d->tiles = g_malloc0(d->key_count + 1);
    }
    if (length == 0 || !take(p, '"') || !take(p, '=') || !take(p, '('))
        return fail_at_line(p->lines, error, "expected a key of letters, as in \"aa\" = (");
    if (length != d->key_length)
        return fail_at_line(p->lines, error, "this key has %zu letters, and the first has %zu",
                            length, d->key_length);
    uint8_t *tile = &d->tiles[key_number(d, key)];
    return *tile
               ? fail_at_line(p->lines, error, "the key '%.*s' is defined twice", (int)length, key)
               : read_things(p, tile, error);
}

bool dictionary_read(line_reader *lines, char **blockers, dictionary *d, GError **error) {
    g_autofree size_t *lengths = g_new0(size_t, g_strv_length(blockers) + 1);
    for (size_t i = 0; blockers[i]; i++)
        lengths[i] = strlen(blockers[i]);
    parser p = {lines, lines->next, lines->next, blockers, lengths};
    for (int titles = 0; titles < MOST_TITLE_LINES && peek(&p) && *p.at != '"'; titles++)
        p.at = p.end;
    while (take(&p, '"'))
        if (!read_entry(&p, d, error))
            return false;
    if (!d->tiles)
        return fail(error, "%s: not a BYOND map, which starts with a key, as in \"aa\" = (",
                    lines->path);
    if (!peek(&p))
        return fail_at_line(lines, error, "the file ends before its first block of keys");
    lines->next = p.at;
    lines->number--;
    return true;
}
