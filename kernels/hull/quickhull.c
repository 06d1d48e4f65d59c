/* Quickhull (Barber, Dobkin and Huhdanpaa, 1996). Each input that is still outside the hull is in
 * the *outside set* of one triangle that it sees. The furthest of a set is added next. The sets of
 * the triangles that it removes go to the new triangles, and inputs that see none are dropped:
 *
 *            p                   p
 *        q      r            q  / \
 *          s          =>       /s  \ r       s is dropped; q goes to a-p, and r to p-b
 *      a---------b            a     b
 *
 * O(n log n) as a rule, and O(n^2) at worst. An input is a *row*, as cone.h describes. */
#include "hull/cone.h"

#include <float.h>
#include <string.h>

typedef struct outside_sets {
    wb_cone *cone;
    uint32_t *first;      /* on each triangle: the furthest */
    uint32_t *next;       /* after each row */
    uint32_t *visited_by; /* the last row for which a triangle got its height */
} outside_sets;

/* Puts the row in the outside set of the first of these triangles that it is beyond, if any. */
static void assign(outside_sets *q, uint32_t row, const uint32_t *triangles, uint32_t count) {
    const wb_cone *c = q->cone;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t t = triangles[i];
        const double height = wb_height(c, t, c->rows[row]);
        if (wb_side_at(c, t, row, height) <= 0)
            continue;
        const uint32_t first = q->first[t];
        uint32_t *link = first == WB_NONE || height > wb_height(c, t, c->rows[first])
                             ? &q->first[t]
                             : &q->next[first];
        q->next[row] = *link;
        *link = row;
        return;
    }
}

/* A stand-in for a height whose sign is known. wb_cone_find_horizon reads -INFINITY as "on it". */
static double height_for(int side) {
    if (side > 0)
        return INFINITY;
    return side < 0 ? -DBL_MAX : -INFINITY;
}

/* Gives heights to the triangles that the row is beyond and to their neighbours, and counts the
 * first. */
static uint32_t find_visible(const outside_sets *q, uint32_t start, uint32_t row) {
    const wb_cone *c = q->cone;
    uint32_t count = 0;
    c->beyond[count++] = start;
    c->heights[start] = INFINITY;
    q->visited_by[start] = row;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < 3; k++) {
            const uint32_t t = c->twins[4 * c->beyond[i] + k] / 4;
            if (q->visited_by[t] == row)
                continue;
            const int side = wb_side_at(c, t, row, wb_height(c, t, c->rows[row]));
            q->visited_by[t] = row;
            c->heights[t] = height_for(side);
            c->beyond[count] = t;
            count += side > 0;
        }
    }
    return count;
}

/* Empties the outside sets of some triangles into one list, and returns its first row. */
static uint32_t gather(const outside_sets *q, const uint32_t *triangles, uint32_t count) {
    uint32_t all = WB_NONE;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t row = q->first[triangles[i]], next; row != WB_NONE; row = next) {
            next = q->next[row];
            q->next[row] = all;
            all = row;
        }
        q->first[triangles[i]] = WB_NONE;
    }
    return all;
}

/* Takes the triangles in turn until every set is empty. Going round them again and again keeps the
 * hull growing evenly. */
bool wb_cone_quickhull(wb_cone *c) {
    if (!wb_cone_start(c))
        return false;
    outside_sets q = {c, c->spare[0], c->spare[1], c->spare[2]};
    memset(q.first, 0xFF, 2 * (size_t)c->count * sizeof *q.first);
    memset(q.visited_by, 0xFF, 2 * (size_t)c->count * sizeof *q.visited_by);
    for (uint32_t row = 0; row < c->count; row++)
        if (!wb_cone_has_started_with(c, row))
            assign(&q, row, (const uint32_t[]){0, 1, 2, 3}, 4);
    for (uint32_t t = 0, idle = 0; idle < c->triangles;
         t = t + 1 < c->triangles ? t + 1 : 0, idle++) {
        const uint32_t row = q.first[t];
        if (row == WB_NONE)
            continue;
        q.first[t] = q.next[row];
        uint32_t removed = find_visible(&q, t, row);
        const uint32_t length = wb_cone_find_horizon(c, row, &removed);
        if (length == 0)
            return false;
        uint32_t waiting = gather(&q, c->beyond, removed);
        wb_cone_close_hole(c, row, removed, length);
        for (uint32_t next; waiting != WB_NONE; waiting = next) {
            next = q.next[waiting];
            assign(&q, waiting, c->beyond, length);
        }
        idle = WB_NONE;
    }
    return true;
}

static bool solve(const wb_hull_job *job, wb_mesh *mesh) {
    return wb_cone_solve(job, wb_cone_quickhull, mesh);
}

const wb_kernel wb_hull_quickhull = {
    .spec = "hull",
    .name = "quickhull",
    .summary = "adds the furthest input first, and drops those that fall inside",
    .threading = WB_THREADED,
    .functions = &(const wb_hull_functions){solve, solve},
};
