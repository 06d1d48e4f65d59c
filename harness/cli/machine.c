#include "cli/command.h"
#include "machine/describe.h"
#include "report/text.h"
#include "support/params.h"

static void print_joined(const char *heading, const json_t *values) {
    g_autoptr(GString) line = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(values); i++) {
        g_autofree char *value = param_format(json_array_get(values, i));
        g_string_append_printf(line, "%s%s", i ? ", " : "", value);
    }
    text_print_wrapped(stdout, 18, "%-17s %s", heading, line->str);
}

static void print_machine(const json_t *m, topology *t) {
    printf("CPU               %s (%s)\nSystem            %s\n", json_text_at(m, "cpu"),
           json_text_at(m, "architecture"), json_text_at(m, "os"));
    printf("Topology          packages %d, NUMA nodes %d, cores %d, hardware threads %d, core "
           "kinds %d\n",
           (int)json_integer_at(m, "packages"), (int)json_integer_at(m, "numa_nodes"),
           (int)json_integer_at(m, "cores"), (int)json_integer_at(m, "hardware_threads"),
           (int)json_integer_at(m, "core_kinds"));
    text_print_wrapped(stdout, 18, "Allowed CPUs      %s", json_text_at(m, "allowed_cpus"));
    g_autoptr(json_t) order = topology_pin_order(t, "cores", NULL);
    print_joined("Pinning order", order);
    const json_t *caches = json_object_get(m, "caches");
    for (size_t i = 0; i < json_array_size(caches); i++) {
        const json_t *cache = json_array_get(caches, i);
        printf("L%d cache          %d x %s\n", (int)json_integer_at(cache, "level"),
               (int)json_integer_at(cache, "count"),
               format_bytes(json_number_at(cache, "bytes")).text);
    }
    printf("Memory            %s\n", format_bytes(json_number_at(m, "memory_bytes")).text);
    print_joined("Instruction sets", json_object_get(m, "isas"));
    printf("Hardware counters %s\n", json_is_true(json_object_get(m, "counters"))
                                         ? "available"
                                         : "not offered by this system");
    const json_t *noise = json_object_get(m, "noise");
    for (size_t i = 0; i < MAX(1, json_array_size(noise)); i++)
        printf("%-17s %s\n", i ? "" : "Sources of noise",
               json_array_size(noise) ? json_string_value(json_array_get(noise, i)) : "none found");
}

static exit_status run(const command *self, char **arguments, GError **error) {
    gboolean as_json = FALSE;
    const GOptionEntry entries[] = {FLAG_OPTION("json", &as_json, "Print it as JSON"), {0}};
    g_auto(GStrv) operands = command_parse(self, arguments, entries, error);
    g_autoptr(topology) t = operands ? topology_load(error) : NULL;
    if (!t)
        return EXIT_BAD_INPUT;
    g_autoptr(json_t) machine = machine_describe(t);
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
