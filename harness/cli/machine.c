#include "cli/command.h"
#include "machine/describe.h"
#include "report/facts.h"
#include "run/devices.h"
#include "support/text.h"

/* Takes over the text. */
static void print_fact(const char *heading, char *text) {
    text_print_wrapped(stdout, 18, "%-17s %s", heading, text);
    g_free(text);
}

static void print_machine(const json_t *m, topology *t) {
    printf("CPU               %s (%s)\nSystem            %s\n", json_text_at(m, "cpu"),
           json_text_at(m, "architecture"), json_text_at(m, "os"));
    print_fact("Topology", topology_text(m));
    print_fact("Allowed CPUs", g_strdup(json_text_at(m, "allowed_cpus")));
    g_autoptr(json_t) order = topology_pin_order(t, "cores", nullptr);
    print_fact("Pinning order", values_text(order));
    print_fact("Caches", caches_text(m));
    printf("Memory            %s\n", format_bytes(json_number_at(m, "memory_bytes")).text);
    print_fact("Instruction sets", values_text(json_object_get(m, "isas")));
    print_fact("GPU",
               g_strdup(*json_text_at(m, "gpu") ? json_text_at(m, "gpu") : "none that opens"));
    print_fact("Hardware counters", g_strdup(json_is_true(json_object_get(m, "counters"))
                                                 ? "available"
                                                 : json_text_at(m, "counters_hint")));
    print_fact("OpenMP waiting", g_strdup(waiting_text(m)));
    const json_t *noise = json_object_get(m, "noise");
    for (size_t i = 0; i < MAX(1, json_array_size(noise)); i++)
        printf("%-17s %s\n", i ? "" : "Sources of noise",
               json_array_size(noise) ? json_string_value(json_array_get(noise, i)) : "none found");
}

static exit_status run(const command *self, char **arguments, GError **error) {
    gboolean as_json = FALSE;
    const GOptionEntry entries[] = {FLAG_OPTION("json", &as_json, "Print it as JSON"), {0}};
    g_auto(GStrv) operands = command_parse(self, arguments, entries, error);
    g_autoptr(topology) t = operands ? topology_load(error) : nullptr;
    if (!t)
        return EXIT_BAD_INPUT;
    g_autoptr(json_t) machine = machine_describe(t);
    g_autoptr(json_t) devices = devices_find(nullptr);
    json_object_set_new(machine, "gpu", devices_first(devices));
    if (as_json) {
        json_dumpf(machine, stdout, JSON_INDENT(2));
        putchar('\n');
    } else {
        print_machine(machine, t);
    }
    return EXIT_FINE;
}

const command machine_command = {"machine", "", "Show topology, caches and sources of noise",
                                 0,         0,  run};
