/* `run`, and `check`, which is `run` without the timing. */
#include "cli/selection_options.h"
#include "plan/shard.h"
#include "report/terminal/terminal.h"
#include "results/record.h"
#include "run/case_record.h"
#include "run/coordinator.h"
#include "run/resume.h"
#include "run/shrink.h"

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
    if (!c->check_only && cases > failed + skipped)
        puts("Times are of this run only. Ratios carry over better.");
    if (cases > 0)
        printf("%zu case%s: %zu ok, %zu failed, %zu skipped\n", cases, cases == 1 ? "" : "s",
               cases - failed - skipped, failed, skipped);
    if (cases > 0 && bad_worlds > 0)
        printf("%zu world%s could not be used\n", bad_worlds, bad_worlds == 1 ? "" : "s");
    if (failed)
        return EXIT_KERNEL_FAILED;
    return bad_worlds ? EXIT_BAD_INPUT : EXIT_FINE;
}

/* Leaves the group with the cases that are still to run, and returns the records of the others. */
static json_t *take_done(plan_group *group, const json_t *done) {
    json_t *records = json_array();
    guint kept = 0;
    for (guint i = 0; i < group->cases->len; i++) {
        const plan_case planned = g_array_index(group->cases, plan_case, i);
        g_autofree char *id = case_id(group, &planned);
        if (json_array_append(records, json_object_get(done, id)) != 0)
            g_array_index(group->cases, plan_case, kept++) = planned;
    }
    g_array_set_size(group->cases, kept);
    return records;
}

/* Adds to the records. False only if the run cannot go on: one bad world does not cost the results
 * of the others. */
static bool run_group(const coordinator *c, const plan_group *group, json_t *records,
                      size_t *bad_worlds, GError **error) {
    g_autofree char *title =
        g_strchomp(g_strjoin(" ", group->spec->name, group->scene, group->mode, nullptr));
    progress_begin_group(c->progress, title, steps_of(c, group), timing_seconds_of(c, group));
    g_autoptr(GError) bad_world = nullptr;
    g_autoptr(inputs) shared = inputs_make(group, &bad_world);
    if (shared && json_array_size(records) &&
        !json_text_is(json_array_get(records, 0), "world_hash", shared->hash))
        set_error(&bad_world, "%s: cannot resume, since the world has changed", group->scene);
    g_autoptr(json_t) added =
        shared && !bad_world ? coordinator_run(c, group, shared, error) : nullptr;
    progress_end_group(c->progress);
    if (bad_world) {
        show_message("%s", bad_world->message);
        ++*bad_worlds;
    }
    return bad_world || json_array_extend(records, added) == 0;
}

/* Once for each kernel, unless it only ran out of memory or failed an edge case. The group's cases
 * are the last of the records. */
static void save_failing_worlds(const coordinator *c, const plan_group *group,
                                const json_t *records, json_t *tried) {
    for (guint i = 0; i < group->cases->len; i++) {
        const plan_case failed = g_array_index(group->cases, plan_case, i);
        const json_t *record =
            json_array_get(records, json_array_size(records) - group->cases->len + i);
        g_autofree char *name = g_strjoin(" ", group->spec->name, failed.kernel->name, nullptr);
        if (!(json_text_is(record, "status", "wrong") ||
              json_text_is(record, "status", "crashed")) ||
            strstr(json_text_at(record, "reason"), "out of memory") ||
            g_str_has_prefix(json_text_at(record, "reason"), "on the edge case") ||
            json_object_get(tried, name))
            continue;
        json_object_set_new(tried, name, json_true());
        g_autofree char *message = shrink_failure(c->catalog, group, failed, record);
        if (message)
            show_message("%s", message);
    }
}

static exit_status run_plan(const coordinator *c, const GPtrArray *plan, const json_t *done,
                            GError **error) {
    g_autoptr(json_t) all = json_array();
    for (guint i = 0; i < plan->len; i++) {
        plan_group *group = plan->pdata[i];
        json_array_append_new(all, take_done(group, done));
        if (group->cases->len)
            progress_plan(c->progress, steps_of(c, group), timing_seconds_of(c, group));
    }
    g_autoptr(json_t) groups = json_array();
    g_autoptr(json_t) shrunk = json_object();
    size_t bad_worlds = 0;
    for (guint i = 0; i < plan->len; i++) {
        const plan_group *group = plan->pdata[i];
        json_t *records = json_array_get(all, i);
        const size_t earlier = json_array_size(records);
        if (group->cases->len && !run_group(c, group, records, &bad_worlds, error))
            return EXIT_BAD_INPUT;
        if (json_array_size(records) == 0)
            continue;
        json_array_append(groups, records);
        (c->check_only ? print_verdicts : print_ranking)(stdout, records);
        fflush(stdout);
        if (json_array_size(records) > earlier)
            save_failing_worlds(c, group, records, shrunk);
    }
    return conclude(c, groups, bad_worlds);
}

static exit_status run(const command *self, char **arguments, GError **error) {
    const bool check_only = self == &check_command;
    g_auto(selection_options) o = {};
    g_autofree char *out = nullptr;
    g_autofree char *share = nullptr;
    gboolean resumes = FALSE;
    gboolean skips_edges = FALSE;
    const GOptionEntry own[] = {
        TEXT_OPTION("out", &out, "F.jsonl", "Write a new result file"),
        FLAG_OPTION("resume", &resumes, "Complete that file instead, if it is there"),
        TEXT_OPTION("shard", &share, "I/N", "Take share I of N of the worlds, from 1"),
        FLAG_OPTION("no-edge-cases", &skips_edges, "Try only the chosen worlds"),
        {0}};
    g_autoptr(catalog) kernels = catalog_new();
    if (!selection_options_parse(&o, self, arguments,
                                 check_only ? OPTIONS_TO_CHECK : OPTIONS_TO_RANK,
                                 check_only ? own + 2 : own, error) ||
        !catalog_add_peers(kernels, error) || !catalog_add_plugins(kernels, o.plugins, error))
        return EXIT_BAD_INPUT;
    if (resumes && !out) {
        set_error(error, "--resume needs --out, the file to complete");
        return EXIT_BAD_INPUT;
    }
    g_autoptr(suite) cases = *o.operands ? suite_load(*o.operands, error) : suite_blank();
    g_autoptr(topology) t = cases ? topology_load(error) : nullptr;
    const plan_request request = {cases, o.chosen, kernels, t,
                                  check_only ? PLAN_TO_CHECK : PLAN_TO_RANK};
    g_autoptr(GPtrArray) plan = t ? plan_make(&request, error) : nullptr;
    g_autoptr(json_t) shard = plan && share ? shard_take(plan, share, error) : nullptr;
    if (!plan || (share && !shard))
        return EXIT_BAD_INPUT;
    g_autoptr(json_t) done = json_object();
    g_autoptr(result_file) results =
        out ? results_open(&(results_request){out, resumes, plan, t, o.plugins, arguments, shard},
                           done, error)
            : nullptr;
    if (out && !results)
        return EXIT_BAD_INPUT;
    progress shown = {};
    g_auto(edge_checker) edges = edge_checker_new();
    return run_plan(
        &(coordinator){kernels, check_only, results, &shown, skips_edges ? nullptr : &edges}, plan,
        done, error);
}

const command run_command = {"run", "[SUITE]", "Verify, time and rank kernels", 0, 1, run};
const command check_command = {"check", "[SUITE]", "Verify kernels without timing them", 0, 1, run};
