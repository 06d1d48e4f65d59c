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

/* Validates the options, finds the kernel, and makes an object of `bytes` whose first member is the
 * instance and whose others are zero. Returns NULL unless *status is WB_OK. */
void *wb_instance_create(const wb_options *options, const char *spec, size_t bytes,
                         wb_status *status);

/* Frees both contexts' buffers, and the object. */
void wb_instance_destroy(wb_instance *instance);

#endif
