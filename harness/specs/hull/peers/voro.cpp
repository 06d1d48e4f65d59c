// The cell of Voro++: a box, cut by each plane in turn. The cell and its lists are kept between
// calls. Its tolerance is absolute, so the planes are first moved and scaled to lie round the
// origin.
#include "specs/common/peers/peer.h"

#include <algorithm>
#include <voro++.hh>
#include <worldbench/hull_kernel.h>

namespace {

constexpr double BOX = 256;

// The point nearest to all the planes, by least squares.
wb_point3 centre_of(const wb_plane *planes, uint32_t count) {
    wb_point3 rows[3] = {{1e-9, 0, 0}, {0, 1e-9, 0}, {0, 0, 1e-9}};
    wb_point3 sum = {0, 0, 0};
    for (const wb_plane *plane = planes; plane < planes + count; plane++) {
        rows[0] = wb_plus(rows[0], wb_times(plane->normal, plane->normal.x));
        rows[1] = wb_plus(rows[1], wb_times(plane->normal, plane->normal.y));
        rows[2] = wb_plus(rows[2], wb_times(plane->normal, plane->normal.z));
        sum = wb_plus(sum, wb_times(plane->normal, plane->offset));
    }
    const wb_point3 across = wb_cross(rows[1], rows[2]);
    const wb_point3 scaled = {wb_dot(sum, across), wb_dot(sum, wb_cross(rows[2], rows[0])),
                              wb_dot(sum, wb_cross(rows[0], rows[1]))};
    return wb_times(scaled, 1 / wb_dot(rows[0], across));
}

// Each face is its count and then its corners, clockwise from outside.
bool copy_faces(const std::vector<int> &faces, uint32_t planes, wb_mesh *mesh) {
    uint32_t used = 0;
    for (size_t at = 0; at < faces.size(); at += static_cast<size_t>(faces[at]) + 1) {
        const auto count = static_cast<uint32_t>(faces[at]);
        if (mesh->face_count == planes || used + count > 6 * planes)
            return false;
        wb_mesh_set_face(mesh, mesh->face_count++, used, count, WB_NO_SOURCE);
        for (uint32_t i = count; i > 0; i--)
            mesh->loops[used++] = static_cast<uint32_t>(faces[at + i]);
    }
    return true;
}

bool of_planes(const wb_hull_job *job, wb_mesh *mesh) {
    static voro::voronoicell cell;
    static std::vector<int> faces;
    auto *planes = static_cast<wb_plane *>(job->scratch);
    std::transform(job->planes, job->planes + job->count, planes, wb_unit_plane);
    const wb_point3 centre = centre_of(planes, job->count);
    double reach = 1e-300;
    for (uint32_t i = 0; i < job->count; i++) {
        planes[i].offset = -wb_height_over(planes[i], centre);
        reach = std::max(reach, std::abs(planes[i].offset));
    }
    cell.init(-BOX, BOX, -BOX, BOX, -BOX, BOX);
    // It keeps its corners at twice their size.
    const double scale = 2 / reach;
    for (const wb_plane *plane = planes; plane < planes + job->count; plane++)
        if (!cell.plane(plane->normal.x, plane->normal.y, plane->normal.z, plane->offset * scale))
            return false;
    if (static_cast<uint32_t>(cell.p) > 2 * job->count)
        return false;
    for (const double *at = cell.pts; at < cell.pts + 3 * cell.p; at += 3) {
        if (wb_size_of({at[0], at[1], at[2]}) > 1.999 * BOX)
            return false;
        mesh->corners[mesh->corner_count++] =
            wb_plus(centre, wb_times({at[0], at[1], at[2]}, reach / 2));
    }
    cell.face_vertices(faces);
    return copy_faces(faces, job->count, mesh);
}

constexpr wb_hull_functions functions = {nullptr, of_planes};
constexpr wb_kernel kernel =
    serial_peer("hull", "voro", "a Voro++ cell, cut by each plane", &functions);

} // namespace

PEER_PLUGIN(&kernel);
