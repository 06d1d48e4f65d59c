/* Tries every volume's planes, in order of rank. O(n) a point. */
#include <worldbench/volumes_kernel.h>

static wb_status build(void *state, const wb_scene *scene) {
    *(wb_scene *)state = *scene;
    return WB_OK;
}

static void find(const void *state, const wb_vec3 *points, size_t count, uint32_t *ids) {
    const wb_scene *scene = state;
    for (size_t i = 0; i < count; i++) {
        ids[i] = WB_OUTSIDE;
        for (uint32_t shape = 0; shape < scene->count && !ids[i]; shape++)
            ids[i] = wb_shape_holds(&scene->shapes[shape], points[i]) ? scene->shapes[shape].id
                                                                      : WB_OUTSIDE;
    }
}

const wb_kernel wb_volumes_reference = {
    .spec = "volumes",
    .name = "reference",
    .summary = "tries every volume",
    .threading = WB_THREADED,
    .functions = &(const wb_volumes_functions){{sizeof(wb_scene), build, nullptr}, .find = find},
};
