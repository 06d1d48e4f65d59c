#include "module/catalog.h"

#include "module/plugins.h"
#include "support/files.h"
#include "support/paths.h"

catalog *catalog_empty(void) {
    catalog *c = g_new0(catalog, 1);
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
    c->first_of_users = c->kernels->len;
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
    g_autoptr(GPtrArray) kernels = g_ptr_array_new();
    bool is_added = plugin_load(absolute, kernels, error);
    for (guint i = 0; is_added && i < kernels->len; i++)
        is_added = add_kernel(c, kernels->pdata[i], absolute, error);
    return is_added;
}

/* A kernel may come before its spec, so the specs go first. */
bool catalog_add_plugins(catalog *c, char **paths, GError **error) {
    for (char **path = paths; path && *path; path++) {
        g_autofree char *absolute = g_canonicalize_filename(*path, nullptr);
        if (!plugin_load(absolute, nullptr, error))
            return false;
    }
    for (char **path = paths; c && path && *path; path++)
        if (!catalog_add_plugin(c, *path, error))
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
    c->first_of_users = c->kernels->len;
    return true;
}

bool catalog_is_users(const catalog *c, const wb_kernel *kernel) {
    guint place;
    return g_ptr_array_find(c->kernels, kernel, &place) && place >= c->first_of_users;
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
    if (kernel->role == WB_ROLE_PEER)
        return "peer";
    return kernel->role == WB_ROLE_FLOOR ? "floor" : "kernel";
}
