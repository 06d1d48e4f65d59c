/* The kernel `bvh`: takes a *packet* of 32 rays through a tree of boxes (volumes/bvh.h) together.
 * Each ray has its own stack of the boxes that it meets. A round has three passes over the packet:
 *
 *     each ray pops the nearest --+--> a node:  test its boxes, and push those that it meets
 *     of its last few boxes       +--> a shape: clip the ray, and perhaps shorten it
 *
 * So few branches depend on a ray, and a node has time to arrive in the cache. A box is tested by
 * its slabs (Kay and Kajiya, 1986), widened against rounding (as in Ize, 2013).
 *
 * A ray costs O(log n) where few boxes overlap, and a build O(n log n). */
#include "raycast/traverse.h"

constexpr int PACKET = 32;
constexpr int SMALLEST_PACKET = 4;

/* The entries of a ray's stack. It keeps a ray_state off 1,024 bytes, at which all the states
 * would map to the same few sets of the cache. */
constexpr int STACK = 128;

/* Distances are the bits of floats from 0 up, which compare as integers. */
constexpr int32_t NEVER = INT32_MAX;

/* A ray on its way through the tree. */
typedef struct ray_state {
    float origin[3], early[3], late[3]; /* the last two are 1 / direction, a hair under and over */
    uint32_t facing[3];                 /* which side of a box it meets first */
    int32_t start, limit;
    uint32_t depth, link;
    /* The first vector of each lies under the stack. */
    uint32_t distances[WB_LANES + STACK], links[WB_LANES + STACK];
} ray_state;

WB_INLINE int32_t bits_of(float value) {
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

WB_INLINE int32_t limit_for(double t) {
    return bits_of((float)WB_MIN(t * (1 + 0x1p-21), 3e38));
}

WB_INLINE void start_ray(ray_state *s, const wb_ray *ray, const wb_intersection *best) {
    const float direction[] = {ray->direction.x + 0.0F, ray->direction.y + 0.0F,
                               ray->direction.z + 0.0F};
    memcpy(s->origin, &ray->origin, sizeof s->origin);
    for (int axis = 0; axis < 3; axis++) {
        const float inverse = copysignf(1 / (fabsf(direction[axis]) + 1e-36F), direction[axis]);
        s->early[axis] = inverse * (1 - 0x1p-21F);
        s->late[axis] = inverse * (1 + 0x1p-21F);
        s->facing[axis] = (uint32_t)bits_of(inverse) >> 31;
    }
    s->start = bits_of(ray->start + 0.0F);
    s->limit = limit_for(best->t);
    s->depth = 0;
    s->link = WB_NODE_BIT;
    wb_lanes_store(s->distances, wb_lanes_splat((uint32_t)NEVER));
    s->links[WB_LANES - 1] = 0;
}

WB_INLINE wb_ints boxes_met(const ray_state *s, const wb_bvh_node *node, wb_ints *distances) {
    wb_ints near = (wb_ints){} + s->start;
    wb_ints far = (wb_ints){} + s->limit;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        near = wb_ints_max(near, (wb_ints)((node->sides[axis][s->facing[axis]] - s->origin[axis]) *
                                           s->early[axis]));
        far =
            wb_ints_min(far, (wb_ints)((node->sides[axis][s->facing[axis] ^ 1] - s->origin[axis]) *
                                       s->late[axis]));
    }
    *distances = near;
    return near <= far;
}

/* Distances with each lane's number in their lowest bits, so that the least also says where it is.
 */
WB_INLINE wb_ints keys_of(wb_lanes distances) {
    return (wb_ints)((distances & -(uint32_t)WB_LANES) | wb_lanes_indices());
}

/* Searches a subtree by recursion, nearest box first. It is for a ray on its own or one whose stack
 * would overflow. */
static void search_below(const wb_bvh *bvh, ray_state *s, uint32_t link, const wb_ray *ray,
                         wb_intersection *best) {
    const wb_bvh_node *node = &bvh->nodes[link & ~WB_NODE_BIT];
    wb_ints distances;
    const wb_ints met = boxes_met(s, node, &distances);
    wb_ints keys = (keys_of((wb_lanes)distances) | ~met) & NEVER;
    for (int32_t key; ((key = wb_ints_least(keys)[0]) & -WB_LANES) <= s->limit;
         keys |= (keys == key) & NEVER) {
        const uint32_t child = node->children[(uint32_t)key % WB_LANES];
        if (child & WB_NODE_BIT) {
            search_below(bvh, s, child, ray, best);
        } else {
            wb_clip(bvh->scene.shapes, child, ray, best);
            s->limit = limit_for(best->t);
        }
    }
}

WB_INLINE void open_node(const wb_bvh *bvh, ray_state *s) {
    const wb_bvh_node *node = &bvh->nodes[s->link & ~WB_NODE_BIT];
    WB_ASSERT(s->link & WB_NODE_BIT && s->depth + WB_LANES <= STACK);
    wb_ints distances;
    const unsigned met = wb_lanes_signs((wb_lanes)boxes_met(s, node, &distances));
    wb_lanes_store(s->distances + WB_LANES + s->depth, wb_lanes_compress(met, (wb_lanes)distances));
    wb_lanes_store(s->links + WB_LANES + s->depth,
                   wb_lanes_compress(met, wb_lanes_load(node->children)));
    s->depth += wb_lanes_count(met);
}

