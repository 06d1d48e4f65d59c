/* From changes of blockers to the tiles that flip. Everything that can fail comes before anything
 * that changes the map. */
#include "compartments/map.h"
#include "core/bits.h"
#include "core/invariants.h"
#include "core/scratch.h"

/* Lowers the rank of the tile's compartment to the tile's raster index. */
static void rank_by(wb_compartments *map, wb_cell tile) {
    wb_ledger *ledger = &map->ledger;
    /* A blocked tile has record 0, and so the spare piece 0. */
    wb_piece *piece = &ledger->pieces[ledger->records[wb_map_slot(map, tile)].piece];
    piece->rank = WB_MIN(piece->rank, wb_map_index(map, tile));
}

static void rank_around(wb_compartments *map, const wb_cell *tiles, size_t count) {
    for (const wb_cell *tile = tiles; tile < tiles + count; tile++)
        for (int k = 0; k < map->topology.degree; k++)
            rank_by(map, wb_step(&map->topology, *tile, k));
}

static void rank_and_make_events(wb_compartments *map, const wb_flips *flips) {
    map->ledger.pieces[0].rank = 0;
    for (size_t i = 0; i < flips->opened_count; i++)
        rank_by(map, flips->opened[i]);
    /* One opened tile leaves one compartment, which needs no rank but a seed. */
    if (flips->closed_count || flips->opened_count > 1) {
        rank_around(map, flips->closed, flips->closed_count);
        rank_around(map, flips->opened, flips->opened_count);
    }
    wb_ledger_make_events(&map->ledger);
}

/* The most flips for which an edit reserves the worst case. That is a few MB, and not worth the
 * time that an estimate takes. */
constexpr size_t MOST_UNESTIMATED = 4096;

static bool reserve_estimated(wb_compartments *map, const wb_flips *flips) {
    const wb_ledger_needs needs = wb_estimate_needs(map, flips);
    map->ledger.most_new_slots = needs.slots;
    return wb_ledger_reserve(&map->ledger, needs);
}

/* Reserves memory, hands the tiles to the kernel, and makes the events. */
WB_INLINE wb_status flip(wb_compartments *map, const wb_flips *flips, bool is_estimated,
                         wb_compartment_events *events) {
    const size_t count = flips->closed_count + flips->opened_count;
    if (count == 0)
        return WB_OK;
    map->ledger.event_count = 0;
    if (!(is_estimated ? reserve_estimated(map, flips)
                       : wb_ledger_reserve_worst(&map->ledger, count)))
        return WB_OUT_OF_MEMORY;
    const wb_status status = map->kernel.edit(map->state, flips);
    if (map->ledger.needs_events)
        rank_and_make_events(map, flips);
    wb_ledger_end(&map->ledger);
    if (events)
        *events = (wb_compartment_events){map->ledger.events, map->ledger.event_count};
    return status;
}

/* Checks a tile's net change, and makes room for the new count. */
WB_INLINE wb_status plan_change(wb_compartments *map, wb_cell tile, int64_t change,
                                uint32_t *before) {
    const uint32_t index = wb_map_index(map, tile);
    *before = wb_map_is_open(map, tile) ? 0 : 1 + wb_extra_count(&map->extra, index);
    const int64_t after = *before + change;
    if (after < 0 || after > WB_MAX_BLOCKERS)
        return WB_OUT_OF_RANGE;
    return after > 1 && !wb_extra_make(&map->extra, index) ? WB_OUT_OF_MEMORY : WB_OK;
}

WB_INLINE void set_blockers(wb_compartments *map, size_t index, uint64_t blockers) {
    WB_ASSERT(blockers <= WB_MAX_BLOCKERS);
    uint8_t *extra_count = wb_extra_of(&map->extra, index);
    WB_ASSERT(extra_count || blockers <= 1);
    if (extra_count)
        *extra_count = (uint8_t)(blockers ? blockers - 1 : 0);
}

static wb_status edit_one(wb_compartments *map, const wb_cell *tile, int32_t change,
                          wb_compartment_events *events) {
    if (!wb_map_holds(map, *tile))
        return WB_OUT_OF_RANGE;
    uint32_t before;
    wb_status status = plan_change(map, *tile, change, &before);
    if (status != WB_OK)
        return status;
    const uint32_t after = before + (uint32_t)change;
    status = flip(map, &(wb_flips){tile, tile, !before && after, before && !after}, false, events);
    if (status == WB_OK)
        set_blockers(map, wb_map_index(map, *tile), after);
    return status;
}

static wb_status edit_many(wb_compartments *map, const wb_blocker_change *changes, size_t count,
                           wb_compartment_events *events) {
    wb_keyed *order = nullptr;
    wb_cell *tiles = nullptr;
    if (!WB_KEEP(&map->instance.work, WB_WORK_ORDER, order, 2 * count) ||
        !WB_KEEP(&map->instance.work, WB_WORK_TILES, tiles, 2 * count))
        return WB_OUT_OF_MEMORY;
    for (size_t i = 0; i < count; i++) {
        if (!wb_map_holds(map, changes[i].tile))
            return WB_OUT_OF_RANGE;
        order[i] = (wb_keyed){wb_map_index(map, changes[i].tile), i};
    }
    wb_sort(order, count);

    wb_flips flips = {tiles, tiles + count, 0, 0};
    size_t distinct = 0;
    for (size_t i = 0; i < count;) {
        const uint64_t index = order[i].key;
        const wb_cell tile = changes[order[i].value].tile;
        int64_t change = 0;
        for (; i < count && order[i].key == index; i++)
            change += changes[order[i].value].blockers;
        uint32_t before;
        const wb_status status = plan_change(map, tile, change, &before);
        if (status != WB_OK)
            return status;
        const uint32_t after = before + (uint32_t)change;
        if (!before && after)
            tiles[flips.closed_count++] = tile;
        if (before && !after)
            tiles[count + flips.opened_count++] = tile;
        order[distinct++] = (wb_keyed){index, after};
    }
    const bool is_large = flips.closed_count + flips.opened_count > MOST_UNESTIMATED;
    const wb_status status = flip(map, &flips, is_large && map->ledger.in_order, events);
    map->ledger.most_new_slots = SIZE_MAX;
    for (size_t i = 0; status == WB_OK && i < distinct; i++)
        set_blockers(map, (size_t)order[i].key, order[i].value);
    return status;
}

wb_status wb_compartments_edit(wb_compartments *map, const wb_blocker_change *changes, size_t count,
                               wb_compartment_events *events) {
    if (events)
        *events = (wb_compartment_events){};
    if (!map || (count && !changes))
        return WB_INVALID_ARGUMENT;
    if (count > UINT32_MAX)
        return WB_TOO_LARGE;
    return count == 1 ? edit_one(map, &changes->tile, changes->blockers, events)
                      : edit_many(map, changes, count, events);
}

wb_status wb_compartments_add_blocker(wb_compartments *map, wb_cell tile,
                                      wb_compartment_events *events) {
    return wb_compartments_edit(map, &(wb_blocker_change){tile, 1}, 1, events);
}

wb_status wb_compartments_remove_blocker(wb_compartments *map, wb_cell tile,
                                         wb_compartment_events *events) {
    return wb_compartments_edit(map, &(wb_blocker_change){tile, -1}, 1, events);
}
