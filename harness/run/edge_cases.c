#include "run/edge_cases.h"

#include "support/paths.h"
#include "worker/guarded_arrays.h"
#include "worker/process.h"
#include "worker/shared_arrays.h"

#include <sys/mman.h>
#include <unistd.h>

edge_checker edge_checker_new(void) {
    return (edge_checker){memfd_create("worldbench-edge-cases", MFD_CLOEXEC), json_object(),
                          json_object()};
}

void edge_checker_clear(edge_checker *e) {
    close(e->descriptor);
    json_decref(e->entries);
    json_decref(e->verdicts);
}

static bool add_world(const edge_checker *e, job_request *request, json_t *modes, GError **error) {
    g_autofree char *of_world = params_describe(request->source->params, nullptr, request->params);
    g_autofree char *mode =
        params_describe(request->spec->params, request->source->params, request->params);
    g_autofree char *world = g_strchomp(
        g_strconcat(request->source->name, *of_world ? " " : "", of_world, " ", mode, nullptr));
    request->path = world;
    g_autoptr(host_job) h = job_make(request, error);
    json_t *entry = h ? shared_arrays_store(e->descriptor, h, error) : nullptr;
    if (!entry)
        return false;
    json_object_update_new(entry, json_pack("{sO so sb}", "params", request->params, "title",
                                            json_sprintf("'%s' (%s)", request->edge->name, world),
                                            "spares_peers", request->edge->spares_peers));
    return json_array_append_new(json_member(modes, mode, json_array), entry) == 0;
}

static bool add_edge_case(const edge_checker *e, const wb_spec *spec, const wb_edge_case *edge,
                          json_t *modes, GError **error) {
    const char *name = edge->generator ? edge->generator : spec->default_world;
    const world_source *source = world_generator_named(name);
    if (!source || !spec_takes(spec, source->kind))
        return fail(error, "%s is not a generator of worlds that it takes", name);
    g_auto(GStrv) assignments = g_strsplit(edge->settings ? edge->settings : "", " ", -1);
    g_autoptr(selection) settings = selection_new();
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    add_param_names(known, source->params);
    add_param_names(known, spec->params);
    if (!selection_add_assignments(settings, assignments, error) ||
        !selection_check_keys(settings, known, error))
        return false;
    g_autoptr(json_t) all = selection_combinations(settings, source->params, spec->params, error);
    for (size_t i = 0; i < json_array_size(all); i++)
        if (!add_world(e,
                       &(job_request){spec, source, .params = json_array_get(all, i), .edge = edge},
                       modes, error))
            return false;
    return all != nullptr;
}

static json_t *modes_of(const edge_checker *e, const wb_spec *spec, GError **error) {
    if (json_object_get(e->entries, spec->name))
        return json_object_get(e->entries, spec->name);
    json_t *modes = json_member(e->entries, spec->name, json_object);
    for (const wb_edge_case *edge = spec->edge_cases; edge && edge->name; edge++) {
        if (!add_edge_case(e, spec, edge, modes, error)) {
            g_prefix_error(error, "the edge case '%s' of %s: ", edge->name, spec->name);
            return nullptr;
        }
    }
    return modes;
}

/* Returns a failure, or NULL. */
static json_t *try_mode(worker_process *worker, const json_t *entries, bool is_peer,
                        double timeout) {
    bool is_new_mode = true;
    for (size_t i = 0; i < json_array_size(entries) * LAYOUT_COUNT; i++) {
        json_t *entry = json_array_get(entries, i % json_array_size(entries));
        const array_layout layout = (array_layout)(i / json_array_size(entries));
        if (is_peer && json_is_true(json_object_get(entry, "spares_peers")))
            continue;
        g_autoptr(json_t) message = json_pack("{ss sO si sb}", "do", "edge", "entry", entry,
                                              "layout", (int)layout, "is_new_mode", is_new_mode);
        g_autoptr(json_t) reply = worker_ask(worker, message, timeout);
        is_new_mode = false;
        if (!is_ok(reply))
            return message_failure(json_text_at(reply, "status"), "on the edge case %s, %s: %s",
                                   json_text_at(entry, "title"), layout_text(layout),
                                   json_text_at(reply, "reason"));
    }
    return nullptr;
}

static json_t *try_all(worker_process *worker, const json_t *start, json_t *modes, bool is_peer,
                       double timeout) {
    g_autoptr(json_t) open = json_copy((json_t *)start);
    json_object_set_new(open, "do", json_string("open"));
    json_object_del(open, "inputs");
    g_autoptr(json_t) reply = worker_ask(worker, open, timeout);
    if (!is_ok(reply))
        return g_steal_pointer(&reply);
    const char *mode;
    json_t *entries;
    json_object_foreach (modes, mode, entries) {
        json_t *failure = try_mode(worker, entries, is_peer, timeout);
        if (failure)
            return failure;
    }
    g_autoptr(json_t) finish = json_pack("{ss}", "do", "finish");
    return worker_ask(worker, finish, timeout);
}

const json_t *edge_checker_try(edge_checker *e, const plan_group *group, const plan_case *c,
                               const json_t *start, GError **error) {
    g_autofree char *key =
        g_strdup_printf("%p/%s/%d", (const void *)c->kernel, c->phase->name, c->threads);
    if (json_object_get(e->verdicts, key))
        return json_object_get(e->verdicts, key);
    json_t *modes = modes_of(e, group->spec, error);
    worker_process worker;
    if (!modes || !worker_spawn(&worker, OWN_EXECUTABLE, e->descriptor, error))
        return nullptr;
    json_object_set_new(e->verdicts, key,
                        try_all(&worker, start, modes, c->kernel->role == WB_ROLE_PEER,
                                json_number_at(group->method, "timeout")));
    return json_object_get(e->verdicts, key);
}
