/* What a kernel of the spec `compartments` implements. The contract is in compartments.h.
 *
 * A kernel knows only which tiles connect. It files each compartment under a *slot*, and tells a
 * *ledger* what happens to them, in whatever steps suit it. From that the library works out the
 * ids, events and gas. Which side of a split or merge keeps the slot does not matter. */
#ifndef WORLDBENCH_COMPARTMENTS_KERNEL_H
#define WORLDBENCH_COMPARTMENTS_KERNEL_H

#include <worldbench/compartments.h>
#include <worldbench/kernel.h>

WB_BEGIN_API

enum wb_compartments_feature : uint32_t {
    WB_COMPARTMENTS_4 = 1 << 0,
    WB_COMPARTMENTS_8 = 1 << 1,
    WB_COMPARTMENTS_HEX = 1 << 2,
    /* It keeps the ledger. One that does not is a yardstick, which only a descriptor selects: its
     * ids tell compartments apart until the next edit, and it has no count, area, event or gas. */
    WB_COMPARTMENTS_LEDGER = 1 << 3,
    WB_COMPARTMENTS_ALL = (1 << 4) - 1,
};

/* 0 is a blocked tile. */
typedef uint32_t wb_ledger_slot;
typedef struct wb_ledger wb_ledger;

/* While building: adds the next compartment in raster order, with any one of its tiles. Slots count
 * from 1. Returns 0 if memory ran out. */
wb_ledger_slot wb_ledger_found(wb_ledger *ledger, uint32_t area, wb_cell tile);

/* While building, and optional: promises to take the tiles of an edit one by one in the order
 * given, and to use a new slot only for a new compartment. Then a large edit reserves much less. A
 * tile on the rim of a block of `block_side` x `block_side` may use one slot more; with 0 none may.
 */
void wb_ledger_promise_order(wb_ledger *ledger, uint32_t block_side);

/* While editing: the most slots that the 3x3 round each tile lets this edit use, under that
 * promise. SIZE_MAX if the edit was too small to be worth counting. */
size_t wb_ledger_most_new_slots(const wb_ledger *ledger);

/* While closing tiles. A split moves `area` tiles to a new slot, at most four times a tile. */
void wb_ledger_shrink(wb_ledger *ledger, wb_ledger_slot slot, wb_cell tile);
wb_ledger_slot wb_ledger_split(wb_ledger *ledger, wb_ledger_slot slot, uint32_t area);

/* While opening tiles. An empty slot may be created once a tile; growing adds one tile. */
wb_ledger_slot wb_ledger_create(wb_ledger *ledger);
void wb_ledger_grow(wb_ledger *ledger, wb_ledger_slot slot);
void wb_ledger_merge(wb_ledger *ledger, wb_ledger_slot kept, wb_ledger_slot emptied);

uint32_t wb_ledger_area(const wb_ledger *ledger, wb_ledger_slot slot);

typedef struct wb_compartments_functions wb_compartments_functions;

/* Validated: the grid has cells and a stride. It lasts only for the call. */
typedef struct wb_compartments_job {
    wb_grid open;
    wb_adjacency adjacency;
    wb_isa isa; /* the caller's cap */
    wb_ledger *ledger;
    wb_compartments_functions *functions; /* the map's own copy, which `build` may specialize */
} wb_compartments_job;

/* Tiles inside the grid that really change, each once. Closing must come first. */
typedef struct wb_flips {
    const wb_cell *closed, *opened;
    size_t closed_count, opened_count;
} wb_flips;

/* The first three are required. */
struct wb_compartments_functions {
    /* The context and the ledger last as long as the state. */
    wb_status (*build)(wb_context *context, const wb_compartments_job *job, void **state);
    /* Gets all the memory that it may need before it changes anything. */
    wb_status (*edit)(void *state, const wb_flips *flips);
    /* The tile is inside the grid. */
    wb_ledger_slot (*find)(const void *state, wb_cell tile);
    /* For `count` tiles from `first` to the right, all inside the grid. */
    void (*find_row)(const void *state, wb_cell first, size_t count, wb_ledger_slot *slots);
    /* Both tiles are inside the grid. */
    bool (*connected)(const void *state, wb_cell one, wb_cell other);
    /* Tiles may lie outside. */
    void (*connected_each)(const void *state, const wb_cell *tiles, size_t pairs, bool *connected);
    /* Called if `build` set the state, even where it failed. */
    void (*destroy)(void *state);
    /* Asked before an edit, in place of `find`. So it may also fetch what the edit will need. */
    bool (*is_open)(const void *state, wb_cell tile);
};

/* Whether the kernel declares the feature for this connectivity. */
bool wb_compartments_supports(const wb_kernel *kernel, wb_connectivity connectivity);

WB_END_API

#endif
