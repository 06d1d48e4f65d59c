/* From a suite and a command line to groups: specs x worlds x parameters. */
#include "plan/memory.h"
#include "plan/planner.h"
#include "support/text.h"

const param method_params[] = {
    {"budget", WB_PARAM_REAL, "0.5", "seconds of timing for a case", .least = 0.001, .most = 86400},
    {"rounds", WB_PARAM_INTEGER, "5", "fresh workers for a case", .least = 1, .most = 1000},
    {"timeout", WB_PARAM_REAL, "60", "seconds until a silent worker counts as hung", .least = 0.01,
     .most = 86400},
    {"cache", WB_PARAM_CHOICE, "warm", "cold empties the caches before each call",
     .choices = WB_CHOICES("warm", "cold")},
    {"pin", WB_PARAM_TEXT, "cores",
     .summary = "cores, compact, spread, none, or CPUs such as 0,2-3"},
    {"baseline", WB_PARAM_TEXT, "",
     .summary = "the kernel to compare with, in place of the best peer"},
    {0},
};

static const char *const selector_keys[] = {"spec", "world", "kernel", "threads", "isa", "phase"};

static void group_free(void *freed) {
    plan_group *group = freed;
    g_free(group->world);
    g_free(group->path);
    g_free(group->scene);
    g_free(group->mode);
    json_decref(group->params);
    json_decref(group->method);
    json_decref(group->pin_order);
    g_array_unref(group->cases);
    g_free(group);
}

static bool add_spec(planner *p, const selection *s, const wb_spec *chosen, const json_t *methods,
                     GError **error) {
    for (size_t m = 0; m < json_array_size(methods); m++) {
        json_t *method = json_array_get(methods, m);
        g_autoptr(json_t) pin_order =
            topology_pin_order(p->request->topology, json_text_at(method, "pin"), error);
        if (!pin_order)
            return blame(selection_find(s, "pin"), error);
        g_autoptr(GArray) cases =
            plan_cases(p->request, s, chosen, json_text_at(method, "baseline"), error);
        if (!cases)
            return false;
        plan_group draft = {
            .spec = chosen, .method = method, .pin_order = pin_order, .cases = cases};
        if (!selection_find(s, "world") &&
            !plan_add_worlds(p, s, &(setting){.value = (char *)chosen->default_world}, draft,
                             error))
            return false;
        for (guint i = 0; i < s->len; i++) {
            const setting *each = s->pdata[i];
            if (g_str_equal(each->key, "world") && !plan_add_worlds(p, s, each, draft, error))
                return false;
        }
    }
    return true;
}

/* Whether a selection lists the spec, or lists none. */
static bool allows_spec(const selection *s, const wb_spec *candidate) {
    g_auto(GStrv) names = selection_list(s, "spec");
    return !*names || is_listed(names, candidate->name);
}

static bool check_spec_names(const selection *s, GError **error) {
    g_auto(GStrv) names = selection_list(s, "spec");
    for (char **name = names; *name; name++)
        if (!spec_named(*name, error))
            return blame(selection_find(s, "spec"), error);
    return true;
}

static GPtrArray *general_keys(void) {
    GPtrArray *keys = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(selector_keys); i++)
        g_ptr_array_add(keys, (char *)selector_keys[i]);
    add_param_names(keys, method_params);
    return keys;
}

/* A section's own keys must apply to its own specs and worlds, which are those met from `first` on.
 */
static bool check_own_keys(const planner *p, const selection *section, guint first,
                           GError **error) {
    g_autoptr(GPtrArray) known = general_keys();
    for (guint i = first; i < p->known_keys->len; i++)
        g_ptr_array_add(known, p->known_keys->pdata[i]);
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    for (guint i = 0; i < section->len; i++)
        if (!((const setting *)section->pdata[i])->for_all_sections)
            g_ptr_array_add(own, section->pdata[i]);
    return first == p->known_keys->len || selection_check_keys(own, known, error);
}

static bool add_section(planner *p, const selection *section, GError **error) {
    g_autoptr(selection) overrides = plan_overrides_for(p->request, section);
    if (!overrides)
        return true;
    g_autoptr(selection) s = selection_merge(section, overrides);
    g_autoptr(json_t) methods = selection_combinations(s, method_params, nullptr, error);
    if (!methods || !check_spec_names(section, error) || !check_spec_names(overrides, error))
        return false;
    /* Only `cache` tells two cases apart. */
    for (const param *each = method_params; each->name; each++) {
        g_autoptr(json_t) values = selection_values(s, each, nullptr);
        if (json_array_size(values) > 1 && each->type != WB_PARAM_CHOICE)
            return fail(error, "%s takes one value", each->name) ||
                   blame(selection_find(s, each->name), error);
    }
    const guint first_key = p->known_keys->len;
    for (const wb_spec *const *each = specs(); *each; each++)
        if (allows_spec(section, *each) && allows_spec(overrides, *each) &&
            !add_spec(p, s, *each, methods, error))
            return false;
    return selection_find(overrides, "world") || check_own_keys(p, section, first_key, error);
}

/* A key must apply to something in the plan. But a suite's keys may have lost their worlds or specs
 * to the command line, and then need only exist. */
static bool check_keys(planner *p, GError **error) {
    const selection *command_line = p->request->command_line;
    if (!selection_check_keys(command_line, p->known_keys, error))
        return false;
    if (selection_find(command_line, "world") || selection_find(command_line, "spec")) {
        for (const world_source *const *source = world_sources(); *source; source++)
            add_param_names(p->known_keys, (*source)->params);
        for (const wb_spec *const *each = specs(); *each; each++)
            add_param_names(p->known_keys, (*each)->params);
    }
    const GPtrArray *sections = p->request->suite->sections;
    for (guint i = 0; i < sections->len; i++)
        if (!selection_check_keys(sections->pdata[i], p->known_keys, error))
            return false;
    return true;
}

GPtrArray *plan_make(const plan_request *request, GError **error) {
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(group_free);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GPtrArray) known_keys = general_keys();
    g_autoptr(json_t) passed_over = json_object();
    planner p = {request, groups, by_key, known_keys, 0, passed_over};
    for (guint i = 0; i < request->suite->sections->len; i++)
        if (!add_section(&p, request->suite->sections->pdata[i], error))
            return nullptr;
    const char *name;
    json_t *unused;
    json_object_foreach (passed_over, name, unused) {
        g_autofree char *shown = text_printable(name);
        g_printerr("worldbench: %s is passed over, since it does not look like a world\n", shown);
    }
    if (groups->len == 0) {
        set_error(error, "the selection leaves no case to run");
        return nullptr;
    }
    return check_keys(&p, error) && memory_fits_plan(groups, error) ? g_steal_pointer(&groups)
                                                                    : nullptr;
}
