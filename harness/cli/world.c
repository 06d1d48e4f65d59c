#include "world.h"
#include "cli/command.h"
#include "module/job.h"
#include "plan/memory.h"
#include "staggered.h"
#include "support/files.h"

static bool save(const char *name, char **assignments, const char *path, GError **error) {
    if (!path)
        return fail(error, "say where to save the world with --out FILE");
    const world_source *source = world_source_for(name, nullptr, error);
    g_autoptr(selection) settings = selection_new();
    if (!source || !selection_add_assignments(settings, assignments, error))
        return false;
    if (!source->kind->save)
        return fail(error, "there is no format for a world of the kind %s", source->kind->name);
    if (source->read && is_same_file(name, path))
        return fail(error, "%s: this would replace the file that the world is read from", path);
    g_autoptr(json_t) params = selection_single(settings, source->params, nullptr, error);
    g_auto(bundle) world = {.guard = memory_guard_to_save()};
    if (params)
        selection_imply(settings, source, name, nullptr, params);
    if (!params || !job_make_world(source, name, params, &world, error))
        return false;
    if (world.open_rule)
        show_message("%s: read with open=%s", name, world.open_rule);
    return staggered_turn_back(params, world.arrays, error) &&
           source->kind->save(&world, path, error);
}

static exit_status run(const command *self, char **arguments, GError **error) {
    g_auto(GStrv) assignments = nullptr;
    g_auto(GStrv) plugins = nullptr;
    g_autofree char *path = nullptr;
    const GOptionEntry entries[] = {
        LIST_OPTION("set", &assignments, "KEY=VALUE", "A parameter of the world; may be repeated"),
        TEXT_OPTION("out", &path, "FILE", "Where to save it, in the format of the extension"),
        PLUGIN_OPTION(&plugins),
        {0}};
    g_auto(GStrv) operands = command_parse(self, arguments, entries, error);
    return operands && catalog_add_plugins(nullptr, plugins, error) &&
                   save(operands[0], assignments, path, error)
               ? EXIT_FINE
               : EXIT_BAD_INPUT;
}

const command world_command = {"world", "WORLD", "Save or draw a world", 1, 1, run};
