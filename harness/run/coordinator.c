#include "run/coordinator.h"

#include "module/plugins.h"
#include "results/record.h"
#include "run/case_record.h"
#include "support/paths.h"
#include "worker/process.h"

/* A kernel is not skipped for a short budget alone. */
constexpr double LONGEST_CALL_ALWAYS_TIMED = 3;

/* What a call is cut down to, where a phase can run a prefix of its work. */
constexpr double CHECKED_CALL_SECONDS = 0.5;
constexpr double LEAST_CALL_SECONDS = 0.02;

int coordinator_rounds(const coordinator *c, const plan_group *group) {
    return c->check_only ? 1 : (int)json_integer_at(group->method, "rounds");
}

/* Takes over `message`. Returns whether the case is still well. */
static bool ask(worker_process *worker, json_t *message, double timeout, json_t *record) {
    g_autoptr(json_t) sent = message;
    g_autoptr(json_t) reply = worker_ask(worker, sent, timeout);
    record_absorb(record, reply);
    return is_ok(record);
}

static bool meets_edge_cases(const coordinator *by, const case_context *in, const plan_case *c) {
    return by->edges && in->group->spec->edge_cases && c->kernel->role != WB_ROLE_FLOOR &&
           (by->check_only || catalog_is_users(by->catalog, c->kernel));
}

static bool run_worker(const coordinator *by, const case_context *in, const plan_case *c,
                       json_t *record, GError **error) {
    const double budget = json_number_at(in->group->method, "budget");
    const double timeout = json_number_at(in->group->method, "timeout");
    const double seconds = budget / coordinator_rounds(by, in->group);
    worker_process worker;
    if (!worker_spawn(&worker, OWN_EXECUTABLE, in->shared->descriptor, error))
        return false;
    g_autofree char *plugin = catalog_plugin_uri(by->catalog, c->kernel);
    const double call_seconds =
        by->check_only ? CHECKED_CALL_SECONDS : MAX(seconds / 2, LEAST_CALL_SECONDS);
    g_autofree char *spec_plugin = plugin_uri_of_spec(in->group->spec);
    g_autoptr(json_t) start = case_start_message(in, c, plugin, spec_plugin, call_seconds);
    if (!ask(&worker, json_incref(start), timeout, record))
        return true;
    const json_t *on_edges = nullptr;
    if (meets_edge_cases(by, in, c) &&
        !(on_edges = edge_checker_try(by->edges, in->group, c, start, error)))
        return false;
    if (on_edges && !is_ok(on_edges)) {
        if (ask(&worker, json_pack("{ss}", "do", "finish"), timeout, record))
            record_absorb(record, on_edges);
        return true;
    }

    const double call = json_number_at(record, "first_call_ns") / 1e9;
    const bool timed = !by->check_only;
    const bool too_slow = timed && call > MAX(budget, LONGEST_CALL_ALWAYS_TIMED) &&
                          json_array_size(json_object_get(record, "samples_ns")) == 0;
    if (timed && !too_slow &&
        !ask(&worker, json_pack("{ss sf}", "do", "time", "seconds", seconds),
             timeout + 6 * (seconds + call), record))
        return true;
    if (ask(&worker, json_pack("{ss}", "do", "finish"), timeout, record) && too_slow) {
        g_autoptr(json_t) skipped = message_failure(
            "skipped", "its answer is right, but a call takes %.1f s; raise --budget to time it",
            call);
        record_absorb(record, skipped);
    }
    return true;
}

static bool finish_case(const coordinator *c, json_t *record, GError **error) {
    record_finish(record);
    return !c->results || result_file_append(c->results, record, error);
}

json_t *coordinator_run(const coordinator *c, const plan_group *group, const inputs *shared,
                        GError **error) {
    const case_context in = {group, shared, !c->check_only};
    const plan_case *cases = &g_array_index(group->cases, plan_case, 0);
    const size_t count = group->cases->len;
    const int rounds = coordinator_rounds(c, group);
    g_autoptr(json_t) records = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(records, case_record_new(&in, &cases[i]));

    for (int round = 0; round < rounds; round++) {
        for (size_t turn = 0; turn < count; turn++) {
            /* Every other round runs backwards, so that steady drift favours no kernel. */
            const size_t i = round % 2 ? count - 1 - turn : turn;
            json_t *record = json_array_get(records, i);
            progress_step(c->progress, cases[i].kernel->name);
            if (!is_ok(record))
                continue;
            g_autoptr(json_t) skipped = case_lacks_cpus(&in, &cases[i]);
            if (skipped)
                record_absorb(record, skipped);
            else if (!run_worker(c, &in, &cases[i], record, error))
                return nullptr;
            if ((!is_ok(record) || round == rounds - 1) && !finish_case(c, record, error))
                return nullptr;
        }
    }
    return g_steal_pointer(&records);
}
