/* What a kernel of the spec `portals` implements. The contract is in portals.h. The library walks
 * and bins, as far as the kernel's features ask. */
#ifndef WORLDBENCH_PORTALS_KERNEL_H
#define WORLDBENCH_PORTALS_KERNEL_H

#include <worldbench/kernel.h>
#include <worldbench/portals.h>

WB_BEGIN_API

enum {
    WB_PORTALS_TILES = 1,  /* without it, one tile lists every outline, even those off the screen */
    WB_PORTALS_NARROWS = 2 /* without it, every volume counts as visible */
};

/* Tiles are at least so many pixels a side. */
#define WB_LEAST_TILE_SHIFT 5
#define WB_NO_OUTLINE UINT32_MAX

typedef struct wb_portals_functions {
    /* The image has pixels, and its strides are not 0. */
    wb_status (*resolve)(wb_context *context, const wb_portal_buffers *buffers,
                         const wb_portal_images *images);
    void (*release)(wb_context *context); /* may be NULL */
} wb_portals_functions;

static inline float wb_outline_depth(const wb_outline *o, float x, float y) {
    return o->depth[0] * x + (o->depth[1] * y + o->depth[2]);
}

static inline uint32_t wb_mask_place(float from, float to) {
    uint32_t place = 7;
    while (place > 0 && (float)place * (from + to) > 8 * from)
        place--;
    return place;
}

static inline uint32_t wb_mask_bit(const float *edges) {
    return 8 * wb_mask_place(edges[0], edges[2]) + wb_mask_place(edges[3], edges[1]);
}

static inline bool wb_outline_covers(const wb_outline *o, float x, float y) {
    float e[4];
    for (int i = 0; i < 4; i++)
        e[i] = o->a[i] * x + (o->b[i] * y + o->c[i]);
    if (e[0] < 0 || e[1] < 0 || e[2] < 0 || e[3] < 0)
        return false;
    if (!(o->mask[0] | o->mask[1]))
        return true;
    e[1] *= o->mask_scales[0];
    e[2] *= o->mask_scales[1];
    const uint32_t bit = wb_mask_bit(e);
    return !(o->mask[bit / 32] >> bit % 32 & 1);
}

/* A pixel on its way. */
typedef struct wb_passage {
    float x, y;
    float last, depth; /* its floor, and its own depth */
    uint32_t volume;
    wb_outline_group group;
    uint32_t outer_run; /* how many outer portals it has crossed in a row */
    const wb_portal_buffers *buffers;
} wb_passage;

static inline wb_passage wb_passage_at(const wb_portal_buffers *b, uint32_t x, uint32_t y,
                                       float depth) {
    const wb_passage start = {(float)x,  (float)y, -INFINITY, depth * b->depth_sign,
                              b->volume, b->group, 0,         b};
    return start;
}

/* Whether it can cross this outline before the depth *nearest, which is then the outline's. */
static inline bool wb_passage_meets(const wb_passage *p, const wb_outline *o, float *nearest) {
    const float depth = wb_outline_depth(o, p->x, p->y);
    if (!(depth < *nearest && (o->is_outer || depth > p->last) && wb_outline_covers(o, p->x, p->y)))
        return false;
    *nearest = depth;
    return true;
}

/* `depth` is the outline's at the pixel. */
static inline void wb_passage_cross(wb_passage *p, const wb_outline *o, float depth) {
    const float raised = o->is_outer ? o->depth[0] * p->x + (o->depth[1] * p->y + o->floor) : depth;
    p->last = raised > p->last ? raised : p->last;
    p->volume = o->exit;
    p->group = o->next;
    p->outer_run = o->is_outer ? p->outer_run + 1 : 0;
    /* It has crossed some portal twice, and would go round for ever. */
    if (p->outer_run > p->buffers->outline_count) {
        p->volume = p->buffers->volume;
        p->group.end = p->group.first;
    }
}

/* The reference's step: returns the outline that it crossed, or WB_NO_OUTLINE. */
static inline uint32_t wb_passage_step(wb_passage *p, const wb_outline *outlines) {
    uint32_t best = WB_NO_OUTLINE;
    float nearest = p->depth;
    for (uint32_t i = p->group.first; i < p->group.end; i++)
        if (wb_passage_meets(p, &outlines[i], &nearest))
            best = i;
    if (best != WB_NO_OUTLINE)
        wb_passage_cross(p, &outlines[best], nearest);
    return best;
}

WB_END_API

#endif
