/* `run`, and `check`, which is `run` without the timing. */
#include "cli/command.h"
#include "machine/describe.h"
#include "report/terminal/terminal.h"
#include "results/record.h"
#include "run/coordinator.h"

typedef struct key_option {
    const char *key, *value, *help;
    bool times_only;
} key_option;

/* Options that set the suite key of the same name. */
static const key_option key_options[] = {
    {"spec", "S", "The specs (default: all that take the world)", false},
    {"world", "W", "A generator, a file or a folder; may be repeated", false},
    {"kernel", "A,B", "The kernels, or 'peers' (default: all)", false},
    {"threads", "N,M", "Thread counts, 'all' or 'scaling' (default: 1,all)", false},
    {"isa", "L", "Caps: baseline, neon, avx2, avx512, or 'all'", false},
    {"phase", "P", "The phases (default: all)", false},
    {"timeout", "SECONDS", "When a silent worker counts as hung (default: 60)", false},
    {"budget", "SECONDS", "Timing for each case (default: 0.5)", true},
    {"rounds", "N", "Fresh workers for each case (default: 5)", true},
    {"pin", "POLICY", "cores (default), compact, spread, none, or 0,2-3", true},
    {"cache", "STATE", "warm (default) or cold", true},
    {"baseline", "KERNEL", "What to compare with (default: the best peer)", true},
};

typedef struct run_options {
    GStrv keys[G_N_ELEMENTS(key_options)];
    GStrv assignments, plugins, operands;
    char *out;
} run_options;

static void run_options_clear(run_options *o) {
    for (size_t i = 0; i < G_N_ELEMENTS(key_options); i++)
        g_strfreev(o->keys[i]);
    g_strfreev(o->assignments);
    g_strfreev(o->plugins);
    g_strfreev(o->operands);
    g_free(o->out);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(run_options, run_options_clear)

static bool parse(const command *self, char **arguments, run_options *o, selection *chosen,
                  GError **error) {
    GOptionEntry entries[G_N_ELEMENTS(key_options) + 4] = {
        LIST_OPTION("set", &o->assignments, "KEY=V1,V2",
                    "A parameter of world or spec; may be repeated"),
        PLUGIN_OPTION(&o->plugins)};
    GOptionEntry *next = entries + 2;
    for (const key_option *k = key_options; k < key_options + G_N_ELEMENTS(key_options); k++)
        if (self == &run_command || !k->times_only)
            *next++ =
                (GOptionEntry)LIST_OPTION(k->key, &o->keys[k - key_options], k->value, k->help);
    if (self == &run_command)
        *next = (GOptionEntry)TEXT_OPTION("out", &o->out, "F.jsonl", "Write a new result file");
    o->operands = command_parse(self, arguments, entries, error);
    for (size_t i = 0; i < G_N_ELEMENTS(key_options); i++)
        for (char **value = o->keys[i]; value && *value; value++)
            selection_add(chosen, key_options[i].key, *value);
    return o->operands && selection_add_assignments(chosen, o->assignments, error);
}

static size_t steps_of(const coordinator *c, const plan_group *group) {
    return group->cases->len * (size_t)coordinator_rounds(c, group);
}

static double timing_seconds_of(const coordinator *c, const plan_group *group) {
    return c->check_only ? 0 : group->cases->len * json_number_at(group->method, "budget");
}

static exit_status conclude(const coordinator *c, const json_t *groups, size_t bad_worlds) {
    size_t cases = 0;
    size_t failed = 0;
    size_t skipped = 0;
    for (size_t g = 0; g < json_array_size(groups); g++) {
        const json_t *records = json_array_get(groups, g);
        for (size_t i = 0; i < json_array_size(records); i++, cases++) {
            failed += record_failed(json_array_get(records, i));
            skipped += json_text_is(json_array_get(records, i), "status", "skipped") ? 1 : 0;
        }
    }
    if (!c->check_only)
        print_summary(stdout, groups);
    if (cases > 0)
        printf("%zu case%s: %zu ok, %zu failed, %zu skipped\n", cases, cases == 1 ? "" : "s",
               cases - failed - skipped, failed, skipped);
    if (cases > 0 && bad_worlds > 0)
        printf("%zu world%s could not be used\n", bad_worlds, bad_worlds == 1 ? "" : "s");
    return failed ? EXIT_KERNEL_FAILED : bad_worlds ? EXIT_BAD_INPUT : EXIT_FINE;
}

/* One bad world does not cost the results of the others. */
static exit_status run_plan(const coordinator *c, const GPtrArray *plan, GError **error) {
    for (guint i = 0; i < plan->len; i++)
        progress_plan(c->progress, steps_of(c, plan->pdata[i]),
                      timing_seconds_of(c, plan->pdata[i]));
    g_autoptr(json_t) groups = json_array();
    size_t bad_worlds = 0;
    for (guint i = 0; i < plan->len; i++) {
        const plan_group *group = plan->pdata[i];
        g_autofree char *title =
            g_strchomp(g_strjoin(" ", group->spec->name, group->scene, group->mode, NULL));
        progress_begin_group(c->progress, title, steps_of(c, group), timing_seconds_of(c, group));
        g_autoptr(GError) bad_world = NULL;
        g_autoptr(inputs) shared = inputs_make(group, &bad_world);
        json_t *records = shared ? coordinator_run(c, group, shared, error) : NULL;
        progress_end_group(c->progress);
        if (!shared) {
            show_message("%s", bad_world->message);
            bad_worlds++;
            continue;
        }
        if (!records)
            return EXIT_BAD_INPUT;
        json_array_append_new(groups, records);
        (c->check_only ? print_verdicts : print_ranking)(stdout, records);
        fflush(stdout);
    }
    return conclude(c, groups, bad_worlds);
}

static exit_status run(const command *self, char **arguments, GError **error) {
    g_auto(run_options) o = {0};
    g_autoptr(selection) chosen = selection_new();
    g_autoptr(catalog) kernels = catalog_new();
    if (!parse(self, arguments, &o, chosen, error) || !catalog_add_peers(kernels, error) ||
        !catalog_add_plugins(kernels, o.plugins, error))
        return EXIT_BAD_INPUT;
    g_autoptr(suite) cases = *o.operands ? suite_load(*o.operands, error) : suite_blank();
    g_autoptr(topology) t = cases ? topology_load(error) : NULL;
    const plan_request request = {cases, chosen, kernels, t, self == &check_command};
    g_autoptr(GPtrArray) plan = t ? plan_make(&request, error) : NULL;
    if (!plan)
        return EXIT_BAD_INPUT;
    g_autoptr(json_t) machine = o.out ? machine_describe(t) : NULL;
    g_autoptr(result_file) results =
        o.out ? result_file_create(o.out, machine, arguments, error) : NULL;
    if (o.out && !results)
        return EXIT_BAD_INPUT;
    progress shown = {0};
    return run_plan(&(coordinator){kernels, request.check_only, results, &shown}, plan, error);
}

const command run_command = {"run", "[SUITE]", "Verify, time and rank kernels", 0, 1, run};
const command check_command = {"check", "[SUITE]", "Verify kernels without timing them", 0, 1, run};
