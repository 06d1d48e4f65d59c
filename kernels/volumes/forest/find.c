/* Takes a block of points down the trees a level at a time, a vector at a time, and packs those
 * that go on. No branch depends on a point, and many loads are in flight. */
#include "core/quads.h"
#include "volumes/forest/forest.h"

enum { BLOCK = 512, ROOM = BLOCK + WB_LANES, CACHED_SLOTS = 1 << 15 };

typedef struct walkers {
    _Alignas(64) uint32_t at[3][ROOM];
    uint32_t links[ROOM], numbers[ROOM];
    uint32_t places[ROOM]; /* of each one's dense cell or node */
} walkers;

/* Returns the lanes that are not past every shape. */
WB_INLINE wb_ints cells_of(const wb_layout *layout, const wb_floats *at, wb_lanes *cells) {
    wb_floats scaled[3];
    wb_ints largest = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        scaled[axis] = at[axis] * layout->scale[axis];
        largest = wb_ints_max(largest, (wb_ints)scaled[axis] & INT32_MAX);
    }
    const wb_ints is_near = (wb_floats)largest < (float)WB_FAR_CELL;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const wb_ints cell =
            __builtin_convertvector((wb_floats)((wb_ints)scaled[axis] & is_near), wb_ints);
        cells[axis] = (wb_lanes)(cell + (at[axis] < __builtin_convertvector(cell, wb_floats) *
                                                        layout->size[axis]));
    }
    return is_near;
}

WB_INLINE void load_points(const walkers *w, size_t first, wb_floats *at) {
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (wb_floats)wb_lanes_load(w->at[axis] + first);
}

/* A point is read with the float after it. */
WB_INLINE void take_points(const wb_vec3 *points, size_t count, walkers *w) {
    static const uint32_t STRIDES[] = {0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45};
    for (size_t i = 0; i < count; i += WB_LANES) {
        const wb_quads p = wb_quads_gather(points + i, STRIDES);
        for (int axis = 0; axis < 3; axis++)
            wb_lanes_store(w->at[axis] + i, p.part[axis]);
    }
}

WB_INLINE void look_up_dense(const wb_forest *f, walkers *w, size_t count,
                             uint32_t *restrict links) {
    const wb_layout layout = f->lists.layout;
    const wb_cell_map map = f->roots;
    for (size_t i = 0; i < count; i += WB_LANES) {
        wb_floats at[3];
        wb_lanes cells[3];
        load_points(w, i, at);
        wb_ints is_inside = cells_of(&layout, at, cells);
        wb_lanes place = {0};
#pragma GCC unroll 3
        for (int axis = 2; axis >= 0; axis--) {
            const wb_lanes cell = cells[axis] - (uint32_t)map.origin[axis];
            is_inside &= cell < map.extent[axis];
            place = place * map.extent[axis] + cell;
        }
        wb_lanes_store(w->places + i,
                       ((place - map.dense_count) & (wb_lanes)is_inside) + map.dense_count);
    }
    for (size_t i = 0; i < count; i += 4)
#pragma GCC unroll 4
        for (size_t k = i; k < i + 4; k++)
            links[k] = map.dense[w->places[k]];
}

/* Loads come first, since a CPU may hold each until the places of all earlier stores are known. */
WB_INLINE void report(const uint32_t *numbers, const uint32_t *links, size_t count, uint32_t *ids) {
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        const uint32_t to[] = {numbers[i], numbers[i + 1], numbers[i + 2], numbers[i + 3]};
        const uint32_t values[] = {links[i], links[i + 1], links[i + 2], links[i + 3]};
        __asm__("" ::: "memory");
        for (int k = 0; k < 4; k++)
            ids[to[k]] = values[k];
    }
    for (; i < count; i++)
        ids[numbers[i]] = links[i];
}

typedef struct probers {
    _Alignas(64) uint32_t cells[3][ROOM];
    uint32_t places[ROOM], numbers[ROOM];
} probers;

WB_INLINE size_t keep_probers(probers *p, size_t kept, unsigned mask, const wb_lanes *cell,
                              wb_lanes places, wb_lanes numbers) {
    for (int axis = 0; axis < 3; axis++)
        wb_lanes_store(p->cells[axis] + kept, wb_lanes_compress(mask, cell[axis]));
    wb_lanes_store(p->places + kept, wb_lanes_compress(mask, places));
    wb_lanes_store(p->numbers + kept, wb_lanes_compress(mask, numbers));
    return kept + wb_lanes_count(mask);
}

