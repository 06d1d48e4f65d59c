/* Awkward volumes and points, for the tests of `volumes` and `raycast`. */
#ifndef TESTS_KERNELS_VOLUMES_TOWN_H
#define TESTS_KERNELS_VOLUMES_TOWN_H

#include "support/library.h"

#include <worldbench/volumes.h>

constexpr int MOST_VOLUMES = 400;
constexpr int MOST_PLANES = 12000;
constexpr int TOWN_STYLES = 7;

typedef struct town {
    wb_volumes volumes;
    wb_plane planes[MOST_PLANES];
    uint32_t ends[MOST_VOLUMES];
    int32_t priorities[MOST_VOLUMES];
    wb_point3 centres[MOST_VOLUMES];
    double unit;
} town;

/* clang-format off */
#define BOX(x, y, z, X, Y, Z) {{-1, 0, 0}, -(x)}, {{1, 0, 0}, X}, {{0, -1, 0}, -(y)}, {{0, 1, 0}, Y}, \
                              {{0, 0, -1}, -(z)}, {{0, 0, 1}, Z}
/* clang-format on */

/* By style: on a lattice, turned, crowded in a vast hall, in far islands, tiny and far out, piled,
 * or long and turned. */
void town_make(town *t, uint32_t count, int style, uint64_t *seed);

/* Near a volume; often on its lattice, or within rounding of a plane. */
wb_vec3 town_point(const town *t, uint64_t *seed);

double test_share(uint64_t *seed);

#endif
