/* Questions about tiles, and what a kernel's optional functions fall back on. */
#include "compartments/map.h"
#include "core/bits.h"
#include "core/overlap.h"

uint32_t wb_compartments_width(const wb_compartments *map) {
    return map->width;
}

uint32_t wb_compartments_height(const wb_compartments *map) {
    return map->height;
}

uint32_t wb_compartments_count(const wb_compartments *map) {
    return map->ledger.count;
}

uint32_t wb_compartments_area(const wb_compartments *map, wb_compartment_id id) {
    return wb_ledger_area(&map->ledger, wb_ledger_slot_of(&map->ledger, id));
}

uint32_t wb_compartments_blockers(const wb_compartments *map, wb_cell tile) {
    if (!wb_map_holds(map, tile))
        return 1;
    return wb_map_slot(map, tile) ? 0 : 1 + wb_extra_count(&map->extra, wb_map_index(map, tile));
}

static wb_compartment_id id_of(const wb_compartments *map, wb_ledger_slot slot) {
    return map->keeps_ledger ? map->ledger.records[slot].id : slot;
}

wb_compartment_id wb_compartments_at(const wb_compartments *map, wb_cell tile) {
    return id_of(map, wb_map_slot(map, tile));
}

bool wb_compartments_at_each(const wb_compartments *map, const wb_cell *tiles, size_t count,
                             wb_compartment_id *ids) {
    if (wb_overlap(WB_ARRAY_FOOTPRINT(ids, count), WB_ARRAY_FOOTPRINT(tiles, count)))
        return false;
    for (size_t i = 0; i < count; i++)
        ids[i] = id_of(map, wb_map_slot(map, tiles[i]));
    return true;
}

[[gnu::noinline]] static bool share_a_slot(const wb_compartments *map, wb_cell one, wb_cell other) {
    const wb_ledger_slot slot = wb_map_slot(map, one);
    return (slot == wb_map_slot(map, other)) & (slot != 0);
}

bool wb_compartments_connected(const wb_compartments *map, wb_cell one, wb_cell other) {
    if (!wb_map_holds(map, one) || !wb_map_holds(map, other))
        return false;
    return map->kernel.connected ? map->kernel.connected(map->state, one, other)
                                 : share_a_slot(map, one, other);
}

bool wb_compartments_connected_each(const wb_compartments *map, const wb_cell *tiles, size_t pairs,
                                    bool *connected) {
    if (wb_overlap(WB_ARRAY_FOOTPRINT(connected, pairs), WB_ARRAY_FOOTPRINT(tiles, 2 * pairs)))
        return false;
    if (map->state && map->kernel.connected_each) {
        map->kernel.connected_each(map->state, tiles, pairs, connected);
        return true;
    }
    for (size_t i = 0; i < pairs; i++)
        connected[i] = wb_compartments_connected(map, tiles[2 * i], tiles[2 * i + 1]);
    return true;
}

bool wb_map_scan_next(const wb_compartments *map, wb_map_scan *scan) {
    scan->first.x += scan->count;
    if (scan->first.x == map->width)
        scan->first = (wb_cell){0, scan->first.y + 1};
    if (!wb_map_holds(map, scan->first))
        return false;
    scan->count = WB_MIN(map->width - scan->first.x, WB_ROW_PART);
    if (map->kernel.find_row)
        map->kernel.find_row(map->state, scan->first, scan->count, scan->slots);
    for (uint32_t i = 0; !map->kernel.find_row && i < scan->count; i++)
        scan->slots[i] = wb_map_slot(map, (wb_cell){scan->first.x + i, scan->first.y});
    return true;
}

wb_status wb_compartments_export(const wb_compartments *map, wb_compartment_id *ids,
                                 size_t stride) {
    if (!map || (stride && stride < map->width))
        return WB_INVALID_ARGUMENT;
    if (!ids)
        return wb_map_tiles(map) ? WB_INVALID_ARGUMENT : WB_OK;
    for (wb_map_scan scan = {}; wb_map_scan_next(map, &scan);) {
        wb_compartment_id *row = ids + scan.first.y * (stride ? stride : map->width) + scan.first.x;
        for (uint32_t i = 0; i < scan.count; i++)
            row[i] = id_of(map, scan.slots[i]);
    }
    return WB_OK;
}
