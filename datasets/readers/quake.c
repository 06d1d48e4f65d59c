/* The brushes of a Quake-family map. Entities in braces hold quoted keys and brushes in braces, and
 * each face of a brush starts with three points in parentheses, or in Doom 3 with its plane. The
 * rest of a face's line is its texture, in one of several formats, and is passed over, as curved
 * patches are. */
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
    bool has_planes;     /* the brush in hand is Doom 3's */
    size_t comment_line; /* where a block comment that never closes starts, or 0 */
    /* Doom 3 gives an entity's brushes in its own frame. */
    wb_point3 origin, axes[3];
    GArray *local_planes; /* their places among the planes */
    GArray *planes, *ends;
} parser;

static bool next_line(parser *p) {
    if (!lines_next(&p->lines))
        return false;
    p->at = p->lines.text;
    p->end = p->at + p->lines.length;
    return true;
}

static bool is_at(const parser *p, const char *pair) {
    return p->end - p->at > 1 && p->at[0] == pair[0] && p->at[1] == pair[1];
}

static void skip_block_comment(parser *p) {
    p->comment_line = p->lines.number;
    p->at += 2;
    do {
        for (; p->at < p->end; p->at++) {
            if (is_at(p, "*/")) {
                p->at += 2;
                p->comment_line = 0;
                return;
            }
        }
    } while (next_line(p));
}

