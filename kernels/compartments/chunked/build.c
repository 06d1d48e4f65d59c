/* Labels each chunk by itself, and connects the chunks as edits would. */
#include "compartments/chunked/chunked.h"
#include "compartments/labeling.h"
#include "core/pack.h"
#include "core/scratch.h"
#include "core/sort.h"

enum { STATE = WB_HIERARCHY_BUFFERS, PAIRS, ROWS };

/* What is needed only while building. */
typedef struct builder {
    chunked *c;
    wb_labeler *labeler;
    wb_context memory;
    wb_keyed *firsts; /* the first tile of each chunk's node, by its row */
    uint32_t labels[WB_CHUNK][WB_CHUNK];
} builder;

/* Turns a row of a chunk's labels into entries. Label 1 is the node after `last_node`. */
static void write_pairs(const uint32_t *labels, uint32_t *restrict pairs, size_t count,
                        uint32_t last_node) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t left = labels[2 * i];
        const uint32_t right = labels[2 * i + 1];
        pairs[i] = (last_node + (left | right)) << 2 | (left ? 1U : 0) | (right ? 2U : 0);
    }
}

static wb_status label_chunk(builder *b, const wb_grid *open, wb_cell corner) {
    chunked *c = b->c;
    const size_t offset = open->format == WB_CELL_BITS ? corner.x / 8 : corner.x;
    const wb_grid part = {wb_grid_row(open, corner.y) + offset,
                          WB_MIN(c->width - corner.x, WB_CHUNK),
                          WB_MIN(c->height - corner.y, WB_CHUNK), open->stride, open->format};
    uint64_t *rows = chunk_rows(c, corner);
    for (size_t y = 0; y < part.height; y++)
        wb_pack_row(&part, y, rows + y);
    memset(rows + part.height, 0, (c->chunk_words - part.height) * sizeof *rows);

    const wb_grid packed = {rows, part.width, part.height, sizeof *rows, WB_CELL_BITS};
    wb_label_result result;
    const wb_status status = wb_label_run(b->labeler, &packed, *b->labels, WB_CHUNK, &result);
    const uint32_t last_node = c->hierarchy.last_node;
    if (status != WB_OK)
        return status;
    if (!wb_hierarchy_reserve(&c->hierarchy, result.count) ||
        !WB_KEEP(&b->memory, 0, b->firsts, 2 * ((size_t)last_node + result.count)))
        return WB_OUT_OF_MEMORY;
    for (uint32_t label = 1; label <= result.count; label++) {
        const wb_cell first = wb_first_cell(&result, label, *b->labels, WB_CHUNK);
        b->firsts[last_node + label - 1] = (wb_keyed){corner.y + first.y, corner.x + first.x};
        wb_hierarchy_add_node(&c->hierarchy, (uint32_t)result.regions[label - 1].area, 0);
    }
    for (uint32_t y = 0; y < part.height; y++) {
        uint32_t *pairs = pair_at(c, (wb_cell){corner.x, corner.y + y});
        if (part.width == WB_CHUNK) {
            write_pairs(b->labels[y], pairs, WB_CHUNK / 2, last_node);
        } else {
            b->labels[y][part.width] = 0;
            write_pairs(b->labels[y], pairs, wb_ceil_div(part.width, 2), last_node);
        }
    }
    return WB_OK;
}

/* Consecutive contacts along a chunk's side between the same two nodes. */
typedef struct seam_run {
    uint32_t node, neighbor, contacts;
    unsigned span;
} seam_run;

static bool connect_run(wb_hierarchy *hierarchy, const seam_run *run) {
    if (!wb_hierarchy_reserve(hierarchy, 2 * (size_t)hierarchy->height))
        return false;
    if (run->contacts)
        wb_hierarchy_connect(hierarchy, run->node, run->neighbor, run->span, run->contacts);
    return true;
}

/* Connects the left side of a chunk, or its top, to what lies before it. A diagonal through the
 * chunk's corner belongs to a left side. */
