/* From a suite and a command line to groups: specs x worlds x parameters. */
#include "run/plan.h"

#include "report/text.h"
#include "run/memory.h"
#include "run/world_files.h"

#include <string.h>

const param method_params[] = {
    {"budget", PARAM_REAL, "0.5", "seconds of timing for a case", .least = 0.001, .most = 86400},
    {"rounds", PARAM_INTEGER, "5", "fresh workers for a case", .least = 1, .most = 1000},
    {"timeout", PARAM_REAL, "60", "seconds until a silent worker counts as hung", .least = 0.01,
     .most = 86400},
    {"cache", PARAM_CHOICE, "warm", "cold empties the caches before each call",
     .choices = PARAM_CHOICES("warm", "cold")},
    {"pin", PARAM_TEXT, "cores", .summary = "cores, compact, spread, none, or CPUs such as 0,2-3"},
    {"baseline", PARAM_TEXT, "",
     .summary = "the kernel to compare with, in place of the best peer"},
    {0},
};

static const char *const selector_keys[] = {"spec", "world", "kernel", "threads", "isa", "phase"};

typedef struct planner {
    const plan_request *request;
    GPtrArray *groups;
    GHashTable *groups_by_key;
    GPtrArray *known_keys; /* those of the specs and worlds met so far */
    size_t case_count;
    json_t *passed_over; /* files that look like no world, though their names do */
} planner;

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

static void append_changes(GString *text, const param *list, const param *overriding,
                           const json_t *values) {
    for (; list && list->name; list++) {
        g_autofree char *written = param_format(json_object_get(values, list->name));
        if (!param_is_default(list, values) && !param_find(overriding, list->name))
            g_string_append_printf(text, "%s%s=%s", text->len ? " " : "", list->name, written);
    }
}

/* `draft` owns nothing. Sections that name the same input share a group, and so its rounds. */
static bool add_group(planner *p, plan_group draft, GError **error) {
    g_autofree char *shown = g_utf8_make_valid(draft.world, -1);
    g_autoptr(GString) scene = g_string_new(shown);
    g_autoptr(GString) mode = g_string_new(NULL);
    append_changes(scene, draft.source->params, NULL, draft.params);
    append_changes(mode, draft.spec->params, draft.source->params, draft.params);
    if (json_text_is(draft.method, "cache", "cold"))
        g_string_append(mode, mode->len ? " cache=cold" : "cache=cold");

    char *key = g_strjoin("\n", draft.spec->name, scene->str, mode->str, NULL);
    plan_group *group = g_hash_table_lookup(p->groups_by_key, key);
    if (!group) {
        group = g_new(plan_group, 1);
        *group = (plan_group){draft.spec,
                              draft.source,
                              g_strdup(shown),
                              g_strdup(draft.path),
                              json_incref(draft.params),
                              json_incref(draft.method),
                              json_incref(draft.pin_order),
                              g_strdup(scene->str),
                              g_strdup(mode->str),
                              g_array_new(FALSE, FALSE, sizeof(plan_case))};
        g_ptr_array_add(p->groups, group);
    }
    g_hash_table_replace(p->groups_by_key, key, group);
    p->case_count -= group->cases->len;
    for (guint i = 0; i < draft.cases->len; i++)
        plan_add_case(group->cases, g_array_index(draft.cases, plan_case, i));
    p->case_count += group->cases->len;
    return p->case_count <= MOST_CASES ||
           fail(error, "the run has more than the limit of %d cases", MOST_CASES);
}

/* Without a spec, what a file looks like decides which specs take it. */
static const world_kind *const *wanted_kinds(const selection *s, const spec *chosen) {
    return selection_find(s, "spec") ? chosen->world_kinds : NULL;
}

static bool add_world(planner *p, const selection *s, plan_group draft, GError **error) {
    draft.source = world_source_for(draft.path, wanted_kinds(s, draft.spec), error);
    if (!draft.source)
        return false;
    if (!spec_takes(draft.spec, draft.source->kind))
        return true;
    add_param_names(p->known_keys, draft.source->params);
    add_param_names(p->known_keys, draft.spec->params);
    if (selection_count(s, draft.source->params, draft.spec->params) * draft.cases->len >
        MOST_CASES)
        return fail(error, "the lists multiply to more than the limit of %d cases", MOST_CASES);
    g_autoptr(json_t) combinations =
        selection_combinations(s, draft.source->params, draft.spec->params, error);
    for (size_t i = 0; i < json_array_size(combinations) && draft.cases->len; i++) {
        draft.params = json_array_get(combinations, i);
        selection_imply(s, draft.source, draft.path, draft.spec->params, draft.params);
        if (!add_group(p, draft, error))
            return false;
    }
    return combinations != NULL;
}

static bool add_files(planner *p, const selection *s, const char *folder, const GPtrArray *names,
                      plan_group draft, GError **error) {
    bool any = false;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = path_from(folder, names->pdata[i]);
        const world_source *reader = world_reader_for(path, wanted_kinds(s, draft.spec));
        any = any || reader;
        if (!reader && has_world_extension(path))
            json_object_set_new_nocheck(p->passed_over, names->pdata[i], json_true());
        plan_group member = draft;
        member.world = names->pdata[i];
        member.path = path;
        if (reader && spec_takes(draft.spec, reader->kind) && !add_world(p, s, member, error))
            return false;
    }
    return any || fail(error, "%s: %s no world", draft.path,
                       g_file_test(draft.path, G_FILE_TEST_IS_DIR) ? "the folder holds"
                                                                   : "the pattern matches");
}

