#include "volumes/scene_index.h"

/* Both specs' tables start with these. */
static const wb_scene_functions *functions_of(const wb_scene_index *index) {
    return index->instance.kernel->functions;
}

void *wb_scene_index_create(const wb_volumes_options *options, wb_kernel_list builtin, size_t bytes,
                            wb_status *status) {
    wb_scene_index *index = wb_instance_create(&options->common, builtin, bytes, status);
    if (!index)
        return nullptr;
    index->options = *options;
    index->state = wb_scratch(&index->instance.context, 0, functions_of(index)->state_bytes);
    if (index->state)
        memset(index->state, 0, functions_of(index)->state_bytes);
    *status =
        index->state ? wb_scene_index_build(index, &(wb_volumes){}, nullptr) : WB_OUT_OF_MEMORY;
    if (*status == WB_OK)
        return index;
    wb_scene_index_destroy(index);
    return nullptr;
}

void wb_scene_index_destroy(wb_scene_index *index) {
    if (index->state && functions_of(index)->release)
        functions_of(index)->release(index->state);
    wb_shapes_release(&index->shapes);
    wb_instance_destroy(&index->instance);
}

wb_status wb_scene_index_build(wb_scene_index *index, const wb_volumes *volumes,
                               const int32_t *priorities) {
    wb_status status = wb_shapes_make(&index->shapes, &index->options, volumes, priorities, 1);
    if (status == WB_OK)
        status = functions_of(index)->build(index->state, &index->shapes.scene);
    if (status != WB_OK)
        index->shapes.scene.count = 0;
    index->is_built =
        status == WB_OK || functions_of(index)->build(index->state, &index->shapes.scene) == WB_OK;
    return status;
}

typedef struct sharing {
    void (*task)(const void *job, size_t first, size_t count);
    const void *job;
    size_t count, shares;
} sharing;

static void run_share(void *argument, size_t share) {
    const sharing *s = argument;
    const size_t first = wb_share_start(s->count, share, s->shares);
    s->task(s->job, first, wb_share_start(s->count, share + 1, s->shares) - first);
}

void wb_scene_index_share(const wb_scene_index *index, size_t count, size_t per_thread,
                          void (*task)(const void *job, size_t first, size_t count),
                          const void *job) {
    const size_t threads = (size_t)index->instance.context.threads;
    if (threads == 1 || count < 2 * per_thread) {
        task(job, 0, count);
        return;
    }
    sharing s = {task, job, count, WB_MIN(threads, count / per_thread)};
    wb_parallel_for(&index->instance.context, s.shares, run_share, &s);
}
