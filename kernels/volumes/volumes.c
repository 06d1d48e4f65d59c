/* The typed API of `volumes`, but for streaming. */
#include "core/overlap.h"
#include "volumes/forest/forest.h"

WB_DECLARE_KERNELS(volumes);

constexpr int POINTS_PER_THREAD = 2048;

wb_volumes_options wb_volumes_default_options(void) {
    return (wb_volumes_options){wb_default_options(), .cells_per_step = 32};
}

static bool are_valid(const wb_volumes_options *o) {
    const wb_point3 size = wb_minus(o->bounds.high, o->bounds.low);
    return o->cells_per_step > 0 &&
           (o->cell_size == 0 || (o->cell_size > 1e-20F && o->cell_size < 1e20F)) && size.x >= 0 &&
           size.y >= 0 && size.z >= 0 && wb_size_of(o->bounds.low) + wb_size_of(size) < 1e16 &&
           o->room_for <= WB_MAX_VOLUME_PLANES / 4;
}

wb_status wb_volumes_create(const wb_volumes_options *options, wb_volume_index **index) {
    if (!index)
        return WB_INVALID_ARGUMENT;
    const wb_volumes_options o = options ? *options : wb_volumes_default_options();
    wb_status status = WB_INVALID_ARGUMENT;
    *index = are_valid(&o)
                 ? wb_scene_index_create(&o, wb_volumes_kernels(), sizeof **index, &status)
                 : nullptr;
    if (*index)
        (*index)->kernel =
            *(const wb_volumes_functions *)(*index)->common.instance.kernel->functions;
    return status;
}

void wb_volumes_destroy(wb_volume_index *index) {
    if (index)
        wb_scene_index_destroy(&index->common);
}

wb_status wb_volumes_build(wb_volume_index *index, const wb_volumes *volumes,
                           const int32_t *priorities) {
    return index && volumes && index->section_count == 0
               ? wb_scene_index_build(&index->common, volumes, priorities)
               : WB_INVALID_ARGUMENT;
}

typedef struct search {
    const wb_volume_index *index;
    const wb_vec3 *points;
    uint32_t *ids;
} search;

static void find_some(const void *job, size_t first, size_t count) {
    const search *s = job;
    if (s->index->common.is_built)
        s->index->kernel.find(s->index->common.state, s->points + first, count, s->ids + first);
    else
        memset(s->ids + first, 0, count * sizeof *s->ids);
}

wb_status wb_volumes_find(const wb_volume_index *index, const wb_vec3 *points, size_t count,
                          uint32_t *ids) {
    if (!index || (count && !(points && ids)) ||
        wb_overlap(WB_ARRAY_FOOTPRINT(ids, count), WB_ARRAY_FOOTPRINT(points, count)))
        return WB_INVALID_ARGUMENT;
    if (count)
        wb_scene_index_share(&index->common, count, POINTS_PER_THREAD, find_some,
                             &(search){index, points, ids});
    return WB_OK;
}

uint32_t wb_volumes_find_one(const wb_volume_index *index, wb_vec3 point) {
    uint32_t id = WB_OUTSIDE;
    if (index)
        find_some(&(search){index, &point, &id}, 0, 1);
    return id;
}

wb_status wb_volumes_layered_buffers(const wb_volume_index *index, wb_volume_buffers *buffers) {
    if (!index || !buffers)
        return WB_INVALID_ARGUMENT;
    if (!index->kernel.is_forest || !index->common.is_built)
        return index->kernel.is_forest ? WB_OUT_OF_MEMORY : WB_UNSUPPORTED;
    *buffers = wb_forest_buffers(index->common.state);
    return WB_OK;
}

wb_status wb_volumes_buffers(const wb_volume_index *index, wb_volume_buffers *buffers) {
    const wb_status status = wb_volumes_layered_buffers(index, buffers);
    return status == WB_OK && buffers->layers ? WB_UNSUPPORTED : status;
}
