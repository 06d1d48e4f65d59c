/* The kernel `grid-bsp`, which is also `auto`. A grid's cell leads to a small binary space
 * partition (BSP tree; Fuchs, Kedem and Naylor, 1980) of the planes that cross that cell. Its
 * leaves are ids.
 *
 *     +-----+--:--+                     x < 5 ?
 *     |  1  | 1: 2|   the right cell:   /     \
 *     |     |  :..|                    1     y < 2 ?
 *     |     | 1: 3|                          /     \
 *     +-----+--:--+                         3       2
 *
 * A block of points goes down the trees a level at a time, in vectors, and those that go on are
 * packed together. So no branch depends on a point, and many loads are in flight.
 *
 * Where volumes are of like size, a point costs one lookup and about two nodes, and a build is
 * O(n). forest.c builds the trees, and stream.c changes them. */
#include "volumes/forest/roots.h"

WB_INLINE wb_lanes next_links(const wb_floats *at, const wb_quads *node, const wb_quads *normal) {
    const wb_floats height =
        ((wb_floats)normal->part[0] * at[0] + (wb_floats)normal->part[1] * at[1]) +
        (wb_floats)normal->part[2] * at[2];
    return node->part[3] ^
           ((node->part[3] ^ node->part[2]) & (wb_lanes)(height < (wb_floats)node->part[0]));
}

WB_INLINE wb_quads splat_quad(const wb_quad *quad) {
    uint32_t parts[4];
    memcpy(parts, quad, sizeof parts);
    return (wb_quads){{wb_lanes_splat(parts[0]), wb_lanes_splat(parts[1]), wb_lanes_splat(parts[2]),
                       wb_lanes_splat(parts[3])}};
}

/* Points that come together go down together, until they part. */
WB_INLINE void descend_together(const wb_quad *quads, const point_block *w, size_t count,
                                uint32_t *ids) {
    for (size_t i = 0; i < count; i += WB_LANES) {
        wb_lanes links = wb_lanes_load(ids + i);
        wb_floats at[3];
        load_points(w, i, at);
        for (uint32_t link;
             wb_lanes_equal(links, wb_lanes_splat((link = links[0]) | WB_NODE_BIT)) ==
             wb_low_bits(WB_LANES);) {
            const wb_quads node = splat_quad(&quads[link & ~WB_NODE_BIT]);
            const wb_quads normal = splat_quad(&quads[quads[link & ~WB_NODE_BIT].node.normal]);
            links = next_links(at, &node, &normal);
        }
        wb_lanes_store(ids + i, links);
    }
}

/* Where each link's node is, in words. A point at a leaf reads the first quad, whose normal as a
 * node is that quad again. */
WB_INLINE wb_lanes place_of(wb_lanes links) {
    return links << 2 & (wb_lanes)((wb_ints)links >> 31);
}

/* Keeps the points that are still at nodes, and returns how many. At first they are numbered as
 * they come. */
WB_INLINE size_t pack(point_block *w, const uint32_t *links, size_t count, bool is_first) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i += WB_LANES) {
        const wb_lanes own = wb_lanes_load(links + i);
        const wb_lanes numbers =
            is_first ? wb_lanes_from((uint32_t)i) : wb_lanes_load(w->numbers + i);
        wb_floats at[3];
        load_points(w, i, at);
        const unsigned mask = wb_lanes_signs(own);
        for (int axis = 0; axis < 3; axis++)
            wb_lanes_store(w->at[axis] + kept, wb_lanes_compress(mask, (wb_lanes)at[axis]));
        wb_lanes_store(w->links + kept, wb_lanes_compress(mask, own));
        wb_lanes_store(w->places + kept, wb_lanes_compress(mask, own) << 2);
        wb_lanes_store(w->numbers + kept, wb_lanes_compress(mask, numbers));
        kept += wb_lanes_count(mask);
    }
    wb_lanes_store(w->links + kept, (wb_lanes){});
    wb_lanes_store(w->places + kept, (wb_lanes){});
    return kept;
}

/* Takes each point down one level, and returns how many are still at nodes. */
WB_INLINE size_t descend(const wb_quad *quads, point_block *w, size_t count) {
    size_t going = 0;
    for (size_t i = 0; i < count; i += WB_LANES) {
        const wb_quads node = wb_quads_gather(quads, w->places + i);
        uint32_t normals[WB_LANES];
#pragma GCC unroll 16
        for (size_t lane = 0; lane < WB_LANES; lane++)
            normals[lane] = 4 * ((const uint32_t *)quads)[(size_t)w->places[i + lane] + 1];
        const wb_quads normal = wb_quads_gather(quads, normals);
        wb_floats at[3];
        load_points(w, i, at);
        const wb_lanes old = wb_lanes_load(w->links + i);
        const wb_lanes links =
            old ^ ((old ^ next_links(at, &node, &normal)) & (wb_lanes)((wb_ints)old >> 31));
        wb_lanes_store(w->links + i, links);
        wb_lanes_store(w->places + i, place_of(links));
        going += wb_lanes_count(wb_lanes_signs(links));
    }
    return going;
}

