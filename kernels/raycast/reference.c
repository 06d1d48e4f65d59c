/* Clips each ray by every volume. O(n) a ray. */
#include <worldbench/raycast_kernel.h>

static wb_status build(void *state, const wb_scene *scene) {
    *(wb_scene *)state = *scene;
    return WB_OK;
}

static void cast(const void *state, const wb_ray *rays, size_t count, wb_intersection *nearest) {
    const wb_scene *scene = state;
    for (size_t i = 0; i < count; i++)
        for (uint32_t shape = 0; shape < scene->count; shape++)
            wb_intersect_shape(scene->shapes, shape, &rays[i], &nearest[i]);
}

const wb_kernel wb_raycast_reference = {
    .spec = "raycast",
    .name = "reference",
    .summary = "tries every volume",
    .threading = WB_THREADED,
    .functions = &(const wb_raycast_functions){{sizeof(wb_scene), build, nullptr}, cast},
};
