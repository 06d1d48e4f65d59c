/* The contract of compartments.h, followed to the letter and without any of the library's code. */
#ifndef TESTS_COMPARTMENTS_MODEL_H
#define TESTS_COMPARTMENTS_MODEL_H

#include "kernels/label/oracle.h"

#include <worldbench/compartments.h>

constexpr int MODEL_GASES = 3;
constexpr int MODEL_IDS = 1 << 16;
constexpr int MODEL_EVENTS = 1 << 12;

typedef struct model {
    sample now;
    uint8_t *blockers;
    wb_compartment_id *ids; /* of each tile */
    wb_compartment_id next_id;
    uint64_t gas[MODEL_IDS][MODEL_GASES];
    wb_compartment_event events[MODEL_EVENTS];
    size_t event_count;
} model;

/* Takes over the blockers. Each compartment gets some gas. */
model *model_new(uint32_t width, uint32_t height, wb_adjacency adjacency, uint8_t *blockers);
void model_edit(model *m, const wb_blocker_change *changes, size_t count);
void model_free(model *m);

#endif