/* A path is taken whole, but generators can be listed. */
static GStrv names_in(const char *value) {
    GStrv names = split_list(value);
    bool all_generators = *names != NULL;
    for (char **name = names; *name; name++)
        all_generators = all_generators && world_generator_named(*name);
    if (all_generators)
        return names;
    g_strfreev(names);
    return g_strdupv((char *[]){(char *)value, NULL});
}

static bool add_worlds(planner *p, const selection *s, const setting *worlds, plan_group draft,
                       GError **error) {
    g_auto(GStrv) names = names_in(worlds->value);
    for (char **name = names; *name; name++) {
        const world_source *generator = world_generator_named(*name);
        const bool is_file = !generator;
        g_autofree char *path = path_from(is_file ? worlds->folder : NULL, *name);
        draft.world = is_file ? *name : (char *)generator->name;
        draft.path = path;
        g_autoptr(GPtrArray) files = is_file ? files_behind(worlds->folder, *name) : NULL;
        if (files)
            return add_files(p, s, worlds->folder, files, draft, error);
        /* A bare word is more likely a mistyped generator than a file. */
        if (!world_source_for(strpbrk(*name, "./") ? path : *name, NULL, error))
            return blame(worlds, error);
        if (!add_world(p, s, draft, error))
            return false;
    }
    return true;
}

static bool add_spec(planner *p, const selection *s, const spec *chosen, const json_t *methods,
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
            !add_worlds(p, s, &(setting){.value = (char *)chosen->default_world}, draft, error))
            return false;
        for (guint i = 0; i < s->len; i++) {
            const setting *each = s->pdata[i];
            if (g_str_equal(each->key, "world") && !add_worlds(p, s, each, draft, error))
                return false;
        }
    }
    return true;
}

/* Whether a selection lists the spec, or lists none. */
static bool allows_spec(const selection *s, const spec *candidate) {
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

static bool names_world(const selection *section, const char *world) {
    bool found = false;
    for (guint i = 0; i < section->len && !found; i++) {
        const setting *each = section->pdata[i];
        g_auto(GStrv) names = g_str_equal(each->key, "world") ? names_in(each->value) : NULL;
        found = names && is_listed(names, world);
    }
    return found;
}

static void override_world(const plan_request *request, const selection *section, const char *world,
                           selection *overrides) {
    const GPtrArray *sections = request->suite->sections;
    bool in_suite = false;
    for (guint i = 0; i < sections->len; i++)
        in_suite = in_suite || names_world(sections->pdata[i], world);
    if (!in_suite)
        selection_add(overrides, "world", world);
    else if (names_world(section, world))
        selection_add(overrides, "world", world)->folder =
            g_strdup(selection_find(section, "world")->folder);
}

/* The command line as it applies to a section, or NULL if its worlds rule the section out. A world
 * that the suite has picks the sections with it; any other replaces every section's own. */
static selection *overrides_for(const plan_request *request, const selection *section) {
    g_autoptr(selection) overrides = selection_new();
    for (guint i = 0; i < request->command_line->len; i++) {
        const setting *each = request->command_line->pdata[i];
        g_auto(GStrv) worlds = g_str_equal(each->key, "world") ? names_in(each->value) : NULL;
        for (char **world = worlds; world && *world; world++)
            override_world(request, section, *world, overrides);
        if (!worlds)
            selection_add_copy(overrides, each);
    }
    bool ruled_out =
        selection_find(request->command_line, "world") && !selection_find(overrides, "world");
    return ruled_out ? NULL : g_steal_pointer(&overrides);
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
    g_autoptr(selection) overrides = overrides_for(p->request, section);
    if (!overrides)
        return true;
    g_autoptr(selection) s = selection_merge(section, overrides);
    g_autoptr(json_t) methods = selection_combinations(s, method_params, NULL, error);
    if (!methods || !check_spec_names(section, error) || !check_spec_names(overrides, error))
        return false;
    /* Only `cache` tells two cases apart. */
    for (const param *each = method_params; each->name; each++) {
        g_autoptr(json_t) values = selection_values(s, each, NULL);
        if (json_array_size(values) > 1 && each->type != PARAM_CHOICE)
            return fail(error, "%s takes one value", each->name) ||
                   blame(selection_find(s, each->name), error);
    }
    const guint first_key = p->known_keys->len;
    for (const spec *const *each = specs; *each; each++)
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
        for (const world_source *const *source = world_sources; *source; source++)
            add_param_names(p->known_keys, (*source)->params);
        for (const spec *const *each = specs; *each; each++)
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
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) known_keys = general_keys();
    g_autoptr(json_t) passed_over = json_object();
    planner p = {request, groups, by_key, known_keys, 0, passed_over};
    for (guint i = 0; i < request->suite->sections->len; i++)
        if (!add_section(&p, request->suite->sections->pdata[i], error))
            return NULL;
    const char *name;
    json_t *unused;
    json_object_foreach (passed_over, name, unused) {
        g_autofree char *shown = text_printable(name);
        g_printerr("worldbench: %s is passed over, since it does not look like a world\n", shown);
    }
    if (groups->len == 0) {
        set_error(error, "the selection leaves no case to run");
        return NULL;
    }
    return check_keys(&p, error) && memory_fits_plan(groups, error) ? g_steal_pointer(&groups)
                                                                    : NULL;
}
