// Bullet's btConvexHullComputer, which is kept between calls. It rounds the points to a lattice of
// 10,216 steps, so faces that are not along the axes may stay in pieces.
#include "specs/common/peers/peer.h"

#include <LinearMath/btConvexHullComputer.h>
#include <worldbench/hull_kernel.h>

namespace {

bool of_points(const wb_hull_job *job, wb_mesh *mesh) {
    static btConvexHullComputer computer;
    // Bullet works in float32, so a far solid is moved to the origin, as its users would.
    const wb_point3 *points = job->points;
    if (wb_size_of(points[0]) > 1024 * wb_size_of(wb_minus(points[1], points[0]))) {
        auto *moved = static_cast<wb_point3 *>(job->scratch);
        for (uint32_t i = 0; i < job->count; i++)
            moved[i] = wb_minus(points[i], points[0]);
        points = moved;
    }
    computer.compute(&points->x, sizeof(wb_point3), static_cast<int>(job->count), 0, 0);
    for (int i = 0; i < computer.vertices.size(); i++)
        mesh->corners[mesh->corner_count++] = job->points[computer.original_vertex_index[i]];
    uint32_t used = 0;
    for (int i = 0; i < computer.faces.size(); i++) {
        const uint32_t first = used;
        const btConvexHullComputer::Edge *start = &computer.edges[computer.faces[i]];
        const btConvexHullComputer::Edge *edge = start;
        do {
            mesh->loops[used++] = static_cast<uint32_t>(edge->getTargetVertex());
            edge = edge->getNextEdgeOfFace();
        } while (edge != start);
        wb_mesh_set_face(mesh, mesh->face_count++, first, used - first, WB_NO_SOURCE);
    }
    return mesh->face_count >= 4;
}

constexpr wb_hull_functions functions = {of_points, nullptr};
constexpr wb_kernel kernel =
    serial_peer("hull", "bullet", "Bullet's btConvexHullComputer", &functions);

} // namespace

PEER_PLUGIN(&kernel);
