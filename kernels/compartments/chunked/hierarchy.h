/* A hierarchy of ever coarser graphs over a grid of chunks.
 *
 * Level 0 cuts the map into chunks, and each later level into larger blocks, up to one for the
 * whole map. A node is a set of tiles that connect within one block. An edge joins nodes of one
 * level that touch across the side of a block. A node with an edge has a parent on the next level.
 * A node without a parent is a root, and a whole compartment.
 *
 * So a cut is searched for within one block of each level, among its children, and the climb stops
 * at the first level that still connects. A block has O(side) children that have edges, which
 * bounds an edit by O(side of the map); most end on level 0 or 1. */
#ifndef WB_COMPARTMENTS_HIERARCHY_H
#define WB_COMPARTMENTS_HIERARCHY_H

#include "compartments/chunked/graph.h"
#include "core/bits.h"

constexpr int WB_CHUNK_BITS = 6;
constexpr int WB_CHUNK = 1 << WB_CHUNK_BITS;
constexpr int WB_HIERARCHY_BUFFERS = 5;

/* Node 0 stands for blocked tiles, and is a root with slot 0. */
typedef struct wb_hierarchy {
    uint32_t *parents; /* a root's is itself */
    wb_graph_node *nodes;
    unsigned height; /* the last level */
    uint32_t last_node, free_nodes;
    size_t live_nodes, capacity;
    wb_graph graph;
    uint32_t *queue;
    size_t queue_size;
    wb_ledger *ledger; /* NULL while building */
    wb_context *context;
} wb_hierarchy;

/* Makes an empty hierarchy in the context's first WB_HIERARCHY_BUFFERS buffers. */
bool wb_hierarchy_init(wb_hierarchy *hierarchy, wb_context *context,
                       const wb_compartments_job *job);

bool wb_hierarchy_make_room(wb_hierarchy *hierarchy, size_t nodes);

/* Makes room for so many more nodes. No later function here allocates, and each adds at most two
 * nodes a level. */
WB_INLINE bool wb_hierarchy_reserve(wb_hierarchy *hierarchy, size_t nodes) {
    return hierarchy->live_nodes + nodes < hierarchy->capacity ||
           wb_hierarchy_make_room(hierarchy, nodes);
}

WB_INLINE uint32_t wb_hierarchy_root(const wb_hierarchy *hierarchy, uint32_t node) {
    /* A fixed count of steps is never mispredicted. */
    for (unsigned level = 0; level < hierarchy->height; level++)
        node = hierarchy->parents[node];
    return node;
}

/* Adds to the area of a node and its ancestors, modulo 2^32. Returns the root's slot. */
WB_INLINE wb_ledger_slot wb_hierarchy_add_area(wb_hierarchy *hierarchy, uint32_t node,
                                               uint32_t area) {
    hierarchy->nodes[node].area += area;
    for (unsigned level = 0; level < hierarchy->height; level++) {
        const uint32_t parent = hierarchy->parents[node];
        hierarchy->nodes[parent].area += area & -(uint32_t)(parent != node);
        node = parent;
    }
    return hierarchy->nodes[node].slot;
}

/* The lowest level on which two tiles lie in one block. */
unsigned wb_hierarchy_span(wb_cell a, wb_cell b);

/* Adds a node as a root. */
uint32_t wb_hierarchy_add_node(wb_hierarchy *hierarchy, uint32_t area, wb_ledger_slot slot);

/* Frees a node that has lost its last tile, and its ancestors. */
void wb_hierarchy_remove_node(wb_hierarchy *hierarchy, uint32_t node);

/* Adds contacts between nodes of two chunks, or removes one. `span` is wb_hierarchy_span of the
 * tiles that touch. */
void wb_hierarchy_connect(wb_hierarchy *hierarchy, uint32_t a, uint32_t b, unsigned span,
                          uint32_t contacts);
void wb_hierarchy_disconnect(wb_hierarchy *hierarchy, uint32_t a, uint32_t b, unsigned span);

/* Makes one node of two in the same block. What pointed to `gone` must point to `kept`. */
void wb_hierarchy_contract(wb_hierarchy *hierarchy, uint32_t kept, uint32_t gone);

/* Makes two nodes of one, in three steps: a new node takes some of the area, then its share of the
 * contacts, and then the levels above learn that the two no longer touch. */
uint32_t wb_hierarchy_divide(wb_hierarchy *hierarchy, uint32_t whole, uint32_t area);
void wb_hierarchy_move_contacts(wb_hierarchy *hierarchy, uint32_t from, uint32_t to,
                                uint32_t neighbor, uint32_t contacts);
void wb_hierarchy_separate(wb_hierarchy *hierarchy, uint32_t a, uint32_t b);

static inline bool wb_hierarchy_is_root(const wb_hierarchy *hierarchy, uint32_t node) {
    return hierarchy->parents[node] == node;
}

#endif
