#include "module/specs.h"

/* The build defines BUILT_IN_SPECS as X(name) for each folder of harness/specs. */
#define X(name) extern const wb_spec name##_spec;
BUILT_IN_SPECS
#undef X

static GArray *all_specs(void) {
#define X(name) &name##_spec,
    static const wb_spec *const built_in[] = {BUILT_IN_SPECS};
    static GArray *all;
    if (!all)
        all = g_array_append_vals(g_array_new(TRUE, FALSE, sizeof(void *)), built_in,
                                  G_N_ELEMENTS(built_in));
    return all;
}

const wb_spec *const *specs(void) {
    return (const wb_spec *const *)(void *)all_specs()->data;
}

static bool declares(const wb_spec *s, const char *name) {
    const wb_array_info *info = s->arrays;
    while (info->name && g_strcmp0(info->name, name) != 0)
        info++;
    return info->name != nullptr;
}

bool spec_add(const wb_spec *s, GError **error) {
    if (!s->name || !s->summary || !s->kinds || !s->default_world || !s->arrays || !s->prepare ||
        !s->phases || !s->phases->name)
        return fail(
            error,
            "a spec lacks its name, summary, kinds, default_world, arrays, prepare or phases");
    const wb_spec *namesake = spec_named(s->name, nullptr);
    if (namesake)
        return namesake == s || fail(error, "there is already a spec named '%s'", s->name);
    for (const wb_phase *p = s->phases; p->name; p++) {
        const char *counted = p->rows_of ? p->rows_of : p->elements_of;
        if (!p->unit || !p->run || !p->check ||
            !(counted ? declares(s, counted) : p->setup != nullptr))
            return fail(
                error, "the phase %s of %s lacks its unit, run or check, or the array of its items",
                p->name, s->name);
    }
    if (!params_check(s->params, error))
        return false;
    g_array_append_vals(all_specs(), &s, 1);
    return true;
}

const wb_spec *spec_named(const char *name, GError **error) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (const wb_spec *const *s = specs(); *s; s++) {
        if (same_name((*s)->name, name))
            return *s;
        g_ptr_array_add(known, (char *)(*s)->name);
    }
    set_unknown_name_error(error, "spec", name, known);
    return nullptr;
}

const wb_phase *spec_phase_named(const wb_spec *s, const char *name) {
    for (const wb_phase *phase = s->phases; phase->name; phase++)
        if (g_str_equal(phase->name, name))
            return phase;
    return nullptr;
}
