/* Splits from the top by the surface area heuristic over bins (Wald, 2007), always the largest part
 * next, until a node is full. O(n log n). */
#include "volumes/bvh.h"

enum { NODES, ITEMS };
constexpr int BINS = 16;
constexpr int HALVED_FROM_DEPTH = 32;

typedef struct bounds {
    float low[4], high[4];
} bounds;

typedef struct item {
    bounds box;
    uint32_t shape, bin;
} item;

typedef struct part {
    item *items;
    uint32_t count;
    bounds box;
} part;

static const bounds NOTHING = {{INFINITY, INFINITY, INFINITY, 0},
                               {-INFINITY, -INFINITY, -INFINITY, 0}};

WB_INLINE void include(bounds *box, const bounds *other) {
    for (int axis = 0; axis < 4; axis++) {
        box->low[axis] = WB_MIN(box->low[axis], other->low[axis]);
        box->high[axis] = WB_MAX(box->high[axis], other->high[axis]);
    }
}

WB_INLINE float area_of(const bounds *b) {
    const float x = b->high[0] - b->low[0];
    const float y = b->high[1] - b->low[1];
    return x * y + (x + y) * (b->high[2] - b->low[2]);
}

static part part_of(item *items, uint32_t count) {
    part p = {items, count, NOTHING};
    for (uint32_t i = 0; i < count; i++)
        include(&p.box, &items[i].box);
    return p;
}

static void assign_bins(const part *p) {
    bounds centres = NOTHING;
    for (const item *each = p->items; each < p->items + p->count; each++) {
        bounds centre;
        for (int axis = 0; axis < 4; axis++)
            centre.low[axis] = centre.high[axis] = each->box.low[axis] + each->box.high[axis];
        include(&centres, &centre);
    }
    int axis = 0;
    for (int other = 1; other < 3; other++)
        if (centres.high[other] - centres.low[other] > centres.high[axis] - centres.low[axis])
            axis = other;
    const float scale = (BINS - 0.01F) / WB_MAX(centres.high[axis] - centres.low[axis], 1e-30F);
    for (item *each = p->items; each < p->items + p->count; each++)
        each->bin =
            (uint32_t)((each->box.low[axis] + each->box.high[axis] - centres.low[axis]) * scale);
}

/* The first bin of the second part, or 0 if all are in one. */
static uint32_t best_bin(const part *p) {
    part bins[BINS];
    unsigned used = 0;
    for (uint32_t bin = 0; bin < BINS; bin++)
        bins[bin] = (part){nullptr, 0, NOTHING};
    for (const item *each = p->items; each < p->items + p->count; each++) {
        include(&bins[each->bin].box, &each->box);
        bins[each->bin].count++;
        used |= 1U << each->bin;
    }
    float costs[BINS];
    part after = {nullptr, 0, NOTHING};
    for (unsigned left = used, bin; left; left ^= 1U << bin) {
        bin = 31 - (unsigned)__builtin_clz(left);
        include(&after.box, &bins[bin].box);
        costs[bin] = area_of(&after.box) * (float)(after.count += bins[bin].count);
    }
    part before = bins[0];
    uint32_t best = 0;
    float least = INFINITY;
    for (unsigned left = used & ~1U; left; left &= left - 1) {
        const unsigned bin = wb_lowest_bit(left);
        const float cost = area_of(&before.box) * (float)before.count + costs[bin];
        best = cost < least ? bin : best;
        least = WB_MIN(cost, least);
        include(&before.box, &bins[bin].box);
        before.count += bins[bin].count;
    }
    return best;
}

/* Splits a part in two. It keeps the first, and returns the second. */
static part split(part *p, uint32_t depth) {
    assign_bins(p);
    const uint32_t bin = depth < HALVED_FROM_DEPTH ? best_bin(p) : 0;
    uint32_t first = bin ? 0 : p->count / 2;
    for (uint32_t i = 0; bin && i < p->count; i++) {
        const item own = p->items[i];
        p->items[i] = p->items[first];
        p->items[first] = own;
        first += own.bin < bin;
    }
    WB_ASSERT(first > 0 && first < p->count);
    const part second = part_of(p->items + first, p->count - first);
    *p = part_of(p->items, first);
    return second;
}

/* Divides shapes among the children of a node, and returns how many it has. A part that would fit
 * in one node stays whole if there is no room to lay it all out here. */
static uint32_t divide(part whole, uint32_t depth, part *parts) {
    uint32_t count = 0;
    for (; whole.count <= WB_LANES && count < whole.count; count++)
        parts[count] = part_of(whole.items + count, 1);
    if (whole.count <= WB_LANES)
        return count;
    for (parts[count++] = whole; count < WB_LANES; count++) {
        part *largest = nullptr;
        for (part *p = parts; p < parts + count; p++)
            if (p->count > 1 && (p->count > WB_LANES || p->count - 1 <= WB_LANES - count) &&
                (!largest || area_of(&p->box) > area_of(&largest->box)))
                largest = p;
        if (!largest)
            break;
        parts[count] = split(largest, depth);
    }
    return count;
}

static bool build_subtree(wb_bvh *bvh, part whole, uint32_t depth) {
    WB_ASSERT(depth < WB_BVH_DEPTH);
    const uint32_t own = bvh->node_count++;
    if (!WB_KEEP(&bvh->memory, NODES, bvh->nodes, (size_t)bvh->node_count))
        return false;
    part parts[WB_LANES];
    const uint32_t count = divide(whole, depth, parts);
    for (uint32_t i = 0; i < WB_LANES; i++) {
        wb_bvh_node *node = &bvh->nodes[own];
        const bounds *box = i < count ? &parts[i].box : &NOTHING;
        for (int axis = 0; axis < 3; axis++) {
            node->sides[axis][0][i] = box->low[axis];
            node->sides[axis][1][i] = box->high[axis];
        }
        const bool is_node = i < count && parts[i].count > 1;
        if (is_node)
            node->children[i] = WB_NODE_BIT | bvh->node_count;
        else
            node->children[i] = i < count ? parts[i].items->shape : 0;
        if (is_node && !build_subtree(bvh, parts[i], depth + 1))
            return false;
    }
    return true;
}

wb_status wb_bvh_build_without(wb_bvh *bvh, const wb_scene *scene, const bool *is_left_out) {
    bvh->scene = *scene;
    bvh->memory.allocator = scene->options->common.allocator;
    bvh->node_count = 0;
    item *items = nullptr;
    if (!WB_KEEP(&bvh->memory, ITEMS, items, scene->count) ||
        !WB_KEEP(&bvh->memory, NODES, bvh->nodes, (size_t)scene->count * 2 / WB_LANES))
        return WB_OUT_OF_MEMORY;
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->count; i++) {
        const wb_shape *s = &scene->shapes[i];
        items[count] = (item){
            {{s->low[0], s->low[1], s->low[2], 0}, {s->high[0], s->high[1], s->high[2], 0}}, i, 0};
        count += !is_left_out || !is_left_out[i];
    }
    return build_subtree(bvh, part_of(items, count), 0) ? WB_OK : WB_OUT_OF_MEMORY;
}

wb_status wb_bvh_build(void *state, const wb_scene *scene) {
    return wb_bvh_build_without(state, scene, nullptr);
}

void wb_bvh_release(void *bvh) {
    wb_scratch_release_all(&((wb_bvh *)bvh)->memory);
}
