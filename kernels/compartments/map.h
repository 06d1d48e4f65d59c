/* The object behind the typed API of `compartments`. */
#ifndef WB_COMPARTMENTS_MAP_H
#define WB_COMPARTMENTS_MAP_H

#include "compartments/blockers.h"
#include "compartments/ledger.h"
#include "core/instance.h"
#include "core/invariants.h"
#include "core/topology.h"

struct wb_compartments {
    wb_instance instance;
    wb_compartments_functions kernel;
    void *state;
    uint32_t width, height;
    bool keeps_ledger;
    wb_adjacency adjacency;
    wb_extra_blockers extra;
    wb_ledger ledger;
    wb_topology topology;
};

/* The buffers of the instance's `work`. The last is all zeros between calls. */
enum { WB_WORK_ORDER, WB_WORK_TILES, WB_WORK_SEEN };

/* How many tiles of a row are looked up at a time. */
constexpr int WB_ROW_PART = 512;

static inline bool wb_map_holds(const wb_compartments *map, wb_cell tile) {
    return tile.x < map->width && tile.y < map->height;
}

static inline size_t wb_map_tiles(const wb_compartments *map) {
    return (size_t)map->width * map->height;
}

static inline uint32_t wb_map_index(const wb_compartments *map, wb_cell tile) {
    return tile.y * map->width + tile.x;
}

static inline wb_cell wb_map_tile(const wb_compartments *map, uint64_t index) {
    return (wb_cell){(uint32_t)index % map->width, (uint32_t)index / map->width};
}

static inline wb_ledger_slot wb_map_slot(const wb_compartments *map, wb_cell tile) {
    return wb_map_holds(map, tile) ? map->kernel.find(map->state, tile) : 0;
}

static inline bool wb_map_is_open(const wb_compartments *map, wb_cell tile) {
    WB_ASSERT(wb_map_holds(map, tile));
    return map->kernel.is_open ? map->kernel.is_open(map->state, tile)
                               : map->kernel.find(map->state, tile) != 0;
}

/* estimate.c: the most that these flips can need, if the kernel takes them in order. Both lists are
 * in raster order. */
wb_ledger_needs wb_estimate_needs(const wb_compartments *map, const wb_flips *flips);

/* Walks the map in raster order. All zeros is the start. */
typedef struct wb_map_scan {
    wb_cell first;
    uint32_t count;
    wb_ledger_slot slots[WB_ROW_PART];
} wb_map_scan;

/* query.c: moves to the next part of a row. */
bool wb_map_scan_next(const wb_compartments *map, wb_map_scan *scan);

#endif
