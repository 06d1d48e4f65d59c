/* The spec `compartments`: keep the connected regions of a map, and their gas, current as walls
 * open and close.
 *
 * A tile holds 0 to WB_MAX_BLOCKERS blockers, and is open when it holds none. Open tiles that touch
 * form a compartment. A new map numbers them from 1 in raster order of their first tiles, as
 * label.h does. Later ids count on from there, and none is used twice.
 *
 * An edit, of one tile or many, is one net change. Only the map before and the map after matter:
 *
 *   - A *piece* is the tiles of one old compartment that are still open and lie in one new
 *     compartment. Its area counts those tiles alone.
 *   - New compartments are *ranked* by their first tile, in raster order, among the tiles that
 *     opened or that touch one that opened or closed.
 *
 * 1. Old compartments are taken by rising id. One without a piece is DESTROYED. Otherwise its
 *    largest piece keeps its id; of equals, that of the first rank. The others are SPLIT off in
 *    order of rank. Each gets the next id and, of each gas, floor(amount * its area / the area of
 *    all the pieces). The piece that keeps the id keeps the rest.
 * 2. New compartments are taken by rank. One without a piece is CREATED, with the next id and no
 *    gas. Otherwise it has the id of its largest piece; of equals, the lowest id. The others are
 *    MERGED into it by rising id, with their gas.
 *
 * Events come in that order. Every kernel gives the same ids, events and gas.
 *
 * A call that fails changes nothing. Calls that take a const map may run on several threads at
 * once. */
#ifndef WORLDBENCH_COMPARTMENTS_H
#define WORLDBENCH_COMPARTMENTS_H

#include <worldbench/core.h>

WB_BEGIN_API

#define WB_MAX_BLOCKERS 255
#define WB_MAX_GASES 8

/* 0 is no compartment. */
typedef uint64_t wb_compartment_id;

typedef struct wb_compartments wb_compartments;

typedef struct wb_compartments_options {
    wb_options common;
    wb_adjacency adjacency; /* default 4-connected; wrapping is WB_UNSUPPORTED */
    uint32_t gases;         /* 0 to WB_MAX_GASES; default 4 */
} wb_compartments_options;

wb_compartments_options wb_compartments_default_options(void);

/* Makes a map without gas. A cell that is not zero is an open tile, and any other has one blocker.
 * `options` may be NULL for the defaults. The grid is not kept. On failure *map is NULL. */
wb_status wb_compartments_build(const wb_compartments_options *options, const wb_grid *open,
                                wb_compartments **map);

/* The same from a grid whose cells are the numbers of blockers. */
wb_status wb_compartments_build_from_blockers(const wb_compartments_options *options,
                                              const wb_grid *blockers, wb_compartments **map);

/* Accepts NULL. */
void wb_compartments_destroy(wb_compartments *map);

/* Edits */

typedef enum wb_compartment_event_kind : uint32_t {
    WB_COMPARTMENT_CREATED,
    WB_COMPARTMENT_MERGED,    /* `id` ends, and its tiles and gas go to `other` */
    WB_COMPARTMENT_SPLIT,     /* `id` begins, with tiles and gas from `other` */
    WB_COMPARTMENT_DESTROYED, /* `id` ends, and its gas is lost */
} wb_compartment_event_kind;

typedef struct wb_compartment_event {
    wb_compartment_event_kind kind;
    uint32_t area; /* of the piece or of the created compartment; 0 if destroyed */
    wb_compartment_id id, other;
    uint64_t gas[WB_MAX_GASES]; /* what moved or was lost */
} wb_compartment_event;

/* Valid until the map is next edited or destroyed. */
typedef struct wb_compartment_events {
    const wb_compartment_event *events;
    size_t count;
} wb_compartment_events;

typedef struct wb_blocker_change {
    wb_cell tile;
    int32_t blockers; /* to add, or if negative to remove */
} wb_blocker_change;

