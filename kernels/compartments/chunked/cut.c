/* Cutting the tower. Two searches take turns an edge at a time, so a level costs no more than twice
 * its smaller side, however many edges the larger has. */
#include "compartments/chunked/tower.h"

/* The two fill the queue from its two ends, and mark a node by lending it a false parent. */
typedef struct search {
    uint32_t *first, *next, *end;
    uint32_t arc;
} search;

typedef enum progress { SEARCHING, MET, EXHAUSTED } progress;

WB_INLINE uint32_t mark_of(ptrdiff_t direction) {
    return direction > 0 ? UINT32_MAX : UINT32_MAX - 1;
}

WB_INLINE search search_from(const wb_tower *tower, uint32_t node, ptrdiff_t direction) {
    uint32_t *first = tower->queue + (direction > 0 ? 0 : tower->queue_size - 1);
    *first = node;
    tower->parents[node] = mark_of(direction);
    return (search){first, first + direction, first + direction, tower->nodes[node].arcs};
}

WB_INLINE progress advance(const wb_tower *tower, search *s, uint32_t parent, ptrdiff_t direction) {
    if (!s->arc) {
        if (s->next == s->end)
            return EXHAUSTED;
        /* It was reached by an edge, so it has one. */
        s->arc = tower->nodes[*s->next].arcs;
        s->next += direction;
    }
    const wb_arc *arc = &tower->links.arcs[s->arc];
    const uint32_t node = arc->to;
    const uint32_t found = tower->parents[node];
    s->arc = arc->next;
    if (found == parent) {
        tower->parents[node] = mark_of(direction);
        *s->end = node;
        s->end += direction;
    }
    return found == mark_of(-direction) ? MET : SEARCHING;
}

static void set_parents(wb_tower *tower, const uint32_t *nodes, const uint32_t *end,
                        uint32_t parent) {
    for (; nodes < end; nodes++)
        tower->parents[*nodes] = parent;
}

uint32_t wb_tower_divide(wb_tower *tower, uint32_t whole, uint32_t area) {
    tower->nodes[whole].area -= area;
    if (wb_tower_is_root(tower, whole))
        return wb_tower_add_node(tower, area,
                                 wb_ledger_split(tower->ledger, tower->nodes[whole].slot, area));
    const uint32_t part = wb_tower_add_node(tower, area, 0);
    tower->parents[part] = tower->parents[whole];
    return part;
}

/* Gives these children a parent of their own, with the edges that they bring to it. */
static uint32_t secede(wb_tower *tower, const uint32_t *children, const uint32_t *end,
                       uint32_t parent) {
    uint32_t area = 0;
    for (const uint32_t *child = children; child < end; child++)
        area += tower->nodes[*child].area;
    const uint32_t part = wb_tower_divide(tower, parent, area);
    set_parents(tower, children, end, part);
    const wb_arc *arcs = tower->links.arcs;
    for (const uint32_t *child = children; child < end && tower->nodes[parent].arcs; child++)
        for (uint32_t arc = tower->nodes[*child].arcs; arc; arc = arcs[arc].next)
            if (tower->parents[arcs[arc].to] != part)
                wb_tower_move_contacts(tower, parent, part, tower->parents[arcs[arc].to],
                                       wb_arc_contacts(&tower->links, arc));
    return part;
}

void wb_tower_separate(wb_tower *tower, uint32_t a, uint32_t b) {
    if (wb_tower_is_root(tower, a))
        return;
    const uint32_t parent = tower->parents[a];
    search from_b = search_from(tower, b, 1);
    search from_a = search_from(tower, a, -1);
    progress of_a = SEARCHING;
    progress of_b = SEARCHING;
    while (of_a == SEARCHING && (of_b = advance(tower, &from_b, parent, 1)) == SEARCHING)
        of_a = advance(tower, &from_a, parent, -1);
    if (of_b != EXHAUSTED)
        set_parents(tower, from_b.first, from_b.end, parent);
    if (of_a != EXHAUSTED)
        set_parents(tower, from_a.end + 1, from_a.first + 1, parent);
    if (of_b == EXHAUSTED)
        wb_tower_separate(tower, parent, secede(tower, from_b.first, from_b.end, parent));
    else if (of_a == EXHAUSTED)
        wb_tower_separate(tower, parent, secede(tower, from_a.end + 1, from_a.first + 1, parent));
}

void wb_tower_disconnect(wb_tower *tower, uint32_t a, uint32_t b, unsigned span) {
    for (; span > 1; span--) {
        wb_links_remove(&tower->links, tower->nodes, a, b, 1);
        a = tower->parents[a];
        b = tower->parents[b];
    }
    if (wb_links_remove(&tower->links, tower->nodes, a, b, 1))
        wb_tower_separate(tower, a, b);
}
