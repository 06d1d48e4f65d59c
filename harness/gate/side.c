#include "gate/side.h"

#include "support/files.h"
#include "support/paths.h"
#include "worker/process.h"

#include <unistd.h>

constexpr double DESCRIBE_SECONDS = 30;

bool is_plugin_path(const char *path) {
    return has_extension(path, ".so");
}

static void make_descriptors(side *s) {
    const json_t *listed = json_object_get(s->description, "kernels");
    s->kernels = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < json_array_size(listed); i++) {
        const json_t *each = json_array_get(listed, i);
        wb_kernel *kernel = g_new(wb_kernel, 1);
        *kernel = (wb_kernel){.spec = json_text_at(each, "spec"),
                              .name = json_text_at(each, "name"),
                              .role = (wb_role)json_integer_at(each, "role"),
                              .threading = (wb_threading)json_integer_at(each, "threading")};
        wb_isa_from_name(json_text_at(each, "isa"), &kernel->isa);
        g_ptr_array_add(s->kernels, kernel);
    }
}

bool side_open(side *s, const char *operand, char **plugins, GError **error) {
    const bool is_plugin = is_plugin_path(operand);
    s->executable = is_plugin ? g_strdup(OWN_EXECUTABLE) : g_find_program_in_path(operand);
    if (!s->executable)
        return fail(error, "%s: the %s build is neither an executable nor a plug-in (.so)", operand,
                    s->name);
    json_t *uris = json_array();
    if (is_plugin)
        add_file_uri(uris, operand);
    for (; plugins && *plugins; plugins++)
        add_file_uri(uris, *plugins);
    g_autoptr(json_t) request =
        json_pack("{ss si so}", "do", "describe", "protocol", WORKER_PROTOCOL, "plugins", uris);
    worker_process worker;
    if (!worker_spawn(&worker, s->executable, STDIN_FILENO, error))
        return false;
    s->description = worker_ask(&worker, request, DESCRIBE_SECONDS);
    if (!is_ok(s->description))
        return fail(error, "%s: cannot use it as the %s build of worldbench: %s", operand, s->name,
                    json_text_at(s->description, "reason"));
    make_descriptors(s);
    return true;
}

void side_clear(side *s) {
    g_free(s->executable);
    g_clear_pointer(&s->kernels, g_ptr_array_unref);
    json_decref(s->description);
}

void side_add_kernels(const side *s, catalog *to, bool only_plugins) {
    const json_t *listed = json_object_get(s->description, "kernels");
    for (guint i = 0; i < s->kernels->len; i++) {
        const wb_kernel *kernel = s->kernels->pdata[i];
        const wb_kernel *known = catalog_find(to, kernel->spec, kernel->name, kernel->isa);
        if ((!known || known->isa != kernel->isa) &&
            (!only_plugins || json_is_true(json_object_get(json_array_get(listed, i), "users")))) {
            g_ptr_array_add(to->kernels, (void *)kernel);
            g_hash_table_insert(to->lacked_phases, (void *)kernel,
                                json_object_get(json_array_get(listed, i), "lacks"));
        }
    }
}

const char *side_plugin_of(const side *s, const wb_kernel *kernel, const char *key) {
    const json_t *listed = json_object_get(s->description, "kernels");
    for (size_t i = 0; i < json_array_size(listed); i++) {
        const json_t *each = json_array_get(listed, i);
        if (json_text_is(each, "spec", kernel->spec) && json_text_is(each, "name", kernel->name))
            return json_string_value(json_object_get(each, key));
    }
    return nullptr;
}
