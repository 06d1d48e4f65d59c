/* A kernel with a slot for each tile, which floods round every tile that flips. */
#include "mutants.h"

#include <worldbench/compartments_kernel.h>

typedef enum fault {
    NONE,
    IGNORES_THE_STRIDE,
    OPENS_ONLY_1_AND_255,
    NUMBERS_BY_COLUMNS,
    NEVER_SPLITS,
    NEVER_SPLITS_AT_A_CORNER,
    COUNTS_A_TILE_TWICE,
    DOES_NOT_REPORT_A_MERGE,
    OPENS_ONLY_THE_FIRST_256,
    CONNECTS_WALLS,
    CLAMPS_OUTSIDE_TILES,
    ANSWERS_IN_FOURS,
} fault;

typedef struct map {
    fault fault;
    wb_ledger *ledger;
    uint32_t width, height;
    bool has_diagonals;
    wb_ledger_slot *slots;
    wb_cell *queue;
} map;

constexpr wb_ledger_slot MARK = UINT32_MAX;

static wb_ledger_slot *slot_at(const map *m, wb_cell tile) {
    return &m->slots[(size_t)tile.y * m->width + tile.x];
}

static wb_ledger_slot find(const void *state, wb_cell tile) {
    const map *m = state;
    return tile.x < m->width && tile.y < m->height ? *slot_at(m, tile) : 0;
}

static int degree(const map *m) {
    return m->has_diagonals ? 8 : 4;
}

static wb_cell neighbour(wb_cell tile, int k) {
    static const int steps[8][2] = {{1, 0}, {0, 1},  {-1, 0}, {0, -1},
                                    {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    return (wb_cell){tile.x + (uint32_t)steps[k][0], tile.y + (uint32_t)steps[k][1]};
}

/* Gives another slot to the seed and all that it reaches within its own. Returns their count. */
static uint32_t flood(const map *m, wb_cell seed, wb_ledger_slot slot) {
    const wb_ledger_slot old = find(m, seed);
    uint32_t count = 0;
    *slot_at(m, m->queue[count++] = seed) = slot;
    for (uint32_t next = 0; next < count; next++)
        for (int k = 0; k < degree(m); k++)
            if (find(m, neighbour(m->queue[next], k)) == old)
                *slot_at(m, m->queue[count++] = neighbour(m->queue[next], k)) = slot;
    return count;
}

static wb_status build_with(fault f, wb_context *context, const wb_compartments_job *job,
                            void **state) {
    const wb_grid *grid = &job->open;
    const uint32_t tiles = grid->width * grid->height;
    map *m = wb_scratch(context, 0, sizeof *m);
    wb_ledger_slot *slots = wb_scratch(context, 1, tiles * sizeof *slots);
    wb_cell *queue = wb_scratch(context, 2, tiles * sizeof *queue);
    if (!m || !slots || !queue)
        return WB_OUT_OF_MEMORY;
    *m = (map){
        f,     job->ledger, grid->width, grid->height, job->adjacency.connectivity == WB_CONNECT_8,
        slots, queue};
    *state = m;
    const size_t stride = f == IGNORES_THE_STRIDE ? m->width : grid->stride;
    for (uint32_t i = 0; i < tiles; i++) {
        const uint8_t cell = ((const uint8_t *)grid->cells)[i / m->width * stride + i % m->width];
        const bool is_open = f == OPENS_ONLY_1_AND_255 ? cell == 1 || cell == 255 : cell;
        slots[i] = is_open ? MARK : 0;
    }
    for (uint32_t i = 0, count = 0; i < tiles; i++) {
        const wb_cell tile = f == NUMBERS_BY_COLUMNS ? (wb_cell){i / m->height, i % m->height}
                                                     : (wb_cell){i % m->width, i / m->width};
        if (find(m, tile) == MARK && !wb_ledger_found(m->ledger, flood(m, tile, ++count), tile))
            return WB_OUT_OF_MEMORY;
    }
    return WB_OK;
}

static void close_tile(const map *m, wb_cell tile) {
    const wb_ledger_slot slot = find(m, tile);
    *slot_at(m, tile) = 0;
    wb_ledger_shrink(m->ledger, slot, tile);
    const int sides = m->fault == NEVER_SPLITS_AT_A_CORNER ? 4 : degree(m);
    for (int k = 0; k < sides && m->fault != NEVER_SPLITS; k++) {
        if (find(m, neighbour(tile, k)) != slot)
            continue;
        const uint32_t area = flood(m, neighbour(tile, k), MARK);
        const bool is_rest = area == wb_ledger_area(m->ledger, slot);
        flood(m, neighbour(tile, k), is_rest ? slot : wb_ledger_split(m->ledger, slot, area));
        if (is_rest)
            return;
    }
}

static void open_tile(const map *m, wb_cell tile) {
    wb_ledger_slot slot = 0;
    for (int k = 0; k < degree(m); k++) {
        const wb_ledger_slot other = find(m, neighbour(tile, k));
        slot = slot ? slot : other;
        if (!other || other == slot)
            continue;
        flood(m, neighbour(tile, k), slot);
        if (m->fault != DOES_NOT_REPORT_A_MERGE)
            wb_ledger_merge(m->ledger, slot, other);
    }
    *slot_at(m, tile) = slot = slot ? slot : wb_ledger_create(m->ledger);
    wb_ledger_grow(m->ledger, slot);
    if (m->fault == COUNTS_A_TILE_TWICE)
        wb_ledger_grow(m->ledger, slot);
}

static wb_status edit(void *state, const wb_flips *flips) {
    const map *m = state;
    for (size_t i = 0; i < flips->closed_count; i++)
        close_tile(m, flips->closed[i]);
    for (size_t i = 0; i < flips->opened_count; i++)
        if (i < 256 || m->fault != OPENS_ONLY_THE_FIRST_256)
            open_tile(m, flips->opened[i]);
    return WB_OK;
}

static wb_ledger_slot find_for_query(const map *m, wb_cell tile) {
    if (m->fault == CLAMPS_OUTSIDE_TILES && tile.x >= m->width)
        tile.x = m->width - 1;
    return find(m, tile);
}

static void connected_each(const void *state, const wb_cell *tiles, size_t pairs, bool *connected) {
    const map *m = state;
    for (size_t i = 0; i < (m->fault == ANSWERS_IN_FOURS ? pairs / 4 * 4 : pairs); i++) {
        const wb_ledger_slot slot = find_for_query(m, tiles[2 * i]);
        connected[i] =
            (slot || m->fault == CONNECTS_WALLS) && slot == find_for_query(m, tiles[2 * i + 1]);
    }
}

#define KERNEL(name, fault)                                                                        \
    static wb_status build_##fault(wb_context *c, const wb_compartments_job *job, void **state) {  \
        return build_with(fault, c, job, state);                                                   \
    }                                                                                              \
    static const wb_kernel fault##_kernel = {                                                      \
        "compartments", name, #fault, .features = WB_COMPARTMENTS_ALL & ~WB_COMPARTMENTS_HEX,      \
        .functions = &(const wb_compartments_functions){build_##fault, edit, find,                 \
                                                        .connected_each = connected_each}}

