/* The default options, and finding a kernel by name. */
#include <stdlib.h>
#include <string.h>
#include <worldbench/kernel.h>

static void *allocate_with_malloc(void *, size_t bytes) {
    return malloc(bytes);
}

static void release_with_free(void *, void *block, size_t) {
    free(block);
}

wb_options wb_default_options(void) {
    return (wb_options){
        .kernel = "auto",
        .isa = wb_isa_default(),
        .threads = 1,
        .allocator = {allocate_with_malloc, release_with_free, nullptr},
    };
}

const wb_kernel *wb_find_kernel(wb_kernel_list list, const char *spec, const char *name,
                                wb_isa cap) {
    const wb_kernel *best = nullptr;
    for (size_t i = 0; i < list.count; i++) {
        const wb_kernel *kernel = list.kernels[i];
        if (kernel->isa <= cap && (!best || kernel->isa > best->isa) &&
            strcmp(kernel->name, name) == 0 && strcmp(kernel->spec, spec) == 0 &&
            wb_isa_available(kernel->isa))
            best = kernel;
    }
    return best;
}
