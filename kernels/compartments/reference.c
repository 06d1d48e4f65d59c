/* Relabels everything: after the tiles close, and again after they open, it floods every
 * compartment on the map and tells the ledger what it finds. O(tiles) an edit. */
#include "compartments/flat.h"

#include <string.h>

constexpr int OLD_SLOTS = WB_FLAT_BUFFERS;

/* The slot for a region whose `area` tiles are in the queue, given the slots that they had. */
static wb_ledger_slot account_for(const wb_flat *flat, const wb_flat *old, uint32_t area) {
    const wb_ledger_slot slot = *wb_flat_at(old, flat->queue[0]);
    if (area < wb_ledger_area(flat->ledger, slot))
        return wb_ledger_split(flat->ledger, slot, area);
    for (uint32_t i = 1; i < area; i++) {
        const wb_ledger_slot other = *wb_flat_at(old, flat->queue[i]);
        if (other != slot && wb_ledger_area(flat->ledger, other))
            wb_ledger_merge(flat->ledger, slot, other);
    }
    return slot;
}

static void relabel(wb_flat *flat, wb_ledger_slot *old_slots, size_t count) {
    wb_flat old = *flat;
    old.slots = memcpy(old_slots, flat->slots, count * sizeof *old_slots);
    for (size_t i = 0; i < count; i++)
        flat->slots[i] = old_slots[i] ? WB_FLAT_MARK(0) : 0;
    for (wb_cell tile = {0, 0}; tile.y < (uint32_t)flat->topology.height; tile.y++) {
        for (tile.x = 0; tile.x < (uint32_t)flat->topology.width; tile.x++) {
            if (*wb_flat_at(flat, tile) != WB_FLAT_MARK(0))
                continue;
            const uint32_t area = wb_flat_flood(flat, tile, WB_FLAT_MARK(1));
            const wb_ledger_slot slot = account_for(flat, &old, area);
            for (uint32_t i = 0; i < area; i++)
                *wb_flat_at(flat, flat->queue[i]) = slot;
        }
    }
}

static wb_status edit(void *state, const wb_flips *flips) {
    wb_flat *flat = state;
    const size_t count = flat->stride * (size_t)flat->topology.height;
    wb_ledger_slot *old_slots =
        wb_scratch_array(flat->context, OLD_SLOTS, count, sizeof *old_slots);
    if (!old_slots)
        return WB_OUT_OF_MEMORY;
    for (size_t i = 0; i < flips->closed_count; i++)
        wb_flat_block(flat, flips->closed[i]);
    if (flips->closed_count)
        relabel(flat, old_slots, count);
    for (size_t i = 0; i < flips->opened_count; i++) {
        const wb_ledger_slot slot = wb_ledger_create(flat->ledger);
        wb_ledger_grow(flat->ledger, slot);
        *wb_flat_at(flat, flips->opened[i]) = slot;
    }
    if (flips->opened_count)
        relabel(flat, old_slots, count);
    return WB_OK;
}

/* Here every tile that opens takes a slot, so the ledger is told that blocks are 1x1. */
static wb_status build(wb_context *context, const wb_compartments_job *job, void **state) {
    const wb_status status = wb_flat_build(context, job, state);
    wb_ledger_promise_order(job->ledger, 1);
    return status;
}

const wb_kernel wb_compartments_reference = {
    .spec = "compartments",
    .name = "reference",
    .summary = "floods the whole map again after every edit",
    .features = WB_COMPARTMENTS_ALL,
    .functions = &(const wb_compartments_functions){build, edit, wb_flat_find, wb_flat_find_row,
                                                    wb_flat_connected,
                                                    .connected_each = wb_flat_connected_each},
};
