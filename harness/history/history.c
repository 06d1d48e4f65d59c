#include "history/history.h"

#include "history/changes.h"
#include "report/charts/chart.h"
#include "report/document/document.h"

#include <math.h>
#include <string.h>

constexpr int MOST_CHARTS = 240;
constexpr int MOST_EVENTS = 2000;
constexpr int MOST_TICKS = 5;
constexpr int MOST_NAMED = 10;

typedef struct history {
    json_t *events, *table, *charts, *quiet_charts;
    size_t series_count;
} history;

static int compare_runs(const void *first, const void *second, void *key) {
    return g_strcmp0(json_text_at(*(const json_t *const *)first, key),
                     json_text_at(*(const json_t *const *)second, key));
}

/* By commit, unless some build came from outside a repository and has no time for that. */
static GPtrArray *runs_in_order(const json_t *all) {
    GPtrArray *runs = g_ptr_array_new();
    bool by_commit = true;
    for (size_t i = 0; i < json_array_size(all); i++) {
        g_ptr_array_add(runs, json_array_get(all, i));
        by_commit = by_commit && *json_text_at(json_array_get(all, i), "committed");
    }
    g_ptr_array_sort_with_data(runs, compare_runs, "started");
    if (by_commit)
        g_ptr_array_sort_with_data(runs, compare_runs, "committed");
    return runs;
}

typedef struct collection {
    json_t *series; /* each with "name", "setup", and under "commits" the workers' log medians */
    json_t *latest; /* the last record of each case on each setup */
    json_t *setups, *commits;
    json_t *builds; /* of each commit on each setup: their numbers, by hash */
    json_t *ran;    /* by setup and commit: the names of the cases that were not skipped */
    json_t *pooled; /* the commits at which some case was timed more than once */
    json_t *events; /* each with "name", "setup" and "text" */
} collection;

/* What no fit to the times would show. */
static json_t *news_in(const json_t *record, const json_t *before, const char *commit) {
    if (record_failed(record) && !(before && record_failed(before)))
        return json_sprintf("%s at commit %s: %s", json_text_at(record, "status"), commit,
                            json_text_at(record, "reason"));
    if (before && record_failed(before) && record_time(record) > 0)
        return json_sprintf("right again at commit %s", commit);
    if (before && !json_text_is(record, "world_hash", json_text_at(before, "world_hash")))
        return json_sprintf("the world changed at commit %s, so its times are followed anew",
                            commit);
    if (before && record_devices_differ(before, record))
        return json_sprintf("the GPU changed at commit %s to %s, so its times are followed anew",
                            commit, json_text_at(record, "device"));
    return nullptr;
}

static void add_news(const collection *c, const char *name, const char *setup_name, json_t *text) {
    json_array_append_new(c->events,
                          json_pack("{ss sO so}", "name", name, "setup",
                                    json_object_get(c->setups, setup_name), "text", text));
}

static void add_record(const collection *c, json_t *record, const char *setup_name,
                       const char *commit) {
    g_autofree char *name = record_name(record);
    g_autofree char *case_key = g_strjoin("\n", name, setup_name, nullptr);
    json_t *setup_number = json_object_get(c->setups, setup_name);
    json_t *news = news_in(record, json_object_get(c->latest, case_key), commit);
    if (news)
        add_news(c, name, setup_name, news);
    json_object_set(c->latest, case_key, record);
    if (record_time(record) <= 0)
        return;
    g_autofree char *key = g_strjoin("\n", case_key, json_text_at(record, "world_hash"),
                                     json_text_at(record, "device"), nullptr);
    json_t *series = json_member(c->series, key, json_object);
    json_object_set_new(series, "name", json_string(name));
    json_object_set(series, "setup", setup_number);
    json_t *times = json_member(json_member(series, "commits", json_object), commit, json_array);
    if (json_array_size(times) > 0)
        json_object_set_new(c->pooled, commit, json_true());
    g_autoptr(GArray) medians = record_worker_medians(record);
    for (guint k = 0; k < medians->len; k++)
        json_array_append_new(times, json_real(log(g_array_index(medians, double, k))));
}