static bool connect_side(chunked *c, wb_cell corner, bool left) {
    const uint64_t *rows = chunk_rows(c, corner);
    uint64_t tiles = left ? 0 : rows[0];
    for (size_t y = 0; left && y + 1 < c->chunk_words; y++)
        tiles |= (rows[y] & 1) << y;
    seam_run run = {};
    for (; tiles; tiles &= tiles - 1) {
        const unsigned along = wb_lowest_bit(tiles);
        const wb_cell tile = {corner.x + (left ? 0 : along), corner.y + (left ? along : 0)};
        const uint32_t node = node_at(c, tile);
        for (int k = 0; k < c->topology.degree; k++) {
            const wb_cell beside = wb_step(&c->topology, tile, k);
            const bool before =
                left ? beside.x < tile.x : beside.y < tile.y && (beside.x ^ tile.x) < WB_CHUNK;
            const uint32_t neighbor = before ? node_beyond(c, tile, beside) : 0;
            if (neighbor && (node != run.node || neighbor != run.neighbor)) {
                if (!connect_run(&c->hierarchy, &run))
                    return false;
                run = (seam_run){node, neighbor, 0, wb_hierarchy_span(tile, beside)};
            }
            run.contacts += neighbor != 0;
        }
    }
    return connect_run(&c->hierarchy, &run);
}

/* Gives each root a slot, in raster order. Chunks were labeled in raster order, so a stable sort by
 * row puts first tiles in raster order. */
static bool number_roots(builder *b, size_t count, wb_ledger *ledger) {
    wb_hierarchy *hierarchy = &b->c->hierarchy;
    wb_sort(b->firsts, count);
    for (size_t i = 0; i < count; i++) {
        const wb_cell first = {(uint32_t)b->firsts[i].value, (uint32_t)b->firsts[i].key};
        wb_graph_node *root = &hierarchy->nodes[wb_hierarchy_root(hierarchy, node_at(b->c, first))];
        if (!root->slot)
            root->slot = wb_ledger_found(ledger, root->area, first);
        if (!root->slot)
            return false;
    }
    hierarchy->ledger = ledger;
    /* A tile on a chunk's border may be a compartment by itself for a moment. */
    wb_ledger_promise_order(ledger, WB_CHUNK);
    return true;
}

static wb_status fill(builder *b, const wb_compartments_job *job) {
    chunked *c = b->c;
    wb_status status = WB_OK;
    for (wb_cell corner = {0, 0}; corner.y < c->height; corner.y += WB_CHUNK)
        for (corner.x = 0; corner.x < c->width && status == WB_OK; corner.x += WB_CHUNK)
            status = label_chunk(b, &job->open, corner);
    if (status != WB_OK)
        return status;
    const size_t chunk_nodes = c->hierarchy.last_node;
    for (wb_cell corner = {0, 0}; corner.y < c->height; corner.y += WB_CHUNK)
        for (corner.x = 0; corner.x < c->width; corner.x += WB_CHUNK)
            if ((corner.x && !connect_side(c, corner, true)) ||
                (corner.y && !connect_side(c, corner, false)))
                return WB_OUT_OF_MEMORY;
    /* With room to spare, so that early edits do not pay for a copy. */
    return number_roots(b, chunk_nodes, job->ledger) && wb_hierarchy_make_room(&c->hierarchy, 0)
               ? WB_OK
               : WB_OUT_OF_MEMORY;
}

static chunked *allocate(wb_context *context, const wb_compartments_job *job) {
    chunked *c = wb_scratch(context, STATE, sizeof *c);
    if (!c)
        return nullptr;
    *c = (chunked){.width = job->open.width, .height = job->open.height};
    wb_topology_init(&c->topology, job->adjacency, c->width, c->height);
    c->shape = wb_ring_shape_of(&c->topology);
    /* A stride of a power of two would put a column of tiles into one set of the cache. */
    c->pair_stride = wb_ceil_div(c->width, 2);
    c->pair_stride += c->pair_stride % 128 ? 0 : 16;
    c->chunks_across = wb_ceil_div(c->width, WB_CHUNK);
    c->chunk_words = WB_MIN(c->height, WB_CHUNK) + 1;
    const size_t words = c->chunks_across * wb_ceil_div(c->height, WB_CHUNK) * c->chunk_words + 1;
    /* Painting rewrites whole vectors. */
    c->pairs =
        wb_scratch_array(context, PAIRS, c->pair_stride * c->height + WB_LANES, sizeof *c->pairs);
    c->rows = wb_scratch_array(context, ROWS, words, sizeof *c->rows);
    if (!c->pairs || !c->rows || !wb_hierarchy_init(&c->hierarchy, context, job))
        return nullptr;
    *c->rows++ = 0;
    return c;
}

wb_status chunked_build(wb_context *context, const wb_compartments_job *job, void **state) {
    builder b = {.c = allocate(context, job), .memory = {.allocator = context->allocator}};
    if (!b.c)
        return WB_OUT_OF_MEMORY;
    *state = b.c;
    wb_status status = wb_labeler_for(context, job, "auto", true, &b.labeler);
    if (status == WB_OK)
        status = fill(&b, job);
    wb_label_destroy(b.labeler);
    wb_scratch_release_all(&b.memory);
    return status;
}
