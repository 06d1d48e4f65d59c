#include "specs/spec.h"

extern const spec label_spec, compartments_spec, bubbles_spec, autotile_spec, neighbors_spec,
    hull_spec, decompose_spec, volumes_spec, raycast_spec, portals_spec;

const spec *const specs[] = {&label_spec,     &compartments_spec, &bubbles_spec,   &autotile_spec,
                             &neighbors_spec, &hull_spec,         &decompose_spec, &volumes_spec,
                             &raycast_spec,   &portals_spec,      nullptr};

const spec *spec_named(const char *name, GError **error) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (const spec *const *s = specs; *s; s++) {
        if (same_name((*s)->name, name))
            return *s;
        g_ptr_array_add(known, (char *)(*s)->name);
    }
    set_unknown_name_error(error, "spec", name, known);
    return nullptr;
}

const spec_phase *spec_phase_named(const spec *s, const char *name) {
    for (const spec_phase *phase = s->phases; phase->name; phase++)
        if (g_str_equal(phase->name, name))
            return phase;
    return nullptr;
}

bool spec_make_world(const spec *s, const world_source *source, const char *path,
                     const json_t *params, bundle *world, GError **error) {
    return world_make(source, path, params, world, error) &&
           spec_prepare(s, source, params, world, error);
}
