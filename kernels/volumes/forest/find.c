/* Takes a block of points down the trees a level at a time, a vector at a time, and packs those
 * that go on. No branch depends on a point, and many loads are in flight. */
#include "core/quads.h"
#include "volumes/forest/forest.h"

enum { BLOCK = 512, ROOM = BLOCK + WB_LANES, CACHED_QUADS = 1 << 15 };

typedef struct walkers {
    _Alignas(64) uint32_t at[3][ROOM];
    uint32_t links[ROOM], numbers[ROOM];
    uint32_t found_ids[ROOM], found_numbers[ROOM];
} walkers;

WB_INLINE wb_lanes cells_along(const wb_layout *layout, int axis, wb_floats values) {
    const wb_floats scaled = values * layout->scale[axis];
    const wb_ints is_near = (wb_floats)((wb_ints)scaled & INT32_MAX) < (float)WB_FAR_CELL;
    const wb_ints cells = __builtin_convertvector((wb_floats)((wb_ints)scaled & is_near), wb_ints);
    return (wb_lanes)((cells +
                       (values < __builtin_convertvector(cells, wb_floats) * layout->size[axis])) |
                      (~is_near & WB_FAR_CELL)) &
           (wb_lanes)(is_near | WB_FAR_CELL);
}

/* Leaves each point's coordinates and its place in the window. A point may be read with the float
 * after it. */
WB_INLINE void locate(const wb_forest *f, const wb_vec3 *points, uint32_t count, walkers *w) {
    static const uint32_t STRIDES[] = {0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45};
    const wb_layout layout = f->lists.layout;
    const wb_cell_map map = f->roots;
    for (uint32_t i = 0; i < count; i += WB_LANES) {
        const wb_quads p = wb_quads_gather(points + i, STRIDES);
        wb_lanes place = {0};
        wb_ints is_inside = ~(wb_ints){0};
#pragma GCC unroll 3
        for (int axis = 2; axis >= 0; axis--) {
            const wb_lanes cell =
                cells_along(&layout, axis, (wb_floats)p.part[axis]) - (uint32_t)map.origin[axis];
            wb_lanes_store(w->at[axis] + i, p.part[axis]);
            is_inside &= cell < map.extent[axis];
            place = place * map.extent[axis] + cell;
        }
        wb_lanes_store(w->links + i,
                       (place & (wb_lanes)is_inside) | (map.dense_count & (wb_lanes)~is_inside));
    }
}

static void look_up_hashed(const wb_forest *f, const walkers *w, uint32_t count, uint32_t *links) {
    _Alignas(64) uint32_t cells[3][BLOCK];
    for (int axis = 0; axis < 3; axis++)
        for (uint32_t i = 0; i < count; i += WB_LANES)
            wb_lanes_store(cells[axis] + i, cells_along(&f->lists.layout, axis,
                                                        (wb_floats)wb_lanes_load(w->at[axis] + i)));
    for (int is_early = 1; is_early >= 0; is_early--) {
        for (uint32_t i = 0; i < count; i++) {
            const int32_t cell[] = {(int32_t)cells[0][i], (int32_t)cells[1][i],
                                    (int32_t)cells[2][i]};
            if (is_early)
                __builtin_prefetch(&f->roots.slots[wb_cell_hash(cell) >> f->roots.slot_shift]);
            else if (w->links[i] == f->roots.dense_count)
                links[i] = wb_map_slot(&f->roots, cell)->link;
        }
    }
}

WB_INLINE wb_lanes next_links(const wb_floats *at, const wb_floats *normal, wb_floats offset,
                              wb_lanes below, wb_lanes above) {
    const wb_lanes is_below =
        (wb_lanes)((normal[0] * at[0] + normal[1] * at[1]) + normal[2] * at[2] < offset);
    return (below & is_below) | (above & ~is_below);
}

WB_INLINE void load_points(const walkers *w, uint32_t first, wb_floats *at) {
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (wb_floats)wb_lanes_load(w->at[axis] + first);
}

/* Returns the new count of walkers. */
WB_INLINE uint32_t keep(walkers *w, uint32_t kept, unsigned mask, const wb_floats *at,
                        wb_lanes links, wb_lanes numbers) {
    for (int axis = 0; axis < 3; axis++)
        wb_lanes_store(w->at[axis] + kept, wb_lanes_compress(mask, (wb_lanes)at[axis]));
    wb_lanes_store(w->links + kept, wb_lanes_compress(mask, links << 2));
    wb_lanes_store(w->numbers + kept, wb_lanes_compress(mask, numbers));
    return kept + wb_lanes_count(mask);
}

