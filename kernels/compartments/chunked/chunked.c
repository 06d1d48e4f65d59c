/* The queries of `chunked`, and its descriptor. */
#include "compartments/chunked/chunked.h"

static wb_slot find(const void *state, wb_cell tile) {
    const chunked *c = state;
    return c->tower.nodes[wb_tower_root(&c->tower, node_at(c, tile))].slot;
}

static void find_row(const void *state, wb_cell first, size_t count, wb_slot *slots) {
    const chunked *c = state;
    for (size_t i = 0; i < count; i++)
        slots[i] = node_at(c, (wb_cell){first.x + (uint32_t)i, first.y});
    for (size_t i = 0; i < count; i++)
        slots[i] = c->tower.nodes[wb_tower_root(&c->tower, slots[i])].slot;
}

/* A batch climbs level by level, so that many loads are on their way at once. */
static void connected(const void *state, const wb_cell *tiles, size_t pairs, bool *answers) {
    enum { BATCH = 128 };
    const chunked *c = state;
    const uint32_t *parents = c->tower.parents;
    uint32_t nodes[2 * BATCH];
    for (size_t done = 0; done < pairs; done += BATCH, tiles += 2 * BATCH) {
        const size_t count = WB_MIN(pairs - done, BATCH);
        for (size_t i = 0; i < 2 * count; i++)
            nodes[i] = tiles[i].x < c->width && tiles[i].y < c->height ? node_at(c, tiles[i]) : 0;
        for (unsigned level = 0; level < c->tower.height; level++)
            for (size_t i = 0; i < 2 * count; i++)
                nodes[i] = parents[nodes[i]];
        for (size_t i = 0; i < count; i++)
            answers[done + i] = (nodes[2 * i] == nodes[2 * i + 1]) & (nodes[2 * i] != 0);
    }
}

const wb_compartments_functions chunked_functions = {chunked_build, chunked_edit, find,
                                                     find_row,      connected,    NULL};

const wb_kernel WB_PER_ISA(wb_compartments_chunked) = {
    .spec = "compartments",
    .name = "chunked",
    .summary = "bit-packed chunks under a tower of ever coarser graphs",
    .isa = WB_VARIANT_ISA,
    .features = WB_COMPARTMENTS_ALL,
    .functions = &chunked_functions,
};
