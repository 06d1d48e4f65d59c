/* Loading plug-ins. They stay loaded until the process ends. */
#ifndef HARNESS_MODULE_PLUGINS_H
#define HARNESS_MODULE_PLUGINS_H

#include "module/specs.h"

/* Adds its specs and generators to those of the process, unless they are there. If `kernels` is not
 * NULL, adds its kernels to that. The path is absolute. */
bool plugin_load(const char *path, GPtrArray *kernels, GError **error);

/* The URI of the plug-in that a spec came from, or NULL. */
char *plugin_uri_of_spec(const wb_spec *spec);

#endif
