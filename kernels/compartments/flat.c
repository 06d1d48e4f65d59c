#include "compartments/flat.h"

#include "compartments/labeling.h"
#include "core/invariants.h"

#include <string.h>

enum { STATE, SLOTS, QUEUE };

static wb_status label_first(wb_flat *flat, const wb_compartments_job *job) {
    wb_labeler *labeler;
    wb_label_result result = {};
    wb_status status = wb_labeler_for(flat->context, job, "auto", true, &labeler);
    if (status == WB_OK)
        status = wb_label_run(labeler, &job->open, flat->slots, flat->stride, &result);
    for (uint32_t label = 1; label <= result.count && status == WB_OK; label++)
        if (!wb_ledger_found(flat->ledger, (uint32_t)result.regions[label - 1].area,
                             wb_first_cell(&result, label, flat->slots, flat->stride)))
            status = WB_OUT_OF_MEMORY;
    wb_label_destroy(labeler);
    return status;
}

wb_status wb_flat_build(wb_context *context, const wb_compartments_job *job, void **state) {
    const size_t width = job->open.width;
    const size_t height = job->open.height;
    /* One blocked column serves both sides. */
    const size_t stride = width + 1;
    wb_flat *flat = wb_scratch(context, STATE, sizeof *flat);
    wb_ledger_slot *slots =
        wb_scratch_array(context, SLOTS, ((height + 2) * stride + 1), sizeof *slots);
    wb_cell *queue = wb_scratch_array(context, QUEUE, width * height, sizeof *queue);
    if (!flat || !slots || !queue)
        return WB_OUT_OF_MEMORY;
    *flat = (wb_flat){context, job->ledger, .stride = stride, slots + stride + 1, queue};
    wb_topology_init(&flat->topology, job->adjacency, job->open.width, job->open.height);
    flat->shape = wb_ring_shape_of(&flat->topology);
    memset(slots, 0, (stride + 1) * sizeof *slots);
    memset(flat->slots + height * stride, 0, stride * sizeof *slots);
    for (size_t y = 0; y < height; y++)
        flat->slots[y * stride + width] = 0;
    *state = flat;
    wb_ledger_promise_order(job->ledger, 0);
    return label_first(flat, job);
}

wb_ledger_slot wb_flat_find(const void *state, wb_cell tile) {
    return *wb_flat_at(state, tile);
}

void wb_flat_find_row(const void *state, wb_cell first, size_t count, wb_ledger_slot *slots) {
    memcpy(slots, wb_flat_at(state, first), count * sizeof *slots);
}

bool wb_flat_connected(const void *state, wb_cell one, wb_cell other) {
    const wb_ledger_slot slot = *wb_flat_at(state, one);
    return (slot == *wb_flat_at(state, other)) & (slot != 0);
}

static wb_ledger_slot slot_anywhere(const wb_flat *flat, wb_cell tile) {
    const bool inside =
        tile.x < (uint32_t)flat->topology.width && tile.y < (uint32_t)flat->topology.height;
    return inside ? *wb_flat_at(flat, tile) : 0;
}

void wb_flat_connected_each(const void *state, const wb_cell *tiles, size_t pairs,
                            bool *connected) {
    for (size_t i = 0; i < pairs; i++) {
        const wb_ledger_slot slot = slot_anywhere(state, tiles[2 * i]);
        connected[i] = (slot == slot_anywhere(state, tiles[2 * i + 1])) & (slot != 0);
    }
}

uint32_t wb_flat_flood(wb_flat *flat, wb_cell seed, wb_ledger_slot slot) {
    const wb_ledger_slot old = *wb_flat_at(flat, seed);
    WB_ASSERT(old != 0 && old != slot);
    *wb_flat_at(flat, seed) = slot;
    flat->queue[0] = seed;
    uint32_t count = 1;
    for (uint32_t next = 0; next < count; next++) {
        const wb_cell from = flat->queue[next];
        for (int k = 0; k < flat->topology.degree; k++) {
            const wb_cell tile = wb_step(&flat->topology, from, k);
            if (*wb_flat_at(flat, tile) == old) {
                *wb_flat_at(flat, tile) = slot;
                flat->queue[count++] = tile;
            }
        }
    }
    return count;
}

static void open_tile(wb_flat *flat, wb_cell tile) {
    WB_ASSERT(*wb_flat_at(flat, tile) == 0);
    wb_ledger_slot largest = 0;
    for (int k = 0; k < flat->topology.degree; k++) {
        const wb_ledger_slot slot = *wb_flat_at(flat, wb_step(&flat->topology, tile, k));
        if (slot && slot != largest &&
            wb_ledger_area(flat->ledger, slot) > wb_ledger_area(flat->ledger, largest))
            largest = slot;
    }
    if (!largest)
        largest = wb_ledger_create(flat->ledger);
    for (int k = 0; k < flat->topology.degree; k++) {
        const wb_cell neighbor = wb_step(&flat->topology, tile, k);
        const wb_ledger_slot slot = *wb_flat_at(flat, neighbor);
        if (slot && slot != largest) {
            wb_flat_flood(flat, neighbor, largest);
            wb_ledger_merge(flat->ledger, largest, slot);
        }
    }
    *wb_flat_at(flat, tile) = largest;
    wb_ledger_grow(flat->ledger, largest);
}

void wb_flat_open(wb_flat *flat, const wb_flips *flips) {
    for (size_t i = 0; i < flips->opened_count; i++)
        open_tile(flat, flips->opened[i]);
}

wb_ledger_slot wb_flat_block(wb_flat *flat, wb_cell tile) {
    const wb_ledger_slot slot = *wb_flat_at(flat, tile);
    *wb_flat_at(flat, tile) = 0;
    wb_ledger_shrink(flat->ledger, slot, tile);
    return slot;
}
