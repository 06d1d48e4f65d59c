/* Chunks of 64x64 tiles as bit masks, under the tower of tower.h.
 *
 * An edit takes the 3x3 test, then floods whole rows of one chunk at a time, and only then climbs
 * the tower. A query reads the tile's node and climbs to its root. No edit rewrites more than one
 * chunk's tiles. */
#ifndef WB_COMPARTMENTS_CHUNKED_H
#define WB_COMPARTMENTS_CHUNKED_H

#include "compartments/chunked/tower.h"
#include "compartments/ring.h"
#include "core/simd.h"

/* A flood within a chunk. Rows count from 1, and all is zero between floods. */
typedef struct chunk_flood {
    uint64_t reached[WB_CHUNK + 2];
    uint64_t offered[WB_CHUNK + 2]; /* open tiles next to reached ones */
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
    wb_tower tower;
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
    return c->pairs + tile.y * c->pair_stride + tile.x / 2;
}

/* 0 if the tile is blocked. */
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
