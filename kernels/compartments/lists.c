/* The ids of a map, and the tiles of a compartment. */
#include "compartments/map.h"
#include "core/bits.h"
#include "core/invariants.h"
#include "core/scratch.h"

#include <string.h>

/* A flood costs about as much for a tile as a scan of the map does for this many. */
constexpr int FLOOD_COST = 16;

wb_status wb_compartments_list(wb_compartments *map, wb_compartment_id *ids, size_t capacity) {
    if (!map || (capacity && !ids))
        return WB_INVALID_ARGUMENT;
    const wb_ledger *ledger = &map->ledger;
    if (capacity < ledger->count)
        return WB_NO_ROOM;
    wb_keyed *order = nullptr;
    if (!WB_KEEP(&map->instance.work, WB_WORK_ORDER, order, 2 * (size_t)ledger->count))
        return WB_OUT_OF_MEMORY;
    size_t count = 0;
    for (wb_ledger_slot slot = 1; slot <= ledger->last_slot; slot++)
        if (ledger->records[slot].id)
            order[count++] = (wb_keyed){ledger->records[slot].id, slot};
    WB_ASSERT(count == ledger->count);
    wb_sort(order, count);
    for (size_t i = 0; i < ledger->count; i++)
        ids[i] = order[i].key;
    return WB_OK;
}

static uint8_t *seen_bits(wb_compartments *map) {
    uint8_t *seen = map->instance.work.buffers[WB_WORK_SEEN].data;
    if (seen)
        return seen;
    const size_t bytes = wb_ceil_div(wb_map_tiles(map), 8);
    seen = wb_scratch(&map->instance.work, WB_WORK_SEEN, bytes);
    return seen ? memset(seen, 0, bytes) : nullptr;
}

static wb_status flood_tiles(wb_compartments *map, wb_ledger_slot slot, wb_cell *tiles) {
    const wb_record *record = &map->ledger.records[slot];
    uint8_t *seen = seen_bits(map);
    wb_keyed *order = nullptr;
    if (!seen || !WB_KEEP(&map->instance.work, WB_WORK_ORDER, order, 2 * (size_t)record->area))
        return WB_OUT_OF_MEMORY;
    size_t count = 1;
    order[0] = (wb_keyed){record->seed, 0};
    seen[record->seed / 8] |= (uint8_t)(1 << record->seed % 8);
    for (size_t next = 0; next < count && count < record->area; next++) {
        const wb_cell from = wb_map_tile(map, order[next].key);
        for (int k = 0; k < map->topology.degree; k++) {
            const wb_cell tile = wb_step(&map->topology, from, k);
            const uint32_t index = wb_map_index(map, tile);
            if (!wb_map_holds(map, tile) || seen[index / 8] >> index % 8 & 1 ||
                wb_map_slot(map, tile) != slot)
                continue;
            seen[index / 8] |= (uint8_t)(1 << index % 8);
            order[count++] = (wb_keyed){index, 0};
        }
    }
    WB_ASSERT(count == record->area);
    wb_sort(order, count);
    for (size_t i = 0; i < count; i++) {
        seen[order[i].key / 8] = 0;
        tiles[i] = wb_map_tile(map, order[i].key);
    }
    return WB_OK;
}

wb_status wb_compartments_tiles(wb_compartments *map, wb_compartment_id id, wb_cell *tiles,
                                size_t capacity) {
    if (!map || (capacity && !tiles))
        return WB_INVALID_ARGUMENT;
    const wb_ledger_slot slot = wb_ledger_slot_of(&map->ledger, id);
    const size_t area = wb_ledger_area(&map->ledger, slot);
    if (area == 0)
        return WB_NOT_FOUND;
    if (capacity < area)
        return WB_NO_ROOM;
    if (area * FLOOD_COST < wb_map_tiles(map))
        return flood_tiles(map, slot, tiles);
    for (wb_map_scan scan = {}; wb_map_scan_next(map, &scan);)
        for (uint32_t i = 0; i < scan.count; i++)
            if (scan.slots[i] == slot)
                *tiles++ = (wb_cell){scan.first.x + i, scan.first.y};
    return WB_OK;
}
