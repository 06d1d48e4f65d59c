#include "report/charts/chart.h"

#include "support/text.h"

#include <math.h>
#include <string.h>

constexpr int LONGEST_NAME = 26;
constexpr int LONGEST_TITLE = 58;

/* Grey, black, and then Paul Tol's "muted" scheme, which colour-blind readers can tell apart. */
static const char *const colours[] = {"#999999", "#000000", "#999933", "#88CCEE",
                                      "#DDCC77", "#117733", "#44AA99", "#882255",
                                      "#332288", "#CC6677", "#AA4499"};
static const bool is_dark[G_N_ELEMENTS(colours)] = {
    [1] = true, [5] = true, [7] = true, [8] = true, [10] = true};

/* gnuplot's point types. There are fewer than colours, so a colour that comes round again has a new
 * marker. */
static const int markers[] = {5, 9, 11, 13, 15, 4, 6, 7};

static size_t colour_index(size_t style) {
    const size_t cycle = G_N_ELEMENTS(colours) - FIRST_KERNEL_STYLE;
    return style < FIRST_KERNEL_STYLE ? style
                                      : FIRST_KERNEL_STYLE + (style - FIRST_KERNEL_STYLE) % cycle;
}

const char *style_colour(size_t style) {
    return colours[colour_index(style)];
}

static json_t *short_text(const char *text, size_t columns) {
    g_autofree char *shortened = text_shorten(text, columns);
    return json_string(shortened);
}

json_t *chart_new(const char *kind, const char *slug, const char *title, const char *x_label,
                  const char *y_label) {
    g_autofree char *safe = g_ascii_strdown(slug, (gssize)MIN(strlen(slug), 60));
    g_strcanon(safe, G_CSET_a_2_z G_CSET_DIGITS, '-');
    return json_pack("{sb ss so s{so s[]} s{so s[]} s[] s[]}", kind, true, "slug", safe, "title",
                     short_text(title, LONGEST_TITLE), "x", "label",
                     short_text(x_label, LONGEST_TITLE), "ticks", "y", "label",
                     short_text(y_label, 36), "ticks", "series", "markers");
}

void chart_caption(json_t *chart, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *more = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *before = json_text_at(chart, "caption");
    json_object_set_new(chart, "caption", json_sprintf("%s%s%s", before, *before ? " " : "", more));
}

void chart_add_line(json_t *chart, const char *name, size_t style) {
    json_array_append_new(json_object_get(chart, "series"),
                          json_pack("{so ss ss ss si sb s[]}", "name",
                                    short_text(name, LONGEST_NAME), "full_name", name, "colour",
                                    style_colour(style), "ink",
                                    is_dark[colour_index(style)] ? "#FFFFFF" : "#000000", "marker",
                                    markers[(style + 6) % G_N_ELEMENTS(markers)], "dashed",
                                    style == FLOOR_STYLE, "points"));
}

static json_t *last_series(const json_t *chart) {
    const json_t *series = json_object_get(chart, "series");
    return json_array_get(series, json_array_size(series) - 1);
}

static void add_point(json_t *series, double x, estimate y, const char *text) {
    json_t *points = json_object_get(series, "points");
    if (isfinite(y.value))
        json_array_append_new(points, json_pack("{sf sf sf sf ss}", "at", x, "value", y.value,
                                                "low", isfinite(y.low) ? y.low : y.value, "high",
                                                isfinite(y.high) ? y.high : y.value, "text", text));
}

void chart_add_point(json_t *chart, double x, estimate y) {
    add_point(last_series(chart), x, y, "");
}

void chart_add_bar(json_t *chart, const char *name, size_t style, estimate length,
                   const char *text) {
    if (!isfinite(length.value))
        return;
    const double row = (double)json_array_size(json_object_get(chart, "series"));
    chart_add_line(chart, name, style);
    add_point(last_series(chart), row, length, text);
    chart_add_tick(chart, "y", row, name);
}

void chart_add_cell(json_t *chart, const char *name, size_t style, size_t column, size_t row,
                    double value, const char *text) {
    const json_t *series = json_object_get(chart, "series");
    size_t place = 0;
    while (place < json_array_size(series) &&
           !json_text_is(json_array_get(series, place), "full_name", name))
        place++;
    if (place == json_array_size(series))
        chart_add_line(chart, name, style);
    add_point(json_array_get(series, place), (double)column,
              (estimate){(double)row, value, value, 1}, text);
}

void chart_add_marker(json_t *chart, double x, const char *text) {
    json_array_append_new(json_object_get(chart, "markers"),
                          json_pack("{sf ss}", "at", x, "text", text));
}

void chart_add_tick(json_t *chart, const char *axis, double position, const char *text) {
    /* gnuplot takes a tick's text as a printf format. */
    g_autofree char *shortened = text_shorten(text, LONGEST_NAME);
    g_autoptr(GString) literal = g_string_new(shortened);
    g_string_replace(literal, "%", "%%", 0);
    json_array_append_new(json_object_get(json_object_get(chart, axis), "ticks"),
                          json_pack("{sf ss}", "at", position, "text", literal->str));
}

void chart_use_log(json_t *chart, const char *axis) {
    json_object_set_new(json_object_get(chart, axis), "log", json_true());
}

void chart_zoom_in(json_t *chart) {
    json_object_set_new(chart, "zoomed", json_true());
}

void chart_number(json_t *chart, size_t number) {
    json_object_set_new(chart, "number", json_integer((json_int_t)number));
    json_object_set_new(chart, "file",
                        json_sprintf("%02zu-%s", number, json_text_at(chart, "slug")));
}
