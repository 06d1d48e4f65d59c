#include "hull/groups.h"

#include <string.h>

WB_INLINE uint32_t far_row(const wb_cone *c, uint32_t half) {
    return c->from[wb_next_half(wb_next_half(c->twins[half]))];
}

WB_INLINE bool is_on(const wb_cone *c, uint32_t t, uint32_t row, double tolerance) {
    return fabs(wb_height(c, t, c->rows[row])) <= tolerance * c->heights[t];
}

bool wb_cone_has_flat_edge(const wb_cone *c, double tolerance) {
    bool found = false;
    for (uint32_t t = 0; t < c->triangles && !found; t++)
#pragma GCC unroll 3
        for (uint32_t k = 0; k < 3; k++)
            found |= is_on(c, t, far_row(c, 4 * t + k), tolerance);
    return found;
}

static bool are_alike(const wb_cone *c, wb_row a, wb_row b, double tolerance) {
    const wb_point3 p = {a.x, a.y, a.z};
    const wb_point3 q = {b.x, b.y, b.z};
    if (c->job->points)
        return wb_size_of(wb_minus(p, q)) <= tolerance;
    /* Neighbours cross on the solid, so their normals are all that can differ. */
    return wb_dot(p, q) > 0 && wb_size_of(wb_cross(p, q)) <= c->job->tolerance + 1e-12;
}

bool wb_cone_drop_duplicates(const wb_cone *c, double tolerance) {
    uint32_t *is_dropped = memset(c->by_row, 0, c->count * sizeof *is_dropped);
    bool any = false;
    for (uint32_t t = 0; t < c->triangles; t++) {
        for (uint32_t k = 0; k < 3; k++) {
            const uint32_t a = c->from[4 * t + k];
            const uint32_t b = c->from[wb_next_half(4 * t + k)];
            if (are_alike(c, c->rows[a], c->rows[b], tolerance) && a < b && !is_dropped[a])
                any |= ++is_dropped[b] > 0;
        }
    }
    for (uint32_t row = 0; any && row < c->count; row++)
        c->rows[row] = is_dropped[row] ? (wb_row){0, 0, 0, 0} : c->rows[row];
    return any;
}

static void grow_group(wb_merger *m, uint32_t seed, double tolerance) {
    const wb_cone *c = m->cone;
    uint32_t *groups = m->groups;
    WB_ASSERT(groups[seed] == WB_NONE);
    const uint32_t group = m->group_count++;
    uint32_t *members = c->beyond;
    uint32_t count = 0;
    m->seeds[group] = members[count++] = seed;
    m->groups[seed] = group;
    for (uint32_t i = 0; i < count; i++) {
#pragma GCC unroll 3
        for (uint32_t k = 0; k < 3; k++) {
            const uint32_t half = 4 * members[i] + k;
            const uint32_t t = c->twins[half] / 4;
            const uint32_t joins =
                (groups[t] == WB_NONE) & is_on(c, seed, far_row(c, half), tolerance);
            groups[t] += (group + 1) & -joins;
            members[count] = t;
            count += joins;
        }
    }
}

/* Large triangles come first, since a sliver's ray means little. With NaN nothing is merged. */
void wb_cone_find_groups(wb_merger *m, double tolerance) {
    const wb_cone *c = m->cone;
    m->group_count = 0;
    double heaviest = 0;
    for (uint32_t t = 0; t < c->triangles; t++) {
        m->groups[t] = WB_NONE;
        heaviest = wb_larger(heaviest, c->heights[t]);
    }
    for (int tier = c->is_exact || isnan(tolerance) ? 4 : 0, left = true; left && tier <= 4;
         tier++) {
        static const double shares[] = {0.1, 1e-2, 1e-4, 1e-7, -INFINITY};
        const double least = heaviest * shares[tier];
        left = false;
        for (uint32_t t = 0; t < c->triangles; t++) {
            if (m->groups[t] != WB_NONE)
                continue;
            if (c->heights[t] < least)
                left = true;
            else
                grow_group(m, t, tolerance);
        }
    }
}
