#include "module/plugins.h"

#include <gmodule.h>

static GHashTable *paths_by_spec;

static char *describe_arrays(const bundle *world) {
    return g_strdup_printf("%zux%zu %s", world->arrays->columns, world->arrays->rows,
                           world->count ? world->arrays->name : "arrays");
}

static bool add_generator(const wb_generator *g, GError **error) {
    if (!g->name || !g->summary || !g->kind || !g->arrays || !g->generate)
        return fail(error, "a generator lacks its name, summary, kind, arrays or function");
    const world_source *namesake = world_generator_named(g->name);
    if (namesake)
        return namesake->module == g ||
               fail(error, "there is already a generator named '%s'", g->name);
    if (!params_check(g->params, error))
        return false;
    static const char *const NO_NAMES[] = {nullptr};
    const world_kind *kind = world_kind_named(g->kind);
    if (!kind)
        kind = g_memdup2(&(world_kind){g->kind, g->kind, NO_NAMES, .describe = describe_arrays},
                         sizeof *kind);
    const world_source source = {
        g->name,    g->summary, kind, g->params, param_find(g->params, "seed") != nullptr,
        .module = g};
    world_source_add(g_memdup2(&source, sizeof source));
    return true;
}

static bool add_module(const wb_module *module, const char *path, GPtrArray *kernels,
                       GError **error) {
    for (const wb_generator *const *g = module->generators; g && *g; g++)
        if (!add_generator(*g, error))
            return false;
    for (const wb_spec *const *spec = module->specs; spec && *spec; spec++) {
        if (!spec_add(*spec, error))
            return false;
        if (!paths_by_spec)
            paths_by_spec = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
        g_hash_table_insert(paths_by_spec, (void *)*spec, g_strdup(path));
    }
    for (const wb_kernel *const *kernel = module->kernels; kernels && kernel && *kernel; kernel++)
        g_ptr_array_add(kernels, (void *)*kernel);
    return true;
}

bool plugin_load(const char *path, GPtrArray *kernels, GError **error) {
    GModule *library = g_module_open(path, G_MODULE_BIND_LOCAL);
    if (!library)
        return fail(error, "cannot load the plug-in: %s", g_module_error());
    void *symbol;
    const bool is_module = g_module_symbol(library, "worldbench_module", &symbol);
    if (!is_module && !g_module_symbol(library, "worldbench_plugin", &symbol))
        return fail(error,
                    "%s: not a plug-in: it does not define worldbench_plugin or worldbench_module",
                    path);
    const uint32_t abi = *(const uint32_t *)symbol;
    if (abi != WB_PLUGIN_ABI)
        return fail(error, "%s: the plug-in has ABI %u and this program has %d; rebuild it", path,
                    abi, WB_PLUGIN_ABI);
    const wb_plugin *plugin = symbol;
    for (size_t i = 0; kernels && !is_module && i < plugin->list.count; i++)
        g_ptr_array_add(kernels, (void *)plugin->list.kernels[i]);
    if (!is_module || add_module(symbol, path, kernels, error))
        return true;
    g_prefix_error(error, "%s: ", path);
    return false;
}

char *plugin_uri_of_spec(const wb_spec *spec) {
    const char *path = paths_by_spec ? g_hash_table_lookup(paths_by_spec, spec) : nullptr;
    return path ? g_filename_to_uri(path, nullptr, nullptr) : nullptr;
}
