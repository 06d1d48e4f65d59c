/* The devices that kernels would run on. A worker opens them, so that no driver is loaded here. */
#ifndef HARNESS_RUN_DEVICES_H
#define HARNESS_RUN_DEVICES_H

#include "support/json.h"

/* The name of each device that opens, under "spec/kernel", for the peers and these plug-ins. */
json_t *devices_find(char **plugins);

/* The first of those names, or JSON's null. */
json_t *devices_first(json_t *devices);

#endif
