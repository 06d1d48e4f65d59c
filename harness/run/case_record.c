#include "run/case_record.h"

#include "worker/protocol.h"

/* Long enough to learn what a call takes. Each turn has a warm-up of its own. */
constexpr double WARM_UP_SECONDS = 0.002;

/* Empty if the threads run free. */
static json_t *cpus_for(const case_context *in, int threads) {
    json_t *cpus = json_array();
    for (int i = 0; i < threads && in->pinned; i++)
        json_array_append(cpus, json_array_get(in->group->pin_order, (size_t)i));
    return cpus;
}

char *case_id(const plan_group *group, const plan_case *c) {
    return g_strdup_printf("%s/%s/%s%s%s/%s/%s/%d", group->spec->name, c->phase->name, group->scene,
                           *group->mode ? " " : "", group->mode, c->kernel->name,
                           wb_isa_name(c->kernel->isa), c->threads);
}

json_t *case_record_new(const case_context *in, const plan_case *c) {
    const plan_group *group = in->group;
    g_autofree char *id = case_id(group, c);
    const char *isa = wb_isa_name(c->kernel->isa);
    /* clang-format off */
    json_t *record = json_pack("{ss so ss ss ss ss ss si sO ss si ss ss ss ss ss ss sI sO so s[] s[] s[]}",
        "type", "case",
        "id", json_string(id),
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
        "world_shape", in->shared->description,
        "world_hash", in->shared->hash,
        "worlds_rotated", (json_int_t)json_array_size(in->shared->layout),
        "method", group->method,
        "pinned_cpus", cpus_for(in, c->threads),
        "cpus", "metrics", "samples_ns");
    /* clang-format on */
    if (in->shared->open_rule)
        json_object_set_new(record, "open_rule", json_string(in->shared->open_rule));
    if (in->shared->thumbnail && c == &g_array_index(group->cases, plan_case, 0))
        json_object_set_new(record, "thumbnail", json_string(in->shared->thumbnail));
    return record;
}

json_t *case_start_message(const case_context *in, const plan_case *c, const char *plugin,
                           const char *spec_plugin, double call_seconds) {
    const plan_group *group = in->group;
    json_t *changed = json_array();
    for (const param *each = group->spec->params; each && each->name; each++)
        if (!param_is_default(each, group->params))
            json_array_append_new(changed, json_string(each->name));
    /* clang-format off */
    return json_pack("{ss si ss ss ss ss ss? ss? si sO so so sb sf sb sf sI sO}",
        "do", "start",
        "protocol", WORKER_PROTOCOL,
        "spec", group->spec->name,
        "phase", c->phase->name,
        "kernel", c->kernel->name,
        "isa", wb_isa_name(c->kernel->isa),
        "plugin", plugin,
        "spec_plugin", spec_plugin,
        "threads", c->threads,
        "params", group->params,
        "changed", changed,
        "cpus", cpus_for(in, c->threads),
        "cold", json_text_is(group->method, "cache", "cold"),
        "call_seconds", call_seconds,
        "verifies", true,
        "warm_up_seconds", in->pinned ? WARM_UP_SECONDS : 0,
        "writable", (json_int_t)in->shared->writable,
        "inputs", in->shared->layout);
    /* clang-format on */
}

json_t *case_lacks_cpus(const case_context *in, const plan_case *c) {
    const size_t cpus = json_array_size(in->group->pin_order);
    if (!in->pinned || cpus == 0 || (size_t)c->threads <= cpus)
        return nullptr;
    return message_failure("skipped", "only %zu CPU%s to pin to; --pin none would share them", cpus,
                           cpus == 1 ? "" : "s");
}
