/* Tries every triple: of points for a plane with all points behind it, and of planes for a corner
 * inside all planes. O(n^4). Where a feature is about as large as the tolerance, the faces may not
 * fit together. It then tries again with other tolerances, and at last hands the solid to
 * quickhull, which finds the exact hull before it merges anything. */
#include "hull/cone.h"
#include "hull/solid.h"

typedef struct finder {
    const wb_hull_job *job;
    wb_mesh *mesh;
    double tolerance;
    wb_plane *planes; /* of length 1 */
    uint32_t plane_count;
    double *angles;
} finder;

static bool is_on(const finder *f, wb_plane plane, wb_point3 point) {
    return fabs(wb_height_over(plane, point)) <= f->tolerance;
}

static bool add_corner(const finder *f, wb_point3 point, uint32_t most) {
    wb_mesh *mesh = f->mesh;
    for (uint32_t i = 0; i < mesh->corner_count; i++)
        if (wb_size_of(wb_minus(point, mesh->corners[i])) <= f->tolerance)
            return true;
    if (mesh->corner_count == most)
        return false;
    mesh->corners[mesh->corner_count++] = point;
    return true;
}

static void sort_round(const finder *f, wb_point3 normal, uint32_t *loop, uint32_t count) {
    const wb_point3 *corners = f->mesh->corners;
    wb_point3 centre = {0, 0, 0};
    for (uint32_t i = 0; i < count; i++)
        centre = wb_plus(centre, wb_times(corners[loop[i]], 1.0 / count));
    const wb_point3 along = wb_minus(corners[loop[0]], centre);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t corner = loop[i];
        const wb_point3 to = wb_minus(corners[corner], centre);
        const double angle = atan2(wb_dot(normal, wb_cross(along, to)), wb_dot(along, to));
        uint32_t place = i;
        for (; place > 0 && f->angles[place - 1] > angle; place--) {
            f->angles[place] = f->angles[place - 1];
            loop[place] = loop[place - 1];
        }
        f->angles[place] = angle;
        loop[place] = corner;
    }
}

static bool repeats_a_face(const finder *f, uint32_t plane, const uint32_t *loop, uint32_t count) {
    for (uint32_t earlier = 0; earlier < plane; earlier++) {
        uint32_t shared = 0;
        while (shared < count && is_on(f, f->planes[earlier], f->mesh->corners[loop[shared]]))
            shared++;
        if (shared == count)
            return true;
    }
    return false;
}

static uint32_t count_edges(const wb_mesh *mesh, uint32_t from, uint32_t to) {
    uint32_t count = 0;
    for (const wb_face *face = mesh->faces; face < mesh->faces + mesh->face_count; face++)
        for (uint32_t i = 0; i < face->count; i++)
            count += mesh->loops[face->first + i] == from &&
                     mesh->loops[face->first + (i + 1) % face->count] == to;
    return count;
}

/* Each edge is run along once each way, and each corner is on three faces or more. */
static bool is_closed(const wb_mesh *mesh, uint32_t sides) {
    for (const wb_face *face = mesh->faces; face < mesh->faces + mesh->face_count; face++) {
        const uint32_t *loop = mesh->loops + face->first;
        for (uint32_t i = 0; i < face->count; i++) {
            uint32_t faces = 0;
            for (uint32_t k = 0; k < sides; k++)
                faces += mesh->loops[k] == loop[i];
            if (faces < 3 || count_edges(mesh, loop[(i + 1) % face->count], loop[i]) != 1)
                return false;
        }
    }
    return mesh->face_count >= 4 && mesh->corner_count + mesh->face_count == sides / 2 + 2;
}

static bool write_faces(const finder *f) {
    wb_mesh *mesh = f->mesh;
    uint32_t used = 0;
    mesh->face_count = 0;
    for (uint32_t plane = 0; plane < f->plane_count; plane++) {
        uint32_t *loop = mesh->loops + used;
        uint32_t count = 0;
        for (uint32_t corner = 0; corner < mesh->corner_count && used + count < 6 * f->job->count;
             corner++)
            if (is_on(f, f->planes[plane], mesh->corners[corner]))
                loop[count++] = corner;
        if (count < 3 || repeats_a_face(f, plane, loop, count))
            continue;
        sort_round(f, f->planes[plane].normal, loop, count);
        wb_mesh_set_face(mesh, mesh->face_count++, used, count,
                         f->job->planes ? plane : WB_NO_SOURCE);
        used += count;
    }
    return is_closed(mesh, used);
}

/* Tries the tolerance in hand, and then ever more distant ones, unless all is exact. */
static bool with_some_tolerance(finder *f, bool (*attempt)(finder *)) {
    static const double scales[] = {1, 0.25, 4, 0x1p-4, 0x1p-6, 0x1p-8, 0x1p-10, 0x1p-13, 0x1p-16};
    const double tolerance = f->tolerance;
    for (size_t i = 0; i < (f->mesh->is_exact ? 1 : sizeof scales / sizeof *scales); i++) {
        f->tolerance = tolerance * scales[i];
        if (attempt(f))
            return true;
    }
    return false;
}

static bool hand_over(const wb_hull_job *job, wb_mesh *mesh) {
    return !mesh->is_exact && wb_cone_solve(job, wb_cone_quickhull, mesh);
}

