#include "cli/selection_options.h"
#include "cli/verdict_options.h"
#include "gate/paired_timing.h"
#include "machine/describe.h"
#include "results/result_file.h"
#include "run/progress.h"

#include <math.h>

typedef struct gate {
    side sides[2];
    rules rules;
    findings found;
    result_file *results;
    progress progress;
    size_t case_count;
} gate;

static void gate_clear(gate *g) {
    g_clear_pointer(&g->results, result_file_close);
    findings_clear(&g->found);
    side_clear(&g->sides[0]);
    side_clear(&g->sides[1]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gate, gate_clear)

static json_t *bound_or_null(double bound) {
    return isfinite(bound) && bound > 0 ? json_real(bound) : json_null();
}

static bool keep_records(const gate *g, json_t *records[2], const finding *f, GError **error) {
    g_autoptr(json_t) outcome =
        json_pack("{ss so so so sb sb}", "verdict", verdict_name(f->verdict), "ratio",
                  bound_or_null(f->ratio.value), "low", bound_or_null(f->ratio.low), "high",
                  bound_or_null(f->ratio.high), "more_memory", f->more_memory, "fails", f->fails);
    for (int which = 0; which < 2 && g->results; which++) {
        if (!records[which])
            continue;
        json_object_set(records[which], "gate", outcome);
        if (!result_file_append(g->results, records[which], error))
            return false;
    }
    return true;
}

static bool run_group(gate *g, const plan_group *group, GError **error) {
    g_autoptr(inputs) shared = inputs_make(group, error);
    if (!shared)
        return false;
    for (guint i = 0; i < group->cases->len; i++) {
        const plan_case *planned = &g_array_index(group->cases, plan_case, i);
        const paired_case d = {g->sides, &g->rules, g->case_count, {group, shared, true}, planned};
        json_t *records[2];
        progress_begin_group(&g->progress, group->scene, 1, 0);
        progress_step(&g->progress, planned->kernel->name);
        finding *f = paired_timing_run(&d, records, error);
        progress_end_group(&g->progress);
        if (f)
            findings_add(&g->found, f);
        const bool kept = f && keep_records(g, records, f, error);
        json_decref(records[0]);
        json_decref(records[1]);
        if (!kept)
            return false;
    }
    return true;
}

/* No plan here can hold the cases of a spec that this build does not know. */
static void report_lost_specs(gate *g, const catalog *of_new) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(json_t) worked = json_pack("{ss}", "status", "ok");
    for (guint i = 0; i < g->sides[0].kernels->len; i++) {
        const char *name = ((const wb_kernel *)g->sides[0].kernels->pdata[i])->spec;
        g_autoptr(GPtrArray) kernels = catalog_names(of_new, name);
        if (kernels->len == 0 && !spec_named(name, nullptr) && g_hash_table_add(seen, (char *)name))
            findings_add(&g->found, finding_new(name, (const json_t *[]){worked, nullptr},
                                                (estimate){}, &g->rules));
    }
}

static bool open_sides(gate *g, const selection_options *o, GError **error) {
    for (int which = 0; which < 2; which++) {
        side *s = &g->sides[which];
        if (!side_open(s, o->operands[which], o->plugins, error))
            return false;
        const json_t *build = json_object_get(s->description, "build");
        g->found.sides[which] =
            is_plugin_path(o->operands[which])
                ? g_strdup(o->operands[which])
                : g_strdup_printf("%s (commit %s, %s)", o->operands[which],
                                  json_text_at(build, "commit"), json_text_at(build, "compiler"));
    }
    /* Worlds and answers are made here, so a spec of the new side's plug-in is needed here too. */
    return catalog_add_plugins(nullptr, o->plugins, error) &&
           (!is_plugin_path(o->operands[1]) ||
            catalog_add_plugins(nullptr, (char *[]){o->operands[1], nullptr}, error));
}

/* A suite's budget is for ranking, and too short to decide anything. */
static GPtrArray *make_plan(gate *g, selection_options *o, topology *t, GError **error) {
    g_autoptr(suite) cases = o->operands[2] ? suite_load(o->operands[2], error) : suite_blank();
    if (!cases)
        return nullptr;
    if (!selection_find(o->chosen, "budget"))
        selection_add(o->chosen, "budget", "10");
    const bool of_plugins = is_plugin_path(o->operands[0]) && is_plugin_path(o->operands[1]);
    for (guint i = 0; of_plugins && i < cases->sections->len; i++)
        selection_remove(cases->sections->pdata[i], "kernel");
    g_autoptr(catalog) kernels = catalog_empty();
    side_add_kernels(&g->sides[1], kernels, of_plugins);
    if (!of_plugins && !selection_find(o->chosen, "spec"))
        report_lost_specs(g, kernels);
    side_add_kernels(&g->sides[0], kernels, of_plugins);
    return plan_make(&(plan_request){cases, o->chosen, kernels, t, PLAN_TO_GATE}, error);
}

static bool open_results(gate *g, const char *path, topology *t, char **arguments, GError **error) {
    g_autoptr(json_t) machine = machine_describe(t);
    g->results = result_file_create(path, error);
    for (int which = 0; which < 2 && g->results; which++) {
        json_t *build = json_object_get(g->sides[which].description, "build");
        json_object_set_new(build, "side", json_string(g->sides[which].name));
        if (!result_file_begin_run(g->results, build, machine, arguments, error))
            return false;
    }
    return g->results != nullptr;
}

static exit_status run(const command *self, char **arguments, GError **error) {
    g_auto(selection_options) o = {};
    g_auto(verdict_options) judging = {};
    g_autofree char *out = nullptr;
    g_auto(gate) g = {{{.name = "old"}, {.name = "new"}}, .found = findings_new(self->name)};
    const GOptionEntry own[] = {VERDICT_OPTIONS(judging),
                                TEXT_OPTION("out", &out, "F.jsonl", "Write a new result file"),
                                {0}};
    if (!selection_options_parse(&o, self, arguments, OPTIONS_TO_TIME, own, error) ||
        !verdict_options_rules(&judging, 0, &g.rules, error) || !open_sides(&g, &o, error))
        return EXIT_BAD_INPUT;
    g.rules.needs_bounds = true;
    g_autoptr(topology) t = topology_load(error);
    g_autoptr(GPtrArray) plan = t ? make_plan(&g, &o, t, error) : nullptr;
    if (!plan || (out && !open_results(&g, out, t, arguments, error)))
        return EXIT_BAD_INPUT;
    for (guint i = 0; i < plan->len; i++)
        g.case_count += ((const plan_group *)plan->pdata[i])->cases->len;
    for (size_t i = 0; i < g.case_count; i++)
        progress_plan(&g.progress, 1, 0);
    g.progress.only_on_terminal = true;
    for (guint i = 0; i < plan->len; i++)
        if (!run_group(&g, plan->pdata[i], error))
            return EXIT_BAD_INPUT;
    return verdict_options_conclude(&judging, &g.found, error);
}

const command gate_command = {
    "gate", "OLD NEW [SUITE]", "Time two builds or plug-ins in pairs, and judge", 2, 3, run};
