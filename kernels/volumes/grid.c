/* A grid of candidate lists: tries the volumes of a point's cell, in order of rank. */
#include "volumes/lists.h"

static void find(const void *state, const wb_vec3 *points, size_t count, uint32_t *ids) {
    const wb_lists *lists = state;
    for (size_t i = 0; i < count; i++) {
        uint32_t id = WB_OUTSIDE;
        for (uint32_t link = wb_map_at_point(&lists->map, &lists->layout, points[i]);
             link && !id;) {
            const wb_shape *shape = &lists->scene.shapes[wb_next_item(lists, &link)];
            id = wb_bounds_hold(shape, points[i]) && wb_shape_holds(shape, points[i]) ? shape->id
                                                                                      : WB_OUTSIDE;
        }
        ids[i] = id;
    }
}

const wb_kernel wb_volumes_grid = {
    .spec = "volumes",
    .name = "grid",
    .summary = "tries the volumes that are listed in a point's cell",
    .threading = WB_THREADED,
    .functions = &(const wb_volumes_functions){{sizeof(wb_lists), wb_lists_build, wb_lists_release},
                                               .find = find},
};
