#include "core/instance.h"

#include "core/invariants.h"
#include "core/scratch.h"

#include <string.h>

static wb_status choose_kernel(const wb_options *options, wb_kernel_list builtin,
                               const wb_kernel **kernel) {
    if (options->threads < 1 || options->threads > WB_MAX_THREADS ||
        (unsigned)options->isa >= WB_ISA_COUNT || !options->allocator.allocate ||
        !options->allocator.release || !(options->kernel || options->descriptor))
        return WB_INVALID_ARGUMENT;
    const char *spec = builtin.kernels[0]->spec;
    *kernel = options->descriptor;
    if (!*kernel) {
        *kernel = wb_find_kernel(builtin, spec, options->kernel, options->isa);
        /* A floor gives no answer, so nobody gets one by name. */
        if (!*kernel || (*kernel)->role == WB_ROLE_FLOOR)
            return WB_UNKNOWN_KERNEL;
    }
    if (strcmp((*kernel)->spec, spec) != 0)
        return WB_UNKNOWN_KERNEL;
    return wb_isa_available((*kernel)->isa) ? WB_OK : WB_UNSUPPORTED;
}

void *wb_instance_create(const wb_options *options, wb_kernel_list builtin, size_t bytes,
                         wb_status *status) {
    WB_ASSERT(bytes >= sizeof(wb_instance) && builtin.count > 0);
    const wb_kernel *kernel;
    *status = choose_kernel(options, builtin, &kernel);
    if (*status != WB_OK)
        return nullptr;
    wb_instance *instance = wb_zeroed(&options->allocator, bytes);
    if (!instance) {
        *status = WB_OUT_OF_MEMORY;
        return nullptr;
    }
    instance->kernel = kernel;
    instance->context.allocator = options->allocator;
    instance->context.threads = kernel->threading == WB_SERIAL ? 1 : options->threads;
    instance->context.jobs = options->jobs;
    instance->work = instance->context;
    instance->bytes = bytes;
    return instance;
}

void wb_instance_destroy(wb_instance *instance) {
    wb_scratch_release_all(&instance->context);
    wb_scratch_release_all(&instance->work);
    wb_release(instance->context.allocator, instance, instance->bytes);
}
