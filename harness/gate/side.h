/* The old or the new side of a gate: an executable, perhaps of another commit, with its plug-ins.
 */
#ifndef HARNESS_GATE_SIDE_H
#define HARNESS_GATE_SIDE_H

#include "module/catalog.h"
#include "support/json.h"

typedef struct side {
    const char *name; /* "old" or "new" */
    char *executable;
    json_t *description; /* its answer to "describe" */
    GPtrArray *kernels;  /* descriptors without functions, made from that */
} side;

/* `operand` is an executable, or a plug-in for this one. `plugins` is added, and may be NULL. */
bool side_open(side *s, const char *operand, char **plugins, GError **error);
void side_clear(side *s);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(side, side_clear)

bool is_plugin_path(const char *path);

/* Adds the kernels that the catalog lacks, so that a plan covers those of both sides. With
 * `only_plugins`, just those of the user's plug-ins. */
void side_add_kernels(const side *s, catalog *to, bool only_plugins);

/* The URI of the plug-in that holds a kernel, or with "spec_plugin" as the key its spec, or NULL.
 */
const char *side_plugin_of(const side *s, const wb_kernel *kernel, const char *key);

#endif