/* Applies the sum of each tile's changes, so their order does not matter. WB_OUT_OF_RANGE if a tile
 * is outside the grid, or would be left with under 0 or over WB_MAX_BLOCKERS blockers. `events` may
 * be NULL.
 *
 * So that it cannot fail halfway, an edit first reserves what it may need, and keeps it. For up to
 * 4,096 tiles that open or close, that is the worst case of 1 to 3 KB each. A larger edit takes
 * about 80 bytes a change, and 300 for each compartment that it might split off or create, judging
 * by the 3x3 round each tile. */
wb_status wb_compartments_edit(wb_compartments *map, const wb_blocker_change *changes, size_t count,
                               wb_compartment_events *events);

/* Edits of one change. */
wb_status wb_compartments_add_blocker(wb_compartments *map, wb_cell tile,
                                      wb_compartment_events *events);
wb_status wb_compartments_remove_blocker(wb_compartments *map, wb_cell tile,
                                         wb_compartment_events *events);

/* Queries. The map must not be NULL. A tile outside the grid counts as having one blocker.
 * The two that end in `_each` are false, and write nothing, if their output overlaps the tiles. */

uint32_t wb_compartments_width(const wb_compartments *map);
uint32_t wb_compartments_height(const wb_compartments *map);
uint32_t wb_compartments_count(const wb_compartments *map);
uint32_t wb_compartments_blockers(const wb_compartments *map, wb_cell tile);

/* 0 for a blocked tile. */
wb_compartment_id wb_compartments_at(const wb_compartments *map, wb_cell tile);
bool wb_compartments_at_each(const wb_compartments *map, const wb_cell *tiles, size_t count,
                             wb_compartment_id *ids);

/* A blocked tile connects to nothing, not even to itself. In a batch, which is faster, pair i is
 * tiles[2 * i] and tiles[2 * i + 1]. */
bool wb_compartments_connected(const wb_compartments *map, wb_cell one, wb_cell other);
bool wb_compartments_connected_each(const wb_compartments *map, const wb_cell *tiles, size_t pairs,
                                    bool *connected);

/* 0 if no compartment has this id now. */
uint32_t wb_compartments_area(const wb_compartments *map, wb_compartment_id id);

/* Writes the id of tile (x, y) to ids[y * stride + x]; a stride of 0 means the width. */
wb_status wb_compartments_export(const wb_compartments *map, wb_compartment_id *ids, size_t stride);

/* Writes every id, in rising order. WB_NO_ROOM if the capacity is under the count. */
wb_status wb_compartments_list(wb_compartments *map, wb_compartment_id *ids, size_t capacity);

/* Writes a compartment's tiles in raster order, in time that follows its area. WB_NOT_FOUND, or
 * WB_NO_ROOM if the capacity is under the area. */
wb_status wb_compartments_tiles(wb_compartments *map, wb_compartment_id id, wb_cell *tiles,
                                size_t capacity);

/* Gas. Each call can give WB_NOT_FOUND for the id, and WB_OUT_OF_RANGE for the gas's number. */

wb_status wb_compartments_gas(const wb_compartments *map, wb_compartment_id id, uint32_t gas,
                              uint64_t *amount);

/* WB_OUT_OF_RANGE if the whole map would hold more than UINT64_MAX of it. So no merge overflows. */
wb_status wb_compartments_add_gas(wb_compartments *map, wb_compartment_id id, uint32_t gas,
                                  uint64_t amount);

/* Takes `wanted`, or all there is if that is less. `taken` may be NULL. */
wb_status wb_compartments_take_gas(wb_compartments *map, wb_compartment_id id, uint32_t gas,
                                   uint64_t wanted, uint64_t *taken);

/* Saving. The bytes hold the adjacency, blockers, ids, next id and gas, and are the same for every
 * kernel and machine. */

size_t wb_compartments_saved_bytes(const wb_compartments *map);

/* WB_NO_ROOM if the capacity is under wb_compartments_saved_bytes. */
wb_status wb_compartments_save(wb_compartments *map, void *bytes, size_t capacity);

/* Makes a map that goes on exactly as the saved one would. `options` may be NULL. WB_DAMAGED unless
 * the bytes start with one whole saved map. On failure *map is NULL. */
wb_status wb_compartments_restore(const wb_options *options, const void *bytes, size_t size,
                                  wb_compartments **map);

WB_END_API

#endif
