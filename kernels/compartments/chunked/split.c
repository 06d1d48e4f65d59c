/* Splits nodes of the hierarchy after an edge has gone. Two searches take turns an edge at a time,
 * so a level costs no more than twice its smaller side, however many edges the larger has. */
#include "compartments/chunked/hierarchy.h"
#include "core/invariants.h"

/* One of the two searches. They fill one queue from opposite ends, and mark a node by overwriting
 * its parent until they are done. */
typedef struct search {
    uint32_t *first, *next, *end;
    uint32_t arc;
} search;

typedef enum progress { SEARCHING, MET, EXHAUSTED } progress;

WB_INLINE uint32_t mark_of(ptrdiff_t direction) {
    return direction > 0 ? UINT32_MAX : UINT32_MAX - 1;
}

WB_INLINE search search_from(const wb_hierarchy *hierarchy, uint32_t node, ptrdiff_t direction) {
    uint32_t *first = hierarchy->queue + (direction > 0 ? 0 : hierarchy->queue_size - 1);
    *first = node;
    hierarchy->parents[node] = mark_of(direction);
    return (search){first, first + direction, first + direction, hierarchy->nodes[node].arcs};
}

WB_INLINE progress advance(const wb_hierarchy *hierarchy, search *s, uint32_t parent,
                           ptrdiff_t direction) {
    if (!s->arc) {
        if (s->next == s->end)
            return EXHAUSTED;
        /* It was reached by an edge, so it has one. */
        s->arc = hierarchy->nodes[*s->next].arcs;
        s->next += direction;
    }
    const wb_arc *arc = &hierarchy->graph.arcs[s->arc];
    const uint32_t node = arc->to;
    const uint32_t found = hierarchy->parents[node];
    s->arc = arc->next;
    if (found == parent) {
        hierarchy->parents[node] = mark_of(direction);
        *s->end = node;
        s->end += direction;
    }
    return found == mark_of(-direction) ? MET : SEARCHING;
}

static void set_parents(wb_hierarchy *hierarchy, const uint32_t *nodes, const uint32_t *end,
                        uint32_t parent) {
    for (; nodes < end; nodes++)
        hierarchy->parents[*nodes] = parent;
}

uint32_t wb_hierarchy_divide(wb_hierarchy *hierarchy, uint32_t whole, uint32_t area) {
    WB_ASSERT(area > 0 && area < hierarchy->nodes[whole].area);
    hierarchy->nodes[whole].area -= area;
    if (wb_hierarchy_is_root(hierarchy, whole))
        return wb_hierarchy_add_node(
            hierarchy, area,
            wb_ledger_split(hierarchy->ledger, hierarchy->nodes[whole].slot, area));
    const uint32_t part = wb_hierarchy_add_node(hierarchy, area, 0);
    hierarchy->parents[part] = hierarchy->parents[whole];
    return part;
}

/* Gives these children a parent of their own, with the edges that they bring to it. */
static uint32_t split_children(wb_hierarchy *hierarchy, const uint32_t *children,
                               const uint32_t *end, uint32_t parent) {
    uint32_t area = 0;
    for (const uint32_t *child = children; child < end; child++)
        area += hierarchy->nodes[*child].area;
    const uint32_t part = wb_hierarchy_divide(hierarchy, parent, area);
    set_parents(hierarchy, children, end, part);
    const wb_arc *arcs = hierarchy->graph.arcs;
    for (const uint32_t *child = children; child < end && hierarchy->nodes[parent].arcs; child++)
        for (uint32_t arc = hierarchy->nodes[*child].arcs; arc; arc = arcs[arc].next)
            if (hierarchy->parents[arcs[arc].to] != part)
                wb_hierarchy_move_contacts(hierarchy, parent, part,
                                           hierarchy->parents[arcs[arc].to],
                                           wb_arc_contacts(&hierarchy->graph, arc));
    return part;
}

void wb_hierarchy_separate(wb_hierarchy *hierarchy, uint32_t a, uint32_t b) {
    if (wb_hierarchy_is_root(hierarchy, a))
        return;
    const uint32_t parent = hierarchy->parents[a];
    WB_ASSERT(a != b && hierarchy->parents[b] == parent);
    search from_b = search_from(hierarchy, b, 1);
    search from_a = search_from(hierarchy, a, -1);
    progress of_a = SEARCHING;
    progress of_b = SEARCHING;
    while (of_a == SEARCHING && (of_b = advance(hierarchy, &from_b, parent, 1)) == SEARCHING)
        of_a = advance(hierarchy, &from_a, parent, -1);
    if (of_b != EXHAUSTED)
        set_parents(hierarchy, from_b.first, from_b.end, parent);
    if (of_a != EXHAUSTED)
        set_parents(hierarchy, from_a.end + 1, from_a.first + 1, parent);
    if (of_b == EXHAUSTED)
        wb_hierarchy_separate(hierarchy, parent,
                              split_children(hierarchy, from_b.first, from_b.end, parent));
    else if (of_a == EXHAUSTED)
        wb_hierarchy_separate(hierarchy, parent,
                              split_children(hierarchy, from_a.end + 1, from_a.first + 1, parent));
}

void wb_hierarchy_disconnect(wb_hierarchy *hierarchy, uint32_t a, uint32_t b, unsigned span) {
    for (; span > 1; span--) {
        wb_graph_remove(&hierarchy->graph, hierarchy->nodes, a, b, 1);
        a = hierarchy->parents[a];
        b = hierarchy->parents[b];
    }
    if (wb_graph_remove(&hierarchy->graph, hierarchy->nodes, a, b, 1))
        wb_hierarchy_separate(hierarchy, a, b);
}
