#include "volumes/stage.h"

/* Both specs' tables start with these. */
static const wb_scene_functions *functions_of(const wb_stage *stage) {
    return stage->instance.kernel->functions;
}

void *wb_stage_create(const wb_volumes_options *options, wb_kernel_list builtin, size_t bytes,
                      wb_status *status) {
    wb_stage *stage = wb_instance_create(&options->common, builtin, bytes, status);
    if (!stage)
        return nullptr;
    stage->options = *options;
    stage->state = wb_scratch(&stage->instance.context, 0, functions_of(stage)->state_bytes);
    if (stage->state)
        memset(stage->state, 0, functions_of(stage)->state_bytes);
    *status = stage->state ? wb_stage_build(stage, &(wb_volumes){}, nullptr) : WB_OUT_OF_MEMORY;
    if (*status == WB_OK)
        return stage;
    wb_stage_destroy(stage);
    return nullptr;
}

void wb_stage_destroy(wb_stage *stage) {
    if (stage->state && functions_of(stage)->release)
        functions_of(stage)->release(stage->state);
    wb_shapes_release(&stage->shapes);
    wb_instance_destroy(&stage->instance);
}

wb_status wb_stage_build(wb_stage *stage, const wb_volumes *volumes, const int32_t *priorities) {
    wb_status status = wb_shapes_make(&stage->shapes, &stage->options, volumes, priorities, 1);
    if (status == WB_OK)
        status = functions_of(stage)->build(stage->state, &stage->shapes.scene);
    if (status != WB_OK)
        stage->shapes.scene.count = 0;
    stage->is_built =
        status == WB_OK || functions_of(stage)->build(stage->state, &stage->shapes.scene) == WB_OK;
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

void wb_stage_share(const wb_stage *stage, size_t count, size_t per_thread,
                    void (*task)(const void *job, size_t first, size_t count), const void *job) {
    const size_t threads = (size_t)stage->instance.context.threads;
    if (threads == 1 || count < 2 * per_thread) {
        task(job, 0, count);
        return;
    }
    sharing s = {task, job, count, WB_MIN(threads, count / per_thread)};
    wb_parallel_for(&stage->instance.context, s.shares, run_share, &s);
}
