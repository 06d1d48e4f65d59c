/* Ranges, ticks and sizes. A chart is about one column of a paper wide, so it also reads on a
 * phone. */
#include "report/charts/chart.h"
#include "support/text.h"

#include <math.h>

constexpr int WIDTH = 460;
constexpr int PLOT_HEIGHT = 290;
constexpr int BAR_HEIGHT = 23;
constexpr int KEY_ROW_HEIGHT = 18;
constexpr int PIXELS_PER_INCH = 100;

typedef struct range {
    double low, high;
} range;

static void include(range *r, double value) {
    r->low = fmin(r->low, value);
    r->high = fmax(r->high, value);
}

static void set_number(json_t *object, const char *key, double value) {
    json_object_set_new(object, key, json_real(value));
}

static void add_log_tick(json_t *chart, const char *axis, double value) {
    static const char *const prefixes[] = {"", "k", "M", "G", "T"};
    size_t thousands = 0;
    while (value >= 999.5 * pow(1000, (double)thousands) && thousands + 1 < G_N_ELEMENTS(prefixes))
        thousands++;
    g_autofree char *text =
        g_strdup_printf("%g%s", value / pow(1000, (double)thousands), prefixes[thousands]);
    chart_add_tick(chart, axis, value, text);
}

static void add_log_ticks(json_t *chart, const char *axis, range r) {
    static const int steps[] = {1, 2, 5};
    const double decades = log10(r.high / r.low);
    for (int power = (int)floor(log10(r.low)); power <= (int)log10(r.high);
         power += 1 + (int)(decades / 8)) {
        for (size_t i = 0; i < (decades < 2.7 ? G_N_ELEMENTS(steps) : 1); i++) {
            const double value = steps[i] * pow(10, power);
            if (value >= r.low && value <= r.high)
                add_log_tick(chart, axis, value);
        }
    }
}

static void set_range(json_t *chart, const char *name, range r) {
    set_number(json_object_get(chart, name), "from", r.low);
    set_number(json_object_get(chart, name), "to", r.high);
}

/* A linear axis of values starts at 0, so that lengths can be compared. */
static void fit_axis(json_t *chart, const char *name, range r, bool from_zero) {
    const json_t *axis = json_object_get(chart, name);
    const bool own_ticks = json_array_size(json_object_get(axis, "ticks")) > 0;
    if (json_object_get(axis, "log")) {
        /* Wide enough for two ticks. */
        const double span = r.high / r.low;
        const double margin = fmax(pow(span, 0.05), own_ticks ? 1.01 : sqrt(5.1 / span));
        r = (range){r.low / margin, r.high * margin};
        if (!own_ticks)
            add_log_ticks(chart, name, r);
    } else {
        const double margin =
            0.04 * (r.high > r.low && !from_zero ? r.high - r.low : fabs(r.high) + 1e-9);
        r = (range){from_zero ? 0 : r.low - margin, r.high + margin};
    }
    set_range(chart, name, r);
}

/* Drops empty series, gives the others their rows in the data file, and finds the extents. An
 * interval may stretch an axis only so far. */
static void measure(json_t *series, range *at, range *values) {
    json_int_t row = 0;
    for (size_t i = 0; i < json_array_size(series);) {
        json_t *one = json_array_get(series, i);
        const json_t *points = json_object_get(one, "points");
        if (json_array_size(points) == 0) {
            json_array_remove(series, i);
            continue;
        }
        for (size_t k = 0; k < json_array_size(points); k++) {
            const json_t *point = json_array_get(points, k);
            const double value = json_number_at(point, "value");
            include(at, json_number_at(point, "at"));
            include(values, fmax(json_number_at(point, "low"), value / 1.5));
            include(values, fmin(json_number_at(point, "high"), value * 1.5));
        }
        json_object_set_new(one, "first_row", json_integer(row));
        row += (json_int_t)json_array_size(points);
        json_object_set_new(one, "last_row", json_integer(row - 1));
        i++;
    }
}

static double lay_out_key(json_t *chart) {
    const json_t *series = json_object_get(chart, "series");
    size_t longest = 0;
    for (size_t i = 0; i < json_array_size(series); i++)
        longest = MAX(longest, text_width(json_text_at(json_array_get(series, i), "name")));
    const size_t columns = CLAMP(50 / (longest + 5), 1, 4);
    const size_t rows = (json_array_size(series) + columns - 1) / columns;
    const double key = KEY_ROW_HEIGHT * (double)rows;
    const double height = PLOT_HEIGHT + key;
    set_number(chart, "key_rows", (double)rows);
    set_number(chart, "key_top", (key + 4) / height);
    set_number(chart, "plot_bottom", (key + 58) / height);
    return height;
}

static double lay_out_bars(json_t *chart, range values) {
    const json_t *series = json_object_get(chart, "series");
    const double bars = (double)json_array_size(series);
    const bool log_scale = json_object_get(json_object_get(chart, "x"), "log");
    const double start = log_scale ? 1 : 0;
    size_t longest_text = 0;
    for (size_t i = 0; i < json_array_size(series); i++) {
        json_t *bar = json_array_get(json_object_get(json_array_get(series, i), "points"), 0);
        set_number(bar, "text_at", fmax(start, fmin(json_number_at(bar, "high"), values.high)));
        longest_text = MAX(longest_text, text_width(json_text_at(bar, "text")));
    }
    set_number(chart, "bar_start", start);
    /* Room for the text after the longest bar. */
    const double least = fmin(1, values.low);
    const double most = fmax(values.high, 3);
    const range lengths =
        log_scale ? (range){least, most * pow(most / least, 0.035 * (double)longest_text)}
                  : (range){0, values.high * 1.22};
    if (log_scale)
        add_log_ticks(chart, "x", lengths);
    set_range(chart, "x", lengths);
    set_range(chart, "y", (range){bars - 0.4, -0.6});
    return 84 + BAR_HEIGHT * bars;
}

bool chart_lay_out(json_t *chart) {
    range at = {INFINITY, -INFINITY};
    range values = at;
    json_t *series = json_object_get(chart, "series");
    measure(series, &at, &values);
    if (json_array_size(series) == 0)
        return false;
    const bool is_bars = json_object_get(chart, "bars");
    const double height = is_bars ? lay_out_bars(chart, values) : lay_out_key(chart);
    if (json_object_get(chart, "map")) {
        set_range(chart, "x", (range){-0.5, json_number_at(chart, "columns") - 0.5});
        set_range(chart, "y", (range){-0.5, json_number_at(chart, "rows") - 0.5});
    } else if (!is_bars) {
        fit_axis(chart, "x", at, false);
        /* Room for the markers' names above the lines. */
        if (json_array_size(json_object_get(chart, "markers")))
            values.high *= pow(values.high / values.low, 0.08);
        const bool zoomed = json_object_get(chart, "zoomed");
        /* At least a tenth either way, so that noise does not look like news. */
        fit_axis(chart, "y",
                 zoomed ? (range){fmin(values.low, values.high / 1.1),
                                  fmax(values.high, values.low * 1.1)}
                        : values,
                 !zoomed);
    }
    set_number(chart, "width", WIDTH);
    set_number(chart, "height", height);
    set_number(chart, "inches_wide", (double)WIDTH / PIXELS_PER_INCH);
    set_number(chart, "inches_high", height / PIXELS_PER_INCH);
    return true;
}
