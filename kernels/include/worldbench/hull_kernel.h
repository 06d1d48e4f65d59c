/* What a kernel of the spec `hull` implements. The contract is in hull.h. A kernel finds one
 * solid's corners and loops. The library adds the planes, edges and measures, shares a batch among
 * threads, and works out why an input is no solid. */
#ifndef WORLDBENCH_HULL_KERNEL_H
#define WORLDBENCH_HULL_KERNEL_H

#include <worldbench/hull.h>
#include <worldbench/kernel.h>

WB_BEGIN_API

/* At least four valid points, or planes; the other is NULL. */
typedef struct wb_hull_job {
    const wb_point3 *points;
    const wb_plane *planes;
    uint32_t count;
    double tolerance;
    void *scratch; /* WB_HULL_SCRATCH(count) bytes, aligned to 64 */
} wb_hull_job;

#define WB_HULL_SCRATCH(count) (((size_t)(count) + 16) * 384)

/* There is room for the most that a convex solid can have: as many corners as points and twice as
 * many faces, or the reverse for planes, and six times as many entries of loops. The kernel sets
 * each face's `first`, `count` and `source`. */
typedef struct wb_mesh {
    wb_point3 *corners;
    wb_face *faces;
    uint32_t *loops;
    uint32_t corner_count, face_count;
    bool is_exact; /* so it is not flat, however thin */
} wb_mesh;

static inline void wb_mesh_set_face(const wb_mesh *mesh, uint32_t face, uint32_t first,
                                    uint32_t count, uint32_t source) {
    mesh->faces[face].first = first;
    mesh->faces[face].count = count;
    mesh->faces[face].source = source;
}

/* False if the input is no solid. One that the kernel lacks is NULL. They are called on several
 * threads at once unless the kernel is WB_SERIAL. */
typedef struct wb_hull_functions {
    bool (*of_points)(const wb_hull_job *job, wb_mesh *mesh);
    bool (*of_planes)(const wb_hull_job *job, wb_mesh *mesh);
} wb_hull_functions;

WB_END_API

#endif
