#include "cli/command.h"
#include "module/session.h"
#include "plan/memory.h"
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

/* A spec of a plug-in need not have `auto`. Its last kernel stands in. */
static const char *default_kernel(const catalog *kernels, const wb_spec *chosen, wb_isa cap) {
    g_autoptr(GPtrArray) names = catalog_names(kernels, chosen->name);
    return names->len && !catalog_find(kernels, chosen->name, "auto", cap)
               ? names->pdata[names->len - 1]
               : "auto";
}

static bool choose_kernel(const solve_options *o, session *s, GError **error) {
    g_autoptr(catalog) kernels = catalog_new();
    wb_isa cap;
    if (!plan_parse_isa(o->isa, &cap, error) || !catalog_add_plugins(kernels, o->plugins, error))
        return false;
    const char *name = o->kernel ? o->kernel : default_kernel(kernels, s->spec, cap);
    /* Loading the peers' libraries takes longer than solving most worlds. */
    if (!catalog_find(kernels, s->spec->name, name, cap) && !catalog_add_peers(kernels, error))
        return false;
    const wb_kernel *kernel = catalog_find(kernels, s->spec->name, name, cap);
    if (!kernel) {
        g_autoptr(GPtrArray) known = catalog_names(kernels, s->spec->name);
        return fail_unknown(error, "kernel", name, known);
    }
    if (kernel->role == WB_ROLE_FLOOR)
        return fail(error, "%s only moves bytes, and gives no answer", name);
    const char *device;
    if (kernel->device && !kernel->device->open(&device))
        return fail(error, "%s cannot run: %s", name, device);
    s->options.descriptor = kernel;
    return plan_parse_threads(o->threads ? o->threads : "all", (int)g_get_num_processors(),
                              &s->options.threads, error);
}

/* For a spec without a `solve` of its own. */
static bool run_first_phase(session *s, host_job *h, const char *path) {
    if (!phase_is_offered(s->phase, s->options.descriptor))
        return wb_fail(&h->job, "%s lacks the phase %s", s->options.descriptor->name,
                       s->phase->name);
    if (!wb_succeeded(&h->job, session_run_poisoned(s, h, &(double){0})))
        return false;
    wb_report(&h->job, s->phase->unit, (double)h->job.items, nullptr);
    if (s->phase->measure)
        s->phase->measure(&h->job);
    const wb_array_info *output = h->arrays;
    while (output->name && !(output->flags & WB_OUTPUT && job_array(h, output)->data))
        output++;
    return !path || (output->name ? wb_save(&h->job, job_array(h, output), path)
                                  : wb_fail(&h->job, "%s has no output to save", s->spec->name));
}

static bool solve_job(session *s, host_job *h, const char *path) {
    h->report = json_object();
    const char *declined = session_admit(s, h);
    if (declined)
        return wb_fail(&h->job, "%s cannot run: %s", s->options.descriptor->name, declined);
    if (!wb_succeeded(&h->job, session_create(s, h)) ||
        !(s->spec->solve ? s->spec->solve(&h->job, path) : run_first_phase(s, h, path)))
        return false;
    return job_summarize(&h->job, json_pack("{ss*}", "open_rule", h->inputs.open_rule));
}

static json_t *solve(const solve_options *o, const char *spec_name, const char *world_name,
                     GError **error) {
    const wb_spec *chosen =
        catalog_add_plugins(nullptr, o->plugins, error) ? spec_named(spec_name, error) : nullptr;
    const world_source *source =
        chosen ? world_source_for(world_name, chosen->kinds, error) : nullptr;
    g_autoptr(selection) settings = selection_new();
    if (!source || !selection_add_assignments(settings, o->assignments, error))
        return nullptr;
    if (!spec_takes(chosen, source->kind)) {
        g_autofree char *first = g_strndup(chosen->kinds, strcspn(chosen->kinds, " "));
        const world_kind *wanted = world_kind_named(first);
        set_error(error, "%s takes a %s, not a %s", spec_name, wanted ? wanted->title : first,
                  source->kind->title);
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
    session s = {chosen, chosen->phases, .options = wb_default_options()};
    if (!params || !choose_kernel(o, &s, error))
        return nullptr;
    selection_imply(settings, source, world_name, chosen->params, params);
    const plan_group group = {.spec = chosen};
    g_autoptr(host_job) h =
        job_make(&(job_request){chosen, source, world_name, params, memory_guard_to_solve(&group),
                                .is_solving = true},
                 error);
    if (!h)
        return nullptr;
    if (!o->threads)
        s.options.threads =
            (int)CLAMP(bundle_bytes(&h->inputs) / BYTES_PER_THREAD, 1, (size_t)s.options.threads);
    const bool is_solved = job_conclude(h, solve_job(&s, h, o->out), error);
    session_close(&s);
    return is_solved ? json_incref(h->report) : nullptr;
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