KERNEL("faithful", NONE);
KERNEL("mutant-stride", IGNORES_THE_STRIDE);
KERNEL("mutant-values", OPENS_ONLY_1_AND_255);
KERNEL("mutant-order", NUMBERS_BY_COLUMNS);
KERNEL("mutant-no-split", NEVER_SPLITS);
KERNEL("mutant-corners", NEVER_SPLITS_AT_A_CORNER);
KERNEL("mutant-area", COUNTS_A_TILE_TWICE);
KERNEL("mutant-merge", DOES_NOT_REPORT_A_MERGE);
KERNEL("mutant-large-edit", OPENS_ONLY_THE_FIRST_256);
KERNEL("mutant-walls-connect", CONNECTS_WALLS);
KERNEL("mutant-outside", CLAMPS_OUTSIDE_TILES);
KERNEL("mutant-ragged", ANSWERS_IN_FOURS);

MUTANTS(&NONE_kernel, &IGNORES_THE_STRIDE_kernel, &OPENS_ONLY_1_AND_255_kernel,
        &NUMBERS_BY_COLUMNS_kernel, &NEVER_SPLITS_kernel, &NEVER_SPLITS_AT_A_CORNER_kernel,
        &COUNTS_A_TILE_TWICE_kernel, &DOES_NOT_REPORT_A_MERGE_kernel,
        &OPENS_ONLY_THE_FIRST_256_kernel, &CONNECTS_WALLS_kernel, &CLAMPS_OUTSIDE_TILES_kernel,
        &ANSWERS_IN_FOURS_kernel);
