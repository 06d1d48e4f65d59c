/* The queries of `chunked`, and its descriptor. */
#include "compartments/chunked/chunked.h"

static wb_ledger_slot find(const void *state, wb_cell tile) {
    const chunked *c = state;
    return c->hierarchy.nodes[wb_hierarchy_root(&c->hierarchy, node_at(c, tile))].slot;
}

/* Reads the chunk's mask, which is mostly in the cache, and fetches the entry for the edit. */
static bool is_open(const void *state, wb_cell tile) {
    __builtin_prefetch(pair_at(state, tile));
    return chunk_rows(state, tile)[tile.y % WB_CHUNK] >> tile.x % WB_CHUNK & 1;
}

static void find_row(const void *state, wb_cell first, size_t count, wb_ledger_slot *slots) {
    const chunked *c = state;
    for (size_t i = 0; i < count; i++)
        slots[i] = node_at(c, (wb_cell){first.x + (uint32_t)i, first.y});
    for (size_t i = 0; i < count; i++)
        slots[i] = c->hierarchy.nodes[wb_hierarchy_root(&c->hierarchy, slots[i])].slot;
}

/* Whether two entries lead to one root. That of a blocked pair is stale, but still leads to a node.
 */
WB_INLINE bool climb_together(const uint32_t *parents, uint32_t one, uint32_t other,
                              unsigned height) {
    size_t a = one >> 2;
    size_t b = other >> 2;
    for (unsigned level = 0; level < height; level++) {
        a = parents[a];
        b = parents[b];
    }
    return a == b;
}

constexpr int BATCH = 128;

/* Where a batch's tiles are. One outside the grid has no bit. */
typedef struct places {
    uint32_t pairs[BATCH], bits[BATCH];
} places;

static void locate(const chunked *c, const wb_cell *tiles, size_t count, places *restrict at) {
    const uint32_t stride = (uint32_t)c->pair_stride;
    for (size_t i = 0; i < count; i++) {
        const uint32_t inside = -(uint32_t)((tiles[i].x < c->width) & (tiles[i].y < c->height));
        at->pairs[i] = (tiles[i].y * stride + tiles[i].x / 2) & inside;
        at->bits[i] = (1 + tiles[i].x % 2) & inside;
    }
}

/* Answers queries a batch at a time. The tiles' entries are the only loads that miss the cache. So
 * those of the next batch are fetched while this one climbs. */
WB_INLINE void answer_batches(const chunked *c, const wb_cell *tiles, size_t count, bool *answers,
                              unsigned height) {
    const uint32_t *pairs = c->pairs;
    const uint32_t *parents = c->hierarchy.parents;
    places both[2];
    locate(c, tiles, WB_MIN(count, BATCH), both);
    for (size_t done = 0; done < count; done += BATCH) {
        const size_t size = WB_MIN(count - done, BATCH);
        const size_t next_size = WB_MIN(count - done - size, BATCH);
        const places *now = &both[done / BATCH % 2];
        places *next = &both[1 - done / BATCH % 2];
        locate(c, tiles + done + size, next_size, next);
        const uint32_t *ahead = next_size == BATCH ? next->pairs : now->pairs;
        for (size_t i = 0; i + 1 < size; i += 2) {
            __builtin_prefetch(pairs + ahead[i]);
            __builtin_prefetch(pairs + ahead[i + 1]);
            const uint32_t one = pairs[now->pairs[i]];
            const uint32_t other = pairs[now->pairs[i + 1]];
            *answers++ = climb_together(parents, one, other, height) &
                         ((one & now->bits[i]) * (other & now->bits[i + 1]) != 0);
        }
    }
}

WB_INLINE bool share_a_root(const chunked *c, wb_cell one, wb_cell other, unsigned height) {
    const uint32_t first = *pair_at(c, one);
    const uint32_t second = *pair_at(c, other);
    return climb_together(c->hierarchy.parents, first, second, height) & first >> one.x % 2 &
           second >> other.x % 2;
}

static bool connected(const void *state, wb_cell one, wb_cell other) {
    return share_a_root(state, one, other, ((const chunked *)state)->hierarchy.height);
}

static void connected_each(const void *state, const wb_cell *tiles, size_t pairs, bool *answers) {
    answer_batches(state, tiles, 2 * pairs, answers, ((const chunked *)state)->hierarchy.height);
}

/* The height for maps up to 1024x1024. As a constant, it lets a query do without a loop. */
constexpr int LOW_HIERARCHY = 2;

static bool low_connected(const void *state, wb_cell one, wb_cell other) {
    return share_a_root(state, one, other, LOW_HIERARCHY);
}

static void low_connected_each(const void *state, const wb_cell *tiles, size_t pairs,
                               bool *answers) {
    answer_batches(state, tiles, 2 * pairs, answers, LOW_HIERARCHY);
}

static wb_status build(wb_context *context, const wb_compartments_job *job, void **state) {
    const wb_status status = chunked_build(context, job, state);
    if (status == WB_OK && ((const chunked *)*state)->hierarchy.height <= LOW_HIERARCHY) {
        job->functions->connected = low_connected;
        job->functions->connected_each = low_connected_each;
    }
    return status;
}

const wb_compartments_functions chunked_functions = {build,     chunked_edit,   find,    find_row,
                                                     connected, connected_each, nullptr, is_open};

const wb_kernel WB_PER_ISA(wb_compartments_chunked) = {
    .spec = "compartments",
    .name = "chunked",
    .summary = "bit-packed chunks under a hierarchy of ever coarser graphs",
    .isa = WB_VARIANT_ISA,
    .features = WB_COMPARTMENTS_ALL,
    .functions = &chunked_functions,
};
