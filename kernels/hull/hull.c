/* The typed API of `hull`. */
#include "core/batch.h"
#include "core/instance.h"
#include "core/scratch.h"
#include "hull/solid.h"

#include <string.h>

WB_DECLARE_KERNELS(hull);

enum { SOLIDS, CORNERS, FACES, LOOPS, EDGES, SCRATCH, BRUSH, EDITED };
constexpr int INPUTS_PER_THREAD = 64;

struct wb_hull {
    wb_instance instance;
    wb_hull_functions kernel;
    wb_measures measures;
    wb_plane *brush;
    uint32_t brush_count;
};

wb_hull_options wb_hull_default_options(void) {
    return (wb_hull_options){wb_default_options(), 1e-6, {0, 0, 1}, 45, false};
}

wb_status wb_hull_create(const wb_hull_options *options, wb_hull **hull) {
    if (hull)
        *hull = nullptr;
    const wb_hull_options o = options ? *options : wb_hull_default_options();
    const double length = sqrt(wb_dot(o.up, o.up));
    if (!hull || !(o.tolerance >= 0 && o.tolerance <= 0.001 && o.steepest >= 0 &&
                   o.steepest <= 90 && length > 0 && isfinite(length)))
        return WB_INVALID_ARGUMENT;
    wb_status status;
    wb_hull *made = *hull = wb_instance_create(&o.common, wb_hull_kernels(), sizeof *made, &status);
    if (made) {
        made->kernel = *(const wb_hull_functions *)made->instance.kernel->functions;
        made->measures =
            (wb_measures){o.tolerance, wb_times(o.up, (o.walk_on_top ? 1 : -1) / length),
                          cos(o.steepest * 0.017453292519943295) - 1e-9};
    }
    return status;
}

void wb_hull_destroy(wb_hull *hull) {
    if (hull)
        wb_instance_destroy(&hull->instance);
}

typedef struct work {
    const wb_hull *hull;
    const wb_point3 *points;
    const wb_plane *planes;
    wb_batch batch;
    wb_solid *solids;
    wb_mesh room;
    wb_edge *edges;
    char *scratch;
    size_t scratch_bytes;
} work;

/* Solves one thread's share of the batch. Its output starts where the most that all before it could
 * make would end, and packs its solids. */
static void solve_share(void *argument, size_t share) {
    const work *w = argument;
    const size_t first = wb_batch_share_start(&w->batch, share);
    const size_t end = wb_batch_share_start(&w->batch, share + 1);
    const size_t before = wb_start_of(w->batch.ends, first);
    wb_mesh mesh = {w->room.corners + (w->planes ? 2 : 1) * before,
                    w->room.faces + (w->planes ? 1 : 2) * before,
                    .loops = w->room.loops + 6 * before};
    wb_edge *edges = w->edges + 3 * before + share;
    for (size_t i = first; i < end; i++) {
        const uint32_t start = wb_start_of(w->batch.ends, i);
        const wb_hull_job job = {w->points ? w->points + start : nullptr,
                                 w->planes ? w->planes + start : nullptr, w->batch.ends[i] - start,
                                 w->hull->measures.tolerance,
                                 w->scratch + share * w->scratch_bytes};
        const wb_solid *solid = &w->solids[i];
        wb_solid_make(&w->hull->kernel, &w->hull->measures, &job, mesh, edges, &w->solids[i]);
        mesh.corners += solid->corner_count;
        mesh.faces += solid->face_count;
        mesh.loops += 2 * (size_t)solid->edge_count;
        edges += solid->edge_count;
    }
}

