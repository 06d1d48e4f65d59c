/* From the names of worlds, files and folders to the groups of a plan. */
#include "plan/planner.h"
#include "plan/world_files.h"

#include <string.h>

/* `draft` owns nothing. Sections that name the same input share a group, and so its rounds. */
static bool add_group(planner *p, plan_group draft, GError **error) {
    g_autofree char *shown = g_utf8_make_valid(draft.world, -1);
    g_autofree char *of_world = params_describe(draft.source->params, nullptr, draft.params);
    g_autofree char *of_spec =
        params_describe(draft.spec->params, draft.source->params, draft.params);
    g_autofree char *scene = g_strconcat(shown, *of_world ? " " : "", of_world, nullptr);
    g_autoptr(GString) mode = g_string_new(of_spec);
    if (json_text_is(draft.method, "cache", "cold"))
        g_string_append(mode, mode->len ? " cache=cold" : "cache=cold");

    char *key = g_strjoin("\n", draft.spec->name, scene, mode->str, nullptr);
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
                              g_strdup(scene),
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
static const char *wanted_kinds(const selection *s, const wb_spec *chosen) {
    return selection_find(s, "spec") ? chosen->kinds : nullptr;
}

static bool add_world(planner *p, const selection *s, plan_group draft, GError **error) {
    draft.source = world_source_for(draft.path, wanted_kinds(s, draft.spec), error);
    if (!draft.source)
        return false;
    if (!spec_takes(draft.spec, draft.source->kind))
        return true;
    add_param_names(p->known_keys, draft.source->params);
    add_param_names(p->known_keys, draft.spec->params);
    if (!selection_is_within_limit(s, draft.source->params, draft.spec->params, draft.cases->len,
                                   error))
        return false;
    g_autoptr(json_t) combinations =
        selection_combinations(s, draft.source->params, draft.spec->params, error);
    for (size_t i = 0; i < json_array_size(combinations) && draft.cases->len; i++) {
        draft.params = json_array_get(combinations, i);
        selection_imply(s, draft.source, draft.path, draft.spec->params, draft.params);
        if (!add_group(p, draft, error))
            return false;
    }
    return combinations != nullptr;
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

GStrv plan_world_names(const char *value) {
    GStrv names = split_list(value);
    bool all_generators = *names != nullptr;
    for (char **name = names; *name; name++)
        all_generators = all_generators && world_generator_named(*name);
    if (all_generators)
        return names;
    g_strfreev(names);
    return g_strdupv((char *[]){(char *)value, nullptr});
}

bool plan_add_worlds(planner *p, const selection *s, const setting *worlds, plan_group draft,
                     GError **error) {
    g_auto(GStrv) names = plan_world_names(worlds->value);
    for (char **name = names; *name; name++) {
        const world_source *generator = world_generator_named(*name);
        const bool is_file = !generator;
        g_autofree char *path = path_from(is_file ? worlds->folder : nullptr, *name);
        draft.world = is_file ? *name : (char *)generator->name;
        draft.path = path;
        g_autoptr(GPtrArray) files = is_file ? files_behind(worlds->folder, *name) : nullptr;
        if (files)
            return add_files(p, s, worlds->folder, files, draft, error);
        /* A bare word is more likely a mistyped generator than a file. */
        if (!world_source_for(strpbrk(*name, "./") ? path : *name, nullptr, error))
            return blame(worlds, error);
        if (!add_world(p, s, draft, error))
            return false;
    }
    return true;
}
