#include "run/coordinator.h"

#include "results/record.h"
#include "run/paths.h"
#include "run/worker_process.h"

/* A kernel is not skipped for a short budget alone. */
static const double LONGEST_CALL_ALWAYS_TIMED = 3;

typedef struct group_run {
    const coordinator *coordinator;
    const plan_group *group;
    const inputs *shared;
} group_run;

int coordinator_rounds(const coordinator *c, const plan_group *group) {
    return c->check_only ? 1 : (int)json_integer_at(group->method, "rounds");
}

/* Empty if the threads run free. Checking needs no CPU to itself. */
static json_t *cpus_for(const group_run *run, int threads) {
    json_t *cpus = json_array();
    for (int i = 0; i < threads && !run->coordinator->check_only; i++)
        json_array_append(cpus, json_array_get(run->group->pin_order, (size_t)i));
    return cpus;
}

static json_t *new_record(const group_run *run, const plan_case *c) {
    const plan_group *group = run->group;
    const char *isa = wb_isa_name(c->kernel->isa);
    /* clang-format off */
    return json_pack("{ss so ss ss ss ss ss si sO ss si ss ss ss ss ss ss sI sO so s[] s[] s[]}",
        "type", "case",
        "id", json_sprintf("%s/%s/%s%s%s/%s/%s/%d", group->spec->name, c->phase->name, group->scene,
                           *group->mode ? " " : "", group->mode, c->kernel->name, isa, c->threads),
        "spec", group->spec->name,
        "phase", c->phase->name,
        "world", group->world,
        "kernel", c->kernel->name,
        "isa", isa,
        "threads", c->threads,
        "params", group->params,
        "status", "ok",
        "items", 0,
        "unit", c->phase->unit,
        "role", kernel_role_name(c->kernel),
        "scene", group->scene,
        "mode", group->mode,
        "world_shape", run->shared->description,
        "world_hash", run->shared->hash,
        "worlds_rotated", (json_int_t)json_array_size(run->shared->layout),
        "method", group->method,
        "pinned_cpus", cpus_for(run, c->threads),
        "cpus", "metrics", "samples_ns");
    /* clang-format on */
}

static json_t *start_message(const group_run *run, const plan_case *c, json_t *record) {
    /* A URI carries any bytes of a path through JSON. */
    const char *path = catalog_plugin_path(run->coordinator->catalog, c->kernel);
    g_autofree char *plugin = path ? g_filename_to_uri(path, NULL, NULL) : NULL;
    json_t *message =
        json_pack("{ss si ss? sO sb sO}", "do", "start", "protocol", WORKER_PROTOCOL, "plugin",
                  plugin, "cpus", json_object_get(record, "pinned_cpus"), "cold",
                  json_text_is(run->group->method, "cache", "cold"), "inputs", run->shared->layout);
    static const char *const copied[] = {"spec", "phase", "kernel", "isa", "threads", "params"};
    for (size_t i = 0; i < G_N_ELEMENTS(copied); i++)
        json_object_set(message, copied[i], json_object_get(record, copied[i]));
    return message;
}

/* NULL if the case can run. */
static json_t *reason_to_skip(const group_run *run, const plan_case *c) {
    const char *missing = run->group->spec->missing_mode(c->kernel, run->group->params);
    if (missing)
        return message_failure("skipped", "it does not support %s", missing);
    size_t cpus = json_array_size(run->group->pin_order);
    if (!run->coordinator->check_only && cpus > 0 && (size_t)c->threads > cpus)
        return message_failure("skipped", "only %zu CPU%s to pin to; --pin none would share them",
                               cpus, cpus == 1 ? "" : "s");
    return NULL;
}

/* Takes over `message`. Returns whether the case is still well. */
static bool ask(worker_process *worker, json_t *message, double timeout, json_t *record) {
    g_autoptr(json_t) sent = message;
    g_autoptr(json_t) reply = worker_ask(worker, sent, timeout);
    record_absorb(record, reply);
    return is_ok(record);
}

static bool run_worker(const group_run *run, const plan_case *c, json_t *record, GError **error) {
    const double budget = json_number_at(run->group->method, "budget");
    const double timeout = json_number_at(run->group->method, "timeout");
    const double seconds = budget / coordinator_rounds(run->coordinator, run->group);
    worker_process worker;
    if (!worker_spawn(&worker, OWN_EXECUTABLE, run->shared->descriptor, error))
        return false;
    if (!ask(&worker, start_message(run, c, record), timeout, record))
        return true;

    const double call = json_number_at(record, "first_call_ns") / 1e9;
    const bool timed = !run->coordinator->check_only;
    const bool too_slow = timed && call > MAX(budget, LONGEST_CALL_ALWAYS_TIMED) &&
                          json_array_size(json_object_get(record, "samples_ns")) == 0;
    if (timed && !too_slow &&
        !ask(&worker, json_pack("{ss sf}", "do", "time", "seconds", seconds),
             timeout + 3 * (seconds + call), record))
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
    const group_run run = {c, group, shared};
    const plan_case *cases = &g_array_index(group->cases, plan_case, 0);
    const size_t count = group->cases->len;
    const int rounds = coordinator_rounds(c, group);
    g_autoptr(json_t) records = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(records, new_record(&run, &cases[i]));
    if (shared->thumbnail)
        json_object_set_new(json_array_get(records, 0), "thumbnail",
                            json_string(shared->thumbnail));

    for (int round = 0; round < rounds; round++) {
        for (size_t turn = 0; turn < count; turn++) {
            /* Every other round runs backwards, so that steady drift favours no kernel. */
            const size_t i = round % 2 ? count - 1 - turn : turn;
            json_t *record = json_array_get(records, i);
            progress_step(c->progress, cases[i].kernel->name);
            if (!is_ok(record))
                continue;
            g_autoptr(json_t) skipped = reason_to_skip(&run, &cases[i]);
            if (skipped)
                record_absorb(record, skipped);
            else if (!run_worker(&run, &cases[i], record, error))
                return NULL;
            if ((!is_ok(record) || round == rounds - 1) && !finish_case(c, record, error))
                return NULL;
        }
    }
    return g_steal_pointer(&records);
}
