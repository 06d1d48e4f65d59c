#include "compartments/chunked/graph.h"

#include "core/bits.h"
#include "core/invariants.h"

/* What points to the edge's first arc, or else the 0 that ends its bucket. */
static uint32_t *find(const wb_graph *graph, uint32_t low, uint32_t high) {
    WB_ASSERT(0 < low && low < high);
    const uint64_t hash = ((uint64_t)high << 32 | low) * 0x9E3779B97F4A7C15;
    uint32_t *link = &graph->buckets[hash >> (64 - graph->bucket_bits)];
    while (*link && (graph->arcs[*link].to != low || graph->arcs[*link + 1].to != high))
        link = &graph->arcs[*link + 1].next_in_bucket;
    return link;
}

/* Puts an arc first in a node's list. Arc 0 is a dummy, so an empty list needs no branch. */
static void attach(wb_arc *arcs, wb_graph_node *from, uint32_t arc, uint32_t to) {
    arcs[arc] = (wb_arc){.to = to, .next = from->arcs};
    arcs[from->arcs].previous = arc;
    from->arcs = arc;
}

static void detach(wb_arc *arcs, wb_graph_node *from, uint32_t arc) {
    const wb_arc gone = arcs[arc];
    arcs[gone.next].previous = gone.previous;
    *(gone.previous ? &arcs[gone.previous].next : &from->arcs) = gone.next;
}

void wb_graph_add(wb_graph *graph, wb_graph_node *nodes, uint32_t a, uint32_t b,
                  uint32_t contacts) {
    const uint32_t low = WB_MIN(a, b);
    const uint32_t high = WB_MAX(a, b);
    uint32_t *link = find(graph, low, high);
    if (!*link) {
        const uint32_t arc = *link = graph->free_arcs ? graph->free_arcs : (graph->last_arc += 2);
        if (graph->free_arcs)
            graph->free_arcs = graph->arcs[arc].next;
        attach(graph->arcs, &nodes[high], arc, low);
        attach(graph->arcs, &nodes[low], arc + 1, high);
    }
    graph->arcs[*link].contacts += contacts;
}

bool wb_graph_remove(wb_graph *graph, wb_graph_node *nodes, uint32_t a, uint32_t b,
                     uint32_t contacts) {
    const uint32_t low = WB_MIN(a, b);
    const uint32_t high = WB_MAX(a, b);
    uint32_t *link = find(graph, low, high);
    const uint32_t arc = *link;
    WB_ASSERT(arc != 0 && graph->arcs[arc].contacts >= contacts);
    if (graph->arcs[arc].contacts -= contacts)
        return false;
    *link = graph->arcs[arc + 1].next_in_bucket;
    detach(graph->arcs, &nodes[high], arc);
    detach(graph->arcs, &nodes[low], arc + 1);
    graph->arcs[arc].next = graph->free_arcs;
    graph->free_arcs = arc;
    return true;
}
