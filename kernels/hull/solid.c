/* From a kernel's corners and loops to a whole solid. */
#include "hull/solid.h"

/* A plane that is this far out is taken to stand for no wall. */
constexpr double REMOTE = 1e12;

static bool is_in_range(wb_point3 p) {
    return (fabs(p.x) < 1e60) & (fabs(p.y) < 1e60) & (fabs(p.z) < 1e60);
}

static bool is_valid(const wb_hull_job *job) {
    unsigned valid = 1;
    for (uint32_t i = 0; job->points && i < job->count; i++)
        valid &= is_in_range(job->points[i]);
    for (uint32_t i = 0; job->planes && i < job->count; i++)
        valid &= (unsigned)is_in_range(job->planes[i].normal) &
                 (fabs(job->planes[i].offset) < 1e60) &
                 (wb_size_of(job->planes[i].normal) >= 1e-60);
    return valid;
}

static bool is_whole(double value, double most) {
    return fabs(value) <= most && value == (double)(int64_t)value;
}

static bool are_whole(wb_point3 p, double most) {
    return is_whole(p.x, most) && is_whole(p.y, most) && is_whole(p.z, most);
}

bool wb_is_small_and_whole(const wb_hull_job *job) {
    for (uint32_t i = 0; i < job->count; i++)
        if (job->planes ? !are_whole(job->planes[i].normal, 1024) ||
                              !is_whole(job->planes[i].offset, 131072)
                        : !are_whole(job->points[i], 0x1p52) ||
                              wb_size_of(wb_minus(job->points[i], job->points[0])) > 32768)
            return false;
    return true;
}

/* Returns twice the face's area, times its normal. Adds the edges that run up from a lower corner.
 */
static wb_point3 walk_face(const wb_mesh *mesh, const wb_face *face, wb_edge **edges) {
    const uint32_t *loop = mesh->loops + face->first;
    const wb_point3 origin = mesh->corners[loop[0]];
    wb_point3 sum = {0, 0, 0};
    wb_point3 last = wb_minus(mesh->corners[loop[1]], origin);
    wb_edge *edge = *edges;
    *edge = (wb_edge){loop[0], loop[1]};
    edge += loop[0] < loop[1];
    for (uint32_t i = 2; i < face->count; i++) {
        const wb_point3 next = wb_minus(mesh->corners[loop[i]], origin);
        sum = wb_plus(sum, wb_cross(last, next));
        last = next;
        *edge = (wb_edge){loop[i - 1], loop[i]};
        edge += loop[i - 1] < loop[i];
    }
    *edge = (wb_edge){loop[face->count - 1], loop[0]};
    *edges = edge + (loop[face->count - 1] < loop[0]);
    return sum;
}

/* Returns the area of the whole surface. */
static double measure(const wb_measures *m, const wb_hull_job *job, const wb_mesh *mesh,
                      wb_edge *edges, wb_solid *solid) {
    wb_edge *edge = edges;
    double surface = 0;
    double volume = 0;
    double floor_area = 0;
    wb_face *const end = mesh->faces + mesh->face_count;
    for (wb_face *face = mesh->faces; face < end; face++) {
        const wb_point3 twice = walk_face(mesh, face, &edge);
        const wb_point3 corner = mesh->corners[mesh->loops[face->first]];
        face->plane = job->planes && face->source != WB_NO_SOURCE
                          ? job->planes[face->source]
                          : (wb_plane){twice, wb_dot(twice, corner)};
        face->area = wb_dot(twice, face->plane.normal) / 2;
        volume += wb_dot(twice, wb_minus(corner, mesh->corners[0]));
    }
    /* In a loop of their own, the roots and divisions of several faces overlap. */
    for (wb_face *face = mesh->faces; face < end; face++) {
        const wb_point3 normal = face->plane.normal;
        const double length = sqrt(wb_dot(normal, normal));
        const double shrink = 1 / length;
        const double area = face->area *= shrink;
        face->plane = (wb_plane){wb_times(normal, shrink), face->plane.offset * shrink};
        surface += fabs(area);
        floor_area += wb_dot(normal, m->floor_normal) >= m->least_cosine * length ? area : 0;
    }
    *solid =
        (wb_solid){WB_SOLID,      mesh->corner_count, mesh->face_count, (uint32_t)(edge - edges),
                   mesh->corners, mesh->faces,        mesh->loops,      edges,
                   volume / 6,    floor_area};
    return surface;
}

/* Whether it is thicker than the tolerance. A slab's volume is its thickness times half its
 * surface. A needle's is lost in rounding. */
static bool is_thick(const wb_solid *solid, double surface, double share) {
    const wb_box box = wb_box_of(solid->corners, solid->corner_count);
    const double size = wb_size_of(wb_minus(box.high, box.low));
    return 2 * solid->volume > surface * wb_tolerance_in(box, share) + 1e-14 * size * size * size;
}

static void make(const wb_hull_functions *kernel, const wb_measures *measures,
                 const wb_hull_job *job, wb_mesh mesh, wb_edge *edges, wb_solid *solid) {
    wb_solid_status status = job->count ? WB_SOLID_FLAT : WB_SOLID_EMPTY;
    if (job->count >= 4 && (job->planes ? kernel->of_planes : kernel->of_points)(job, &mesh)) {
        const double surface = measure(measures, job, &mesh, edges, solid);
        if (mesh.is_exact || is_thick(solid, surface, job->tolerance))
            return;
    } else if (job->planes) {
        status = wb_diagnose_planes(job);
    }
    *solid = (wb_solid){.status = status};
}

static bool is_beyond(const wb_plane *plane, double distance) {
    return plane->offset > distance * wb_size_of(plane->normal);
}

/* Solves without the remote planes, and returns whether they indeed cut nothing. A plane at
 * FLT_MAX, for no wall at all, would leave no bits for the others. */
static bool make_without_remote(const wb_hull_functions *kernel, const wb_measures *measures,
                                const wb_hull_job *job, wb_mesh mesh, wb_edge *edges,
                                wb_solid *solid) {
    wb_hull_job near = *job;
    wb_plane *planes =
        (wb_plane *)(void *)((char *)job->scratch + WB_SOLID_SCRATCH(job->count)) - job->count;
    near.planes = planes;
    near.count = 0;
    for (uint32_t i = 0; i < job->count; i++)
        if (!is_beyond(&job->planes[i], REMOTE))
            planes[near.count++] = job->planes[i];
    make(kernel, measures, &near, mesh, edges, solid);
    for (uint32_t i = 0; i < job->count; i++) {
        if (!is_beyond(&job->planes[i], REMOTE))
            continue;
        for (uint32_t k = 0; k < solid->corner_count; k++)
            if (wb_height_over(job->planes[i], solid->corners[k]) > 0)
                return false;
        for (wb_face *face = mesh.faces; face < mesh.faces + solid->face_count; face++)
            face->source += face->source >= i && face->source != WB_NO_SOURCE;
    }
    return solid->status != WB_SOLID_UNBOUNDED;
}

void wb_solid_make(const wb_hull_functions *kernel, const wb_measures *measures,
                   const wb_hull_job *job, wb_mesh mesh, wb_edge *edges, wb_solid *solid) {
    bool has_remote = false;
    for (uint32_t i = 0; job->planes && i < job->count; i++)
        has_remote |= is_beyond(&job->planes[i], REMOTE);
    if (!is_valid(job))
        *solid = (wb_solid){.status = WB_SOLID_INVALID};
    else if (!has_remote || !make_without_remote(kernel, measures, job, mesh, edges, solid))
        make(kernel, measures, job, mesh, edges, solid);
}