static wb_status solve(wb_hull *hull, work *w, bool of_planes, const uint32_t *ends, size_t count,
                       const wb_solid **solids) {
    wb_context *memory = &hull->instance.work;
    const wb_status status =
        wb_batch_init(&w->batch, memory, of_planes ? (const void *)w->planes : w->points, ends,
                      count, WB_MAX_HULL_INPUTS, INPUTS_PER_THREAD);
    if (status != WB_OK)
        return status;
    if (!(of_planes ? hull->kernel.of_planes : hull->kernel.of_points))
        return WB_UNSUPPORTED;
    /* Solids without any planes are still told from those without points. */
    static const wb_plane no_plane;
    w->planes = of_planes && !w->planes ? &no_plane : w->planes;
    const size_t total = w->batch.total;
    w->scratch_bytes = WB_SOLID_SCRATCH(w->batch.largest);
    if (!WB_KEEP(memory, SOLIDS, w->solids, count) ||
        !WB_KEEP(memory, CORNERS, w->room.corners, (of_planes ? 2 : 1) * total) ||
        !WB_KEEP(memory, FACES, w->room.faces, (of_planes ? 1 : 2) * total) ||
        !WB_KEEP(memory, LOOPS, w->room.loops, 6 * total) ||
        !WB_KEEP(memory, EDGES, w->edges, 3 * total + w->batch.shares) ||
        !WB_KEEP(memory, SCRATCH, w->scratch, wb_size_product(w->batch.shares, w->scratch_bytes)))
        return WB_OUT_OF_MEMORY;
    wb_parallel_for(memory, w->batch.shares, solve_share, w);
    *solids = w->solids;
    return WB_OK;
}

static bool begin(const wb_hull *hull, const wb_solid **solids) {
    if (solids)
        *solids = nullptr;
    return hull && solids;
}

wb_status wb_hull_of_points(wb_hull *hull, const wb_clouds *clouds, const wb_solid **solids) {
    return begin(hull, solids) && clouds ? solve(hull, &(work){hull, .points = clouds->points},
                                                 false, clouds->ends, clouds->count, solids)
                                         : WB_INVALID_ARGUMENT;
}

wb_status wb_hull_of_planes(wb_hull *hull, const wb_volumes *volumes, const wb_solid **solids) {
    return begin(hull, solids) && volumes ? solve(hull, &(work){hull, .planes = volumes->planes},
                                                  true, volumes->ends, volumes->count, solids)
                                          : WB_INVALID_ARGUMENT;
}

/* Replaces `removed` planes of the brush from `index` by `added` others, once a copy has been
 * solved. */
static wb_status splice(wb_hull *hull, size_t index, size_t removed, const wb_plane *planes,
                        size_t added, const wb_solid **solid) {
    if (added && !planes)
        return WB_INVALID_ARGUMENT;
    if (index > hull->brush_count || removed > hull->brush_count - index)
        return WB_OUT_OF_RANGE;
    const size_t after = hull->brush_count - index - removed;
    if (added > WB_MAX_HULL_INPUTS)
        return WB_TOO_LARGE;
    const uint32_t count = (uint32_t)(index + added + after);
    wb_plane *edited = nullptr;
    if (!WB_KEEP(&hull->instance.work, EDITED, edited, count) ||
        !WB_KEEP(&hull->instance.work, BRUSH, hull->brush, count))
        return WB_OUT_OF_MEMORY;
    memcpy(edited, hull->brush, index * sizeof *edited);
    for (size_t i = 0; i < added; i++)
        edited[index + i] = planes[i];
    memcpy(edited + index + added, hull->brush + index + removed, after * sizeof *edited);
    const wb_status status = wb_hull_of_planes(hull, &(wb_volumes){edited, &count, 1}, solid);
    if (status == WB_OK)
        memcpy(hull->brush, edited, (hull->brush_count = count) * sizeof *edited);
    return status;
}

wb_status wb_hull_set_brush(wb_hull *hull, const wb_plane *planes, size_t count,
                            const wb_solid **solid) {
    return begin(hull, solid) ? splice(hull, 0, hull->brush_count, planes, count, solid)
                              : WB_INVALID_ARGUMENT;
}

wb_status wb_hull_add_plane(wb_hull *hull, wb_plane plane, const wb_solid **solid) {
    return begin(hull, solid) ? splice(hull, hull->brush_count, 0, &plane, 1, solid)
                              : WB_INVALID_ARGUMENT;
}

wb_status wb_hull_move_plane(wb_hull *hull, size_t index, wb_plane plane, const wb_solid **solid) {
    return begin(hull, solid) ? splice(hull, index, 1, &plane, 1, solid) : WB_INVALID_ARGUMENT;
}

wb_status wb_hull_remove_plane(wb_hull *hull, size_t index, const wb_solid **solid) {
    return begin(hull, solid) ? splice(hull, index, 1, nullptr, 0, solid) : WB_INVALID_ARGUMENT;
}
