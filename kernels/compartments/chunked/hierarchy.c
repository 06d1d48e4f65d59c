/* The hierarchy's shape and memory, and what joins its nodes. */
#include "compartments/chunked/hierarchy.h"

#include "core/invariants.h"
#include "core/scratch.h"

#include <string.h>

enum { PARENTS, NODES, ARCS, BUCKETS, QUEUE };

/* The log of a block's side. Few levels make a query short, and few children a search; the side
 * grows fourfold while blocks are small, and then twofold. */
static unsigned block_bits(unsigned level) {
    return WB_CHUNK_BITS + level + WB_MIN(level, 2);
}

unsigned wb_hierarchy_span(wb_cell a, wb_cell b) {
    const uint64_t differing = (a.x ^ b.x) | (a.y ^ b.y);
    unsigned level = 0;
    while (differing >> block_bits(level))
        level++;
    return level;
}

/* The most edges that the map can ever have. Along a seam, contacts in a row belong to one edge.
 * Only diagonals let the next edge start at the very next tile, and they add two at a corner. */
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

bool wb_hierarchy_init(wb_hierarchy *hierarchy, wb_context *context,
                       const wb_compartments_job *job) {
    const wb_cell last = {job->open.width - 1, job->open.height - 1};
    *hierarchy =
        (wb_hierarchy){.height = wb_hierarchy_span((wb_cell){0, 0}, last), .context = context};
    const size_t edges = most_edges(job, hierarchy->height);
    wb_graph *graph = &hierarchy->graph;
    graph->bucket_bits = 63 - (unsigned)__builtin_clzll(edges);
    graph->arcs = wb_scratch_array(context, ARCS, 2 * (edges + 1), sizeof *graph->arcs);
    graph->buckets = wb_scratch_array(context, BUCKETS, UINT64_C(1) << graph->bucket_bits,
                                      sizeof *graph->buckets);
    hierarchy->queue_size = edges + 2;
    hierarchy->queue =
        wb_scratch_array(context, QUEUE, hierarchy->queue_size, sizeof *hierarchy->queue);
    if (!graph->arcs || !graph->buckets || !hierarchy->queue ||
        !wb_hierarchy_make_room(hierarchy, 0))
        return false;
    memset(graph->buckets, 0, sizeof *graph->buckets << graph->bucket_bits);
    hierarchy->parents[0] = 0;
    hierarchy->nodes[0] = (wb_graph_node){};
    return true;
}

bool wb_hierarchy_make_room(wb_hierarchy *hierarchy, size_t nodes) {
    /* A tile's entry has 30 bits for its node. */
    const size_t most = (size_t)1 << 30;
    const size_t capacity =
        WB_MIN(hierarchy->live_nodes + nodes + hierarchy->live_nodes / 4 + 64, most);
    if (hierarchy->live_nodes + nodes >= most ||
        !WB_KEEP(hierarchy->context, PARENTS, hierarchy->parents, capacity) ||
        !WB_KEEP(hierarchy->context, NODES, hierarchy->nodes, capacity))
        return false;
    hierarchy->capacity = capacity;
    return true;
}

uint32_t wb_hierarchy_add_node(wb_hierarchy *hierarchy, uint32_t area, wb_ledger_slot slot) {
    const uint32_t node = hierarchy->free_nodes ? hierarchy->free_nodes : ++hierarchy->last_node;
    if (hierarchy->free_nodes)
        hierarchy->free_nodes = hierarchy->parents[node];
    WB_ASSERT(node < hierarchy->capacity);
    hierarchy->live_nodes++;
    hierarchy->parents[node] = node;
    hierarchy->nodes[node] = (wb_graph_node){.area = area, .slot = slot};
    return node;
}

static void free_node(wb_hierarchy *hierarchy, uint32_t node) {
    hierarchy->parents[node] = hierarchy->free_nodes;
    hierarchy->free_nodes = node;
    hierarchy->live_nodes--;
}

