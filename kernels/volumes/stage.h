/* What the typed APIs of `volumes` and `raycast` share: the shapes, and a kernel's state over them.
 */
#ifndef WB_VOLUMES_STAGE_H
#define WB_VOLUMES_STAGE_H

#include "core/instance.h"
#include "volumes/shapes.h"

typedef struct wb_stage {
    wb_instance instance;
    wb_volumes_options options;
    wb_shapes shapes;
    void *state;
    bool is_built;
} wb_stage;

/* The stage is the first member of an object of `bytes`, and is built with no volumes. */
void *wb_stage_create(const wb_volumes_options *options, wb_kernel_list builtin, size_t bytes,
                      wb_status *status);
void wb_stage_destroy(wb_stage *stage);
wb_status wb_stage_build(wb_stage *stage, const wb_volumes *volumes, const int32_t *priorities);

/* Calls `task` on parts of a batch, with a thread for every `per_thread` items. */
void wb_stage_share(const wb_stage *stage, size_t count, size_t per_thread,
                    void (*task)(const void *job, size_t first, size_t count), const void *job);

#endif