/* Points that come together go down together, until they part. A walker's link counts in floats. */
WB_INLINE uint32_t set_out(const wb_quad *quads, walkers *w, uint32_t count, uint32_t *ids) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i += WB_LANES) {
        wb_lanes links = wb_lanes_load(ids + i);
        wb_floats at[3];
        load_points(w, i, at);
        for (uint32_t link;
             wb_lanes_equal(links, wb_lanes_splat(link = links[0])) == wb_low_bits(WB_LANES) &&
             link & WB_NODE_BIT;) {
            const wb_node *node = &quads[link & ~WB_NODE_BIT].node;
            const float *n = quads[node->normal].normal;
            links = next_links(at,
                               (const wb_floats[]){wb_floats_splat(n[0]), wb_floats_splat(n[1]),
                                                   wb_floats_splat(n[2])},
                               wb_floats_splat(node->offset), wb_lanes_splat(node->below),
                               wb_lanes_splat(node->above));
        }
        wb_lanes_store(ids + i, links);
        kept = keep(w, kept, wb_lanes_signs(links), at, links, wb_lanes_from(i));
    }
    return kept;
}

WB_INLINE uint32_t descend(const wb_quad *quads, walkers *w, uint32_t count, uint32_t *found) {
    /* The first quad, as a node, has a normal that can be read. */
    wb_lanes_store(w->links + count, (wb_lanes){0});
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i += WB_LANES) {
        const wb_quads node = wb_quads_gather(quads, w->links + i);
        uint32_t places[WB_LANES];
#pragma GCC unroll 16
        for (int lane = 0; lane < WB_LANES; lane++)
            places[lane] =
                4 *
                ((const wb_node *)((const float *)quads + w->links[i + (uint32_t)lane]))->normal;
        const wb_quads normal = wb_quads_gather(quads, places);
        wb_floats at[3];
        load_points(w, i, at);
        const wb_lanes links =
            next_links(at,
                       (const wb_floats[]){(wb_floats)normal.part[0], (wb_floats)normal.part[1],
                                           (wb_floats)normal.part[2]},
                       (wb_floats)node.part[0], node.part[2], node.part[3]);
        const wb_lanes numbers = wb_lanes_load(w->numbers + i);
        const unsigned real = (unsigned)wb_low_bits(WB_MIN(count - i, WB_LANES));
        const unsigned going = wb_lanes_signs(links) & real;
        wb_lanes_store(w->found_ids + *found, wb_lanes_compress(going ^ real, links));
        wb_lanes_store(w->found_numbers + *found, wb_lanes_compress(going ^ real, numbers));
        *found += wb_lanes_count(going ^ real);
        kept = keep(w, kept, going, at, links, numbers);
    }
    return kept;
}

static void find_block(const wb_forest *f, const wb_vec3 *points, uint32_t count,
                       uint32_t *restrict ids) {
    walkers w;
    const wb_quad *quads = f->pool.quads;
    locate(f, points, count, &w);
    for (uint32_t i = 0; i < count; i++)
        ids[i] = f->roots.dense[w.links[i]];
    if (f->roots.slots_used)
        look_up_hashed(f, &w, count, ids);
    uint32_t found = 0;
    uint32_t left = set_out(quads, &w, count, ids);
    for (uint32_t i = 0; f->pool.count > CACHED_QUADS && i < left; i++) {
        __builtin_prefetch((const float *)quads + w.links[i]);
        __builtin_prefetch((const float *)quads + w.links[i] + 16);
    }
    while (left)
        left = descend(quads, &w, left, &found);
    for (uint32_t i = 0; i < found; i++)
        ids[w.found_numbers[i]] = w.found_ids[i];
}

/* The last point has nothing after it to read. */
WB_DECLARE_FOREST_FIND;
WB_DECLARE_FOREST_FIND {
    const size_t whole = count > 2 * (size_t)WB_LANES ? (count - 1) / WB_LANES * WB_LANES : 0;
    for (size_t i = 0; i < whole; i += BLOCK)
        find_block(forest, points + i, (uint32_t)WB_MIN(BLOCK, whole - i), ids + i);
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
