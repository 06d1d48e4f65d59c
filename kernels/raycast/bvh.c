/* Takes some rays through a tree of boxes together. Each round, every ray picks the nearest of its
 * last few boxes; then all the nodes are opened, and all the shapes clipped. So few branches depend
 * on a ray, and a node has time to arrive in the cache. */
#include "raycast/traverse.h"

/* With a flyer of about 1,024 bytes, all would fight for the same few lines of the cache. */
constexpr int FLIGHT = 32;
constexpr int SMALLEST_FLIGHT = 4;
constexpr int STACK = 128;

/* Distances are the bits of floats from 0 up, which compare as integers. */
constexpr int32_t NEVER = INT32_MAX;

typedef struct flyer {
    float origin[3], early[3], late[3]; /* the last two are 1 / direction, a hair under and over */
    uint32_t facing[3];                 /* which side of a box it meets first */
    int32_t start, limit;
    uint32_t depth, link;
    /* The first vector of each lies under the stack. */
    uint32_t distances[WB_LANES + STACK], links[WB_LANES + STACK];
} flyer;

WB_INLINE int32_t bits_of(float value) {
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

WB_INLINE int32_t limit_for(double t) {
    return bits_of((float)WB_MIN(t * (1 + 0x1p-21), 3e38));
}

WB_INLINE void launch(flyer *f, const wb_ray *ray, const wb_meeting *m) {
    const float direction[] = {ray->direction.x + 0.0F, ray->direction.y + 0.0F,
                               ray->direction.z + 0.0F};
    memcpy(f->origin, &ray->origin, sizeof f->origin);
    for (int axis = 0; axis < 3; axis++) {
        const float inverse = copysignf(1 / (fabsf(direction[axis]) + 1e-36F), direction[axis]);
        f->early[axis] = inverse * (1 - 0x1p-21F);
        f->late[axis] = inverse * (1 + 0x1p-21F);
        f->facing[axis] = (uint32_t)bits_of(inverse) >> 31;
    }
    f->start = bits_of(ray->start + 0.0F);
    f->limit = limit_for(m->t);
    f->depth = 0;
    f->link = WB_NODE_BIT;
    wb_lanes_store(f->distances, wb_lanes_splat((uint32_t)NEVER));
    f->links[WB_LANES - 1] = 0;
}

WB_INLINE wb_ints boxes_met(const flyer *f, const wb_branch *node, wb_ints *distances) {
    wb_ints near = (wb_ints){} + f->start;
    wb_ints far = (wb_ints){} + f->limit;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        near = wb_ints_max(near, (wb_ints)((node->sides[axis][f->facing[axis]] - f->origin[axis]) *
                                           f->early[axis]));
        far =
            wb_ints_min(far, (wb_ints)((node->sides[axis][f->facing[axis] ^ 1] - f->origin[axis]) *
                                       f->late[axis]));
    }
    *distances = near;
    return near <= far;
}

WB_INLINE wb_ints keys_of(wb_lanes distances) {
    return (wb_ints)((distances & -(uint32_t)WB_LANES) | wb_lanes_indices());
}

/* Nearest first, for a ray on its own or one whose stack would overflow. */
static void search_below(const wb_bvh *bvh, flyer *f, uint32_t link, const wb_ray *ray,
                         wb_meeting *m) {
    const wb_branch *node = &bvh->nodes[link & ~WB_NODE_BIT];
    wb_ints distances;
    const wb_ints met = boxes_met(f, node, &distances);
    wb_ints keys = (keys_of((wb_lanes)distances) | ~met) & NEVER;
    for (int32_t key; ((key = wb_ints_least(keys)[0]) & -WB_LANES) <= f->limit;
         keys |= (keys == key) & NEVER) {
        const uint32_t child = node->children[(uint32_t)key % WB_LANES];
        if (child & WB_NODE_BIT) {
            search_below(bvh, f, child, ray, m);
        } else {
            wb_clip(bvh->scene.shapes, child, ray, m);
            f->limit = limit_for(m->t);
        }
    }
}

WB_INLINE void open_node(const wb_bvh *bvh, flyer *f) {
    const wb_branch *node = &bvh->nodes[f->link & ~WB_NODE_BIT];
    wb_ints distances;
    const unsigned met = wb_lanes_signs((wb_lanes)boxes_met(f, node, &distances));
    wb_lanes_store(f->distances + WB_LANES + f->depth, wb_lanes_compress(met, (wb_lanes)distances));
    wb_lanes_store(f->links + WB_LANES + f->depth,
                   wb_lanes_compress(met, wb_lanes_load(node->children)));
    f->depth += wb_lanes_count(met);
}

/* The nearest in the top vector of a stack. */
typedef struct choice {
    uint32_t place, link, top_link, top_distance, depth;
    bool is_near; /* else the whole vector is dropped */
} choice;

WB_INLINE choice choose(const flyer *f) {
    const uint32_t depth = f->depth;
    const wb_ints keys = keys_of(wb_lanes_load(f->distances + depth));
    const int32_t least = wb_ints_least(keys)[0];
    const uint32_t place = depth + (uint32_t)least % WB_LANES;
    const bool is_near = (least & -WB_LANES) <= f->limit;
    return (choice){place,
                    f->links[place],
                    f->links[depth + WB_LANES - 1],
                    f->distances[depth + WB_LANES - 1],
                    depth - WB_MIN(depth, WB_LANES - (WB_LANES - 1) * (uint32_t)is_near),
                    is_near};
}

