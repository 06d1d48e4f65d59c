/* The top of a report: for each thread count, the winner, its margins, and where it loses. */
#include "report/charts/chart.h"
#include "report/document/document.h"

#include <math.h>

constexpr int NAMED_UPSETS = 3;
constexpr int NAMED_CHALLENGERS = 4;

static void add_margin(json_t *margins, estimate ratio, const char *relation, const char *name,
                       size_t all_worlds) {
    if (ratio.worlds == 0)
        return;
    g_autofree char *interval = interval_text(ratio);
    g_autofree char *worlds = worlds_text(ratio.worlds);
    const bool partial = ratio.worlds < all_worlds;
    json_array_append_new(margins,
                          json_pack("{ss so}", "ratio", interval, "relation",
                                    json_sprintf("%s%s%s%s", relation, name, partial ? ", on " : "",
                                                 partial ? worlds : "")));
}

static json_t *margins_of(const section *s, const standings *table, size_t worlds) {
    json_t *margins = json_array();
    const contender winner = contender_at(table, 0);
    const contender baseline = baseline_of(s, table);
    const bool has_next = table->leaders < table->kernels->len;
    const kernel_results *next = has_next ? contender_at(table, table->leaders).kernel : nullptr;
    if (next)
        add_margin(margins, table->lead, "as fast as the next, ", next->name, worlds);
    if (baseline.kernel != next && baseline.kernel != winner.kernel)
        add_margin(margins, speedup(winner, baseline, nullptr), "as fast as ",
                   baseline.kernel->name, worlds);
    add_margin(margins, speedup(floor_of(s, table->threads), winner, nullptr),
               "the time of only moving the data", "", worlds);
    return margins;
}

/* Notes the input under its own winner, if that clearly beats the overall one there. */
static void note_upset(const section *s, const standings *overall, const input *in,
                       json_t *upsets) {
    g_auto(standings) here = standings_of(s, overall->threads, in);
    if (here.kernels->len == 0)
        return;
    const contender challenger = contender_at(&here, 0);
    const estimate gain = speedup(challenger, contender_at(overall, 0), in);
    if (!is_clear_gain(gain))
        return;
    g_autofree char *interval = interval_text(gain);
    json_array_append_new(json_member(upsets, challenger.kernel->name, json_array),
                          json_pack("{sf so}", "gain", gain.value, "text",
                                    json_sprintf("%s by %s", in->name, interval)));
}

/* Takes the largest out of the array. */
static json_t *take_largest(json_t *upsets) {
    size_t largest = 0;
    for (size_t i = 1; i < json_array_size(upsets); i++)
        if (json_number_at(json_array_get(upsets, i), "gain") >
            json_number_at(json_array_get(upsets, largest), "gain"))
            largest = i;
    json_t *taken = json_incref(json_array_get(upsets, largest));
    json_array_remove(upsets, largest);
    return taken;
}

static json_t *describe_upsets(const char *challenger, const char *winner, json_t *upsets) {
    g_autofree char *worlds = worlds_text(json_array_size(upsets));
    g_autoptr(GString) text = g_string_new(nullptr);
    g_string_printf(text, "On %s, %s beats %s: ", worlds, challenger, winner);
    for (size_t i = 0; i < NAMED_UPSETS && json_array_size(upsets) > 0; i++) {
        g_autoptr(json_t) upset = take_largest(upsets);
        g_string_append_printf(text, "%s%s", i ? "; " : "", json_text_at(upset, "text"));
    }
    return json_sprintf("%s%s", text->str, json_array_size(upsets) ? "; and others by less." : ".");
}

static json_t *changes_of(const section *s, const standings *table, estimate time) {
    const kernel_results *winner = contender_at(table, 0).kernel;
    json_t *changes = json_array();
    for (size_t i = 1; i < MIN(table->leaders, NAMED_CHALLENGERS); i++) {
        const size_t shared =
            speedup(contender_at(table, 0), contender_at(table, i), nullptr).worlds;
        if (shared < time.worlds)
            json_array_append_new(changes,
                                  json_sprintf("The tie with %s rests on the %zu that both ran.",
                                               contender_at(table, i).kernel->name, shared));
    }
    if (isnan(time.low)) {
        json_array_append_new(
            changes,
            json_string(
                "Some cases had a single round, so the noise is unknown and no lead is certain."));
        return changes;
    }
    g_autoptr(json_t) upsets = json_object();
    for (guint i = 0; i < winner->inputs->len; i++)
        note_upset(s, table, winner->inputs->pdata[i], upsets);
    const char *challenger;
    json_t *where;
    size_t named = 0;
    json_object_foreach (upsets, challenger, where) {
        if (named++ < NAMED_CHALLENGERS)
            json_array_append_new(changes, describe_upsets(challenger, winner->name, where));
    }
    if (json_object_size(upsets) > NAMED_CHALLENGERS)
        json_array_append_new(changes, json_sprintf("%zu more kernels beat it somewhere.",
                                                    json_object_size(upsets) - NAMED_CHALLENGERS));
    if (json_object_size(upsets) == 0 && time.worlds > 1 && table->kernels->len > 1)
        json_array_append_new(
            changes, json_sprintf("No kernel clearly beats %s on any world.", winner->name));
    return changes;
}

static json_t *verdict_for(const section *s, int threads) {
    g_auto(standings) table = standings_of(s, threads, nullptr);
    if (table.kernels->len == 0)
        return nullptr;
    const contender winner = contender_at(&table, 0);
    const GPtrArray *inputs = winner.kernel->inputs;
    const estimate time = time_per_item(winner, (const input *const *)inputs->pdata, inputs->len);
    size_t worlds = 0;
    for (guint i = 0; i < s->inputs->len; i++)
        worlds += has_threads(((const input *)s->inputs->pdata[i])->threads, threads);
    g_autofree char *all_worlds = worlds_text(worlds);
    g_autofree char *leaders = leaders_text(&table, " and ");
    const char *outcome = table.kernels->len > 1 ? "wins" : "ran alone";
    if (table.leaders > 1)
        outcome = "tie";
    json_t *scope =
        time.worlds == worlds
            ? json_sprintf("%s, %s", threads_text(threads).text, all_worlds)
            : json_sprintf("%s, %zu of %s", threads_text(threads).text, time.worlds, all_worlds);
    return json_pack("{so ss ss ss so so}", "scope", scope, "leaders", leaders, "outcome", outcome,
                     "colour", style_colour(winner.kernel->style), "margins",
                     margins_of(s, &table, time.worlds), "changes", changes_of(s, &table, time));
}

json_t *answer_for(const section *s) {
    json_t *verdicts = json_array();
    int threads[2];
    for (size_t i = 0; i < headline_threads(s->threads, threads); i++)
        json_array_append_new(verdicts, verdict_for(s, threads[i]));
    return verdicts;
}