static finder finder_for(const wb_hull_job *job, wb_mesh *mesh) {
    wb_plane *planes = job->scratch;
    mesh->is_exact = wb_is_small_and_whole(job);
    return (finder){job, mesh, .planes = planes, .angles = (double *)(planes + 2 * job->count)};
}

static void try_points(finder *f, wb_point3 a, wb_point3 b, wb_point3 c) {
    const wb_point3 normal = wb_cross(wb_minus(b, a), wb_minus(c, a));
    if (wb_size_of(normal) <=
        f->tolerance * (wb_size_of(wb_minus(b, a)) + wb_size_of(wb_minus(c, a))))
        return;
    const wb_plane plane = wb_unit_plane((wb_plane){normal, wb_dot(normal, a)});
    bool above = false;
    bool below = false;
    for (uint32_t i = 0; i < f->job->count && !(above && below); i++) {
        above |= wb_height_over(plane, f->job->points[i]) > f->tolerance;
        below |= wb_height_over(plane, f->job->points[i]) < -f->tolerance;
    }
    for (uint32_t i = 0; i < f->plane_count && above != below; i++)
        if (is_on(f, f->planes[i], a) && is_on(f, f->planes[i], b) && is_on(f, f->planes[i], c))
            return;
    if (above != below && f->plane_count < 2 * f->job->count)
        f->planes[f->plane_count++] =
            above ? (wb_plane){wb_times(plane.normal, -1), -plane.offset} : plane;
}

static bool attempt_points(finder *f) {
    const wb_point3 *points = f->job->points;
    const uint32_t count = f->job->count;
    f->plane_count = f->mesh->corner_count = 0;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = i + 1; j < count; j++)
            for (uint32_t k = j + 1; k < count; k++)
                try_points(f, points[i], points[j], points[k]);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t faces = 0;
        for (uint32_t plane = 0; plane < f->plane_count; plane++)
            faces += is_on(f, f->planes[plane], points[i]);
        if (faces >= 3)
            add_corner(f, points[i], count);
    }
    return write_faces(f);
}

static bool of_points(const wb_hull_job *job, wb_mesh *mesh) {
    finder f = finder_for(job, mesh);
    f.tolerance = wb_tolerance_for(job->points, job->count, mesh->is_exact ? 0 : job->tolerance);
    return with_some_tolerance(&f, attempt_points) || hand_over(job, mesh);
}

static bool try_planes(const finder *f, wb_plane a, wb_plane b, wb_plane c) {
    const wb_point3 across = wb_cross(b.normal, c.normal);
    const double volume = wb_dot(a.normal, across);
    if (fabs(volume) < 1e-12)
        return true;
    const wb_point3 sum = wb_plus(
        wb_times(across, a.offset),
        wb_cross(a.normal, wb_minus(wb_times(b.normal, c.offset), wb_times(c.normal, b.offset))));
    const wb_point3 point = wb_times(sum, 1 / volume);
    for (uint32_t i = 0; i < f->plane_count; i++)
        if (wb_height_over(f->planes[i], point) > f->tolerance)
            return true;
    return add_corner(f, point, 2 * f->plane_count);
}

static bool find_corners(const finder *f) {
    f->mesh->corner_count = 0;
    for (uint32_t i = 0; i < f->plane_count; i++)
        for (uint32_t j = i + 1; j < f->plane_count; j++)
            for (uint32_t k = j + 1; k < f->plane_count; k++)
                if (!try_planes(f, f->planes[i], f->planes[j], f->planes[k]))
                    return false;
    return f->mesh->corner_count >= 4;
}

static bool attempt_planes(finder *f) {
    return find_corners(f) && write_faces(f);
}

/* The tolerance depends on the solid's size, so a first pass finds that. The next works about one
 * of its corners, for precision. */
static bool of_planes(const wb_hull_job *job, wb_mesh *mesh) {
    finder f = finder_for(job, mesh);
    for (; f.plane_count < job->count; f.plane_count++) {
        f.planes[f.plane_count] = wb_unit_plane(job->planes[f.plane_count]);
        f.tolerance = WB_MAX(f.tolerance, 1e-10 * fabs(f.planes[f.plane_count].offset));
    }
    find_corners(&f);
    if (mesh->corner_count == 0)
        return false;
    f.tolerance = wb_tolerance_for(mesh->corners, mesh->corner_count,
                                   mesh->is_exact ? 1e-11 : job->tolerance);
    const wb_point3 origin = mesh->is_exact ? (wb_point3){} : mesh->corners[0];
    for (uint32_t i = 0; i < job->count; i++)
        f.planes[i].offset = -wb_height_over(f.planes[i], origin);
    const bool is_solid = with_some_tolerance(&f, attempt_planes);
    for (uint32_t i = 0; i < mesh->corner_count; i++)
        mesh->corners[i] = wb_plus(mesh->corners[i], origin);
    return is_solid || hand_over(job, mesh);
}

const wb_kernel wb_hull_reference = {
    .spec = "hull",
    .name = "reference",
    .summary = "tries every triple",
    .threading = WB_THREADED,
    .functions = &(const wb_hull_functions){of_points, of_planes},
};
