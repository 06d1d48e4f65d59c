/* "key" = (/type, /type{name = "value"; ...}, ...), over any number of lines. Values but a
 * density are passed over, with the commas and brackets in their strings. */
#include "readers/dmm/dmm.h"

#include <string.h>

constexpr int MOST_TITLE_LINES = 100;

typedef struct parser {
    line_reader *lines;
    const char *at, *end; /* within the line in hand */
    const blockers *blockers;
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

static size_t word_length(const parser *p) {
    const char *end = p->at;
    while (end < p->end && (g_ascii_isalnum(*end) || *end == '_'))
        end++;
    return (size_t)(end - p->at);
}

static bool take_word(parser *p, const char *word) {
    const bool found =
        peek(p) && word_length(p) == strlen(word) && memcmp(p->at, word, strlen(word)) == 0;
    p->at += found ? strlen(word) : 0;
    return found;
}

/* Baystation's blast doors have a variable of their own for it. */
static void take_density(parser *p, thing *t) {
    if ((take_word(p, "density") || take_word(p, "begins_closed")) && take(p, '='))
        t->density = take_word(p, "0") || take_word(p, "FALSE") || take_word(p, "null") ||
                             t->density == NOT_DENSE
                         ? NOT_DENSE
                         : DENSE;
}

static bool read_variables(parser *p, thing *t, GError **error) {
    const line_reader start = *p->lines;
    take_density(p, t);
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
        if (next == ';' && depth == 1)
            take_density(p, t);
    }
    return true;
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
        thing t = {type, (size_t)(p->at - type), DENSITY_OF_TYPE};
        if (take(p, '{') && !read_variables(p, &t, error))
            return false;
        const bool is_door = thing_is_door(&t);
        const bool blocks = thing_blocks(&t, p->blockers);
        is_blocked |= blocks;
        is_walled |= blocks && !is_door;
        has_door |= is_door;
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

bool dictionary_read(line_reader *lines, const blockers *b, dictionary *d, GError **error) {
    parser p = {lines, lines->next, lines->next, b};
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
