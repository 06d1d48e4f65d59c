#include "run/catalog.h"
#include "specs/spec.h"

#include "run/paths.h"
#include "support/files.h"

#include <gmodule.h>

catalog *catalog_empty(void) {
    catalog *c = g_new(catalog, 1);
    c->kernels = g_ptr_array_new();
    c->plugin_paths = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    c->lacked_phases = g_hash_table_new(nullptr, nullptr);
    return c;
}

catalog *catalog_new(void) {
    catalog *c = catalog_empty();
    wb_kernel_list builtin = wb_builtin_kernels();
    for (size_t i = 0; i < builtin.count; i++)
        g_ptr_array_add(c->kernels, (void *)builtin.kernels[i]);
    return c;
}

void catalog_free(catalog *c) {
    g_ptr_array_unref(c->kernels);
    g_hash_table_unref(c->plugin_paths);
    g_hash_table_unref(c->lacked_phases);
    g_free(c);
}

static bool add_kernel(catalog *c, const wb_kernel *kernel, const char *path, GError **error) {
    if (!kernel || !kernel->spec || !kernel->name || !kernel->summary || !kernel->functions ||
        !g_utf8_validate(kernel->name, -1, nullptr))
        return fail(error, "%s: a kernel lacks its spec, name, summary or functions", path);
    if (!spec_named(kernel->spec, error)) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    if (g_ptr_array_find(c->kernels, kernel, nullptr))
        return true;
    for (guint i = 0; i < c->kernels->len; i++) {
        const wb_kernel *other = c->kernels->pdata[i];
        if (g_str_equal(other->spec, kernel->spec) && g_str_equal(other->name, kernel->name) &&
            g_strcmp0(g_hash_table_lookup(c->plugin_paths, other), path) != 0)
            return fail(error, "%s: there is already a %s kernel named '%s'", path, kernel->spec,
                        kernel->name);
    }
    g_ptr_array_add(c->kernels, (void *)kernel);
    g_hash_table_insert(c->plugin_paths, (void *)kernel, g_strdup(path));
    return true;
}

bool catalog_add_plugin(catalog *c, const char *path, GError **error) {
    /* A bare name would be looked for on the library path. */
    g_autofree char *absolute = g_canonicalize_filename(path, nullptr);
    GModule *module = g_module_open(absolute, G_MODULE_BIND_LOCAL);
    if (!module)
        return fail(error, "cannot load the plug-in: %s", g_module_error());
    void *symbol;
    if (!g_module_symbol(module, "worldbench_plugin", &symbol))
        return fail(error, "%s: not a plug-in: it does not define worldbench_plugin", path);
    const wb_plugin *plugin = symbol;
    if (plugin->abi != WB_PLUGIN_ABI)
        return fail(error, "%s: the plug-in has ABI %u and this program has %d; rebuild it", path,
                    plugin->abi, WB_PLUGIN_ABI);
    for (size_t i = 0; i < plugin->list.count; i++)
        if (!add_kernel(c, plugin->list.kernels[i], absolute, error))
            return false;
    return true;
}

bool catalog_add_plugins(catalog *c, char **paths, GError **error) {
    for (; paths && *paths; paths++)
        if (!catalog_add_plugin(c, *paths, error))
            return false;
    return true;
}

bool catalog_add_peers(catalog *c, GError **error) {
    g_autofree char *folder = installed_path("lib/worldbench");
    g_autoptr(GPtrArray) names = folder_names(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], nullptr);
        if (has_extension(path, ".so") && !catalog_add_plugin(c, path, error))
            return false;
    }
    return true;
}

GPtrArray *catalog_names(const catalog *c, const char *spec_name) {
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < c->kernels->len; i++) {
        const wb_kernel *kernel = c->kernels->pdata[i];
        if ((!spec_name || g_str_equal(kernel->spec, spec_name)) &&
            !g_ptr_array_find_with_equal_func(names, kernel->name, g_str_equal, nullptr))
            g_ptr_array_add(names, (char *)kernel->name);
    }
    return names;
}

const wb_kernel *catalog_find(const catalog *c, const char *spec_name, const char *name,
                              wb_isa cap) {
    wb_kernel_list list = {(const wb_kernel *const *)c->kernels->pdata, c->kernels->len};
    return wb_find_kernel(list, spec_name, name, cap);
}

char *catalog_plugin_uri(const catalog *c, const wb_kernel *kernel) {
    const char *path = g_hash_table_lookup(c->plugin_paths, kernel);
    return path ? g_filename_to_uri(path, nullptr, nullptr) : nullptr;
}

const char *kernel_role_name(const wb_kernel *kernel) {
    return kernel->role == WB_ROLE_PEER    ? "peer"
           : kernel->role == WB_ROLE_FLOOR ? "floor"
                                           : "kernel";
}
