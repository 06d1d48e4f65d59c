/* Charts over the parameters that vary: curves, growth with size, and maps of the winner. */
#include "report/analysis/sweeps.h"
#include "report/charts/chart.h"
#include "report/document/document.h"

#include <math.h>

constexpr int MOST_PARAMETERS = 6;
constexpr int MOST_CURVES = 6;
constexpr int SAMPLED_CURVES = 4;
constexpr int MOST_MAPS = 2;
constexpr int MOST_POINTS = 200;
constexpr int MOST_MAP_SIDE = 40;

/* The fewest threads that the sweep's first input was timed with. */
static int threads_of(const sweep *over) {
    return g_array_index(((const input *)over->inputs->pdata[0])->threads, int, 0);
}

static json_t *append_chart(json_t *charts, const char *kind, const section *s, const sweep *over,
                            const char *x_label, const char *y_label) {
    g_autofree char *slug =
        g_strjoin("-", s->title, g_str_equal(kind, "map") ? "winner" : "by", x_label, nullptr);
    g_autofree char *title =
        g_strjoin(", ", over->rest, threads_text(threads_of(over)).text, nullptr);
    json_t *chart = chart_new(kind, slug, title, x_label, y_label);
    json_array_append_new(charts, chart);
    return chart;
}

/* The slope of log time against log items, by least squares. */
static double growth_of(const sweep *over, contender who) {
    double n = 0;
    double sum_x = 0;
    double sum_y = 0;
    double sum_xx = 0;
    double sum_xy = 0;
    for (guint i = 0; i < over->inputs->len; i++) {
        const input *in = over->inputs->pdata[i];
        const entry *e = entry_of(in, who);
        if (!e || in->items <= 0)
            continue;
        const double x = log(in->items);
        n++;
        sum_x += x;
        sum_y += log(e->time);
        sum_xx += x * x;
        sum_xy += x * log(e->time);
    }
    return n >= 3 ? (n * sum_xy - sum_x * sum_y) / (n * sum_xx - sum_x * sum_x) : NAN;
}

static void mark_caches(json_t *chart, const section *s, const sweep *over) {
    const input *smallest = over->inputs->pdata[0];
    const input *largest = over->inputs->pdata[over->inputs->len - 1];
    const json_t *caches =
        json_object_get(json_object_get(s->setup->runs->pdata[0], "machine"), "caches");
    bool any = false;
    for (size_t i = 0; i < json_array_size(caches); i++) {
        const json_t *cache = json_array_get(caches, i);
        const double items = json_number_at(cache, "bytes") * largest->items / largest->data_bytes;
        g_autofree char *name = g_strdup_printf("L%d", (int)json_integer_at(cache, "level"));
        if (items > smallest->items && items < largest->items) {
            chart_add_marker(chart, items, name);
            any = true;
        }
    }
    if (any)
        chart_caption(chart, "Dotted lines mark where input and output together fill each cache.");
}

/* With no `parameter`, it runs over the items. */
static void add_curve(json_t *chart, const sweep *over, const char *parameter, contender who) {
    if (!who.kernel)
        return;
    const double growth = parameter ? NAN : growth_of(over, who);
    g_autofree char *name = isfinite(growth)
                                ? g_strdup_printf("%s (%.2f)", who.kernel->name, growth)
                                : g_strdup(who.kernel->name);
    chart_add_line(chart, name, who.kernel->style);
    for (guint i = 0; i < over->inputs->len; i += 1 + over->inputs->len / MOST_POINTS) {
        const input *in = over->inputs->pdata[i];
        if (in->items > 0)
            chart_add_point(chart, parameter ? json_number_at(in->params, parameter) : in->items,
                            time_per_item(who, &in, 1));
    }
}

/* Values such as 1, 2, 4, 8 are evenly spaced only on a logarithmic axis. */
static void choose_axis(json_t *chart, const GArray *values) {
    const double first = g_array_index(values, double, 0);
    const double middle = g_array_index(values, double, (values->len - 1) / 2);
    const double last = g_array_index(values, double, values->len - 1);
    if (first > 0 && last >= 8 * first && middle - first < (last - first) / 4)
        chart_use_log(chart, "x");
    for (guint i = 0; values->len <= 7 && i < values->len; i++) {
        g_autofree char *tick = g_strdup_printf("%g", g_array_index(values, double, i));
        chart_add_tick(chart, "x", g_array_index(values, double, i), tick);
    }
}

static json_t *add_curves(json_t *charts, const section *s, const sweep *over,
                          const char *parameter) {
    const bool by_size = sweep_changes_size(over);
    g_autofree char *item = item_name(s);
    g_autofree char *y_label = g_strdup_printf("Time per %s (ns)", item);
    json_t *chart = append_chart(charts, "lines", s, over, by_size ? s->unit : parameter, y_label);
    chart_use_log(chart, "y");
    g_auto(standings) order = standings_of(s, threads_of(over), nullptr);
    for (size_t i = 0; i < MIN(order.kernels->len, CHARTED_KERNELS); i++)
        add_curve(chart, over, by_size ? nullptr : parameter, contender_at(&order, i));
    add_curve(chart, over, by_size ? nullptr : parameter, floor_of(s, order.threads));
    chart_caption(chart, "Time against %s, with 95%% confidence intervals. Lower is faster.",
                  parameter);
    if (by_size) {
        chart_use_log(chart, "x");
        chart_caption(chart, "The key gives the fitted growth: the time of a call is proportional "
                             "to the size to that power.");
        mark_caches(chart, s, over);
    } else {
        choose_axis(chart, over->values[0]);
    }
    return chart;
}

