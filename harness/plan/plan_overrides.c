#include "plan/planner.h"

static bool names_world(const selection *section, const char *world) {
    bool found = false;
    for (guint i = 0; i < section->len && !found; i++) {
        const setting *each = section->pdata[i];
        g_auto(GStrv) names =
            g_str_equal(each->key, "world") ? plan_world_names(each->value) : nullptr;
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

selection *plan_overrides_for(const plan_request *request, const selection *section) {
    g_autoptr(selection) overrides = selection_new();
    for (guint i = 0; i < request->command_line->len; i++) {
        const setting *each = request->command_line->pdata[i];
        g_auto(GStrv) worlds =
            g_str_equal(each->key, "world") ? plan_world_names(each->value) : nullptr;
        for (char **world = worlds; world && *world; world++)
            override_world(request, section, *world, overrides);
        if (!worlds)
            selection_add_copy(overrides, each);
    }
    bool ruled_out =
        selection_find(request->command_line, "world") && !selection_find(overrides, "world");
    return ruled_out ? nullptr : g_steal_pointer(&overrides);
}
