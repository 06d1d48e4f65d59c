#include "cli/command.h"
#include "plan/plan.h"
#include "support/text.h"

constexpr int NAME_COLUMNS = 24;

static void print_entry(const char *name, const char *summary) {
    text_print_wrapped(stdout, NAME_COLUMNS + 3, "  %-*s %s", NAME_COLUMNS, name, summary);
}

static void print_params(const param *list) {
    for (const param *p = list; p && p->name; p++) {
        g_autofree char *assignment = g_strdup_printf(
            "  %s=%s", p->name, p->default_from ? p->default_from : p->default_value);
        g_autofree char *choices = p->choices ? g_strjoinv(", ", (char **)p->choices) : nullptr;
        g_autofree char *summary =
            choices ? g_strdup_printf("%s (%s)", p->summary, choices) : g_strdup(p->summary);
        print_entry(assignment, summary);
    }
}

static bool list_specs(char **, GError **) {
    for (const wb_spec *const *s = specs(); *s; s++) {
        print_entry((*s)->name, (*s)->summary);
        print_params((*s)->params);
        for (const wb_phase *phase = (*s)->phases; phase->name; phase++)
            printf("    phase %-*s timed in %s\n", NAME_COLUMNS - 8, phase->name, phase->unit);
    }
    return true;
}

static void print_kernel(const catalog *kernels, const char *spec_name, const char *name) {
    g_autoptr(GString) traits = g_string_new(nullptr);
    const wb_kernel *best = nullptr;
    for (wb_isa cap = 0; cap < WB_ISA_COUNT; cap++) {
        const wb_kernel *kernel = catalog_find(kernels, spec_name, name, cap);
        if (kernel && kernel != best)
            g_string_append_printf(traits, "%s%s", best ? ", " : "", wb_isa_name(cap));
        best = kernel;
    }
    g_autofree char *title = g_strjoin(" ", spec_name, name, nullptr);
    g_autofree char *summary =
        best ? g_strdup_printf("%s [%s%s%s]", best->summary,
                               best->role == WB_ROLE_PEER ? "peer, " : "",
                               best->threading == WB_SERIAL ? "" : "threaded, ", traits->str)
             : g_strdup("does not run on this CPU");
    print_entry(title, summary);
}

static bool list_kernels(char **plugins, GError **error) {
    g_autoptr(catalog) kernels = catalog_new();
    if (!catalog_add_peers(kernels, error) || !catalog_add_plugins(kernels, plugins, error))
        return false;
    for (const wb_spec *const *s = specs(); *s; s++) {
        g_autoptr(GPtrArray) names = catalog_names(kernels, (*s)->name);
        for (guint i = 0; i < names->len; i++)
            print_kernel(kernels, (*s)->name, names->pdata[i]);
    }
    return true;
}

static bool list_worlds(char **, GError **) {
    for (const world_source *const *source = world_sources(); *source; source++) {
        g_autofree char *name =
            g_strconcat((*source)->read ? "FILE" : "", (*source)->name, nullptr);
        print_entry(name, (*source)->summary);
        print_params((*source)->params);
    }
    return true;
}

static bool list_suites(char **, GError **error) {
    g_autoptr(GPtrArray) names = suite_names();
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(suite) loaded = suite_load(names->pdata[i], error);
        if (!loaded)
            return false;
        print_entry(names->pdata[i], loaded->summary ? loaded->summary : "");
    }
    return true;
}

static exit_status run(const command *self, char **arguments, GError **error) {
    static const struct {
        const char *name;
        bool (*print)(char **plugins, GError **error);
    } topics[] = {{"specs", list_specs},
                  {"kernels", list_kernels},
                  {"worlds", list_worlds},
                  {"suites", list_suites}};
    g_auto(GStrv) plugins = nullptr;
    const GOptionEntry entries[] = {PLUGIN_OPTION(&plugins), {0}};
    g_auto(GStrv) operands = command_parse(self, arguments, entries, error);
    if (!operands || !catalog_add_plugins(nullptr, plugins, error))
        return EXIT_BAD_INPUT;
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(topics); i++) {
        if (*operands && !g_str_equal(*operands, topics[i].name)) {
            g_ptr_array_add(others, (char *)topics[i].name);
            continue;
        }
        printf("%s%s\n", i && !*operands ? "\n" : "", topics[i].name);
        if (!topics[i].print(plugins, error))
            return EXIT_BAD_INPUT;
    }
    if (others->len < G_N_ELEMENTS(topics))
        return EXIT_FINE;
    set_unknown_name_error(error, "list", *operands, others);
    return EXIT_BAD_INPUT;
}

const command list_command = {
    "list", "[specs|kernels|worlds|suites]", "Show what exists, with its defaults", 0, 1, run};
