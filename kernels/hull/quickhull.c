/* Quickhull (Barber, Dobkin and Huhdanpaa, 1996). Each row waits on one triangle that it is beyond.
 * The furthest on a triangle is added next, and the rows of the triangles that go are handed on or
 * dropped. O(n log n) as a rule. */
#include "hull/cone.h"

#include <float.h>
#include <string.h>

typedef struct queues {
    wb_cone *cone;
    uint32_t *first; /* on each triangle: the furthest */
    uint32_t *next;  /* after each row */
    uint32_t *met;   /* the last row for which a triangle got its height */

} queues;

static void assign(queues *q, uint32_t row, const uint32_t *triangles, uint32_t count) {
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

/* Gives heights to the triangles that the row is beyond and to their neighbours, and counts the
 * first. */
static uint32_t spread(const queues *q, uint32_t start, uint32_t row) {
    const wb_cone *c = q->cone;
    uint32_t count = 0;
    c->beyond[count++] = start;
    c->heights[start] = INFINITY;
    q->met[start] = row;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < 3; k++) {
            const uint32_t t = c->twins[4 * c->beyond[i] + k] / 4;
            if (q->met[t] == row)
                continue;
            const int side = wb_side_at(c, t, row, wb_height(c, t, c->rows[row]));
            q->met[t] = row;
            c->heights[t] = side > 0 ? INFINITY : side < 0 ? -DBL_MAX : -INFINITY;
            c->beyond[count] = t;
            count += side > 0;
        }
    }
    return count;
}

/* Strings the rows of some triangles together. */
static uint32_t gather(const queues *q, const uint32_t *triangles, uint32_t count) {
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

/* Going round the triangles again and again keeps the hull growing evenly. */
bool wb_cone_quickhull(wb_cone *c) {
    if (!wb_cone_start(c))
        return false;
    queues q = {c, c->spare[0], c->spare[1], c->spare[2]};
    memset(q.first, 0xFF, 2 * (size_t)c->count * sizeof *q.first);
    memset(q.met, 0xFF, 2 * (size_t)c->count * sizeof *q.met);
    for (uint32_t row = 0; row < c->count; row++)
        if (!wb_cone_has_started_with(c, row))
            assign(&q, row, (const uint32_t[]){0, 1, 2, 3}, 4);
    for (uint32_t t = 0, idle = 0; idle < c->triangles;
         t = t + 1 < c->triangles ? t + 1 : 0, idle++) {
        const uint32_t row = q.first[t];
        if (row == WB_NONE)
            continue;
        q.first[t] = q.next[row];
        uint32_t removed = spread(&q, t, row);
        const uint32_t length = wb_cone_find_rim(c, row, &removed);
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
