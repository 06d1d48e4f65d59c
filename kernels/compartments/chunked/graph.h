/* An undirected graph of sets of tiles. A *contact* is two tiles that touch, and an edge counts the
 * contacts between its ends. An edge is found by its ends through a hash table, and from either end
 * through a list. */
#ifndef WB_COMPARTMENTS_GRAPH_H
#define WB_COMPARTMENTS_GRAPH_H

#include <worldbench/compartments_kernel.h>

typedef struct wb_graph_node {
    uint32_t area;
    uint32_t arcs;       /* the first, or 0 */
    wb_ledger_slot slot; /* of a root */
} wb_graph_node;

/* Arcs 2e and 2e + 1 are edge e as each end sees it; the first leads to the lower node. */
typedef struct wb_arc {
    uint32_t to, next, previous;
    union {
        uint32_t contacts;       /* in the first */
        uint32_t next_in_bucket; /* in the second: the first arc of another edge */
    };
} wb_arc;

/* The edges. There must be room for as many edges as there can ever be. */
typedef struct wb_graph {
    wb_arc *arcs;
    uint32_t *buckets;
    unsigned bucket_bits;
    uint32_t last_arc, free_arcs;
} wb_graph;

/* Adds contacts to an edge, which is made if need be. */
void wb_graph_add(wb_graph *graph, wb_graph_node *nodes, uint32_t a, uint32_t b, uint32_t contacts);

/* Takes contacts from an edge. Returns whether that has removed it. */
bool wb_graph_remove(wb_graph *graph, wb_graph_node *nodes, uint32_t a, uint32_t b,
                     uint32_t contacts);

static inline uint32_t wb_arc_contacts(const wb_graph *graph, uint32_t arc) {
    return graph->arcs[arc & ~1U].contacts;
}

#endif
