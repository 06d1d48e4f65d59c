// Qhull's reentrant C library, which merges coplanar facets itself. Its half-space mode must be
// given a point inside, so it is not asked for corners.
#include "specs/common/peers/peer.h"

#include <worldbench/hull_kernel.h>

extern "C" {
#include <libqhull_r/qhull_ra.h>
}

namespace {

void copy_mesh(qhT *qh, const wb_hull_job *job, wb_mesh *mesh) {
    for (vertexT *vertex = qh->vertex_list; vertex->next; vertex = vertex->next) {
        vertex->visitid = mesh->corner_count;
        mesh->corners[mesh->corner_count++] = job->points[qh_pointid(qh, vertex->point)];
    }
    uint32_t used = 0;
    for (facetT *facet = qh->facet_list; facet->next; facet = facet->next) {
        setT *ring = qh_facet3vertex(qh, facet);
        const auto count = static_cast<uint32_t>(qh_setsize(qh, ring));
        wb_mesh_set_face(mesh, mesh->face_count++, used, count, WB_NO_SOURCE);
        // Its rings are clockwise from outside.
        for (uint32_t i = count; i-- > 0;)
            mesh->loops[used++] = SETelemt_(ring, i, vertexT)->visitid;
        qh_settempfree(qh, &ring);
    }
}

bool of_points(const wb_hull_job *job, wb_mesh *mesh) {
    static FILE *const discarded = fopen("/dev/null", "w");
    static qhT qh;
    char command[] = "qhull Pp";
    qh_zero(&qh, discarded);
    const bool solved =
        qh_new_qhull(&qh, 3, static_cast<int>(job->count), const_cast<double *>(&job->points->x),
                     False, command, nullptr, discarded) == 0;
    if (solved)
        copy_mesh(&qh, job, mesh);
    qh_freeqhull(&qh, False);
    int blocks = 0;
    int bytes = 0;
    qh_memfreeshort(&qh, &blocks, &bytes);
    return solved;
}

constexpr wb_hull_functions functions = {of_points, nullptr};
constexpr wb_kernel kernel = serial_peer("hull", "qhull", "Qhull's convex hull", &functions);

} // namespace

PEER_PLUGIN(&kernel);
