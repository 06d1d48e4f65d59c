/* The kernel `bvh`: a bounding volume hierarchy whose nodes each hold a vector of boxes (as in
 * Wald, Benthin and Boulos, 2008). One comparison tests a point against all of a node's children,
 * and the volumes whose boxes hold it are tried.
 *
 *     [ A | B | C | D ]      the point is in boxes B and D
 *           |       |
 *     [ 4 | 7 | 9 ] 2        so it opens node B, and tries volume 2
 *
 * A point costs O(log n) where few boxes overlap, and a build O(n log n). */
#include "volumes/bvh.h"

typedef struct search {
    const wb_shape *shapes;
    wb_vec3 point;
    uint32_t best;
} search;

WB_INLINE bool try_shape(void *user, uint32_t shape) {
    search *s = user;
    if (shape < s->best && wb_shape_holds(&s->shapes[shape], s->point))
        s->best = shape;
    return true;
}

static void find(const void *state, const wb_vec3 *points, size_t count, uint32_t *ids) {
    const wb_bvh *bvh = state;
    for (size_t i = 0; i < count; i++) {
        search s = {bvh->scene.shapes, points[i], UINT32_MAX};
        const float at[] = {points[i].x, points[i].y, points[i].z};
        wb_bvh_search(bvh, at, at, try_shape, &s);
        ids[i] = s.best == UINT32_MAX ? WB_OUTSIDE : s.shapes[s.best].id;
    }
}

const wb_kernel WB_PER_ISA(wb_volumes_bvh) = {
    .spec = "volumes",
    .name = "bvh",
    .summary = "a tree of boxes, with a vector of them in each node",
    .isa = WB_VARIANT_ISA,
    .threading = WB_THREADED,
    .functions = &(const wb_volumes_functions){{sizeof(wb_bvh), wb_bvh_build, wb_bvh_release},
                                               .find = find},
};
