/* What the object behind every spec's typed API starts with. */
#ifndef WB_CORE_INSTANCE_H
#define WB_CORE_INSTANCE_H

#include <worldbench/kernel.h>

typedef struct wb_instance {
    const wb_kernel *kernel;
    wb_context context; /* the kernel's */
    wb_context work;    /* the typed API's own */
    size_t bytes;       /* of the whole object */
} wb_instance;

/* The kernels of one spec, as CMake lists them. A spec names only its own list, so that a program
 * links only the specs that it calls. */
#define WB_DECLARE_KERNELS(spec) wb_kernel_list wb_##spec##_kernels(void)

/* Validates the options, finds the kernel among the spec's, and makes an object of `bytes` whose
 * first member is the instance and whose others are zero. Returns NULL unless *status is WB_OK. */
void *wb_instance_create(const wb_options *options, wb_kernel_list builtin, size_t bytes,
                         wb_status *status);

/* Frees both contexts' buffers, and the object. */
void wb_instance_destroy(wb_instance *instance);

#endif
