/* `volumes` on the GPU: the library builds grid-bsp, and a shader reads its buffers. */
#include "specs/common/gpu/gpu.h"

#include <worldbench/volumes_kernel.h>

/* The function that engines share, and then a program that calls it. */
static const char SHADER[] = {
#embed "../../../../kernels/shaders/worldbench_volumes.glsl" suffix(, )
#embed "volumes.comp" suffix(, 0)
};

constexpr int GROUP_SIZE = 64;

/* As the shader lays them out. */
typedef struct settings {
    float cell_scale[4];
    int32_t origin[4];
    uint32_t extent[3], slot_count, slot_shift, padding[3], count, layers, unused[2];
} settings;

typedef struct lookup {
    void *forest;
    pipeline pipeline;
    settings settings;
} lookup;

static const wb_scene_functions *grid_bsp(void) {
    return wb_find_kernel(wb_builtin_kernels(), "volumes", "grid-bsp", WB_ISA_BASELINE)->functions;
}

static wb_status build(void *state, const wb_scene *scene) {
    lookup *l = state;
    pipeline *p = &l->pipeline;
    l->forest = l->forest ? l->forest : g_malloc0(grid_bsp()->state_bytes);
    wb_status status = pipeline_open(p, SHADER);
    if (status != WB_OK || (status = grid_bsp()->build(l->forest, scene)) != WB_OK)
        return status;
    const wb_volume_buffers b = wb_forest_buffers(l->forest);
    l->settings = (settings){{1 / b.cell_size[0], 1 / b.cell_size[1], 1 / b.cell_size[2]},
                             {b.origin[0], b.origin[1], b.origin[2]},
                             {b.extent[0], b.extent[1], b.extent[2]},
                             b.slot_count,
                             .slot_shift = b.slot_shift,
                             .layers = b.layers};
    status =
        pipeline_put(p, LOOKUP, b.dense, sizeof *b.dense * b.extent[0] * b.extent[1] * b.extent[2]);
    status = status ? status : pipeline_put(p, LOOKUP + 1, b.slots, sizeof *b.slots * b.slot_count);
    status = status ? status : pipeline_put(p, LOOKUP + 2, b.quads, sizeof *b.quads * b.quad_count);
    /* A query has no way to fail, so its memory is taken now. */
    status = status ? status : pipeline_reserve(p, TROUBLE, sizeof(uint32_t));
    status = status ? status : pipeline_reserve(p, SETTINGS, sizeof(settings));
    status = status ? status : pipeline_reserve(p, INPUTS, MOST_AT_ONCE * sizeof(wb_vec3));
    return status ? status : pipeline_reserve(p, IDS, MOST_AT_ONCE * sizeof(uint32_t));
}

static void release(void *state) {
    lookup *l = state;
    if (l->forest)
        grid_bsp()->release(l->forest);
    g_free(l->forest);
    pipeline_close(&l->pipeline);
}

static void find(const void *state, const wb_vec3 *points, size_t count, uint32_t *ids) {
    lookup l = *(const lookup *)state;
    for (size_t first = 0; first < count; first += l.settings.count) {
        const size_t some = l.settings.count = (uint32_t)MIN(count - first, MOST_AT_ONCE);
        /* A failure leaves ids that no volume has, so the answer cannot pass as right. */
        if (pipeline_put(&l.pipeline, SETTINGS, &l.settings, sizeof l.settings) != WB_OK ||
            pipeline_put(&l.pipeline, INPUTS, points + first, some * sizeof *points) != WB_OK ||
            pipeline_run(&l.pipeline, (some - 1) / GROUP_SIZE + 1, 1, ids + first,
                         (rows){some, sizeof *ids, sizeof *ids}) != WB_OK)
            memset(ids + first, 0xFF, some * sizeof *ids);
    }
}

const wb_kernel volumes_on_gpu = {
    .spec = "volumes",
    .name = "gpu",
    .summary = "grid-bsp, read by an OpenGL compute shader",
    .functions = &(const wb_volumes_functions){{sizeof(lookup), build, release}, .find = find},
    .device = &gpu,
};
