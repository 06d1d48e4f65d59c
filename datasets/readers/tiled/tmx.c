/* Tiled's XML, through Expat. */
#include "readers/tiled/tiled.h"

#include <expat.h>
#include <string.h>

constexpr int MOST_DEPTH = MOST_NESTED_GROUPS + 8;
constexpr int BYTES_AT_ONCE = 1 << 20;

typedef enum element { OTHER, GROUP, LAYER, DATA } element;

typedef struct parser {
    XML_Parser xml;
    size_t skipped_lines, depth;
    json_t *map;
    /* The open elements, with what each adds to. */
    element kinds[MOST_DEPTH + 1];
    json_t *objects[MOST_DEPTH + 1];
    GString *text;
    const char *problem;
} parser;

static json_int_t line_of(const parser *p) {
    return (json_int_t)XML_GetCurrentLineNumber(p->xml) + (json_int_t)p->skipped_lines;
}

static json_t *with_attributes(json_t *object, const char **attributes) {
    static const char *const numbers[] = {"x", "y", "width", "height", nullptr};
    for (; *attributes; attributes += 2) {
        gint64 number;
        const bool is_number =
            g_strv_contains(numbers, *attributes) &&
            g_ascii_string_to_signed(attributes[1], 10, G_MININT64, G_MAXINT64, &number, nullptr);
        json_object_set_new(object, *attributes,
                            is_number ? json_integer(number) : json_string(attributes[1]));
    }
    return object;
}

static json_t *add_child(json_t *parent, const char *list, json_t *child) {
    if (!json_is_array(json_object_get(parent, list)))
        json_object_set_new(parent, list, json_array());
    json_array_append_new(json_object_get(parent, list), child);
    return child;
}

static void stop(parser *p, const char *problem) {
    p->problem = problem;
    XML_StopParser(p->xml, XML_FALSE);
}

/* A <tile> in the data becomes one more number of its text. */
static void add_tile(GString *text, const char **attributes) {
    while (*attributes && !g_str_equal(*attributes, "gid"))
        attributes += 2;
    g_string_append_c(g_string_append(text, *attributes ? attributes[1] : "0"), ',');
}

static void begin(void *user, const char *name, const char **attributes) {
    parser *p = user;
    if (p->depth == MOST_DEPTH || (p->depth == 0 && !g_str_equal(name, "map")))
        stop(p, p->depth ? "it is nested past the limit of 100 groups"
                         : "not a Tiled map, which starts with <map>");
    if (p->problem)
        return;
    const element within = p->kinds[p->depth];
    json_t *object = p->objects[p->depth];
    element kind = OTHER;
    if (p->depth == 0) {
        kind = GROUP;
        object = with_attributes(p->map, attributes);
    } else if (within == GROUP && (g_str_equal(name, "group") || g_str_equal(name, "layer"))) {
        kind = *name == 'g' ? GROUP : LAYER;
        object = add_child(object, "layers", with_attributes(json_object(), attributes));
        json_object_update_new(object,
                               json_pack("{ss sI}", "type", kind == GROUP ? "group" : "tilelayer",
                                         "line", line_of(p)));
    } else if ((within == LAYER && g_str_equal(name, "data")) ||
               (within == DATA && g_str_equal(name, "chunk"))) {
        kind = DATA;
        object = with_attributes(
            within == DATA ? add_child(object, "chunks", json_object()) : object, attributes);
        g_string_truncate(p->text, 0);
    } else if (within == DATA && g_str_equal(name, "tile")) {
        add_tile(p->text, attributes);
    }
    p->kinds[++p->depth] = kind;
    p->objects[p->depth] = object;
}

static void end(void *user, const char *) {
    parser *p = user;
    if (p->problem)
        return;
    if (p->kinds[p->depth] == DATA) {
        json_object_set_new(p->objects[p->depth], "data",
                            json_stringn_nocheck(p->text->str, p->text->len));
        g_string_truncate(p->text, 0);
    }
    p->depth--;
}

static void take_text(void *user, const char *text, int length) {
    parser *p = user;
    if (p->kinds[p->depth] == DATA)
        g_string_append_len(p->text, text, length);
}

json_t *tmx_parse(const char *path, const char *text, size_t size, GError **error) {
    g_autoptr(GString) data = g_string_new(nullptr);
    g_autoptr(json_t) map = json_object();
    parser p = {XML_ParserCreate(nullptr), .map = map, .text = data};
    /* XML allows nothing before its declaration. */
    for (; size && g_ascii_isspace(*text); size--)
        p.skipped_lines += *text++ == '\n';
    XML_SetUserData(p.xml, &p);
    XML_SetElementHandler(p.xml, begin, end);
    XML_SetCharacterDataHandler(p.xml, take_text);
    bool is_fine = true;
    for (size_t at = 0; is_fine && at <= size; at += BYTES_AT_ONCE)
        is_fine = XML_Parse(p.xml, text + at, (int)MIN(size - at, BYTES_AT_ONCE),
                            size - at < BYTES_AT_ONCE) == XML_STATUS_OK;
    if (!is_fine)
        set_error(error, "%s:%lld: %s%s", path, line_of(&p), p.problem ? "" : "not XML: ",
                  p.problem ? p.problem : XML_ErrorString(XML_GetErrorCode(p.xml)));
    XML_ParserFree(p.xml);
    return is_fine ? g_steal_pointer(&map) : nullptr;
}
