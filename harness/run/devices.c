#include "run/devices.h"

#include "support/paths.h"
#include "worker/process.h"

#include <unistd.h>

constexpr double OPENING_SECONDS = 60;

json_t *devices_find(char **plugins) {
    json_t *uris = json_array();
    for (; plugins && *plugins; plugins++)
        add_file_uri(uris, *plugins);
    g_autoptr(json_t) request = json_pack("{ss si so sb}", "do", "describe", "protocol",
                                          WORKER_PROTOCOL, "plugins", uris, "open_devices", true);
    worker_process worker;
    g_autoptr(json_t) reply = worker_spawn(&worker, OWN_EXECUTABLE, STDIN_FILENO, nullptr)
                                  ? worker_ask(&worker, request, OPENING_SECONDS)
                                  : nullptr;
    json_t *devices = json_object_get(reply, "devices");
    return devices ? json_incref(devices) : json_object();
}

json_t *devices_first(json_t *devices) {
    json_t *name = json_object_iter_value(json_object_iter(devices));
    return name ? json_incref(name) : json_null();
}
