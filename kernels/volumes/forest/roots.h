/* From a block of points to the roots of their cells' trees, a vector at a time. */
#ifndef WB_VOLUMES_FOREST_ROOTS_H
#define WB_VOLUMES_FOREST_ROOTS_H

#include "core/quads.h"
#include "volumes/forest/forest.h"

constexpr int BLOCK = 512;
constexpr int ROOM = BLOCK + WB_LANES;
constexpr int CACHED_SLOTS = 1 << 15;

/* The points of a block that are still on their way down: their coordinates, the links that they
 * have reached, and their numbers in the block. */
typedef struct point_block {
    alignas(64) uint32_t at[3][ROOM];
    uint32_t links[ROOM], numbers[ROOM];
    uint32_t places[ROOM]; /* of each one's dense cell or node */
} point_block;

/* Finds the cells of a vector of points. Returns the lanes that are nearer than WB_FAR_CELL. */
WB_INLINE wb_ints cells_of(const wb_cell_size *layout, const wb_floats *at, wb_lanes *cells) {
    wb_floats scaled[3];
    wb_ints largest = {};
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

WB_INLINE void load_points(const point_block *w, size_t first, wb_floats *at) {
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (wb_floats)wb_lanes_load(w->at[axis] + first);
}

/* Copies points into the block, axis by axis. Each is read with the float after it. */
WB_INLINE void take_points(const wb_vec3 *points, size_t count, point_block *w) {
    static const uint32_t STRIDES[] = {0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45};
    for (size_t i = 0; i < count; i += WB_LANES) {
        const wb_quads p = wb_quads_gather(points + i, STRIDES);
        for (int axis = 0; axis < 3; axis++)
            wb_lanes_store(w->at[axis] + i, p.part[axis]);
    }
}

WB_INLINE void look_up_dense(const wb_forest *f, point_block *w, size_t count,
                             uint32_t *restrict links) {
    const wb_cell_size layout = f->lists.layout;
    const wb_cell_map map = f->roots;
    for (size_t i = 0; i < count; i += WB_LANES) {
        wb_floats at[3];
        wb_lanes cells[3];
        load_points(w, i, at);
        wb_ints is_inside = cells_of(&layout, at, cells);
        wb_lanes place = {};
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

/* Stores each link at its number. Loads come first, since a CPU may hold each until the places of
 * all earlier stores are known. */
WB_INLINE void scatter(const uint32_t *numbers, const uint32_t *links, size_t count,
                       uint32_t *ids) {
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

/* The points that are still searching the hash table: their cells, next slots and numbers. */
typedef struct hash_lookups {
    alignas(64) uint32_t cells[3][ROOM];
    uint32_t places[ROOM], numbers[ROOM];
} hash_lookups;

WB_INLINE size_t keep_lookups(hash_lookups *p, size_t kept, unsigned mask, const wb_lanes *cell,
                              wb_lanes places, wb_lanes numbers) {
    for (int axis = 0; axis < 3; axis++)
        wb_lanes_store(p->cells[axis] + kept, wb_lanes_compress(mask, cell[axis]));
    wb_lanes_store(p->places + kept, wb_lanes_compress(mask, places));
    wb_lanes_store(p->numbers + kept, wb_lanes_compress(mask, numbers));
    return kept + wb_lanes_count(mask);
}

/* Reads a slot for each, and returns how many must go on to the next. */
WB_INLINE size_t probe(const wb_cell_map *map, hash_lookups *p, size_t count, uint32_t *links) {
    alignas(64) uint32_t found[2][ROOM];
    size_t found_count = 0;
    size_t kept = 0;
    wb_lanes_store(p->places + count, (wb_lanes){});
    for (size_t i = 0; i < count; i += WB_LANES) {
        const wb_quads slot = wb_quads_gather(map->slots, p->places + i);
        const wb_lanes cell[] = {wb_lanes_load(p->cells[0] + i), wb_lanes_load(p->cells[1] + i),
                                 wb_lanes_load(p->cells[2] + i)};
        const wb_lanes numbers = wb_lanes_load(p->numbers + i);
        const unsigned is_own = wb_lanes_equal((slot.part[0] ^ cell[0]) | (slot.part[1] ^ cell[1]) |
                                                   (slot.part[2] ^ cell[2]),
                                               (wb_lanes){});
        const unsigned is_used = ~wb_lanes_equal(slot.part[3], (wb_lanes){}) &
                                 (unsigned)wb_low_bits((unsigned)WB_MIN(count - i, WB_LANES));
        wb_lanes_store(found[0] + found_count, wb_lanes_compress(is_used & is_own, numbers));
        wb_lanes_store(found[1] + found_count, wb_lanes_compress(is_used & is_own, slot.part[3]));
        found_count += wb_lanes_count(is_used & is_own);
        kept =
            keep_lookups(p, kept, is_used & ~is_own, cell,
                         (wb_lanes_load(p->places + i) + 4) & (4 * map->slot_count - 1), numbers);
    }
    scatter(found[0], found[1], found_count, links);
    return kept;
}

/* Looks up the points that have no link yet in the hash table. A cell in the window has no slot. */
static void look_up_hashed(const wb_forest *f, int layer, const point_block *w, size_t count,
                           uint32_t *links) {
    const wb_cell_map map = f->roots;
    const wb_cell_size size = wb_layer_size(&f->lists.layout, layer);
    const uint32_t reach = layer == WB_BASE_LAYER ? INT32_MAX : WB_LAYER_REACH;
    const uint32_t shift = (uint32_t)wb_layer_shift(layer);
    hash_lookups p;
    size_t left = 0;
    for (size_t i = 0; i < count; i += WB_LANES) {
        wb_floats at[3];
        wb_lanes cell[3];
        load_points(w, i, at);
        wb_ints is_wanted = cells_of(&size, at, cell) & (wb_lanes_load(links + i) == 0);
        is_wanted &= cell[0] + reach < 2 * reach;
        cell[0] += shift;
        left = keep_lookups(&p, left, wb_lanes_signs((wb_lanes)is_wanted), cell,
                            WB_CELL_HASH(cell[0], cell[1], cell[2]) >> map.slot_shift << 2,
                            wb_lanes_from((uint32_t)i));
    }
    for (size_t i = 0; map.slot_count > CACHED_SLOTS && i < left; i++)
        __builtin_prefetch((const uint32_t *)map.slots + p.places[i]);
    while (left)
        left = probe(&map, &p, left, links);
}

#endif
