/* A worker's answer to "describe": what its build is, and which kernels it has. */
#include "results/result_file.h"
#include "run/catalog.h"
#include "run/protocol.h"
#include "run/worker.h"
#include "specs/spec.h"

/* They are the keys. */
static json_t *lacked_phases(const wb_kernel *kernel) {
    json_t *lacked = json_object();
    const spec *own = spec_named(kernel->spec, nullptr);
    for (const spec_phase *phase = own ? own->phases : nullptr; phase && phase->name; phase++)
        if (!spec_has_phase(own, kernel, phase->name))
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
    const guint first_of_users = kernels->kernels->len;
    const json_t *plugins = json_object_get(request, "plugins");
    for (size_t i = 0; i < json_array_size(plugins) && !error; i++) {
        g_autofree char *path =
            g_filename_from_uri(json_string_value(json_array_get(plugins, i)), nullptr, &error);
        if (path)
            catalog_add_plugin(kernels, path, &error);
    }
    if (error)
        return message_failure("crashed", "%s", error->message);
    json_t *listed = json_array();
    for (guint i = 0; i < kernels->kernels->len; i++) {
        const wb_kernel *kernel = kernels->kernels->pdata[i];
        g_autofree char *plugin = catalog_plugin_uri(kernels, kernel);
        json_array_append_new(listed,
                              json_pack("{ss ss ss si si ss? sb so}", "spec", kernel->spec, "name",
                                        kernel->name, "isa", wb_isa_name(kernel->isa), "role",
                                        (int)kernel->role, "threading", (int)kernel->threading,
                                        "plugin", plugin, "users", i >= first_of_users, "lacks",
                                        lacked_phases(kernel)));
    }
    return json_pack("{ss so so so*}", "status", "ok", "build", own_build(), "kernels", listed,
                     "devices",
                     json_object_get(request, "open_devices") ? open_devices(kernels) : nullptr);
}
