/* The kernels on offer: the library's, the peers and the user's plug-ins. */
#ifndef HARNESS_MODULE_CATALOG_H
#define HARNESS_MODULE_CATALOG_H

#include "support/errors.h"

#include <worldbench/kernel.h>

typedef struct catalog {
    GPtrArray *kernels;
    GHashTable *plugin_paths;  /* by kernel; a built-in one has none */
    GHashTable *lacked_phases; /* by kernel of another build, which has no functions: JSON names */
    guint first_of_users;      /* the kernels before it came with the program */
} catalog;

catalog *catalog_empty(void);

/* With the library's kernels. */
catalog *catalog_new(void);
void catalog_free(catalog *c);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(catalog, catalog_free)

/* A plug-in stays loaded until the process ends. */
bool catalog_add_plugin(catalog *c, const char *path, GError **error);

/* `paths` ends with NULL, or is NULL. With no catalog, only their specs and generators are taken.
 */
bool catalog_add_plugins(catalog *c, char **paths, GError **error);

/* The plug-ins that were built beside the program. */
bool catalog_add_peers(catalog *c, GError **error);

/* Whether it came from a plug-in that was added after those. */
bool catalog_is_users(const catalog *c, const wb_kernel *kernel);

/* The names of the kernels of a spec, or of all if the name is NULL, each once. */
GPtrArray *catalog_names(const catalog *c, const char *spec_name);

/* The best variant that runs here at or below `cap`, or NULL. */
const wb_kernel *catalog_find(const catalog *c, const char *spec_name, const char *name,
                              wb_isa cap);

/* NULL for a built-in kernel. */
char *catalog_plugin_uri(const catalog *c, const wb_kernel *kernel);

/* "kernel", "peer" or "floor". */
const char *kernel_role_name(const wb_kernel *kernel);

#endif
