/* Shares a scene between a tree of boxes and a tree of slabs. */
#include "raycast/traverse.h"

/* Slender shapes are slow in a tree of boxes only where so many of their boxes overlap. */
constexpr uint32_t CROWDED = 24;
constexpr uint32_t MOST_LOOKED_AT = 512;

enum { IS_SLENDER, MEMBERS };

typedef struct overlap_count {
    const bool *is_slender;
    uint32_t slender, looked_at;
} overlap_count;

WB_INLINE bool count_slender(void *user, uint32_t other) {
    overlap_count *c = user;
    c->slender += c->is_slender[other];
    return c->slender < CROWDED && ++c->looked_at < MOST_LOOKED_AT;
}

wb_status wb_set_slender_apart(wb_ray_index *index) {
    const wb_scene scene = index->boxes.scene;
    index->memory.allocator = scene.options->common.allocator;
    bool *is_slender = nullptr;
    uint32_t *members = nullptr;
    if (!WB_KEEP(&index->memory, IS_SLENDER, is_slender, scene.count) ||
        !WB_KEEP(&index->memory, MEMBERS, members, scene.count))
        return WB_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < scene.count; i++)
        is_slender[i] = wb_is_slender(&scene.shapes[i]);
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene.count; i++) {
        overlap_count c = {.is_slender = is_slender};
        if (is_slender[i])
            wb_bvh_search(&index->boxes, scene.shapes[i].low, scene.shapes[i].high, count_slender,
                          &c);
        if (c.slender == CROWDED)
            members[count++] = i;
    }
    count = count < CROWDED ? 0 : count;
    bool *is_apart = memset(is_slender, 0, scene.count * sizeof *is_slender);
    for (uint32_t i = 0; i < count; i++)
        is_apart[members[i]] = true;
    if (!wb_slab_tree_build(&index->slabs, &scene, members, count))
        return WB_OUT_OF_MEMORY;
    return count ? wb_bvh_build_without(&index->boxes, &scene, is_apart) : WB_OK;
}

wb_status wb_ray_index_build(void *state, const wb_scene *scene) {
    wb_ray_index *index = state;
    const wb_status status = wb_bvh_build(&index->boxes, scene);
    return status == WB_OK ? wb_set_slender_apart(index) : status;
}

void wb_ray_index_release(void *state) {
    wb_ray_index *index = state;
    wb_bvh_release(&index->boxes);
    wb_scratch_release_all(&index->slabs.memory);
    wb_scratch_release_all(&index->memory);
}