/* Reads a slot for each, and returns how many must go on to the next. */
WB_INLINE size_t probe(const wb_cell_map *map, probers *p, size_t count, uint32_t *links) {
    _Alignas(64) uint32_t found[2][ROOM];
    size_t found_count = 0;
    size_t kept = 0;
    wb_lanes_store(p->places + count, (wb_lanes){0});
    for (size_t i = 0; i < count; i += WB_LANES) {
        const wb_quads slot = wb_quads_gather(map->slots, p->places + i);
        const wb_lanes cell[] = {wb_lanes_load(p->cells[0] + i), wb_lanes_load(p->cells[1] + i),
                                 wb_lanes_load(p->cells[2] + i)};
        const wb_lanes numbers = wb_lanes_load(p->numbers + i);
        const unsigned is_own = wb_lanes_equal((slot.part[0] ^ cell[0]) | (slot.part[1] ^ cell[1]) |
                                                   (slot.part[2] ^ cell[2]),
                                               (wb_lanes){0});
        const unsigned is_used = ~wb_lanes_equal(slot.part[3], (wb_lanes){0}) &
                                 (unsigned)wb_low_bits((unsigned)WB_MIN(count - i, WB_LANES));
        wb_lanes_store(found[0] + found_count, wb_lanes_compress(is_used & is_own, numbers));
        wb_lanes_store(found[1] + found_count, wb_lanes_compress(is_used & is_own, slot.part[3]));
        found_count += wb_lanes_count(is_used & is_own);
        kept =
            keep_probers(p, kept, is_used & ~is_own, cell,
                         (wb_lanes_load(p->places + i) + 4) & (4 * map->slot_count - 1), numbers);
    }
    report(found[0], found[1], found_count, links);
    return kept;
}

/* For the points that have no link yet. A cell in the window has no slot. */
static void look_up_hashed(const wb_forest *f, const walkers *w, size_t count, uint32_t *links) {
    const wb_cell_map map = f->roots;
    probers p;
    size_t left = 0;
    for (size_t i = 0; i < count; i += WB_LANES) {
        wb_floats at[3];
        wb_lanes cell[3];
        load_points(w, i, at);
        const wb_ints seeks =
            cells_of(&f->lists.layout, at, cell) & (wb_lanes_load(links + i) == 0);
        left = keep_probers(&p, left, wb_lanes_signs((wb_lanes)seeks), cell,
                            WB_CELL_HASH(cell[0], cell[1], cell[2]) >> map.slot_shift << 2,
                            wb_lanes_from((uint32_t)i));
    }
    for (size_t i = 0; map.slot_count > CACHED_SLOTS && i < left; i++)
        __builtin_prefetch((const uint32_t *)map.slots + p.places[i]);
    while (left)
        left = probe(&map, &p, left, links);
}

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
WB_INLINE void descend_together(const wb_quad *quads, const walkers *w, size_t count,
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

/* One that has arrived reads the first quad, whose normal as a node is that quad again. */
WB_INLINE wb_lanes place_of(wb_lanes links) {
    return links << 2 & (wb_lanes)((wb_ints)links >> 31);
}

/* Keeps those that are still at nodes, and returns how many. At first they are numbered as they
 * come. */
WB_INLINE size_t pack(walkers *w, const uint32_t *links, size_t count, bool is_first) {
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
    wb_lanes_store(w->links + kept, (wb_lanes){0});
    wb_lanes_store(w->places + kept, (wb_lanes){0});
    return kept;
}

/* Returns how many are still at nodes. */
WB_INLINE size_t descend(const wb_quad *quads, walkers *w, size_t count) {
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

static void find_block(const wb_forest *f, const wb_vec3 *points, size_t count,
                       uint32_t *restrict ids) {
    walkers w;
    const wb_quad *quads = f->pool.quads;
    take_points(points, count, &w);
    if (f->roots.dense_count)
        look_up_dense(f, &w, count, ids);
    else
        memset(ids, 0, count * sizeof *ids);
    if (f->roots.slots_used)
        look_up_hashed(f, &w, count, ids);
    descend_together(quads, &w, count, ids);
    size_t left = pack(&w, ids, count, true);
    while (left) {
        while (2 * descend(quads, &w, left) > left)
            ;
        report(w.numbers, w.links, left, ids);
        left = pack(&w, w.links, left, false);
    }
}

/* The last point has nothing after it to read. */
WB_DECLARE_FOREST_FIND;
WB_DECLARE_FOREST_FIND {
    const size_t whole = count > 2 * (size_t)WB_LANES ? (count - 1) / WB_LANES * WB_LANES : 0;
    for (size_t i = 0; i < whole; i += BLOCK)
        find_block(forest, points + i, WB_MIN(BLOCK, whole - i), ids + i);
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