/* The next character past spaces and comments, or '\n' at the end of the line. */
static char peek(parser *p) {
    while (p->at < p->end && (g_ascii_isspace(*p->at) || is_at(p, "/*"))) {
        if (*p->at == '/')
            skip_block_comment(p);
        else
            p->at++;
    }
    if (p->at == p->end || *p->at == ';' || *p->at == '#' || *p->at == END_OF_FILE ||
        is_at(p, "//"))
        return '\n';
    return *p->at;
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
    for (peek(p); p->at < p->end && *p->at != ')' && *p->at != '"' && !g_ascii_isspace(*p->at) &&
                  length < sizeof text - 1;)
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

static bool take_point(parser *p, wb_point3 *point) {
    return take_number(p, &point->x) && take_number(p, &point->y) && take_number(p, &point->z);
}

static bool take_plane(parser *p, wb_plane *plane, GError **error) {
    if (p->has_planes) {
        const bool is_read = take(p, '(') && take_point(p, &plane->normal) &&
                             take_number(p, &plane->offset) && take(p, ')');
        plane->offset = 0 - plane->offset;
        return is_read ||
               fail_at_line(&p->lines, error,
                            "a face of a brushDef3 starts with its plane, as ( x y z d ), "
                            "in numbers under 1e15");
    }
    wb_point3 points[3];
    for (wb_point3 *each = points; each < points + 3; each++)
        if (!take(p, '(') || !take_point(p, each) || !take(p, ')'))
            return fail_at_line(
                &p->lines, error,
                "a face starts with three points, each as ( x y z ), in numbers under 1e15");
    const wb_point3 across =
        wb_cross(wb_minus(points[0], points[1]), wb_minus(points[2], points[1]));
    plane->normal = wb_size_of(across) > 0 ? in_lowest_terms(across) : across;
    plane->offset = wb_dot(plane->normal, points[1]);
    return true;
}

static bool take_face(parser *p, GError **error) {
    wb_plane plane = {};
    if (!take_plane(p, &plane, error))
        return false;
    /* The games' compilers pass over a face without a plane. */
    if (wb_size_of(plane.normal) < 1e-30)
        return true;
    if (p->planes->len == WB_MAX_HULL_INPUTS / 2)
        return fail_at_line(&p->lines, error, "there are more than the limit of %u planes",
                            WB_MAX_HULL_INPUTS / 2);
    if (p->has_planes)
        g_array_append_val(p->local_planes, p->planes->len);
    g_array_append_val(p->planes, plane);
    return true;
}

static void start_entity(parser *p) {
    p->origin = (wb_point3){};
    memcpy(p->axes, (wb_point3[]){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, sizeof p->axes);
    g_array_set_size(p->local_planes, 0);
}

static void end_entity(const parser *p) {
    for (guint i = 0; i < p->local_planes->len; i++) {
        wb_plane *plane =
            &g_array_index(p->planes, wb_plane, g_array_index(p->local_planes, guint, i));
        const wb_point3 n = plane->normal;
        plane->normal = wb_plus(wb_plus(wb_times(p->axes[0], n.x), wb_times(p->axes[1], n.y)),
                                wb_times(p->axes[2], n.z));
        plane->offset += wb_dot(plane->normal, p->origin);
    }
}

/* Looks ahead at a key and its value, for those that place the entity. */
static void note_placement(parser *p) {
    static const char ORIGIN[] = "\"origin\"";
    static const char ROTATION[] = "\"rotation\"";
    parser ahead = *p;
    const size_t left = (size_t)(p->end - p->at);
    const bool is_origin =
        left > strlen(ORIGIN) && !g_ascii_strncasecmp(p->at, ORIGIN, strlen(ORIGIN));
    if (!is_origin &&
        !(left > strlen(ROTATION) && !g_ascii_strncasecmp(p->at, ROTATION, strlen(ROTATION))))
        return;
    ahead.at += strlen(is_origin ? ORIGIN : ROTATION);
    wb_point3 rows[3];
    if (!take(&ahead, '"') || !take_point(&ahead, rows))
        return;
    if (is_origin)
        p->origin = rows[0];
    else if (take_point(&ahead, rows + 1) && take_point(&ahead, rows + 2))
        memcpy(p->axes, rows, sizeof rows);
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

/* Whether the next line starts as a map's own do, and not as more of a value. */
static bool is_followed_by_syntax(const parser *p) {
    line_reader ahead = p->lines;
    return !lines_next(&ahead) || strchr("{}(/#;", *ahead.text) ||
           (*ahead.text == '"' && ahead.length > 1);
}

/* A backslash escapes a quotation mark, but a path may also end in one. So such a mark closes the
 * value if it is the last on its line, matches no earlier one, and no more of the value follows. */
static bool skip_quoted(parser *p, GError **error) {
    const line_reader start = p->lines;
    bool is_in_inner_quote = false;
    p->at++;
    do {
        for (size_t backslashes = 0; p->at < p->end; p->at++) {
            const bool is_escaped = backslashes % 2;
            backslashes = *p->at == '\\' ? backslashes + 1 : 0;
            if (*p->at != '"')
                continue;
            const bool is_last = !memchr(p->at + 1, '"', (size_t)(p->end - p->at - 1));
            const bool ends_line = p->at + 1 == p->end;
            if (is_escaped &&
                (!is_last || (ends_line && (is_in_inner_quote || !is_followed_by_syntax(p))) ||
                 (!ends_line && is_in_inner_quote))) {
                is_in_inner_quote = !is_in_inner_quote;
                continue;
            }
            p->at++;
            /* On a later line, a mark with a word straight after it opens the next key. */
            return p->lines.number == start.number || ends_line || !g_ascii_isgraph(*p->at) ||
                   strchr("{}/", *p->at) ||
                   fail_at_line(&start, error, "a quotation mark is never closed");
        }
    } while (next_line(p));
    return fail_at_line(&start, error, "a quotation mark is never closed");
}

static bool take_word(parser *p, GError **error) {
    const char *word = p->at;
    while (p->at < p->end && g_ascii_isalnum(*p->at))
        p->at++;
    g_autofree char *lower = g_ascii_strdown(word, MIN(p->at - word, 16));
    p->is_patch = p->depth == BRUSH && g_str_has_prefix(lower, "patchdef");
    p->has_planes = g_str_equal(lower, "brushdef3") || g_str_equal(lower, "brushdef2");
    if (p->is_patch || (p->depth == BRUSH && (p->has_planes || g_str_equal(lower, "brushdef"))))
        return true;
    g_autofree char *shown = g_utf8_make_valid(word, MIN(p->end - word, 24));
    const char *rule = "a Quake map holds entities in braces";
    if (p->depth >= BRUSH)
        rule = "a brush holds faces, which start with three points";
    else if (p->depth)
        rule = "an entity holds quoted keys and values, and brushes in braces";
    return fail_at_line(&p->lines, error, "'%s' is out of place; %s", shown, rule);
}

static bool take_item(parser *p, GError **error) {
    if (take(p, '{')) {
        p->open_line = ++p->depth <= BRUSH ? p->lines.number : p->open_line;
        if (p->depth == ENTITY)
            start_entity(p);
        return p->depth <= BRUSH + 1 ||
               fail_at_line(&p->lines, error, "a brace is missing before this one");
    }
    if (p->depth && take(p, '}')) {
        if (p->depth == BRUSH && !p->is_patch)
            g_array_append_val(p->ends, p->planes->len);
        if (p->depth == ENTITY)
            end_entity(p);
        p->is_patch &= --p->depth >= BRUSH;
        p->has_planes &= p->depth >= BRUSH;
        return true;
    }
    if (p->is_patch) {
        while (p->at < p->end && !g_ascii_isspace(*p->at))
            p->at++;
        return true;
    }
    if (*p->at == '"' && p->depth == ENTITY)
        note_placement(p);
    if (*p->at == '"' && p->depth >= ENTITY)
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
    g_autoptr(GArray) local_planes = g_array_new(FALSE, FALSE, sizeof(guint));
    parser p = {.local_planes = local_planes, .planes = planes, .ends = ends};
    if (!bytes || !lines_open(&p.lines, path, bytes, error))
        return false;
    if (!find_start(&p))
        return fail(error, "%s: not a Quake map, which starts with '{'", path);
    do
        while (peek(&p) != '\n')
            if (!take_item(&p, error))
                return false;
    while (next_line(&p));
    if (p.comment_line)
        return fail(error, "%s:%zu: a comment is never closed", path, p.comment_line);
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