static void find_block(const wb_forest *f, int layer, const wb_vec3 *points, size_t count,
                       uint32_t *restrict ids) {
    WB_ASSERT(count <= BLOCK && count % WB_LANES == 0);
    point_block w;
    const wb_quad *quads = f->pool.quads;
    take_points(points, count, &w);
    if (f->roots.dense_count && layer == WB_BASE_LAYER)
        look_up_dense(f, &w, count, ids);
    else
        memset(ids, 0, count * sizeof *ids);
    if (f->roots.slots_used)
        look_up_hashed(f, layer, &w, count, ids);
    descend_together(quads, &w, count, ids);
    size_t left = pack(&w, ids, count, true);
    while (left) {
        while (2 * descend(quads, &w, left) > left)
            ;
        scatter(w.numbers, w.links, left, ids);
        left = pack(&w, w.links, left, false);
    }
}

/* The ids of a block of points in some of the layers, and the priorities that they may have. */
typedef struct answers {
    uint32_t *ids;
    wb_priorities priorities;
} answers;

/* Keeps the better of two volumes for each point. Unless the priorities of all the volumes settle
 * that, the point is looked up again on its own. */
static void merge(const wb_forest *f, const wb_vec3 *points, size_t count, answers into,
                  answers from) {
    const wb_priorities both = wb_priorities_with(into.priorities, from.priorities);
    for (size_t i = 0; i < count; i++) {
        const uint32_t kept = into.ids[i];
        const uint32_t found = from.ids[i];
        if (both.low == both.high)
            into.ids[i] = WB_MIN(kept - 1, found - 1) + 1; /* WB_OUTSIDE wraps round, and loses */
        else if (into.priorities.low > from.priorities.high)
            into.ids[i] = kept ? kept : found;
        else if (from.priorities.low > into.priorities.high || !kept || !found)
            into.ids[i] = found ? found : kept;
        else
            into.ids[i] = wb_forest_find_in_layers(f, points[i]);
    }
}

/* Merges each layer's answers into `ids`, which has those of the base grid. */
static void add_layers(const wb_forest *f, const wb_vec3 *points, size_t count, uint32_t *ids) {
    uint32_t found[2][BLOCK];
    const answers layered = {found[0], f->layered_priorities};
    find_block(f, (int)wb_lowest_bit(f->layers), points, count, found[0]);
    for (uint32_t left = f->layers & (f->layers - 1); left; left &= left - 1) {
        find_block(f, (int)wb_lowest_bit(left), points, count, found[1]);
        merge(f, points, count, layered, (answers){found[1], f->layered_priorities});
    }
    merge(f, points, count, (answers){ids, f->priorities}, layered);
}

/* Vectors read a float past each point, so the last point is always taken singly. */
WB_DECLARE_FOREST_FIND;
WB_DECLARE_FOREST_FIND {
    const size_t whole = count > 2 * (size_t)WB_LANES ? (count - 1) / WB_LANES * WB_LANES : 0;
    const wb_forest *f = forest;
    for (size_t i = 0; i < whole; i += BLOCK) {
        find_block(f, WB_BASE_LAYER, points + i, WB_MIN(BLOCK, whole - i), ids + i);
        if (f->layers)
            add_layers(f, points + i, WB_MIN(BLOCK, whole - i), ids + i);
    }
    for (size_t i = whole; i < count; i++)
        ids[i] = wb_forest_find_one(forest, points[i]);
}

static const wb_volumes_functions functions = {
    {sizeof(wb_forest), wb_forest_build, wb_forest_release}, WB_PER_ISA(wb_forest_find), true};

const wb_kernel WB_PER_ISA(wb_volumes_grid_bsp) = {
    .spec = "volumes",
    .name = "grid-bsp",
    .summary = "a grid of small BSP trees, walked a vector of points at a time",
    .isa = WB_VARIANT_ISA,
    .threading = WB_THREADED,
    .functions = &functions,
};

const wb_kernel WB_PER_ISA(wb_volumes_auto) = {
    .spec = "volumes",
    .name = "auto",
    .summary = "the default: grid-bsp",
    .isa = WB_VARIANT_ISA,
    .threading = WB_THREADED,
    .functions = &functions,
};
