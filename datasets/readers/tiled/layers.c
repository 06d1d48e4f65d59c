/* One tile layer of a Tiled map as a grid. */
#include "readers/tiled/tiled.h"
#include "staggered.h"
#include "support/files.h"
#include "support/lines.h"

#include <string.h>

constexpr int MOST_LISTED = 50;
constexpr int MOST_JSON_MIB = 256;
constexpr int MOST_XML_MIB = 2048;

static const param params[] = {
    {"layer", WB_PARAM_TEXT, "", .summary = "a tile layer's name, or its number from 1"},
    {"open", WB_PARAM_CHOICE, "tiles", "which cells are open",
     .choices = WB_CHOICES("tiles", "empty")},
    {0},
};

static json_t *parse(const char *path, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, error);
    line_reader lines;
    if (!bytes || !lines_open(&lines, path, bytes, error))
        return nullptr;
    const size_t size = (size_t)(lines.end - lines.next);
    const bool is_xml = has_extension(path, ".tmx");
    const int most = is_xml ? MOST_XML_MIB : MOST_JSON_MIB;
    if (size > (size_t)most << 20) {
        set_error(error, "%s: it is past the limit of %d MiB; save its layers compressed", path,
                  most);
        return nullptr;
    }
    if (is_xml)
        return tmx_parse(path, lines.next, size, error);
    json_error_t problem;
    json_t *map = json_loadb(lines.next, size, 0, &problem);
    if (!map && json_error_code(&problem) == json_error_stack_overflow)
        set_error(error, "%s:%d: it is nested past the limit of %d groups", path, problem.line,
                  MOST_NESTED_GROUPS);
    else if (!map)
        set_error(error, "%s:%d: not JSON: %s", path, problem.line, problem.text);
    return map;
}

static bool list_layers(const json_t *group, int depth, GPtrArray *found, GError **error) {
    const json_t *layers = json_object_get(group, "layers");
    if (depth > MOST_NESTED_GROUPS)
        return fail(error, "it is nested past the limit of %d groups", MOST_NESTED_GROUPS);
    for (size_t i = 0; i < json_array_size(layers); i++) {
        json_t *layer = json_array_get(layers, i);
        if (json_text_is(layer, "type", "tilelayer"))
            g_ptr_array_add(found, layer);
        else if (json_text_is(layer, "type", "group") &&
                 !list_layers(layer, depth + 1, found, error))
            return false;
    }
    return true;
}

static size_t count_named(const GPtrArray *layers, const char *name, GEqualFunc is_same,
                          const json_t **last) {
    size_t count = 0;
    for (guint i = 0; *name && i < layers->len; i++) {
        if (is_same(json_text_at(layers->pdata[i], "name"), name)) {
            *last = layers->pdata[i];
            count++;
        }
    }
    return count;
}

static bool choose_layer(const json_t *map, const char *wanted, const json_t **layer,
                         GError **error) {
    g_autoptr(GPtrArray) layers = g_ptr_array_new();
    if (!list_layers(map, 0, layers, error))
        return false;
    if (layers->len == 0)
        return fail(error, json_object_get(map, "orientation")
                               ? "the map has no tile layer"
                               : "not a Tiled map: it has no tile layer");
    size_t named = count_named(layers, wanted, g_str_equal, layer);
    named = named ? named : count_named(layers, wanted, same_name, layer);
    guint64 number = 1;
    if (named == 1)
        return true;
    if (*wanted ? g_ascii_string_to_unsigned(wanted, 10, 1, layers->len, &number, nullptr)
                : layers->len == 1) {
        *layer = layers->pdata[number - 1];
        return true;
    }
    g_autoptr(GString) list = g_string_new(nullptr);
    for (guint i = 0; i < MIN(layers->len, MOST_LISTED); i++)
        g_string_append_printf(list, "%s%u '%.80s'", i ? ", " : "", i + 1,
                               json_text_at(layers->pdata[i], "name"));
    g_autofree char *cause = *wanted ? g_strdup_printf("%s tile layer is named '%s'",
                                                       named ? "more than one" : "no", wanted)
                                     : g_strdup_printf("the map has %u tile layers", layers->len);
    return fail(error, "%s; choose with --set layer=NAME or NUMBER: %s%s", cause, list->str,
                layers->len > MOST_LISTED ? " and more" : "");
}

/* The ends are not included. */
typedef struct area {
    int64_t left, top, right, bottom;
} area;

static bool area_of(const json_t *part, bool is_placed, area *a, GError **error) {
    static const char *const keys[] = {"width", "height", "x", "y"};
    int64_t values[4] = {};
    for (int i = 0; i < (is_placed ? 4 : 2); i++) {
        const double value = json_number_at(part, keys[i]);
        if (value > 0x1p40 && i < 2)
            return fail(error, "its %s is past the limit of %u cells", keys[i], WB_MAX_CELLS);
        if (!json_is_number(json_object_get(part, keys[i])) || value < (i < 2 ? 0 : -0x1p40) ||
            value > 0x1p40 || value != (double)(values[i] = (int64_t)value))
            return fail(error, "it has no valid %s", keys[i]);
    }
    *a = (area){values[2], values[3], values[2] + values[0], values[3] + values[1]};
    return true;
}

static bool has_tiles(const json_t *data) {
    const char *text = json_is_string(data) ? json_string_value(data) : "";
    return json_array_size(data) > 0 || text[strspn(text, " \t\r\n")];
}

