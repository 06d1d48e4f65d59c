/* `solve hull`: the solids of a world's planes, measured, and saved as meshes. */
#include "module/job.h"
#include "solids.h"
#include "specs/hull/hull.h"
#include "writers/writers.h"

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

bool hull_solve(wb_job *job, const char *path) {
    const hull_arrays *a = job->arrays;
    hull_state *s = job->state;
    const wb_hull_functions *kernel = job->options.descriptor->functions;
    file_writer *writer = path ? mesh_writer_for(path, job_error(job)) : nullptr;
    if ((path && !writer) || !wb_succeeded(job, hull_run(a, s, kernel->of_planes)))
        return false;
    const meshes all = {s->solids, s->count, PICTURE_SIDE};
    return (!path || file_write(path, writer, &all, job_error(job))) &&
           job_summarize(job, summarize(&all, a->planes.rows));
}
