/* From a caller's options to a kernel and its context. */
#include "core/options.h"

#include <stdlib.h>
#include <string.h>

static void *allocate_with_malloc(void *user, size_t bytes) {
    (void)user;
    return malloc(bytes);
}

static void release_with_free(void *user, void *block, size_t bytes) {
    (void)user;
    (void)bytes;
    free(block);
}

wb_options wb_default_options(void) {
    return (wb_options){
        .kernel = "auto",
        .isa = wb_isa_default(),
        .threads = 1,
        .allocator = {allocate_with_malloc, release_with_free, NULL},
    };
}

const wb_kernel *wb_find_kernel(wb_kernel_list list, const char *spec, const char *name,
                                wb_isa cap) {
    const wb_kernel *best = NULL;
    for (size_t i = 0; i < list.count; i++) {
        const wb_kernel *kernel = list.kernels[i];
        if (kernel->isa <= cap && (!best || kernel->isa > best->isa) &&
            strcmp(kernel->name, name) == 0 && strcmp(kernel->spec, spec) == 0 &&
            wb_isa_available(kernel->isa))
            best = kernel;
    }
    return best;
}

wb_status wb_options_resolve(const wb_options *options, const char *spec, const wb_kernel **kernel,
                             wb_context *context) {
    if (options->threads < 1 || options->threads > WB_MAX_THREADS ||
        (unsigned)options->isa >= WB_ISA_COUNT || !options->allocator.allocate ||
        !options->allocator.release || !(options->kernel || options->descriptor))
        return WB_INVALID_ARGUMENT;

    const wb_kernel *found = options->descriptor;
    if (!found) {
        found = wb_find_kernel(wb_builtin_kernels(), spec, options->kernel, options->isa);
        /* A floor gives no answer, so nobody gets one by name. */
        if (!found || found->role == WB_ROLE_FLOOR)
            return WB_UNKNOWN_KERNEL;
    }
    if (strcmp(found->spec, spec) != 0)
        return WB_UNKNOWN_KERNEL;
    if (!wb_isa_available(found->isa))
        return WB_UNSUPPORTED;

    *kernel = found;
    *context = (wb_context){
        .allocator = options->allocator,
        .threads = found->threading == WB_SERIAL ? 1 : options->threads,
    };
    return WB_OK;
}