/* An infinite map's layer is as large as the box round its chunks, if it was saved in chunks. */
static bool measure(const json_t *map, const json_t *layer, area *all, GError **error) {
    const json_t *chunks = json_object_get(layer, "chunks");
    const bool is_infinite =
        json_text_is(map, "infinite", "1") || json_is_true(json_object_get(map, "infinite"));
    if (!chunks && (!is_infinite || has_tiles(json_object_get(layer, "data"))))
        return area_of(json_object_get(layer, "width") ? layer : map, false, all, error);
    *all = (area){};
    double cells = 0;
    for (size_t i = 0; i < json_array_size(chunks); i++) {
        area a;
        if (!area_of(json_array_get(chunks, i), true, &a, error))
            return false;
        *all = i ? (area){MIN(all->left, a.left), MIN(all->top, a.top), MAX(all->right, a.right),
                          MAX(all->bottom, a.bottom)}
                 : a;
        cells += (double)(a.right - a.left) * (double)(a.bottom - a.top);
    }
    return cells <= WB_MAX_CELLS ||
           fail(error, "its chunks are past the limit of %u cells", WB_MAX_CELLS);
}

static staggered shape_of(const json_t *map, area a) {
    const bool by_columns = same_name(json_text_at(map, "staggeraxis"), "x");
    const bool starts_odd = (by_columns ? a.left : a.top) % 2;
    const bool shifts_even = same_name(json_text_at(map, "staggerindex"), "even") != starts_odd;
    return (staggered){
        (uint32_t)(a.right - a.left), (uint32_t)(a.bottom - a.top),
        (wb_stagger)((by_columns ? WB_STAGGER_ODD_COLUMNS : WB_STAGGER_ODD_ROWS) + shifts_even)};
}

static bool is_oriented(const json_t *map, const char *orientation) {
    return same_name(json_text_at(map, "orientation"), orientation);
}

static bool read_layer(const json_t *map, const json_t *layer, bool opens_tiles, bundle *world,
                       GError **error) {
    area all;
    const array *cells = measure(map, layer, &all, error)
                             ? grid_add(world, (uint64_t)(all.right - all.left),
                                        (uint64_t)(all.bottom - all.top), error)
                             : nullptr;
    if (!cells)
        return false;
    const json_t *chunks = json_object_get(layer, "chunks");
    if (chunks)
        memset(cells->data, !opens_tiles, array_bytes(cells));
    for (size_t i = 0; i < (chunks ? json_array_size(chunks) : 1); i++) {
        const json_t *part = chunks ? json_array_get(chunks, i) : layer;
        area a = all;
        if (chunks)
            area_of(part, true, &a, nullptr);
        const size_t width = (size_t)(a.right - a.left);
        patch p = {grid_row(cells, (size_t)(a.top - all.top)) + (a.left - all.left), cells->columns,
                   width, width * (size_t)(a.bottom - a.top), .opens_tiles = opens_tiles};
        if (tiles_decode(layer, json_object_get(part, "data"), &p, error))
            continue;
        if (chunks)
            g_prefix_error(error, "chunk %zu: ", i + 1);
        return false;
    }
    return !is_oriented(map, "staggered") || staggered_turn(shape_of(map, all), world, error);
}

static bool read_map(const char *path, const json_t *values, bundle *world, GError **error) {
    g_autoptr(json_t) map = parse(path, error);
    const json_t *layer = nullptr;
    if (!map)
        return false;
    if (!choose_layer(map, json_text_at(values, "layer"), &layer, error)) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    if (read_layer(map, layer, !json_text_is(values, "open", "empty"), world, error))
        return true;
    g_autofree char *line = g_strdup_printf(":%lld", json_integer_at(layer, "line"));
    g_prefix_error(error, "%s%s: layer '%.80s': ", path, json_integer_at(layer, "line") ? line : "",
                   json_text_at(layer, "name"));
    return false;
}

static bool mentions(const char *path, const char *word) {
    g_autoptr(GBytes) bytes = file_read(path, nullptr);
    return bytes &&
           memmem(g_bytes_get_data(bytes, nullptr), g_bytes_get_size(bytes), word, strlen(word));
}

/* Whatever is wrong with the file is left for the reader to say. */
static json_t *implies(const char *path, const json_t *values) {
    g_autoptr(json_t) map =
        mentions(path, "stagger") || mentions(path, "hexagonal") ? parse(path, nullptr) : nullptr;
    const json_t *layer = nullptr;
    area all;
    if (!map || !choose_layer(map, json_text_at(values, "layer"), &layer, nullptr) ||
        !measure(map, layer, &all, nullptr))
        return nullptr;
    json_t *implied = is_oriented(map, "hexagonal")
                          ? json_pack("{ss ss}", "connectivity", "6", "stagger",
                                      stagger_name(shape_of(map, all).stagger))
                          : json_object();
    if (is_oriented(map, "staggered"))
        staggered_note(shape_of(map, all), implied);
    return implied;
}

static bool claims(const char *path) {
    return mentions(path, "\"tilelayer\"");
}

const world_source tmx_reader = {".tmx",           "a tile layer of a Tiled map",
                                 &grid_kind,       params,
                                 .read = read_map, .implies = implies};
const world_source tmj_reader = {".tmj", "the same, saved as JSON", &grid_kind,
                                 params, .read = read_map,          .implies = implies};
const world_source tiled_json_reader = {
    ".json",          "the same",       &grid_kind,        params,
    .read = read_map, .claims = claims, .implies = implies};
