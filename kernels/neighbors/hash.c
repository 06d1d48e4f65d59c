/* The usual spatial hash: a bucket for each cell that has units, found in a table under the cell's
 * two numbers packed into one key. A query looks up its own cell and the ring round it, or more
 * rings for a larger radius. The whole key is compared, so no two cells share a bucket. */
#include "neighbors/plain.h"

enum { CELLS = WB_PLAIN_BUFFERS, SLOTS, ENDS };

/* Marks an empty slot. No coordinate has so low a cell. */
constexpr uint64_t NO_CELL = UINT64_C(0x8080808080808080);

typedef struct spatial_hash {
    wb_plain plain;
    uint64_t *cells; /* of each slot */
    uint32_t *ends;
    unsigned bits;
    float scale;
} spatial_hash;

static int32_t cell_of(const spatial_hash *h, float coordinate) {
    return wb_endless_cell(coordinate * h->scale);
}

static uint64_t packed(int32_t column, int32_t row) {
    return (uint64_t)(uint32_t)row << 32 | (uint32_t)column;
}

/* The cell's own slot, or else an empty one, by linear probing. */
static uint32_t slot_of(const spatial_hash *h, uint64_t cell) {
    uint64_t slot = cell * 0x9E3779B97F4A7C15 >> (64 - h->bits);
    while (h->cells[slot] != cell && h->cells[slot] != NO_CELL)
        slot = (slot + 1) & wb_low_bits(h->bits);
    return (uint32_t)slot;
}

static void search(const wb_plain *plain, wb_vec2 point, float reach, wb_stretch_visitor *visit,
                   void *argument) {
    const spatial_hash *h = (const spatial_hash *)plain;
    const int32_t left = cell_of(h, point.x - reach);
    const int32_t right = cell_of(h, point.x + reach);
    const int32_t top = cell_of(h, point.y - reach);
    const int32_t bottom = cell_of(h, point.y + reach);
    if (((int64_t)right - left + 1) * ((int64_t)bottom - top + 1) > plain->count) {
        visit(argument, 0, plain->count);
        return;
    }
    for (int32_t row = top; row <= bottom; row++) {
        for (int32_t column = left; column <= right; column++) {
            const uint32_t *end = h->ends + slot_of(h, packed(column, row));
            visit(argument, end[-1], *end);
        }
    }
}

static wb_status build(wb_context *context, const wb_neighbors_job *job, void **state) {
    spatial_hash *h = wb_plain_start(context, job, sizeof *h, search, state);
    const unsigned bits = 64 - (unsigned)__builtin_clzll(job->count + job->count / 2);
    const size_t size = (size_t)1 << bits;
    uint32_t *slots = nullptr;
    if (!h || !WB_KEEP(context, CELLS, h->cells, size) ||
        !WB_KEEP(context, ENDS, h->ends, size + 1) || !WB_KEEP(context, SLOTS, slots, job->count))
        return WB_OUT_OF_MEMORY;
    h->bits = bits;
    h->scale = 1 / h->plain.side;
    h->ends++;
    memset(h->cells, (uint8_t)NO_CELL, size * sizeof *h->cells);
    for (uint32_t id = 0; id < job->count; id++) {
        const uint64_t cell =
            packed(cell_of(h, job->positions[id].x), cell_of(h, job->positions[id].y));
        slots[id] = slot_of(h, cell);
        h->cells[slots[id]] = cell;
    }
    wb_plain_sort(&h->plain, job, slots, h->ends, size);
    return WB_OK;
}

const wb_kernel wb_neighbors_hash = {
    .spec = "neighbors",
    .name = "hash",
    .summary = "buckets in a hash table, under a packed cell key",
    .functions = &(const wb_neighbors_functions)WB_PLAIN_FUNCTIONS(build),
};