static size_t place_among(const GArray *values, double value) {
    size_t place = 0;
    while (g_array_index(values, double, place) != value)
        place++;
    return place;
}

static void label_map_axis(json_t *chart, const char *axis, const GArray *values) {
    for (guint i = 0; i < values->len; i += 1 + values->len / 13) {
        g_autofree char *tick = g_strdup_printf("%g", g_array_index(values, double, i));
        chart_add_tick(chart, axis, i, tick);
    }
}

/* A tie goes to whichever of its kernels does best overall, so that noise does not speckle the map.
 */
static const kernel_results *shown_leader(const standings *here, const standings *overall) {
    for (guint i = 0; i < overall->kernels->len; i++) {
        guint place;
        if (g_ptr_array_find(here->kernels, overall->kernels->pdata[i], &place) &&
            place < here->leaders)
            return overall->kernels->pdata[i];
    }
    return nullptr;
}

static void add_map(json_t *charts, const section *s, const sweep *over,
                    const char *const names[2]) {
    json_t *chart = append_chart(charts, "map", s, over, names[0], names[1]);
    const GArray *columns = over->values[0];
    const GArray *rows = over->values[1];
    const bool has_room = columns->len <= 12 && rows->len <= 12;
    json_object_set_new(chart, "columns", json_integer(columns->len));
    json_object_set_new(chart, "rows", json_integer(rows->len));
    label_map_axis(chart, "x", columns);
    label_map_axis(chart, "y", rows);
    chart_caption(chart, "The winner over %s and %s.", names[0], names[1]);
    if (has_room)
        chart_caption(chart, "Each cell gives its lead over the next kernel that it clearly beats; "
                             "= marks a tie for first place.");
    g_auto(standings) overall = standings_of(s, threads_of(over), nullptr);
    for (guint i = 0; i < over->inputs->len; i++) {
        const input *in = over->inputs->pdata[i];
        g_auto(standings) here = standings_of(s, overall.threads, in);
        const kernel_results *leader = shown_leader(&here, &overall);
        if (!leader || here.kernels->len < 2)
            continue;
        const double lead = here.lead.value;
        g_autofree char *text =
            isfinite(lead)
                ? g_strdup_printf("%s%.*f×", here.leaders > 1 ? "=" : "", lead < 9.95, lead)
                : g_strdup("=");
        chart_add_cell(chart, leader->name, leader->style,
                       place_among(columns, json_number_at(in->params, names[0])),
                       place_among(rows, json_number_at(in->params, names[1])),
                       isfinite(lead) ? lead : 1, has_room ? text : "");
    }
}

/* Of many sweeps, a few evenly spaced ones stand for all. */
static const sweep *sample_of(const GPtrArray *sweeps, size_t index, size_t wanted) {
    return sweeps->pdata[(2 * index + 1) * sweeps->len / (2 * wanted)];
}

static void add_maps(json_t *charts, const section *s, size_t parameters) {
    size_t maps = 0;
    for (size_t a = 0; a < parameters; a++) {
        for (size_t b = a + 1; b < parameters && maps < MOST_MAPS; b++) {
            const char *const names[2] = {s->varying->pdata[a], s->varying->pdata[b]};
            g_autoptr(GPtrArray) sweeps = sweeps_over(s, names[0], names[1]);
            const size_t wanted = MIN(sweeps->len, MOST_MAPS - maps);
            for (size_t i = 0; i < wanted; i++) {
                const sweep *over = sample_of(sweeps, i, wanted);
                if (over->values[0]->len <= MOST_MAP_SIDE &&
                    over->values[1]->len <= MOST_MAP_SIDE) {
                    add_map(charts, s, over, names);
                    maps++;
                }
            }
        }
    }
}

void add_sweep_charts(json_t *charts, const section *s) {
    const size_t parameters = MIN(s->varying->len, MOST_PARAMETERS);
    for (size_t p = 0; p < parameters; p++) {
        g_autoptr(GPtrArray) sweeps = sweeps_over(s, s->varying->pdata[p], nullptr);
        const size_t wanted = sweeps->len <= MOST_CURVES ? sweeps->len : SAMPLED_CURVES;
        for (size_t i = 0; i < wanted; i++) {
            json_t *chart =
                add_curves(charts, s, sample_of(sweeps, i, wanted), s->varying->pdata[p]);
            if (wanted < sweeps->len)
                chart_caption(chart, "%zu of %u such sweeps are drawn.", wanted, sweeps->len);
        }
    }
    add_maps(charts, s, parameters);
}
