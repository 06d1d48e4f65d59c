#include "compartments/chunked/links.h"

#include "core/bits.h"

/* What points to the edge's first arc, or else the 0 that ends its bucket. */
static uint32_t *find(const wb_links *links, uint32_t low, uint32_t high) {
    const uint64_t hash = ((uint64_t)high << 32 | low) * 0x9E3779B97F4A7C15;
    uint32_t *link = &links->buckets[hash >> (64 - links->bucket_bits)];
    while (*link && (links->arcs[*link].to != low || links->arcs[*link + 1].to != high))
        link = &links->arcs[*link + 1].next_in_bucket;
    return link;
}

/* Arc 0 takes the writes that are meant for no arc. */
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

void wb_links_add(wb_links *links, wb_graph_node *nodes, uint32_t a, uint32_t b,
                  uint32_t contacts) {
    const uint32_t low = WB_MIN(a, b);
    const uint32_t high = WB_MAX(a, b);
    uint32_t *link = find(links, low, high);
    if (!*link) {
        const uint32_t arc = *link = links->free_arcs ? links->free_arcs : (links->last_arc += 2);
        if (links->free_arcs)
            links->free_arcs = links->arcs[arc].next;
        attach(links->arcs, &nodes[high], arc, low);
        attach(links->arcs, &nodes[low], arc + 1, high);
    }
    links->arcs[*link].contacts += contacts;
}

bool wb_links_remove(wb_links *links, wb_graph_node *nodes, uint32_t a, uint32_t b,
                     uint32_t contacts) {
    const uint32_t low = WB_MIN(a, b);
    const uint32_t high = WB_MAX(a, b);
    uint32_t *link = find(links, low, high);
    const uint32_t arc = *link;
    if (links->arcs[arc].contacts -= contacts)
        return false;
    *link = links->arcs[arc + 1].next_in_bucket;
    detach(links->arcs, &nodes[high], arc);
    detach(links->arcs, &nodes[low], arc + 1);
    links->arcs[arc].next = links->free_arcs;
    links->free_arcs = arc;
    return true;
}
