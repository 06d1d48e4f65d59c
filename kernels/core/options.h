#ifndef WB_CORE_OPTIONS_H
#define WB_CORE_OPTIONS_H

#include <worldbench/kernel.h>

/* The first step of every spec's `create`: validates the options, finds the kernel and fills in a
 * context without buffers. */
wb_status wb_options_resolve(const wb_options *options, const char *spec, const wb_kernel **kernel,
                             wb_context *context);

#endif
