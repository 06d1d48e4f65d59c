/* Whether an outline meets itself. Edges are taken 64 at a time. Each axis is cut into slabs, and
 * each slab has masks of the edges that start by it and that end from it, so four loads give the
 * edges whose boxes may overlap another's. */
#include "decompose/plan.h"

#include <string.h>

constexpr int MOST_SLABS = 128;

/* The low and high slab along x, and along y. */
typedef struct slabs {
    uint8_t of[4];
} slabs;

WB_INLINE bool boxes_meet(const wb_point2 *p, const wb_point2 *q) {
    return WB_MAX(p[0].x, p[1].x) >= WB_MIN(q[0].x, q[1].x) &&
           WB_MAX(q[0].x, q[1].x) >= WB_MIN(p[0].x, p[1].x) &&
           WB_MAX(p[0].y, p[1].y) >= WB_MIN(q[0].y, q[1].y) &&
           WB_MAX(q[0].y, q[1].y) >= WB_MIN(p[0].y, p[1].y);
}

WB_INLINE bool edges_meet(const wb_point2 *p, const wb_point2 *q) {
    return WB_MAX(wb_turn(p[0], p[1], q[0]) * wb_turn(p[0], p[1], q[1]),
                  wb_turn(q[0], q[1], p[0]) * wb_turn(q[0], q[1], p[1])) <= 0 &&
           boxes_meet(p, q);
}

static bool find_reversal(const wb_polygon *o, uint32_t *edges) {
    for (uint32_t i = 0; i < o->count; i++) {
        const wb_point2 *p = o->points + i;
        if (wb_turn(p[-1], p[0], p[1]) == 0 &&
            (p->x - p[-1].x) * (p[1].x - p->x) + (p->y - p[-1].y) * (p[1].y - p->y) <= 0) {
            edges[0] = (i ? i : o->count) - 1;
            edges[1] = i;
            return true;
        }
    }
    return false;
}

static void fill_masks(const slabs *boxes, uint32_t count, uint32_t slab_count,
                       uint64_t (*masks)[4]) {
    memset(masks, 0, (slab_count + 1) * sizeof *masks);
    for (uint32_t i = 0; i < count; i++) {
        masks[boxes[i].of[0]][0] |= UINT64_C(1) << i;
        masks[boxes[i].of[1] + 1][1] |= UINT64_C(1) << i;
        masks[boxes[i].of[2]][2] |= UINT64_C(1) << i;
        masks[boxes[i].of[3] + 1][3] |= UINT64_C(1) << i;
    }
    uint64_t so_far[4] = {};
    for (uint32_t slab = 0; slab < slab_count; slab++)
        for (int k = 0; k < 4; k++)
            masks[slab][k] = so_far[k] |= masks[slab][k];
}

static uint32_t slab_count_for(uint32_t edges) {
    if (edges <= 24)
        return 16;
    if (edges <= 48)
        return 32;
    return edges <= 128 ? 64 : MOST_SLABS;
}

bool wb_outline_find_crossing(const wb_polygon *o, uint32_t *edges) {
    const uint32_t count = o->count;
    const uint32_t slab_count = slab_count_for(count);
    const double scale = slab_count / ((1 << WB_LATTICE_BITS) + 1.0);
    slabs *boxes = o->scratch;
    for (uint32_t i = 0; i < count; i++) {
        const wb_point2 a = {o->points[i].x * scale, o->points[i].y * scale};
        const wb_point2 b = {o->points[i + 1].x * scale, o->points[i + 1].y * scale};
        boxes[i] = (slabs){{(uint8_t)WB_MIN(a.x, b.x), (uint8_t)WB_MAX(a.x, b.x),
                            (uint8_t)WB_MIN(a.y, b.y), (uint8_t)WB_MAX(a.y, b.y)}};
    }
    for (uint32_t first = 0; first < count; first += 64) {
        uint64_t masks[MOST_SLABS + 1][4];
        fill_masks(boxes + first, WB_MIN(64, count - first), slab_count, masks);
        for (uint32_t i = first + 2; i < count; i++) {
            const uint8_t *of = boxes[i].of;
            uint64_t near = masks[of[1]][0] & ~masks[of[0]][1] & masks[of[3]][2] & ~masks[of[2]][3];
            /* Only earlier edges, and not those that it is joined to. */
            near &= i - 1 - first < 64 ? wb_low_bits(i - 1 - first) : UINT64_MAX;
            for (near &= ~(uint64_t)(first == 0 && i == count - 1); near; near &= near - 1) {
                edges[0] = first + wb_lowest_bit(near);
                edges[1] = i;
                if (edges_meet(o->points + edges[0], o->points + i))
                    return true;
            }
        }
    }
    return find_reversal(o, edges);
}