/* Local changes or other plug-ins make further builds of a commit, each a point of its own. */
static char *build_label(const collection *c, const json_t *run, const char *setup_name,
                         const char *commit) {
    json_t *builds =
        json_member(json_member(c->builds, setup_name, json_object), commit, json_object);
    const char *hash = json_text_at(run, "build_hash");
    if (!json_object_get(builds, hash))
        json_object_set_new(builds, hash, json_integer((json_int_t)json_object_size(builds) + 1));
    const json_int_t number = json_integer_at(builds, hash);
    return number > 1 ? g_strdup_printf("%s#%lld", commit, number) : g_strdup(commit);
}

static void add_run(const collection *c, const json_t *run) {
    g_autofree char *machine = machine_name(run);
    const char *waiting = json_text_at(json_object_get(run, "machine"), "openmp_waiting");
    g_autofree char *setup_name =
        g_strdup_printf("%s; %s %s%s%s", machine, json_text_at(run, "compiler"),
                        json_text_at(run, "flags"), *waiting ? "; " : "", waiting);
    const char *commit = *json_text_at(run, "commit") ? json_text_at(run, "commit") : "unknown";
    const json_t *cases = json_object_get(run, "cases");
    if (!json_object_get(c->setups, setup_name))
        json_object_set_new(c->setups, setup_name,
                            json_integer((json_int_t)json_object_size(c->setups) + 1));
    g_autofree char *label = build_label(c, run, setup_name, commit);
    json_object_set_new(c->commits, label, json_true());
    /* A clean commit may be run once for each plug-in, and has the cases of them all. */
    json_t *ran = json_member(json_member(c->ran, setup_name, json_object),
                              g_str_has_suffix(commit, "-dirty") ? label : commit, json_object);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        json_t *record = json_array_get(cases, i);
        g_autofree char *name = record_name(record);
        if (!json_text_is(record, "status", "skipped"))
            json_object_set_new(ran, name, json_true());
        add_record(c, record, setup_name, label);
    }
}

/* Cases that one commit has on a setup, and the commit before or after it has not. */
static void add_comings_and_goings(const collection *c, const char *setup_name) {
    g_autoptr(json_t) known = json_object();
    const json_t *before = nullptr;
    const char *commit;
    json_t *ran;
    json_object_foreach (json_object_get(c->ran, setup_name), commit, ran) {
        g_autoptr(json_t) is_old = json_copy(known);
        json_object_update(known, ran);
        const char *name;
        const json_t *unused;
        json_object_foreach (known, name, unused) {
            const bool has = json_object_get(ran, name);
            const char *arrival = json_object_get(is_old, name) ? "back" : "new";
            if (before && has != (json_object_get(before, name) != nullptr))
                add_news(c, name, setup_name,
                         json_sprintf("%s at commit %s", has ? arrival : "gone", commit));
        }
        before = ran;
    }
}

static void note_builds(const collection *c, json_t *notes) {
    g_autoptr(GString) named = g_string_new(nullptr);
    size_t count = 0;
    bool numbered = false;
    const char *label;
    const json_t *unused;
    json_object_foreach (c->commits, label, unused) {
        numbered = numbered || g_str_has_suffix(label, "#2");
        if (json_object_get(c->pooled, label) && count++ < MOST_NAMED)
            g_string_append_printf(named, "%s%s", count > 1 ? ", " : "", label);
    }
    if (count > MOST_NAMED)
        g_string_append_printf(named, " and %zu more", count - MOST_NAMED);
    if (count)
        json_array_append_new(
            notes,
            json_sprintf("Several runs of a case are pooled into one point at %s.", named->str));
    if (numbered)
        json_array_append_new(notes, json_string("A commit's further builds, with other local "
                                                 "changes or plug-ins, are numbered from #2."));
}

/* Of a series or an event. */
static char *full_name(const json_t *named, bool several_setups) {
    const char *name = json_text_at(named, "name");
    return several_setups
               ? g_strdup_printf("%s on setup %d", name, (int)json_integer_at(named, "setup"))
               : g_strdup(name);
}