WB_INLINE void take(flyer *f, choice c) {
    f->link = c.link;
    f->depth = c.depth;
    f->links[c.place] = c.top_link;
    f->distances[c.place] = c.top_distance;
}

typedef struct queue {
    uint32_t count;
    uint32_t members[FLIGHT + 1];
} queue;

WB_INLINE void join(queue *q, uint32_t member, bool does) {
    q->members[q->count] = member;
    q->count += does;
}

WB_INLINE void fetch(const wb_bvh *bvh, const flyer *flyers, const queue *at_nodes,
                     const queue *at_shapes) {
    for (uint32_t i = 0; i < at_shapes->count; i++)
        wb_fetch_facets(&bvh->scene.shapes[flyers[at_shapes->members[i]].link]);
    for (uint32_t i = 0; i < at_nodes->count; i++)
        for (size_t byte = 0; byte < sizeof(wb_branch) + 32; byte += 64)
            __builtin_prefetch(
                (const char *)&bvh->nodes[flyers[at_nodes->members[i]].link & ~WB_NODE_BIT] + byte);
}

static void fly(const wb_bvh *bvh, const wb_ray *rays, const uint8_t *chosen, uint32_t count,
                wb_meeting *meetings) {
    flyer flyers[FLIGHT];
    queue flying = {.count = count};
    for (uint32_t i = 0; i < count; i++) {
        launch(&flyers[i], &rays[chosen[i]], &meetings[chosen[i]]);
        open_node(bvh, &flyers[flying.members[i] = i]);
    }
    while (flying.count) {
        queue at_nodes;
        queue at_shapes;
        const uint32_t flown = flying.count;
        flying.count = at_nodes.count = at_shapes.count = 0;
        /* All are chosen before any is taken, since a CPU may hold each load until the places of
         * all earlier stores are known. */
        choice choices[FLIGHT];
        for (uint32_t i = 0; i < flown; i++)
            choices[i] = choose(&flyers[flying.members[i]]);
        for (uint32_t i = 0; i < flown; i++) {
            const uint32_t own = flying.members[i];
            const choice c = choices[i];
            const bool is_node = c.link >> 31;
            take(&flyers[own], c);
            join(&at_nodes, own, c.is_near & is_node);
            join(&at_shapes, own, c.is_near & !is_node);
            join(&flying, own, c.is_near | (c.depth > 0));
        }
        if (bvh->node_count > 1024)
            fetch(bvh, flyers, &at_nodes, &at_shapes);
        for (uint32_t i = 0; i < at_nodes.count; i++) {
            const uint32_t own = at_nodes.members[i];
            if (flyers[own].depth + WB_LANES <= STACK)
                open_node(bvh, &flyers[own]);
            else
                search_below(bvh, &flyers[own], flyers[own].link, &rays[chosen[own]],
                             &meetings[chosen[own]]);
        }
        for (uint32_t i = 0; i < at_shapes.count; i++) {
            const uint32_t own = at_shapes.members[i];
            wb_clip(bvh->scene.shapes, flyers[own].link, &rays[chosen[own]],
                    &meetings[chosen[own]]);
            flyers[own].limit = limit_for(meetings[chosen[own]].t);
        }
    }
}

void wb_traverse(const wb_ray_index *index, const wb_ray *rays, const uint8_t *chosen, size_t count,
                 wb_meeting *meetings) {
    const wb_bvh *bvh = &index->boxes;
    for (size_t i = 0; count < SMALLEST_FLIGHT && i < count; i++) {
        flyer alone;
        launch(&alone, &rays[chosen[i]], &meetings[chosen[i]]);
        search_below(bvh, &alone, WB_NODE_BIT, &rays[chosen[i]], &meetings[chosen[i]]);
    }
    for (size_t first = 0; count >= SMALLEST_FLIGHT && first < count; first += FLIGHT)
        fly(bvh, rays, chosen + first, (uint32_t)WB_MIN(FLIGHT, count - first), meetings);
    for (size_t i = 0; index->slabs.node_count && i < count; i++)
        wb_slab_tree_cast(&index->slabs, &rays[chosen[i]], &meetings[chosen[i]]);
}

static void cast(const void *state, const wb_ray *rays, size_t count, wb_meeting *meetings) {
    uint8_t all[WB_MOST_RAYS_AT_ONCE];
    for (size_t i = 0; i < count; i++)
        all[i] = (uint8_t)i;
    wb_traverse(state, rays, all, count, meetings);
}

const wb_kernel WB_PER_ISA(wb_raycast_bvh) = {
    .spec = "raycast",
    .name = "bvh",
    .summary = "takes some rays through a tree of boxes together",
    .isa = WB_VARIANT_ISA,
    .threading = WB_THREADED,
    .functions = &(const wb_raycast_functions){{sizeof(wb_ray_index), wb_ray_index_build,
                                                wb_ray_index_release},
                                               cast},
};
