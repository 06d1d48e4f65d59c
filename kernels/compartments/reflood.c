/* The classic way of games. Opening a tile floods the smaller compartments with the largest's slot.
 * Closing one floods its whole compartment again, to see whether it still hangs together, so that
 * costs O(area) even where nothing changes. */
#include "compartments/flat.h"

static void close_tile(wb_flat *flat, wb_cell tile) {
    const wb_ledger_slot slot = wb_flat_block(flat, tile);
    uint32_t unseen = wb_ledger_area(flat->ledger, slot);
    for (int k = 0; k < flat->topology.degree && unseen; k++) {
        const wb_cell seed = wb_step(&flat->topology, tile, k);
        if (*wb_flat_at(flat, seed) != slot)
            continue;
        const uint32_t area = wb_flat_flood(flat, seed, WB_FLAT_MARK(0));
        unseen -= area;
        const wb_ledger_slot own = unseen ? wb_ledger_split(flat->ledger, slot, area) : slot;
        for (uint32_t i = 0; i < area; i++)
            *wb_flat_at(flat, flat->queue[i]) = own;
    }
}

static wb_status edit(void *state, const wb_flips *flips) {
    for (size_t i = 0; i < flips->closed_count; i++)
        close_tile(state, flips->closed[i]);
    wb_flat_open(state, flips);
    return WB_OK;
}

const wb_kernel wb_compartments_reflood = {
    .spec = "compartments",
    .name = "reflood",
    .summary = "merges the smaller into the larger; floods a compartment again when a tile closes",
    .features = WB_COMPARTMENTS_ALL,
    .functions = &(const wb_compartments_functions)WB_FLAT_FUNCTIONS(edit),
};
