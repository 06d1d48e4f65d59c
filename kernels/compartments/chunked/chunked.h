/* The kernel `chunked`: bit masks in chunks of 64x64 tiles, under a hierarchy of graphs.
 *
 * A *node* is the tiles that connect within one chunk. Nodes that connect within a larger block
 * share a parent, and so on up to a root for each compartment.
 *
 *     level 1            R                  a query reads each tile's node,
 *                     /  |  \               and climbs to its root
 *     level 0        a - b - c    d
 *     tiles       | aa | bb | cc # dd |     | parts chunks; # is blocked
 *
 * Closing a tile tries three things in turn, and stops at the first that shows its neighbours still
 * connect: the 3x3 test of ring.h; floods in its chunk, a row of 64 tiles at a step; and searches
 * among the nodes of each level. No edit rewrites more than one chunk's tiles.
 *
 * Cost: a query takes O(log side), and an edit O(side) at worst. About 2.4 bytes a tile and up.
 *
 * Source: the searches that take turns are from Even and Shiloach, "An On-Line Edge-Deletion
 * Problem" (1981). stb_connected_components.h keeps regions by chunk too, on two levels. */
#ifndef WB_COMPARTMENTS_CHUNKED_H
#define WB_COMPARTMENTS_CHUNKED_H

#include "compartments/chunked/hierarchy.h"
#include "compartments/ring.h"
#include "core/invariants.h"
#include "core/simd.h"

/* The memory of a flood within a chunk. Rows count from 1, and all is zero between floods. */
typedef struct chunk_flood {
    uint64_t reached[WB_CHUNK + 2];
    uint64_t frontier[WB_CHUNK + 2]; /* open tiles next to reached ones */
} chunk_flood;

typedef struct chunked {
    /* Two tiles side by side connect if both are open, so they share an entry: their node, shifted
     * left by two, and a bit for each that is open. */
    uint32_t *pairs;
    size_t pair_stride;
    uint32_t width, height;
    /* A word for each row of each chunk, and a zero word between chunks. */
    uint64_t *rows;
    size_t chunks_across, chunk_words;
    wb_hierarchy hierarchy;
    wb_ring_shape shape;
    wb_topology topology;
    chunk_flood floods[2];
} chunked;

#define chunked_functions WB_PER_ISA(wb_chunked_functions)
#define chunked_build WB_PER_ISA(wb_chunked_build)
#define chunked_edit WB_PER_ISA(wb_chunked_edit)

extern const wb_compartments_functions chunked_functions;
wb_status chunked_build(wb_context *context, const wb_compartments_job *job, void **state);
wb_status chunked_edit(void *state, const wb_flips *flips);

WB_INLINE uint32_t *pair_at(const chunked *c, wb_cell tile) {
    WB_ASSERT(tile.x < c->width && tile.y < c->height);
    return c->pairs + tile.y * c->pair_stride + tile.x / 2;
}

/* The tile's node, or 0 if it is blocked. */
WB_INLINE uint32_t node_at(const chunked *c, wb_cell tile) {
    const uint32_t pair = *pair_at(c, tile);
    return pair >> 2 & -(pair >> tile.x % 2 & 1);
}

/* The first row of the tile's chunk. */
WB_INLINE uint64_t *chunk_rows(const chunked *c, wb_cell tile) {
    return c->rows + (tile.y / WB_CHUNK * c->chunks_across + tile.x / WB_CHUNK) * c->chunk_words;
}

WB_INLINE wb_cell chunk_corner(wb_cell tile) {
    return (wb_cell){tile.x / WB_CHUNK * WB_CHUNK, tile.y / WB_CHUNK * WB_CHUNK};
}

/* The node of a neighbour if that lies in another chunk, or else 0. */
WB_INLINE uint32_t node_beyond(const chunked *c, wb_cell tile, wb_cell neighbor) {
    const bool beyond = ((tile.x ^ neighbor.x) | (tile.y ^ neighbor.y)) >= WB_CHUNK;
    return beyond && neighbor.x < c->width && neighbor.y < c->height ? node_at(c, neighbor) : 0;
}

#endif
