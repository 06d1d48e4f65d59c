/* The brushes of a Quake-family map. Entities in braces hold quoted keys and brushes in braces, and
 * each face of a brush starts with three points in parentheses. The rest of a face's line is its
 * texture, in one of several formats, and is passed over, as curved patches are. */
#include "solids.h"
#include "support/lines.h"

#include <string.h>

constexpr int ENTITY = 1;
constexpr int BRUSH = 2;
constexpr int LONGEST_NUMBER = 64;
constexpr int END_OF_FILE = 26;

typedef struct parser {
    line_reader lines;
    const char *at, *end; /* within the line in hand */
    size_t depth, open_line;
    bool is_patch;
    GArray *planes, *ends;
} parser;

static char peek(parser *p) {
    while (p->at < p->end && g_ascii_isspace(*p->at))
        p->at++;
    if (p->at == p->end || *p->at == ';' || *p->at == END_OF_FILE ||
        (p->end - p->at > 1 && memcmp(p->at, "//", 2) == 0))
        return '\n';
    return *p->at;
}

static bool next_line(parser *p) {
    if (!lines_next(&p->lines))
        return false;
    p->at = p->lines.text;
    p->end = p->at + p->lines.length;
    return true;
}

static bool take(parser *p, char wanted) {
    if (peek(p) != wanted)
        return false;
    p->at++;
    return true;
}

static bool take_number(parser *p, double *value) {
    char text[LONGEST_NUMBER];
    size_t length = 0;
    for (peek(p);
         p->at < p->end && *p->at != ')' && !g_ascii_isspace(*p->at) && length < sizeof text - 1;)
        text[length++] = *p->at++;
    text[length] = '\0';
    char *end;
    *value = g_ascii_strtod(text, &end);
    return length && end == text + length && fabs(*value) < 1e15;
}

static double common_divisor(double a, double b) {
    return b == 0 ? fabs(a) : common_divisor(b, fmod(a, b));
}

/* Whole planes in lowest terms are more often small enough to be solved exactly. */
static wb_point3 in_lowest_terms(wb_point3 n) {
    if (n.x != floor(n.x) || n.y != floor(n.y) || n.z != floor(n.z))
        return n;
    const double divisor = common_divisor(common_divisor(n.x, n.y), n.z);
    return (wb_point3){n.x / divisor, n.y / divisor, n.z / divisor};
}

static bool take_face(parser *p, GError **error) {
    wb_point3 points[3];
    for (wb_point3 *each = points; each < points + 3; each++)
        if (!take(p, '(') || !take_number(p, &each->x) || !take_number(p, &each->y) ||
            !take_number(p, &each->z) || !take(p, ')'))
            return fail_at_line(
                &p->lines, error,
                "a face starts with three points, each as ( x y z ), in numbers under 1e15");
    const wb_point3 across =
        wb_cross(wb_minus(points[0], points[1]), wb_minus(points[2], points[1]));
    /* The games' compilers pass over a face without a plane. */
    if (wb_size_of(across) < 1e-30)
        return true;
    if (p->planes->len == WB_MAX_HULL_INPUTS / 2)
        return fail_at_line(&p->lines, error, "there are more than the limit of %u planes",
                            WB_MAX_HULL_INPUTS / 2);
    const wb_point3 normal = in_lowest_terms(across);
    g_array_append_vals(p->planes, &(wb_plane){normal, wb_dot(normal, points[1])}, 1);
    return true;
}

/* A texture's name may start with a brace, but a brace that ends a brush stands alone. Quake 3's
 * brush primitives put a matrix in parentheses before the name. */
static void skip_texture(parser *p) {
    size_t open = 0;
    for (bool is_named = false; peek(p) != '\n' || (!is_named && p->at < p->end);) {
        const char first = *p->at;
        const bool is_alone = p->at + 1 == p->end || g_ascii_isspace(p->at[1]);
        if (is_named ? first == '(' || first == '}' : first == '}' && is_alone)
            return;
        is_named |= open == 0 && !(first == '(' && (is_alone || p->at[1] == '('));
        const char *quote =
            first == '"' ? memchr(p->at + 1, '"', (size_t)(p->end - p->at - 1)) : nullptr;
        p->at = quote ? quote : p->at;
        for (; p->at < p->end && !g_ascii_isspace(*p->at); p->at++)
            open += is_named ? 0 : (size_t)((*p->at == '(') - (*p->at == ')'));
    }
}

