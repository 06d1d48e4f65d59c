/* What the typed APIs of `volumes` and `raycast` share: the shapes, and a kernel's index of them.
 */
#ifndef WB_VOLUMES_SCENE_INDEX_H
#define WB_VOLUMES_SCENE_INDEX_H

#include "core/instance.h"
#include "volumes/shapes.h"

typedef struct wb_scene_index {
    wb_instance instance;
    wb_volumes_options options;
    wb_shapes shapes;
    void *state;
    bool is_built;
} wb_scene_index;

/* Makes an object of `bytes` whose first member is a wb_scene_index, built with no volumes. */
void *wb_scene_index_create(const wb_volumes_options *options, wb_kernel_list builtin, size_t bytes,
                            wb_status *status);
void wb_scene_index_destroy(wb_scene_index *index);
wb_status wb_scene_index_build(wb_scene_index *index, const wb_volumes *volumes,
                               const int32_t *priorities);

/* Calls `task` on parts of a batch, with a thread for every `per_thread` items. */
void wb_scene_index_share(const wb_scene_index *index, size_t count, size_t per_thread,
                          void (*task)(const void *job, size_t first, size_t count),
                          const void *job);

#endif