/* The nearest in the top vector of a stack. */
typedef struct choice {
    uint32_t place, link, top_link, top_distance, depth;
    bool is_near; /* else the whole vector is dropped */
} choice;

WB_INLINE choice choose(const ray_state *s) {
    const uint32_t depth = s->depth;
    const wb_ints keys = keys_of(wb_lanes_load(s->distances + depth));
    const int32_t least = wb_ints_least(keys)[0];
    const uint32_t place = depth + (uint32_t)least % WB_LANES;
    const bool is_near = (least & -WB_LANES) <= s->limit;
    return (choice){place,
                    s->links[place],
                    s->links[depth + WB_LANES - 1],
                    s->distances[depth + WB_LANES - 1],
                    depth - WB_MIN(depth, WB_LANES - (WB_LANES - 1) * (uint32_t)is_near),
                    is_near};
}

WB_INLINE void take(ray_state *s, choice c) {
    s->link = c.link;
    s->depth = c.depth;
    s->links[c.place] = c.top_link;
    s->distances[c.place] = c.top_distance;
}

typedef struct queue {
    uint32_t count;
    uint32_t members[PACKET + 1];
} queue;

WB_INLINE void push_if(queue *q, uint32_t member, bool does) {
    q->members[q->count] = member;
    q->count += does;
}

WB_INLINE void fetch(const wb_bvh *bvh, const ray_state *states, const queue *at_nodes,
                     const queue *at_shapes) {
    for (uint32_t i = 0; i < at_shapes->count; i++)
        wb_fetch_facets(&bvh->scene.shapes[states[at_shapes->members[i]].link]);
    for (uint32_t i = 0; i < at_nodes->count; i++)
        for (size_t byte = 0; byte < sizeof(wb_bvh_node) + 32; byte += 64)
            __builtin_prefetch(
                (const char *)&bvh->nodes[states[at_nodes->members[i]].link & ~WB_NODE_BIT] + byte);
}

static void trace_packet(const wb_bvh *bvh, const wb_ray *rays, const uint8_t *chosen,
                         uint32_t count, wb_intersection *nearest) {
    WB_ASSERT(count <= PACKET);
    ray_state states[PACKET];
    queue active = {.count = count};
    for (uint32_t i = 0; i < count; i++) {
        start_ray(&states[i], &rays[chosen[i]], &nearest[chosen[i]]);
        open_node(bvh, &states[active.members[i] = i]);
    }
    while (active.count) {
        queue at_nodes;
        queue at_shapes;
        const uint32_t active_count = active.count;
        active.count = at_nodes.count = at_shapes.count = 0;
        /* All are chosen before any is taken, since a CPU may hold each load until the places of
         * all earlier stores are known. */
        choice choices[PACKET];
        for (uint32_t i = 0; i < active_count; i++)
            choices[i] = choose(&states[active.members[i]]);
        for (uint32_t i = 0; i < active_count; i++) {
            const uint32_t own = active.members[i];
            const choice c = choices[i];
            const bool is_node = c.link >> 31;
            take(&states[own], c);
            push_if(&at_nodes, own, c.is_near & is_node);
            push_if(&at_shapes, own, c.is_near & !is_node);
            push_if(&active, own, c.is_near | (c.depth > 0));
        }
        if (bvh->node_count > 1024)
            fetch(bvh, states, &at_nodes, &at_shapes);
        for (uint32_t i = 0; i < at_nodes.count; i++) {
            const uint32_t own = at_nodes.members[i];
            if (states[own].depth + WB_LANES <= STACK)
                open_node(bvh, &states[own]);
            else
                search_below(bvh, &states[own], states[own].link, &rays[chosen[own]],
                             &nearest[chosen[own]]);
        }
        for (uint32_t i = 0; i < at_shapes.count; i++) {
            const uint32_t own = at_shapes.members[i];
            wb_clip(bvh->scene.shapes, states[own].link, &rays[chosen[own]], &nearest[chosen[own]]);
            states[own].limit = limit_for(nearest[chosen[own]].t);
        }
    }
}

void wb_traverse(const wb_ray_index *index, const wb_ray *rays, const uint8_t *chosen, size_t count,
                 wb_intersection *nearest) {
    const wb_bvh *bvh = &index->boxes;
    for (size_t i = 0; count < SMALLEST_PACKET && i < count; i++) {
        ray_state alone;
        start_ray(&alone, &rays[chosen[i]], &nearest[chosen[i]]);
        search_below(bvh, &alone, WB_NODE_BIT, &rays[chosen[i]], &nearest[chosen[i]]);
    }
    for (size_t first = 0; count >= SMALLEST_PACKET && first < count; first += PACKET)
        trace_packet(bvh, rays, chosen + first, (uint32_t)WB_MIN(PACKET, count - first), nearest);
    for (size_t i = 0; index->slabs.node_count && i < count; i++)
        wb_slab_tree_cast(&index->slabs, &rays[chosen[i]], &nearest[chosen[i]]);
}

static void cast(const void *state, const wb_ray *rays, size_t count, wb_intersection *nearest) {
    WB_ASSERT(count <= WB_MOST_RAYS_AT_ONCE);
    uint8_t all[WB_MOST_RAYS_AT_ONCE];
    for (size_t i = 0; i < count; i++)
        all[i] = (uint8_t)i;
    wb_traverse(state, rays, all, count, nearest);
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