/* A value may end in a backslash, so a quotation mark after one counts only if it is the line's
 * last. It may go on to lines that do not look like a map's own. */
static bool skip_quoted(parser *p, GError **error) {
    const line_reader start = p->lines;
    p->at++;
    do
        for (; p->at < p->end; p->at++)
            if (*p->at == '"' &&
                (p->at[-1] != '\\' || !memchr(p->at + 1, '"', (size_t)(p->end - p->at - 1))))
                return take(p, '"');
    while (next_line(p) && !strchr("{}(", *p->at));
    return fail_at_line(&start, error, "a quotation mark is never closed");
}

static bool take_word(parser *p, GError **error) {
    const char *word = p->at;
    while (p->at < p->end && g_ascii_isalnum(*p->at))
        p->at++;
    g_autofree char *lower = g_ascii_strdown(word, MIN(p->at - word, 16));
    p->is_patch = p->depth == BRUSH && g_str_has_prefix(lower, "patchdef");
    if (p->is_patch || (p->depth == BRUSH && g_str_equal(lower, "brushdef")))
        return true;
    g_autofree char *shown = g_utf8_make_valid(word, MIN(p->end - word, 24));
    return fail_at_line(&p->lines, error, "'%s' is out of place; %s", shown,
                        p->depth >= BRUSH ? "a brush holds faces, which start with three points"
                        : p->depth ? "an entity holds quoted keys and values, and brushes in braces"
                                   : "a Quake map holds entities in braces");
}

static bool take_item(parser *p, GError **error) {
    if (take(p, '{')) {
        p->open_line = ++p->depth <= BRUSH ? p->lines.number : p->open_line;
        return p->depth <= BRUSH + 1 ||
               fail_at_line(&p->lines, error, "a brace is missing before this one");
    }
    if (p->depth && take(p, '}')) {
        if (p->depth == BRUSH && !p->is_patch)
            g_array_append_val(p->ends, p->planes->len);
        p->is_patch &= --p->depth >= BRUSH;
        return true;
    }
    if (p->is_patch) {
        while (p->at < p->end && !g_ascii_isspace(*p->at))
            p->at++;
        return true;
    }
    if (*p->at == '"' && p->depth == ENTITY)
        return skip_quoted(p, error);
    if (*p->at != '(' || p->depth < BRUSH)
        return take_word(p, error);
    if (!take_face(p, error))
        return false;
    skip_texture(p);
    return true;
}

/* Passes over comments and a title, to the line with the first brace. */
static bool find_start(parser *p) {
    constexpr int MOST_TITLE_LINES = 100;
    for (int titles = 0; titles <= MOST_TITLE_LINES && next_line(p); titles += peek(p) != '\n')
        if (peek(p) == '{')
            return true;
    return false;
}

static bool read_map(const char *path, const json_t *, bundle *world, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, error);
    g_autoptr(GArray) planes = g_array_new(FALSE, FALSE, sizeof(wb_plane));
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    parser p = {.planes = planes, .ends = ends};
    if (!bytes || !lines_open(&p.lines, path, bytes, error))
        return false;
    if (!find_start(&p))
        return fail(error, "%s: not a Quake map, which starts with '{'", path);
    do
        while (peek(&p) != '\n')
            if (!take_item(&p, error))
                return false;
    while (next_line(&p));
    if (p.depth)
        return fail_at_line(&p.lines, error, "the file ends inside braces, last opened on line %zu",
                            p.open_line);
    return bundle_add_copy(world, planes, error) && bundle_add_copy(world, ends, error);
}

static bool claims(const char *path) {
    g_autoptr(GBytes) bytes = file_read(path, nullptr);
    parser p = {};
    return bytes && lines_open(&p.lines, path, bytes, nullptr) && find_start(&p);
}

const world_source quake_reader = {".map", "the brushes of a Quake-family map", &solids_kind,
                                   .read = read_map, .claims = claims};
