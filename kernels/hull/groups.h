/* Triangles whose rays agree within the tolerance are a *group*: one face among points, and one
 * corner among planes. All of these need each ray's weight in the cone's `heights`. */
#ifndef WB_HULL_GROUPS_H
#define WB_HULL_GROUPS_H

#include "hull/cone.h"

typedef struct wb_merger {
    wb_cone *cone;
    wb_mesh *mesh;
    uint32_t *groups; /* of each triangle */
    uint32_t *seeds;  /* the triangle that stands for each group */
    uint32_t group_count;
} wb_merger;

/* Whether any two neighbouring triangles agree. Most solids in general position have nothing to
 * merge. */
bool wb_cone_has_flat_edge(const wb_cone *cone, double tolerance);

/* Of two neighbouring rows that are nearly the same, sets the later aside. Returns whether it did.
 */
bool wb_cone_drop_duplicates(const wb_cone *cone, double tolerance);

/* Puts every triangle in a group. */
void wb_cone_find_groups(wb_merger *merger, double tolerance);

#endif
