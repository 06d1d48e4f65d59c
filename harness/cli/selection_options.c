#include "cli/selection_options.h"

/* Each sets the suite key of the same name. */
static const struct {
    const char *key, *value, *help;
    option_level level;
} keys[] = {
    {"spec", "S", "The specs (default: all that take the world)", OPTIONS_TO_CHECK},
    {"world", "W", "A generator, a file, a folder or a quoted glob; may be repeated",
     OPTIONS_TO_CHECK},
    {"kernel", "A,B", "The kernels, or 'peers'", OPTIONS_TO_CHECK},
    {"threads", "N,M", "Thread counts, 'all' or 'scaling' (default: 1,all)", OPTIONS_TO_CHECK},
    {"isa", "L", "Caps: baseline, neon, avx2, avx512, or 'all'", OPTIONS_TO_CHECK},
    {"phase", "P", "The phases (default: all)", OPTIONS_TO_CHECK},
    {"timeout", "SECONDS", "When a silent worker counts as hung (default: 60)", OPTIONS_TO_CHECK},
    {"budget", "SECONDS", "The time for each case (default: 0.5; for gate, at most 10)",
     OPTIONS_TO_TIME},
    {"pin", "POLICY", "cores (default), compact, spread, none, or 0,2-3", OPTIONS_TO_TIME},
    {"cache", "STATE", "warm (default) or cold", OPTIONS_TO_TIME},
    {"rounds", "N", "Fresh workers for each case (default: 5)", OPTIONS_TO_RANK},
    {"baseline", "KERNEL", "What to compare with (default: the best peer)", OPTIONS_TO_RANK},
};

bool selection_options_parse(selection_options *parsed, const command *self, char **arguments,
                             option_level level, const GOptionEntry *own, GError **error) {
    GStrv values[G_N_ELEMENTS(keys)] = {};
    g_auto(GStrv) assignments = nullptr;
    g_autoptr(GArray) entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const GOptionEntry entry =
            LIST_OPTION(keys[i].key, &values[i], keys[i].value, keys[i].help);
        if (keys[i].level <= level)
            g_array_append_val(entries, entry);
    }
    const GOptionEntry lists[] = {LIST_OPTION("set", &assignments, "KEY=V1,V2",
                                              "A parameter of world or spec; may be repeated"),
                                  PLUGIN_OPTION(&parsed->plugins)};
    g_array_append_vals(entries, lists, G_N_ELEMENTS(lists));
    for (; own->long_name; own++)
        g_array_append_vals(entries, own, 1);

    parsed->operands =
        command_parse(self, arguments, &g_array_index(entries, GOptionEntry, 0), error);
    parsed->chosen = selection_new();
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        for (char **value = values[i]; value && *value; value++)
            selection_add(parsed->chosen, keys[i].key, *value);
        g_strfreev(values[i]);
    }
    return parsed->operands && selection_add_assignments(parsed->chosen, assignments, error);
}

void selection_options_clear(selection_options *parsed) {
    g_strfreev(parsed->operands);
    g_strfreev(parsed->plugins);
    g_clear_pointer(&parsed->chosen, g_ptr_array_unref);
}
