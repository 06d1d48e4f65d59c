/* What a large edit can do at most, found before it changes anything.
 *
 * Each tile gets the 3x3 test of ring.h, on the map as it will be when that tile's turn comes. A
 * tile with n groups of neighbours splits off or merges at most n - 1 compartments. One with none
 * destroys or creates one. */
#include "compartments/map.h"
#include "compartments/ring.h"

/* Tiles in raster order. Each of the eight neighbours is looked up in that order too, so
 * `reached` keeps how far its search has come. */
typedef struct tile_list {
    const wb_cell *tiles;
    size_t count;
    size_t reached[8];
} tile_list;

static bool is_listed(const wb_compartments *map, tile_list *list, unsigned place, wb_cell tile) {
    const uint32_t index = wb_map_index(map, tile);
    size_t *next = &list->reached[place];
    while (*next < list->count && wb_map_index(map, list->tiles[*next]) < index)
        ++*next;
    return *next < list->count && wb_map_index(map, list->tiles[*next]) == index;
}

/* The tiles round this one that are open once those of both lists have flipped. */
static unsigned ring_after(const wb_compartments *map, wb_cell tile, tile_list *closed,
                           tile_list *opened) {
    unsigned ring = 0;
    for (unsigned place = 0; place < 8; place++) {
        const wb_cell near = wb_ring_tile(tile, 1U << place);
        if (wb_map_holds(map, near) && !is_listed(map, closed, place, near) &&
            (is_listed(map, opened, place, near) || wb_map_is_open(map, near)))
            ring |= 1U << place;
    }
    return ring;
}

typedef struct tally {
    size_t alone;  /* tiles without an open neighbour */
    size_t links;  /* groups of neighbours beyond a tile's first */
    size_t on_rim; /* of the kernel's blocks */
} tally;

static bool is_on_rim(wb_cell tile, uint32_t side) {
    return side && ((tile.x + 1) % side < 2 || (tile.y + 1) % side < 2);
}

static tally count_groups(const wb_compartments *map, const wb_flips *flips, bool opening) {
    const wb_ring_shape shape = wb_ring_shape_of(&map->topology);
    tile_list closed = {flips->closed, .count = flips->closed_count};
    tile_list opened = {flips->opened, .count = 0};
    tile_list *done = opening ? &opened : &closed;
    const size_t count = opening ? flips->opened_count : flips->closed_count;
    tally found = {};
    for (done->count = 0; done->count < count; done->count++) {
        const wb_cell tile = done->tiles[done->count];
        unsigned seeds = wb_ring_seeds(&shape, tile, ring_after(map, tile, &closed, &opened));
        found.alone += seeds == 0;
        while (seeds &= seeds - 1)
            found.links++;
        found.on_rim += is_on_rim(tile, map->ledger.block_side);
    }
    return found;
}

wb_ledger_needs wb_estimate_needs(const wb_compartments *map, const wb_flips *flips) {
    const tally closing = count_groups(map, flips, false);
    const tally opening = count_groups(map, flips, true);
    const size_t old = map->ledger.count;
    const size_t begun = closing.links + opening.alone;
    const size_t slots = begun + closing.on_rim + opening.on_rim;
    const size_t touched = WB_MIN(old, flips->closed_count + flips->opened_count + opening.links);
    const size_t destroyed = WB_MIN(old, closing.alone);
    const size_t merged = WB_MIN(old + closing.links, opening.links);
    return (wb_ledger_needs){slots, slots + touched, begun + destroyed + merged};
}
