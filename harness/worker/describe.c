/* A worker's answer to "describe": what its build is, and which kernels it has. */
#include "module/catalog.h"
#include "module/plugins.h"
#include "results/result_file.h"
#include "worker/state.h"

/* They are the keys. */
static json_t *lacked_phases(const wb_kernel *kernel) {
    json_t *lacked = json_object();
    const wb_spec *own = spec_named(kernel->spec, nullptr);
    for (const wb_phase *phase = own ? own->phases : nullptr; phase && phase->name; phase++)
        if (!phase_is_offered(phase, kernel))
            json_object_set_new(lacked, phase->name, json_true());
    return lacked;
}

static json_t *open_devices(const catalog *kernels) {
    json_t *devices = json_object();
    for (guint i = 0; i < kernels->kernels->len; i++) {
        const wb_kernel *kernel = kernels->kernels->pdata[i];
        g_autofree char *key = g_strjoin("/", kernel->spec, kernel->name, nullptr);
        const char *name;
        if (kernel->device && kernel->device->open(&name))
            json_object_set_new(devices, key, json_from_bytes(name));
    }
    return devices;
}

json_t *worker_describe(const json_t *request) {
    g_autoptr(GError) error = nullptr;
    g_autoptr(catalog) kernels = catalog_new();
    catalog_add_peers(kernels, &error);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    const json_t *plugins = json_object_get(request, "plugins");
    for (size_t i = 0; i < json_array_size(plugins); i++)
        g_ptr_array_add(paths, g_filename_from_uri(json_string_value(json_array_get(plugins, i)),
                                                   nullptr, nullptr));
    g_ptr_array_add(paths, nullptr);
    if (!error)
        catalog_add_plugins(kernels, (char **)paths->pdata, &error);
    if (error)
        return message_failure("crashed", "%s", error->message);
    json_t *listed = json_array();
    for (guint i = 0; i < kernels->kernels->len; i++) {
        const wb_kernel *kernel = kernels->kernels->pdata[i];
        g_autofree char *plugin = catalog_plugin_uri(kernels, kernel);
        g_autofree char *of_spec = plugin_uri_of_spec(spec_named(kernel->spec, nullptr));
        json_array_append_new(
            listed,
            json_pack("{ss ss ss si si ss? ss? sb so}", "spec", kernel->spec, "name", kernel->name,
                      "isa", wb_isa_name(kernel->isa), "role", (int)kernel->role, "threading",
                      (int)kernel->threading, "plugin", plugin, "spec_plugin", of_spec, "users",
                      catalog_is_users(kernels, kernel), "lacks", lacked_phases(kernel)));
    }
    return json_pack("{ss so so so*}", "status", "ok", "build", own_build(), "kernels", listed,
                     "devices",
                     json_object_get(request, "open_devices") ? open_devices(kernels) : nullptr);
}
