/* What a kernel of the spec `volumes` implements. The contract is in volumes.h. The library rounds
 * the planes, finds each volume's box, and shares a batch among threads. */
#ifndef WORLDBENCH_VOLUMES_KERNEL_H
#define WORLDBENCH_VOLUMES_KERNEL_H

#include <worldbench/kernel.h>
#include <worldbench/volumes.h>

WB_BEGIN_API

/* One of a volume's planes, rounded as volumes.h says. */
typedef struct wb_facet {
    wb_vec3 normal;
    float offset;
} wb_facet;

/* A volume that is not empty. All that it holds is at or above `low`, and under `high`. */
typedef struct wb_shape {
    float low[3], high[3];
    uint32_t id;
    int32_t priority;
    const wb_facet *facets;
    uint32_t facet_count;
} wb_shape;

/* The shapes of a build, in order of *rank*: of two that overlap, the earlier wins. They last
 * until the next build. */
typedef struct wb_scene {
    const wb_shape *shapes;
    uint32_t count;
    const wb_volumes_options *options;
} wb_scene;

/* What the kernels of `volumes` and `raycast` both have. The state starts as zeros, and is kept
 * from build to build. After a build that fails, it is only built again or released. */
typedef struct wb_scene_functions {
    size_t state_bytes;
    wb_status (*build)(void *state, const wb_scene *scene);
    void (*release)(void *state); /* may be NULL */
} wb_scene_functions;

typedef struct wb_volumes_functions {
    wb_scene_functions scene;
    /* Is called on several threads at once unless the kernel is WB_SERIAL. */
    void (*find)(const void *state, const wb_vec3 *points, size_t count, uint32_t *ids);
    bool is_forest; /* its state is that of the library's grid-bsp, which can stream */
} wb_volumes_functions;

/* Of a state that the functions of grid-bsp have built. */
wb_volume_buffers wb_forest_buffers(const void *state);

/* Whether the points on a facet belong to the other side. */
static inline bool wb_is_open(wb_vec3 normal) {
    if (normal.x != 0)
        return normal.x > 0;
    if (normal.y != 0)
        return normal.y > 0;
    return normal.z > 0;
}

static inline bool wb_shape_holds(const wb_shape *shape, wb_vec3 p) {
    for (const wb_facet *f = shape->facets; f < shape->facets + shape->facet_count; f++) {
        const float height = (f->normal.x * p.x + f->normal.y * p.y) + f->normal.z * p.z;
        if (!(height < f->offset) && (height != f->offset || wb_is_open(f->normal)))
            return false;
    }
    return true;
}

static inline bool wb_bounds_hold(const wb_shape *s, wb_vec3 p) {
    return (p.x >= s->low[0]) & (p.x < s->high[0]) & (p.y >= s->low[1]) & (p.y < s->high[1]) &
           (p.z >= s->low[2]) & (p.z < s->high[2]);
}

/* Whether their boxes, or two opposite facets, show that they do not overlap. */
static inline bool wb_shapes_are_apart(const wb_shape *a, const wb_shape *b) {
    for (int axis = 0; axis < 3; axis++)
        if (a->high[axis] <= b->low[axis] || b->high[axis] <= a->low[axis])
            return true;
    /* Solids with very many facets are not worth the search. */
    if ((uint64_t)a->facet_count * b->facet_count > 1024)
        return false;
    for (const wb_facet *f = a->facets; f < a->facets + a->facet_count; f++)
        for (const wb_facet *g = b->facets; g < b->facets + b->facet_count; g++)
            if (f->normal.x == -g->normal.x && f->normal.y == -g->normal.y &&
                f->normal.z == -g->normal.z && f->offset <= -g->offset)
                return true;
    return false;
}

WB_END_API

#endif
