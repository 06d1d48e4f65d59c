/* What the kernels with a slot for every tile share. The array has a blocked margin, so that a
 * neighbour is an offset and needs no test of bounds. */
#ifndef WB_COMPARTMENTS_FLAT_H
#define WB_COMPARTMENTS_FLAT_H

#include "compartments/ring.h"

#include <worldbench/compartments_kernel.h>

typedef struct wb_flat {
    wb_context *context;
    wb_ledger *ledger;
    wb_topology topology;
    wb_ring_shape shape;
    size_t stride;
    wb_ledger_slot *slots; /* at tile (0, 0) */
    wb_cell *queue;        /* with room for every tile */
} wb_flat;

/* How many of the context's buffers wb_flat_build takes. */
constexpr int WB_FLAT_BUFFERS = 3;

/* Slots that no ledger gives out, for marking tiles. */
#define WB_FLAT_MARK(side) (UINT32_MAX - (side))

static inline wb_ledger_slot *wb_flat_at(const wb_flat *flat, wb_cell tile) {
    return flat->slots + (ptrdiff_t)(int32_t)tile.y * (ptrdiff_t)flat->stride + (int32_t)tile.x;
}

/* The functions of a kernel whose state is a wb_flat. */
#define WB_FLAT_FUNCTIONS(edit)                                                                    \
    {wb_flat_build,          edit,    wb_flat_find, wb_flat_find_row, wb_flat_connected,           \
     wb_flat_connected_each, nullptr, nullptr}

wb_status wb_flat_build(wb_context *context, const wb_compartments_job *job, void **state);
wb_ledger_slot wb_flat_find(const void *state, wb_cell tile);
void wb_flat_find_row(const void *state, wb_cell first, size_t count, wb_ledger_slot *slots);
bool wb_flat_connected(const void *state, wb_cell one, wb_cell other);
void wb_flat_connected_each(const void *state, const wb_cell *tiles, size_t pairs, bool *connected);

/* Gives a new slot to all tiles that can be reached from `seed` within its present one. Leaves them
 * in the queue, and returns how many they are. */
uint32_t wb_flat_flood(wb_flat *flat, wb_cell seed, wb_ledger_slot slot);

/* Opens tiles one by one, flooding the smaller compartments with the slot of the largest. */
void wb_flat_open(wb_flat *flat, const wb_flips *flips);

/* Blocks a tile, and returns the slot that it had. */
wb_ledger_slot wb_flat_block(wb_flat *flat, wb_cell tile);

#endif
