/* The cases on one input: phases x kernels x instruction sets x threads. */
#include "plan/plan.h"

bool plan_parse_isa(const char *name, wb_isa *isa, GError **error) {
    const char *names[WB_ISA_COUNT + 1] = {};
    for (wb_isa level = 0; level < WB_ISA_COUNT; level++)
        names[level] = wb_isa_name(level);
    /* The library passes over a wrong name in the environment, but a user wants to hear of it. */
    const char *from_environment = g_getenv("WORLDBENCH_ISA");
    const param definition = {name ? "instruction set" : "WORLDBENCH_ISA", WB_PARAM_CHOICE,
                              .choices = names};
    *isa = WB_ISA_AVX512;
    if (!name && !(from_environment && *from_environment))
        return true;
    g_autoptr(json_t) choice = param_parse(&definition, name ? name : from_environment, error);
    return wb_isa_from_name(json_string_value(choice), isa);
}

bool plan_parse_threads(const char *text, int all, int *threads, GError **error) {
    const param definition = {"threads", WB_PARAM_INTEGER, .least = 1, .most = WB_MAX_THREADS};
    g_autoptr(json_t) count = same_name(text, "all") ? json_integer(MIN(all, WB_MAX_THREADS))
                                                     : param_parse(&definition, text, error);
    *threads = (int)json_integer_value(count);
    return count != nullptr;
}

/* "scaling" stands for 1, 2, 4 and so on, and all. */
static bool list_threads(const plan_request *request, const selection *s, GArray *counts,
                         GError **error) {
    const int all = topology_all_threads(request->topology);
    g_auto(GStrv) items =
        selection_find(s, "threads") ? selection_list(s, "threads") : split_list("1,all");
    for (char **item = items; *item; item++) {
        const bool scaling = same_name(*item, "scaling");
        for (int count = 1; scaling && count < all; count *= 2)
            g_array_append_val(counts, count);
        int count;
        if (!plan_parse_threads(scaling ? "all" : *item, all, &count, error))
            return blame(selection_find(s, "threads"), error);
        g_array_append_val(counts, count);
    }
    return true;
}

/* "all" stands for each level up to the default, which is also what `check` tries by itself. */
static bool list_isas(const plan_request *request, const selection *s, bool *caps, GError **error) {
    g_auto(GStrv) items = selection_list(s, "isa");
    wb_isa highest;
    if (!plan_parse_isa(nullptr, &highest, error))
        return false;
    bool all = !*items && request->purpose == PLAN_TO_CHECK;
    caps[highest] = !*items;
    for (char **item = items; *item; item++) {
        wb_isa cap;
        if (same_name(*item, "all"))
            all = true;
        else if (plan_parse_isa(*item, &cap, error))
            caps[cap] = true;
        else
            return blame(selection_find(s, "isa"), error);
    }
    for (wb_isa cap = 0; all && cap <= highest; cap++)
        caps[cap] = true;
    return true;
}

/* A name need only be known to some spec, so that one list can serve several. */
static bool check_names(const plan_request *request, const selection *s, GError **error) {
    g_autoptr(GPtrArray) kernels = catalog_names(request->catalog, nullptr);
    g_ptr_array_add(kernels, "peers");
    g_autoptr(GPtrArray) phases = g_ptr_array_new();
    for (const wb_spec *const *each = specs(); *each; each++)
        for (const wb_phase *phase = (*each)->phases; phase->name; phase++)
            g_ptr_array_add(phases, (char *)phase->name);
    const struct {
        const char *key;
        GPtrArray *known;
    } lists[] = {{"kernel", kernels}, {"baseline", kernels}, {"phase", phases}};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_auto(GStrv) names = selection_list(s, lists[i].key);
        for (char **name = names; *name; name++)
            if (!g_ptr_array_find_with_equal_func(lists[i].known, *name, same_name, nullptr))
                return fail_unknown(error, lists[i].key, *name, lists[i].known) ||
                       blame(selection_find(s, lists[i].key), error);
    }
    return true;
}

void plan_add_case(GArray *cases, plan_case added) {
    for (guint i = 0; i < cases->len; i++) {
        const plan_case *other = &g_array_index(cases, plan_case, i);
        if (other->phase == added.phase && other->kernel == added.kernel &&
            other->threads == added.threads)
            return;
    }
    g_array_append_val(cases, added);
}

static GPtrArray *list_kernels(const plan_request *request, const selection *s,
                               const wb_spec *chosen, const char *baseline, const bool *caps) {
    g_auto(GStrv) wanted = selection_list(s, "kernel");
    g_autoptr(GPtrArray) names = catalog_names(request->catalog, chosen->name);
    GPtrArray *kernels = g_ptr_array_new();
    for (guint i = 0; i < names->len; i++) {
        for (wb_isa cap = 0; cap < WB_ISA_COUNT; cap++) {
            const wb_kernel *kernel =
                catalog_find(request->catalog, chosen->name, names->pdata[i], cap);
            if (!caps[cap] || !kernel ||
                (request->purpose == PLAN_TO_CHECK && kernel->role == WB_ROLE_FLOOR))
                continue;
            const bool by_default =
                request->purpose != PLAN_TO_GATE || kernel->role == WB_ROLE_KERNEL;
            if ((!*wanted && by_default) || is_listed(wanted, kernel->name) ||
                same_name(kernel->name, baseline) ||
                (kernel->role == WB_ROLE_PEER &&
                 (is_listed(wanted, "peers") || same_name(baseline, "peers"))))
                g_ptr_array_add(kernels, (void *)kernel);
        }
    }
    return kernels;
}

static bool has_phase(const catalog *c, const wb_kernel *kernel, const wb_phase *phase) {
    return kernel->functions
               ? phase_is_offered(phase, kernel)
               : !json_object_get(g_hash_table_lookup(c->lacked_phases, kernel), phase->name);
}

GArray *plan_cases(const plan_request *request, const selection *s, const wb_spec *chosen,
                   const char *baseline, GError **error) {
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(int));
    bool caps[WB_ISA_COUNT] = {};
    if (!check_names(request, s, error) || !list_threads(request, s, counts, error) ||
        !list_isas(request, s, caps, error))
        return nullptr;
    g_auto(GStrv) phases = selection_list(s, "phase");
    g_autoptr(GPtrArray) kernels = list_kernels(request, s, chosen, baseline, caps);
    GArray *cases = g_array_new(FALSE, FALSE, sizeof(plan_case));
    for (const wb_phase *phase = chosen->phases; phase->name; phase++) {
        if (*phases && !is_listed(phases, phase->name))
            continue;
        for (guint t = 0; t < counts->len; t++) {
            for (guint k = 0; k < kernels->len; k++) {
                const wb_kernel *kernel = kernels->pdata[k];
                int threads = kernel->threading == WB_SERIAL ? 1 : g_array_index(counts, int, t);
                if (has_phase(request->catalog, kernel, phase))
                    plan_add_case(cases, (plan_case){phase, kernel, threads});
            }
        }
    }
    return cases;
}