typedef struct track {
    char *name;
    size_t count;
    const char **commits;
    double *values;
    estimate *times;
    double noise; /* the median standard error of a point */
} track;

static void track_clear(track *t) {
    g_free(t->name);
    g_free(t->commits);
    g_free(t->values);
    g_free(t->times);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(track, track_clear)

static track track_of(const json_t *series, bool several_setups) {
    json_t *commits = json_object_get(series, "commits");
    const size_t count = json_object_size(commits);
    track t = {full_name(series, several_setups), 0,
               g_new0(const char *, count),       g_new0(double, count),
               g_new0(estimate, count),           0};
    g_autofree double *errors = g_new(double, count);
    const char *commit;
    json_t *times;
    json_object_foreach (commits, commit, times) {
        const size_t workers = json_array_size(times);
        g_autofree double *logs = g_new(double, workers);
        for (size_t i = 0; i < workers; i++)
            logs[i] = json_number_value(json_array_get(times, i));
        mean_sum sum = {};
        mean_sum_add(&sum, logs, workers, 1);
        sum.total = t.values[t.count] = median_of(logs, workers);
        t.times[t.count] = geometric_estimate(sum, 1);
        errors[t.count] = fmax(0, sqrt(sum.variance));
        t.commits[t.count++] = commit;
    }
    t.noise = median_of(errors, count);
    return t;
}

static void add_event(const history *h, const char *name, json_t *text) {
    table_add_row(h->table, TEXTS(name, json_string_value(text)));
    json_array_append_new(h->events, json_pack("{ss so}", "case", name, "text", text));
}

static void add_events(const history *h, const track *t, const changes *found) {
    for (guint i = 0; i < found->steps->len; i++) {
        const step s = g_array_index(found->steps, step, i);
        const bool lone = s.at == 1 || s.at + 1 == t->count;
        add_event(h, t->name,
                  json_sprintf("step of %+.1f%% at commit %s, after %s%s", 100 * expm1(s.size),
                               t->commits[s.at], t->commits[s.at - 1],
                               lone ? " (only one run is on one side of it)" : ""));
    }
    if (found->drift != 0)
        add_event(h, t->name,
                  json_sprintf("drift of %+.1f%% from commit %s to %s, or %+.2f%% a commit",
                               100 * expm1(found->drift), t->commits[0], t->commits[t->count - 1],
                               100 * expm1(found->drift / (double)(t->count - 1))));
}

/* Shortens the hash, and keeps what tells its builds apart. */
static char *tick_of(const char *label) {
    const char *dirty = strstr(label, "-dirty");
    const char *end = dirty ? dirty : strchrnul(label, '#');
    g_autofree char *start = g_utf8_substring(label, 0, MIN(7, g_utf8_strlen(label, end - label)));
    return g_strconcat(start, end, nullptr);
}

static json_t *chart_of(const track *t, const changes *found) {
    static const char *const units[] = {"Time (ns)", "Time (µs)", "Time (ms)", "Time (s)"};
    const size_t unit = (size_t)fmin(fmax(0, log10(t->times[0].value) / 3), 3);
    const double scale = pow(1000, (double)unit);
    json_t *chart = chart_new("lines", t->name, t->name, "Commit", units[unit]);
    chart_zoom_in(chart);
    chart_caption(chart, "%s from commit %s, with 95%% confidence intervals of each run.", t->name,
                  t->commits[0]);
    chart_add_line(chart, "measured", FIRST_KERNEL_STYLE + 6);
    for (size_t i = 0; i < t->count; i++)
        chart_add_point(chart, (double)i,
                        (estimate){t->times[i].value / scale, t->times[i].low / scale,
                                   t->times[i].high / scale, 1});
    chart_add_line(chart, "fitted", FLOOR_STYLE);
    for (size_t i = 0; i < t->count; i++)
        chart_add_point(chart, (double)i, (estimate){exp(found->fitted[i]) / scale, NAN, NAN, 1});
    for (size_t i = 0; i < t->count; i += 1 + (t->count - 1) / MOST_TICKS) {
        g_autofree char *tick = tick_of(t->commits[i]);
        chart_add_tick(chart, "x", (double)i, tick);
    }
    for (guint i = 0; i < found->steps->len; i++) {
        const step s = g_array_index(found->steps, step, i);
        g_autofree char *text = g_strdup_printf("%+.0f%%", 100 * expm1(s.size));
        chart_add_marker(chart, (double)s.at, text);
        chart_caption(chart, "A step at %s.", t->commits[s.at]);
    }
    return chart;
}

static void follow(const history *h, const json_t *series, bool several_setups) {
    g_auto(track) t = track_of(series, several_setups);
    g_auto(changes) found = changes_find(t.values, t.count, t.noise, h->series_count);
    add_events(h, &t, &found);
    json_t *charts = found.steps->len || found.drift != 0 ? h->charts : h->quiet_charts;
    if (json_array_size(charts) < MOST_CHARTS)
        json_array_append_new(charts, chart_of(&t, &found));
}

/* Cases that changed come first. */
static void finish_charts(const history *h, json_t *notes) {
    for (size_t i = 0;
         i < json_array_size(h->quiet_charts) && json_array_size(h->charts) < MOST_CHARTS; i++)
        json_array_append(h->charts, json_array_get(h->quiet_charts, i));
    for (size_t i = 0; i < json_array_size(h->charts); i++) {
        chart_lay_out(json_array_get(h->charts, i));
        chart_number(json_array_get(h->charts, i), i + 1);
    }
    if (h->series_count > MOST_CHARTS)
        json_array_append_new(
            notes, json_sprintf("%d of the %zu cases are charted.", MOST_CHARTS, h->series_count));
}

json_t *history_of(const result_set *results) {
    g_autoptr(GPtrArray) runs = runs_in_order(results->runs);
    g_autoptr(json_t) all_series = json_object();
    g_autoptr(json_t) setups = json_object();
    g_autoptr(json_t) commits = json_object();
    g_autoptr(json_t) latest = json_object();
    g_autoptr(json_t) news = json_array();
    g_autoptr(json_t) builds = json_object();
    g_autoptr(json_t) ran = json_object();
    g_autoptr(json_t) pooled = json_object();
    const collection c = {all_series, latest, setups, commits, builds, ran, pooled, news};
    for (guint i = 0; i < runs->len; i++)
        add_run(&c, runs->pdata[i]);
    const char *key;
    json_t *value;
    json_object_foreach (setups, key, value)
        add_comings_and_goings(&c, key);

    g_autoptr(json_t) quiet_charts = json_array();
    const history h = {json_array(), table_new("", MOST_EVENTS, TEXTS("Case", "Change")),
                       json_array(), quiet_charts, json_object_size(all_series)};
    json_t *notes = json_deep_copy(results->notes);
    note_builds(&c, notes);
    for (size_t i = 0; i < json_array_size(news); i++) {
        g_autofree char *name = full_name(json_array_get(news, i), json_object_size(setups) > 1);
        add_event(&h, name, json_incref(json_object_get(json_array_get(news, i), "text")));
    }
    json_object_foreach (all_series, key, value)
        follow(&h, value, json_object_size(setups) > 1);
    json_object_foreach (setups, key, value) {
        if (json_object_size(setups) > 1)
            json_array_append_new(notes, json_sprintf("Setup %d is followed by itself: %s",
                                                      (int)json_integer_value(value), key));
    }
    if (json_object_size(commits) < 4)
        json_array_append_new(
            notes, json_string("It takes four commits to tell a step or drift from noise."));
    finish_charts(&h, notes);
    const size_t events = json_array_size(h.events);
    return json_pack(
        "{so so so so so}", "subtitle",
        json_sprintf("%zu case%s over %zu commit%s: %zu change%s.", json_object_size(latest),
                     json_object_size(latest) == 1 ? "" : "s", json_object_size(commits),
                     json_object_size(commits) == 1 ? "" : "s", events, events == 1 ? "" : "s"),
        "notes", notes, "events", h.events, "table", h.table, "charts", h.charts);
}
