/* The specs that this process knows: the built-in ones, and those of the plug-ins that it loaded.
 */
#ifndef HARNESS_MODULE_SPECS_H
#define HARNESS_MODULE_SPECS_H

#include "world.h"

/* Ends with NULL. */
const wb_spec *const *specs(void);

/* Fails if the descriptor is incomplete, or its name is taken. */
bool spec_add(const wb_spec *spec, GError **error);

const wb_spec *spec_named(const char *name, GError **error);
const wb_phase *spec_phase_named(const wb_spec *s, const char *name);

static inline bool spec_takes(const wb_spec *s, const world_kind *kind) {
    return has_word(s->kinds, kind->name);
}

static inline bool phase_is_offered(const wb_phase *phase, const wb_kernel *kernel) {
    return !phase->is_offered || phase->is_offered(kernel);
}

#endif
