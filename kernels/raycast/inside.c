/* The kernels `auto` and `grid-bsp`. Most picks are made from inside a room. If no other volume
 * overlaps that room, the ray's way out of it is the answer, and the `grid-bsp` of `volumes` finds
 * the room. Other rays go through a tree of boxes in `auto`, and through the cells in `grid-bsp`.
 *
 *     +-------+-------+
 *     |  o----x       x<------o      the left ray needs no search; the right one does
 *     +-------+-------+
 *
 * A ray from inside costs one point query and one clip, however large the world. A build makes both
 * indexes, and is O(n log n). */
#include "raycast/march.h"
#include "raycast/traverse.h"
#include "volumes/forest/forest.h"

WB_DECLARE_FOREST_FIND;

/* A shape whose box meets more than so many counts as overlapped. That keeps a build quick where
 * many boxes overlap. */
constexpr int MOST_NEIGHBOURS = 128;

typedef struct inside_index {
    wb_forest forest;
    wb_ray_index index;
    /* By id: the shape's place in the scene if it overlaps no other, else WB_NO_SHAPE. */
    uint32_t *lone_shapes;
    wb_context memory;
} inside_index;

typedef struct overlap_search {
    const wb_shape *shapes, *own;
    uint32_t neighbours;
    bool is_alone;
} overlap_search;

WB_INLINE bool stays_alone(void *user, uint32_t other) {
    overlap_search *s = user;
    return s->is_alone =
               s->neighbours++ < MOST_NEIGHBOURS &&
               (&s->shapes[other] == s->own || wb_shapes_are_apart(s->own, &s->shapes[other]));
}

static wb_status build(void *state, const wb_scene *scene) {
    inside_index *p = state;
    wb_status status = wb_forest_build(&p->forest, scene);
    if (status != WB_OK || (status = wb_bvh_build(&p->index.boxes, scene)) != WB_OK)
        return status;
    p->memory.allocator = scene->options->common.allocator;
    const size_t ids = (scene->count ? scene->shapes[scene->count - 1].id : 0) + (size_t)1;
    if (!WB_KEEP(&p->memory, 0, p->lone_shapes, ids))
        return WB_OUT_OF_MEMORY;
    p->lone_shapes[WB_OUTSIDE] = WB_NO_SHAPE;
    for (uint32_t i = 0; i < scene->count; i++) {
        overlap_search s = {scene->shapes, &scene->shapes[i], 0, true};
        wb_bvh_search(&p->index.boxes, s.own->low, s.own->high, stays_alone, &s);
        WB_ASSERT(s.own->id < ids);
        p->lone_shapes[s.own->id] = s.is_alone ? i : WB_NO_SHAPE;
    }
    return wb_set_slender_apart(&p->index);
}

static void release(void *state) {
    inside_index *p = state;
    wb_forest_release(&p->forest);
    wb_ray_index_release(&p->index);
    wb_scratch_release_all(&p->memory);
}

/* Answers the rays that start in a shape that overlaps no other. Lists the rest in `left`, and
 * returns how many. */
static size_t cast_from_inside(const inside_index *p, const wb_ray *rays, size_t count,
                               wb_intersection *nearest, uint8_t *left) {
    const wb_shape *shapes = p->index.boxes.scene.shapes;
    WB_ASSERT(count <= WB_MOST_RAYS_AT_ONCE);
    wb_vec3 starts[WB_MOST_RAYS_AT_ONCE + 1];
    uint32_t found[WB_MOST_RAYS_AT_ONCE + 1];
    for (size_t i = 0; i < count; i++) {
        const wb_ray *r = &rays[i];
        starts[i] = (wb_vec3){r->origin.x + r->start * r->direction.x,
                              r->origin.y + r->start * r->direction.y,
                              r->origin.z + r->start * r->direction.z};
    }
    /* The search takes its last point singly, so this spare one keeps the others in vectors. */
    starts[count] = (wb_vec3){NAN, 0, 0};
    WB_PER_ISA(wb_forest_find)(&p->forest, starts, count + (count > 1), found);
    uint8_t inside[WB_MOST_RAYS_AT_ONCE];
    size_t inside_count = 0;
    size_t left_count = 0;
    for (size_t i = 0; i < count; i++) {
        found[i] = p->lone_shapes[found[i]];
        inside[inside_count] = left[left_count] = (uint8_t)i;
        inside_count += found[i] != WB_NO_SHAPE;
        left_count += found[i] == WB_NO_SHAPE;
    }
    for (size_t i = 0; i < inside_count; i++)
        wb_fetch_facets(&shapes[found[inside[i]]]);
    for (size_t i = 0; i < inside_count; i++)
        wb_clip(shapes, found[inside[i]], &rays[inside[i]], &nearest[inside[i]]);
    for (size_t i = 0; i < inside_count; i++)
        left_count += !nearest[left[left_count] = inside[i]].is_well_inside;
    return left_count;
}

static void cast_by_cells(const void *state, const wb_ray *rays, size_t count,
                          wb_intersection *nearest) {
    const inside_index *p = state;
    uint8_t left[WB_MOST_RAYS_AT_ONCE];
    for (size_t i = 0, left_count = cast_from_inside(p, rays, count, nearest, left); i < left_count;
         i++)
        wb_march(&p->forest.lists, &rays[left[i]], &nearest[left[i]]);
}

static void cast_by_tree(const void *state, const wb_ray *rays, size_t count,
                         wb_intersection *nearest) {
    const inside_index *p = state;
    uint8_t left[WB_MOST_RAYS_AT_ONCE];
    wb_traverse(&p->index, rays, left, cast_from_inside(p, rays, count, nearest, left), nearest);
}

const wb_kernel WB_PER_ISA(wb_raycast_grid_bsp) = {
    .spec = "raycast",
    .name = "grid-bsp",
    .summary = "leaves the room that grid-bsp finds, or else is grid",
    .isa = WB_VARIANT_ISA,
    .threading = WB_THREADED,
    .functions = &(const wb_raycast_functions){{sizeof(inside_index), build, release},
                                               cast_by_cells},
};

const wb_kernel WB_PER_ISA(wb_raycast_auto) = {
    .spec = "raycast",
    .name = "auto",
    .summary = "the default: leaves the room that grid-bsp finds, or else is bvh",
    .isa = WB_VARIANT_ISA,
    .threading = WB_THREADED,
    .functions = &(const wb_raycast_functions){{sizeof(inside_index), build, release},
                                               cast_by_tree},
};
