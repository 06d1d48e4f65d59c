/* `solve hull`: the solids of a world's planes, measured, and saved as meshes. */
#include "specs/hull/hull.h"
#include "writers/writers.h"

#include <worldbench/hull_kernel.h>

static json_t *summarize(const meshes *all, size_t planes) {
    static const char *const failures[] = {nullptr, "empty", "flat", "unbounded", "invalid"};
    json_int_t solids = 0;
    json_int_t corners = 0;
    json_int_t faces = 0;
    double volume = 0;
    double floor_area = 0;
    g_autoptr(json_t) failed = json_object();
    for (size_t i = 0; i < all->count; i++) {
        const wb_solid *s = &all->solids[i];
        solids += s->status == WB_SOLID;
        corners += s->corner_count;
        faces += s->face_count;
        volume += s->volume;
        floor_area += s->floor_area;
        const char *failure = failures[s->status];
        if (failure)
            json_array_append_new(json_member(failed, failure, json_array),
                                  json_integer((json_int_t)i + 1));
    }
    json_t *summary =
        json_pack("{sI sI sI sI sf sf}", "solids", solids, "planes", (json_int_t)planes, "corners",
                  corners, "faces", faces, "volume", volume, "floor_area", floor_area);
    json_object_update(summary, failed);
    return summary;
}

json_t *hull_solve(const spec_setup *setup, const char *path, GError **error) {
    file_writer *writer = path ? mesh_writer_for(path, error) : nullptr;
    const wb_hull_options options = hull_options(setup->params, setup->options);
    const wb_hull_functions *kernel = options.common.descriptor->functions;
    g_autoptr(wb_hull) hull = nullptr;
    meshes all = {nullptr, volumes_view(setup->worlds).count, PICTURE_SIDE};
    if ((path && !writer) || !succeeded(wb_hull_create(&options, &hull), error) ||
        !succeeded(hull_run(hull, setup->worlds, kernel->of_planes ? FROM_PLANES : FROM_POINTS,
                            all.count, &all.solids),
                   error) ||
        (path && !file_write(path, writer, &all, error)))
        return nullptr;
    return summarize(&all, setup->worlds->arrays[SOLIDS_PLANES].rows);
}
