#include "run/coordinator.h"

#include "machine/system.h"
#include "module/plugins.h"
#include "results/record.h"
#include "run/case_record.h"
#include "run/pairing.h"
#include "support/paths.h"

/* A kernel is not skipped for a short budget alone. */
constexpr double LONGEST_CALL_ALWAYS_TIMED = 3;

/* What a call is cut down to, where a phase can run a prefix of its work. */
constexpr double CHECKED_CALL_SECONDS = 0.5;
constexpr double LEAST_CALL_SECONDS = 0.02;

int coordinator_rounds(const coordinator *c, const plan_group *group) {
    return c->check_only ? 1 : (int)json_integer_at(group->method, "rounds");
}

/* One round of a group. */
typedef struct timing_round {
    const coordinator *by;
    case_context in;
    double seconds, timeout; /* the first is for each case */
    bool is_last;
    GPtrArray *waiting; /* of participant: started, and still to be timed */
    double most_held;   /* the bytes of the largest of those */
} timing_round;

static bool conclude(const timing_round *r, json_t *record, GError **error) {
    if (is_ok(record) && !r->is_last)
        return true;
    record_finish(record);
    return !r->by->results || result_file_append(r->by->results, record, error);
}

/* Ends its worker. `verdict` then stands, unless it is NULL or the worker's own is worse. */
static void dismiss(const timing_round *r, participant *p, double seconds, const json_t *verdict) {
    if (p->worker.pid)
        json_decref(participant_ask(p, json_pack("{ss sf}", "do", "finish", "seconds", seconds),
                                    r->timeout + 6 * (seconds + p->pace.call_seconds)));
    if (is_ok(p->record))
        record_absorb(p->record, verdict);
    json_decref(p->turns_ns);
}

/* When a worker fails, the others start their turns again. */
static bool time_waiting(timing_round *r, GError **error) {
    for (bool is_timed = false; !is_timed;) {
        participant *well[MOST_IN_TURNS];
        size_t count = 0;
        for (guint i = 0; i < r->waiting->len; i++)
            if (((participant *)r->waiting->pdata[i])->worker.pid)
                well[count++] = r->waiting->pdata[i];
        is_timed = count == 0 || pairing_take_turns(r->in.shared->board, well, count, r->timeout);
    }
    bool is_kept = true;
    for (guint i = 0; i < r->waiting->len; i++) {
        participant *p = r->waiting->pdata[i];
        dismiss(r, p, r->seconds / 2, nullptr);
        is_kept = is_kept && conclude(r, p->record, error);
    }
    g_ptr_array_set_size(r->waiting, 0);
    r->most_held = 0;
    return is_kept;
}

static bool has_room_for_another(const timing_round *r) {
    constexpr double SMALL_BYTES = 16 << 20;
    return r->waiting->len < MOST_IN_TURNS &&
           (r->most_held < SMALL_BYTES ||
            system_memory_left(&(const char *){nullptr}) > 4 * r->most_held);
}

static bool meets_edge_cases(const timing_round *r, const plan_case *c) {
    return r->by->edges && r->in.group->spec->edge_cases && c->kernel->role != WB_ROLE_FLOOR &&
           (r->by->check_only || catalog_is_users(r->by->catalog, c->kernel));
}

/* NULL unless it is. */
static json_t *too_slow(const timing_round *r, const json_t *record) {
    const double call = json_number_at(record, "first_call_ns") / 1e9;
    if (r->by->check_only || json_array_size(json_object_get(record, "samples_ns")) > 0 ||
        call <= MAX(json_number_at(r->in.group->method, "budget"), LONGEST_CALL_ALWAYS_TIMED))
        return nullptr;
    return message_failure(
        "skipped", "its answer is right, but a call takes %.1f s; raise --budget to time it", call);
}

/* Verifies the case in a fresh worker, which then waits to be timed if there is reason to. */
static bool start_case(timing_round *r, const plan_case *c, json_t *record, GError **error) {
    g_autoptr(json_t) lacks_cpus = case_lacks_cpus(&r->in, c);
    record_absorb(record, lacks_cpus);
    if (lacks_cpus)
        return conclude(r, record, error);
    participant p = {.record = record};
    if (!worker_spawn(&p.worker, OWN_EXECUTABLE, r->in.shared->descriptor, error))
        return false;
    g_autofree char *plugin = catalog_plugin_uri(r->by->catalog, c->kernel);
    g_autofree char *spec_plugin = plugin_uri_of_spec(r->in.group->spec);
    g_autoptr(json_t) start = case_start_message(
        &r->in, c, plugin, spec_plugin,
        r->by->check_only ? CHECKED_CALL_SECONDS : MAX(r->seconds / 2, LEAST_CALL_SECONDS));
    g_autoptr(json_t) reply = participant_ask(&p, json_incref(start), r->timeout);
    p.pace = (pace){(size_t)json_integer_at(reply, "count"),
                    .call_seconds = json_number_at(reply, "call_seconds")};
    const json_t *on_edges = reply;
    if (is_ok(reply) && meets_edge_cases(r, c) &&
        !(on_edges = edge_checker_try(r->by->edges, r->in.group, c, start, error)))
        return false;
    g_autoptr(json_t) skipped = too_slow(r, record);
    if (r->by->check_only || !is_ok(on_edges) || skipped) {
        dismiss(r, &p, 0, is_ok(on_edges) ? skipped : on_edges);
        return conclude(r, record, error);
    }
    pace_fit(&p.pace, r->seconds);
    r->most_held = MAX(r->most_held, json_number_at(reply, "held_bytes"));
    g_ptr_array_add(r->waiting, g_memdup2(&p, sizeof p));
    return has_room_for_another(r) || time_waiting(r, error);
}

static bool run_round(timing_round *r, const json_t *records, GError **error) {
    const plan_group *group = r->in.group;
    for (const wb_phase *phase = group->spec->phases; phase->name; phase++) {
        for (guint i = 0; i < group->cases->len; i++) {
            const plan_case *c = &g_array_index(group->cases, plan_case, i);
            json_t *record = json_array_get(records, i);
            if (c->phase != phase)
                continue;
            progress_step(r->by->progress, c->kernel->name);
            if (is_ok(record) && !start_case(r, c, record, error))
                return false;
        }
        if (!time_waiting(r, error))
            return false;
    }
    return true;
}

json_t *coordinator_run(const coordinator *c, const plan_group *group, inputs *shared,
                        GError **error) {
    const int rounds = coordinator_rounds(c, group);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new_with_free_func(g_free);
    timing_round r = {c,
                      {group, shared, !c->check_only},
                      json_number_at(group->method, "budget") / rounds,
                      json_number_at(group->method, "timeout"),
                      .waiting = waiting};
    g_autoptr(json_t) records = json_array();
    for (guint i = 0; i < group->cases->len; i++)
        json_array_append_new(records,
                              case_record_new(&r.in, &g_array_index(group->cases, plan_case, i)));
    for (int i = 0; i < rounds; i++) {
        r.is_last = i == rounds - 1;
        if ((i > 0 && !inputs_move(shared, error)) || !run_round(&r, records, error))
            return nullptr;
    }
    return g_steal_pointer(&records);
}