void wb_hierarchy_remove_node(wb_hierarchy *hierarchy, uint32_t node) {
    WB_ASSERT(hierarchy->nodes[node].area == 0 && hierarchy->nodes[node].arcs == 0);
    if (!wb_hierarchy_is_root(hierarchy, node))
        wb_hierarchy_remove_node(hierarchy, hierarchy->parents[node]);
    free_node(hierarchy, node);
}

/* Returns the parent, made if need be. It is kept when the node loses its edges, which does no
 * harm. */
static uint32_t ensure_parent(wb_hierarchy *hierarchy, uint32_t node) {
    if (wb_hierarchy_is_root(hierarchy, node))
        hierarchy->parents[node] = wb_hierarchy_add_node(hierarchy, hierarchy->nodes[node].area,
                                                         hierarchy->nodes[node].slot);
    return hierarchy->parents[node];
}

/* Moves `child` and all its siblings, which it is connected to, under another parent. */
static void reparent_siblings(wb_hierarchy *hierarchy, uint32_t child, uint32_t new_parent) {
    uint32_t *parents = hierarchy->parents;
    const wb_arc *arcs = hierarchy->graph.arcs;
    const uint32_t old = parents[child];
    uint32_t *end = hierarchy->queue;
    parents[child] = new_parent;
    *end++ = child;
    for (const uint32_t *next = hierarchy->queue; next < end; next++) {
        for (uint32_t arc = hierarchy->nodes[*next].arcs; arc; arc = arcs[arc].next) {
            if (parents[arcs[arc].to] == old) {
                parents[arcs[arc].to] = new_parent;
                *end++ = arcs[arc].to;
            }
        }
    }
}

static void unite_parents(wb_hierarchy *hierarchy, uint32_t a, uint32_t b) {
    const uint32_t of_a = ensure_parent(hierarchy, a);
    const uint32_t of_b = ensure_parent(hierarchy, b);
    if (of_a == of_b)
        return;
    const bool keeps_a = hierarchy->nodes[of_a].area >= hierarchy->nodes[of_b].area;
    reparent_siblings(hierarchy, keeps_a ? b : a, keeps_a ? of_a : of_b);
    wb_hierarchy_contract(hierarchy, keeps_a ? of_a : of_b, keeps_a ? of_b : of_a);
}

void wb_hierarchy_move_contacts(wb_hierarchy *hierarchy, uint32_t from, uint32_t to,
                                uint32_t neighbor, uint32_t contacts) {
    wb_graph_remove(&hierarchy->graph, hierarchy->nodes, from, neighbor, contacts);
    wb_graph_add(&hierarchy->graph, hierarchy->nodes, to, neighbor, contacts);
}

void wb_hierarchy_contract(wb_hierarchy *hierarchy, uint32_t kept, uint32_t gone) {
    WB_ASSERT(kept != gone);
    wb_graph_node *nodes = hierarchy->nodes;
    if (wb_hierarchy_is_root(hierarchy, gone)) {
        const wb_ledger_slot slot = wb_hierarchy_add_area(hierarchy, kept, nodes[gone].area);
        if (hierarchy->ledger)
            wb_ledger_merge(hierarchy->ledger, slot, nodes[gone].slot);
    } else {
        unite_parents(hierarchy, kept, gone);
        nodes[kept].area += nodes[gone].area;
        for (uint32_t arc = nodes[gone].arcs; arc; arc = nodes[gone].arcs)
            wb_hierarchy_move_contacts(hierarchy, gone, kept, hierarchy->graph.arcs[arc].to,
                                       wb_arc_contacts(&hierarchy->graph, arc));
    }
    free_node(hierarchy, gone);
}

void wb_hierarchy_connect(wb_hierarchy *hierarchy, uint32_t a, uint32_t b, unsigned span,
                          uint32_t contacts) {
    WB_ASSERT(span >= 1 && span <= hierarchy->height);
    for (; span > 1; span--) {
        wb_graph_add(&hierarchy->graph, hierarchy->nodes, a, b, contacts);
        a = ensure_parent(hierarchy, a);
        b = ensure_parent(hierarchy, b);
    }
    wb_graph_add(&hierarchy->graph, hierarchy->nodes, a, b, contacts);
    unite_parents(hierarchy, a, b);
}
