/* The tower's shape and memory, and joining. */
#include "compartments/chunked/tower.h"

#include "core/scratch.h"

#include <string.h>

enum { PARENTS, NODES, ARCS, BUCKETS, QUEUE };

/* The log of a block's side. Few levels make a query short, and few children a search; the side
 * grows fourfold while blocks are small, and then twofold. */
static unsigned block_bits(unsigned level) {
    return WB_CHUNK_BITS + level + WB_MIN(level, 2);
}

unsigned wb_tower_span(wb_cell a, wb_cell b) {
    const uint64_t differing = (a.x ^ b.x) | (a.y ^ b.y);
    unsigned level = 0;
    while (differing >> block_bits(level))
        level++;
    return level;
}

/* Along a seam, contacts in a row belong to one edge. Only diagonals let the next edge start at the
 * very next tile, and they add two at a corner. */
static size_t most_edges(const wb_compartments_job *job, unsigned height) {
    const size_t sides[2] = {job->open.width, job->open.height};
    const bool diagonals = job->adjacency.connectivity != WB_CONNECT_4;
    size_t edges = 8;
    for (unsigned level = 0; level < height; level++) {
        for (int axis = 0; axis < 2; axis++) {
            const size_t seams = (sides[axis] - 1) >> block_bits(level);
            const size_t length = sides[!axis];
            edges += seams * (diagonals ? length + 2 * wb_ceil_div(length, WB_CHUNK)
                                        : wb_ceil_div(length, 2));
        }
    }
    return edges;
}

bool wb_tower_init(wb_tower *tower, wb_context *context, const wb_compartments_job *job) {
    const wb_cell last = {job->open.width - 1, job->open.height - 1};
    *tower = (wb_tower){.height = wb_tower_span((wb_cell){0, 0}, last), .context = context};
    const size_t edges = most_edges(job, tower->height);
    wb_links *links = &tower->links;
    links->bucket_bits = 63 - (unsigned)__builtin_clzll(edges);
    links->arcs = wb_scratch_array(context, ARCS, 2 * (edges + 1), sizeof *links->arcs);
    links->buckets = wb_scratch_array(context, BUCKETS, UINT64_C(1) << links->bucket_bits,
                                      sizeof *links->buckets);
    tower->queue_size = edges + 2;
    tower->queue = wb_scratch_array(context, QUEUE, tower->queue_size, sizeof *tower->queue);
    if (!links->arcs || !links->buckets || !tower->queue || !wb_tower_make_room(tower, 0))
        return false;
    memset(links->buckets, 0, sizeof *links->buckets << links->bucket_bits);
    tower->parents[0] = 0;
    tower->nodes[0] = (wb_graph_node){};
    return true;
}

bool wb_tower_make_room(wb_tower *tower, size_t nodes) {
    /* A tile's entry has 30 bits for its node. */
    const size_t most = (size_t)1 << 30;
    const size_t capacity = WB_MIN(tower->live_nodes + nodes + tower->live_nodes / 4 + 64, most);
    if (tower->live_nodes + nodes >= most ||
        !WB_KEEP(tower->context, PARENTS, tower->parents, capacity) ||
        !WB_KEEP(tower->context, NODES, tower->nodes, capacity))
        return false;
    tower->capacity = capacity;
    return true;
}

uint32_t wb_tower_add_node(wb_tower *tower, uint32_t area, wb_ledger_slot slot) {
    const uint32_t node = tower->free_nodes ? tower->free_nodes : ++tower->last_node;
    if (tower->free_nodes)
        tower->free_nodes = tower->parents[node];
    tower->live_nodes++;
    tower->parents[node] = node;
    tower->nodes[node] = (wb_graph_node){.area = area, .slot = slot};
    return node;
}

static void free_node(wb_tower *tower, uint32_t node) {
    tower->parents[node] = tower->free_nodes;
    tower->free_nodes = node;
    tower->live_nodes--;
}

void wb_tower_remove_node(wb_tower *tower, uint32_t node) {
    if (!wb_tower_is_root(tower, node))
        wb_tower_remove_node(tower, tower->parents[node]);
    free_node(tower, node);
}

/* The parent, made if need be. It is kept when the node loses its edges, which does no harm. */
static uint32_t raise(wb_tower *tower, uint32_t node) {
    if (wb_tower_is_root(tower, node))
        tower->parents[node] =
            wb_tower_add_node(tower, tower->nodes[node].area, tower->nodes[node].slot);
    return tower->parents[node];
}

/* Moves `child` and all its siblings, which it is connected to, under another parent. */
static void adopt_family(wb_tower *tower, uint32_t child, uint32_t adopter) {
    uint32_t *parents = tower->parents;
    const wb_arc *arcs = tower->links.arcs;
    const uint32_t old = parents[child];
    uint32_t *end = tower->queue;
    parents[child] = adopter;
    *end++ = child;
    for (const uint32_t *next = tower->queue; next < end; next++) {
        for (uint32_t arc = tower->nodes[*next].arcs; arc; arc = arcs[arc].next) {
            if (parents[arcs[arc].to] == old) {
                parents[arcs[arc].to] = adopter;
                *end++ = arcs[arc].to;
            }
        }
    }
}

static void unite_parents(wb_tower *tower, uint32_t a, uint32_t b) {
    const uint32_t of_a = raise(tower, a);
    const uint32_t of_b = raise(tower, b);
    if (of_a == of_b)
        return;
    const bool keeps_a = tower->nodes[of_a].area >= tower->nodes[of_b].area;
    adopt_family(tower, keeps_a ? b : a, keeps_a ? of_a : of_b);
    wb_tower_fuse(tower, keeps_a ? of_a : of_b, keeps_a ? of_b : of_a);
}

void wb_tower_move_contacts(wb_tower *tower, uint32_t from, uint32_t to, uint32_t neighbor,
                            uint32_t contacts) {
    wb_links_remove(&tower->links, tower->nodes, from, neighbor, contacts);
    wb_links_add(&tower->links, tower->nodes, to, neighbor, contacts);
}

void wb_tower_fuse(wb_tower *tower, uint32_t kept, uint32_t gone) {
    wb_graph_node *nodes = tower->nodes;
    if (wb_tower_is_root(tower, gone)) {
        const wb_ledger_slot slot = wb_tower_add_area(tower, kept, nodes[gone].area);
        if (tower->ledger)
            wb_ledger_merge(tower->ledger, slot, nodes[gone].slot);
    } else {
        unite_parents(tower, kept, gone);
        nodes[kept].area += nodes[gone].area;
        for (uint32_t arc = nodes[gone].arcs; arc; arc = nodes[gone].arcs)
            wb_tower_move_contacts(tower, gone, kept, tower->links.arcs[arc].to,
                                   wb_arc_contacts(&tower->links, arc));
    }
    free_node(tower, gone);
}

void wb_tower_connect(wb_tower *tower, uint32_t a, uint32_t b, unsigned span, uint32_t contacts) {
    for (; span > 1; span--) {
        wb_links_add(&tower->links, tower->nodes, a, b, contacts);
        a = raise(tower, a);
        b = raise(tower, b);
    }
    wb_links_add(&tower->links, tower->nodes, a, b, contacts);
    unite_parents(tower, a, b);
}
