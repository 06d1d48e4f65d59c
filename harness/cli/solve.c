#include "cli/command.h"
#include "run/memory.h"
#include "support/files.h"

/* A new, unpinned thread can spend 10 ms spinning on its parent's CPU, which one call on a smaller
 * world never repays. */
constexpr int BYTES_PER_THREAD = 8 << 20;

constexpr int LONGEST_PRINTED_ARRAY = 12;

typedef struct solve_options {
    char *kernel, *threads, *isa, *out;
    GStrv assignments, plugins;
    gboolean json;
} solve_options;

static void solve_options_clear(solve_options *o) {
    g_free(o->kernel);
    g_free(o->threads);
    g_free(o->isa);
    g_free(o->out);
    g_strfreev(o->assignments);
    g_strfreev(o->plugins);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(solve_options, solve_options_clear)

static bool choose_kernel(const solve_options *o, const spec *chosen, spec_setup *setup,
                          GError **error) {
    const char *name = o->kernel ? o->kernel : setup->options.kernel;
    g_autoptr(catalog) kernels = catalog_new();
    wb_isa cap;
    if (!plan_parse_isa(o->isa, &cap, error) || !catalog_add_plugins(kernels, o->plugins, error))
        return false;
    /* Loading the peers' libraries takes longer than solving most worlds. */
    if (!catalog_find(kernels, chosen->name, name, cap) && !catalog_add_peers(kernels, error))
        return false;
    const wb_kernel *kernel = catalog_find(kernels, chosen->name, name, cap);
    if (!kernel) {
        g_autoptr(GPtrArray) known = catalog_names(kernels, chosen->name);
        return fail_unknown(error, "kernel", name, known);
    }
    if (kernel->role == WB_ROLE_FLOOR)
        return fail(error, "%s only moves bytes, and gives no answer", name);
    const char *missing = spec_missing_mode(chosen, kernel, setup->params);
    if (missing)
        return fail(error, "%s does not support %s", name, missing);
    const char *device;
    if (kernel->device && !kernel->device->open(&device))
        return fail(error, "%s cannot run: %s", name, device);
    setup->options.descriptor = kernel;
    return plan_parse_threads(o->threads ? o->threads : "all", (int)g_get_num_processors(),
                              &setup->options.threads, error);
}

static json_t *solve(const solve_options *o, const char *spec_name, const char *world_name,
                     GError **error) {
    const spec *chosen = spec_named(spec_name, error);
    const world_source *source =
        chosen ? world_source_for(world_name, chosen->world_kinds, error) : nullptr;
    g_autoptr(selection) settings = selection_new();
    if (!source || !selection_add_assignments(settings, o->assignments, error))
        return nullptr;
    if (!spec_takes(chosen, source->kind)) {
        set_error(error, "%s takes a %s, not a %s", spec_name, chosen->world_kinds[0]->name,
                  source->kind->name);
        return nullptr;
    }
    if (o->out && source->read && is_same_file(world_name, o->out)) {
        set_error(error, "%s: the answer would replace the world itself", o->out);
        return nullptr;
    }
    for (guint i = 0; o->out && i < settings->len; i++) {
        const setting *each = settings->pdata[i];
        if (is_same_file(each->value, o->out)) {
            set_error(error, "%s: the answer would replace the %s", o->out, each->key);
            return nullptr;
        }
    }
    if (chosen->one_in_solve && !selection_find(settings, chosen->one_in_solve))
        selection_add(settings, chosen->one_in_solve, "1");
    g_autoptr(json_t) params = selection_single(settings, source->params, chosen->params, error);
    const plan_group job = {chosen, .params = params};
    g_auto(bundle) world = {.guard = memory_guard_to_solve(&job)};
    spec_setup setup = {
        .options = wb_default_options(), .params = params, .worlds = &world, .world_count = 1};
    if (params)
        selection_imply(settings, source, world_name, chosen->params, params);
    if (!params || !choose_kernel(o, chosen, &setup, error) ||
        !spec_make_world(chosen, source, world_name, params, &world, error))
        return nullptr;
    if (!o->threads)
        setup.options.threads =
            (int)CLAMP(bundle_bytes(&world) / BYTES_PER_THREAD, 1, (size_t)setup.options.threads);
    json_t *summary = chosen->solve(&setup, o->out, error);
    if (summary && world.open_rule)
        json_object_set_new(summary, "open_rule", json_string(world.open_rule));
    return summary;
}

/* 15 digits give back 0.1 as it was typed, but some numbers need all 17. */
static void print_json(const json_t *summary) {
    g_autofree char *brief = json_dumps(summary, JSON_REAL_PRECISION(15));
    g_autoptr(json_t) read_back = json_loads(brief, 0, nullptr);
    json_dumpf(summary, stdout,
               json_equal(summary, read_back) ? JSON_REAL_PRECISION(15U)
                                              : JSON_REAL_PRECISION(17U));
    putchar('\n');
}

static void print_member(const char *key, json_t *value) {
    const size_t length = json_array_size(value);
    while (json_array_size(value) > LONGEST_PRINTED_ARRAY)
        json_array_remove(value, json_array_size(value) - 1);
    printf("%-15s ", key);
    json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    if (length > LONGEST_PRINTED_ARRAY)
        printf(" and %zu more; --json prints all", length - LONGEST_PRINTED_ARRAY);
    putchar('\n');
}

static exit_status run(const command *self, char **arguments, GError **error) {
    g_auto(solve_options) o = {};
    const GOptionEntry entries[] = {
        LIST_OPTION("set", &o.assignments, "KEY=VALUE",
                    "A parameter of world or spec; may be repeated"),
        TEXT_OPTION("out", &o.out, "FILE", "Save the answer, in the format of the extension"),
        FLAG_OPTION("json", &o.json, "Print the summary as JSON"),
        TEXT_OPTION("kernel", &o.kernel, "K", "The kernel (default: auto)"),
        TEXT_OPTION("threads", &o.threads, "N", "The most threads (default: by the size)"),
        TEXT_OPTION("isa", &o.isa, "L", "The cap: baseline, neon, avx2 or avx512"),
        PLUGIN_OPTION(&o.plugins),
        {0}};
    g_auto(GStrv) operands = command_parse(self, arguments, entries, error);
    g_autoptr(json_t) summary = operands ? solve(&o, operands[0], operands[1], error) : nullptr;
    if (!summary)
        return EXIT_BAD_INPUT;
    if (o.json) {
        print_json(summary);
        return EXIT_FINE;
    }
    const char *key;
    json_t *value;
    json_object_foreach (summary, key, value) {
        print_member(key, value);
    }
    return EXIT_FINE;
}

const command solve_command = {"solve", "SPEC WORLD", "Solve one world and save the answer", 2,
                               2,       run};
