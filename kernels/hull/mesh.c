/* From a cone's triangles to corners and faces. A row that is left with under three groups round it
 * lies inside a face or an edge, or only touches the solid, and is dropped. */
#include "hull/groups.h"

#include <string.h>

/* Moves the last triangles into the unused places. */
static void compact(wb_cone *c) {
    for (uint32_t i = 0; i < c->unused_count; i++) {
        while (isnan(c->xs[c->triangles - 1]))
            c->triangles--;
        const uint32_t to = c->unused[i];
        if (to >= c->triangles)
            continue;
        const uint32_t last = --c->triangles;
        wb_cone_set_ray(c, to, (wb_row){c->xs[last], c->ys[last], c->zs[last], c->ws[last]});
        for (uint32_t k = 0; k < 3; k++) {
            c->from[4 * to + k] = c->from[4 * last + k];
            c->twins[4 * to + k] = c->twins[4 * last + k];
            c->twins[c->twins[4 * to + k]] = 4 * to + k;
        }
    }
}

/* Works out ill-conditioned corners again, exactly. A corner's weight w is the determinant of its
 * three normals. Where they are nearly dependent, as among the triangles of one face, plain
 * arithmetic errs by the distance from the origin over w. */
static void refine_corners(const wb_cone *c) {
    for (uint32_t t = 0; t < c->triangles; t++)
        if (c->ws[t] < 0x1p-10)
            wb_cone_set_ray(c, t, wb_cone_exact_ray(c, t));
}

static wb_point3 corner_of(const wb_cone *c, uint32_t t) {
    return (wb_point3){c->xs[t] / c->ws[t] + 0.0, c->ys[t] / c->ws[t] + 0.0,
                       c->zs[t] / c->ws[t] + 0.0};
}

/* Leaves in `heights` how much a row's height is for each unit of its distance from a ray. */
static void find_weights(const wb_cone *c) {
    double *restrict weights = c->heights;
    for (size_t t = 0, count = c->triangles; c->job->planes && t < count; t++)
        weights[t] = c->ws[t];
    for (size_t t = 0, count = c->triangles; c->job->points && t < count; t++)
        weights[t] = wb_size_of((wb_point3){c->xs[t], c->ys[t], c->zs[t]});
}

/* The weight under which a corner is not trusted. Three planes that nearly share a line have a
 * corner that rounding could put anywhere. */
static double least_sound_weight(const wb_cone *c) {
    double heaviest = 1e-7;
    for (uint32_t t = 0; t < c->triangles; t++)
        heaviest = wb_larger(heaviest, c->ws[t]);
    return c->is_exact ? 0 : 1e-7 * heaviest;
}

/* The tolerance as a length, or NaN if the planes do not close round a solid. */
static double find_tolerance(const wb_cone *c, wb_mesh *mesh) {
    const wb_hull_job *job = c->job;
    if (job->points)
        return c->is_exact ? 0 : wb_tolerance_for(job->points, job->count, job->tolerance);
    const double least_weight = least_sound_weight(c);
    uint32_t sound = 0;
    bool is_closed = true;
    for (uint32_t t = 0; t < c->triangles; t++) {
        const double reach = wb_size_of((wb_point3){c->xs[t], c->ys[t], c->zs[t]});
        is_closed &= c->ws[t] > 0 && (c->is_exact || reach <= WB_FAR * c->largest.w * c->ws[t]);
        mesh->corners[sound] = corner_of(c, t);
        sound += c->ws[t] > least_weight;
    }
    mesh->corner_count = sound;
    if (!is_closed || sound < 4)
        return NAN;
    return c->is_exact ? 0 : wb_tolerance_for(mesh->corners, sound, job->tolerance);
}

static bool is_closed(const wb_mesh *mesh, uint32_t loop_count) {
    return mesh->face_count >= 4 && 2 * (mesh->corner_count + mesh->face_count) == loop_count + 4;
}

/* A plane's face is the groups round it. `groups` is NULL if each triangle is one. */
WB_INLINE bool write_faces_of_planes(const wb_cone *c, const uint32_t *groups, wb_mesh *mesh) {
    uint32_t *halves = memset(c->by_row, 0xFF, c->count * sizeof *halves);
    for (uint32_t t = 0; t < c->triangles; t++)
        for (uint32_t k = 0; k < 3; k++)
            halves[c->from[4 * t + k]] = 4 * t + k;
    const uint32_t *twins = c->twins;
    uint32_t *loops = mesh->loops;
    uint32_t count = 0;
    uint32_t faces = 0;
    for (uint32_t row = 0; row < c->count; row++) {
        const uint32_t first = count;
        const uint32_t start = halves[row];
        uint32_t last = WB_NONE;
        for (uint32_t half = start; half != WB_NONE;) {
            const uint32_t corner = loops[count] = groups ? groups[half / 4] : half / 4;
            count += !groups || corner != last;
            last = corner;
            if ((half = wb_next_half(twins[half])) == start)
                break;
        }
        count -= groups && count > first && loops[first] == last;
        if (count - first >= 3)
            wb_mesh_set_face(mesh, faces++, first, count - first, row);
        else
            count = first;
    }
    mesh->face_count = faces;
    return is_closed(mesh, count);
}

static bool write_merged_planes(const wb_merger *m) {
    wb_mesh *mesh = m->mesh;
    mesh->corner_count = m->group_count;
    for (uint32_t group = 0; group < m->group_count; group++)
        mesh->corners[group] = corner_of(m->cone, m->seeds[group]);
    if (!write_faces_of_planes(m->cone, m->groups, mesh))
        return false;
    uint32_t *faces_at = memset(m->cone->horizon, 0, m->group_count * sizeof *faces_at);
    uint32_t true_corners = 0;
    for (uint32_t i = 0; i < 2 * (mesh->corner_count + mesh->face_count - 2); i++)
        true_corners += ++faces_at[mesh->loops[i]] == 3;
    return true_corners == m->group_count;
}

/* Turns the rows in the loops into corners. */
static bool number_corners(const wb_cone *c, wb_mesh *mesh, uint32_t loop_count) {
    uint32_t *numbers = memset(c->by_row, 0, c->count * sizeof *numbers);
    uint32_t *loops = mesh->loops;
    for (uint32_t i = 0; i < loop_count; i++)
        numbers[loops[i]] = 1;
    uint32_t count = 0;
    for (uint32_t row = 0; row < c->count; row++) {
        const uint32_t is_used = numbers[row];
        mesh->corners[count] = c->job->points[row];
        numbers[row] = count;
        count += is_used;
    }
    for (uint32_t i = 0; i < loop_count; i++)
        loops[i] = numbers[loops[i]];
    mesh->corner_count = count;
    return is_closed(mesh, loop_count);
}

static bool write_triangles(const wb_cone *c, wb_mesh *mesh) {
    mesh->face_count = c->triangles;
    for (uint32_t t = 0; t < c->triangles; t++) {
        memcpy(mesh->loops + 3 * t, c->from + 4 * t, 3 * sizeof *c->from);
        wb_mesh_set_face(mesh, t, 3 * t, 3, WB_NO_SOURCE);
    }
    return number_corners(c, mesh, 3 * c->triangles);
}

/* A face's corners are where the group on the other side of its border changes. */
static bool write_merged_points(const wb_merger *m) {
    const wb_cone *c = m->cone;
    const uint32_t *groups = m->groups;
    uint32_t *borders = memset(c->horizon, 0xFF, (m->group_count + 1) * sizeof *borders);
    for (uint32_t t = 0; t < c->triangles; t++)
        for (uint32_t half = 4 * t; half < 4 * t + 3; half++)
            borders[(groups[t] + 1) * (groups[c->twins[half] / 4] != groups[t])] = half;
    borders++;
    uint32_t count = 0;
    for (uint32_t group = 0; group < m->group_count && m->group_count >= 4; group++) {
        const uint32_t first = count;
        uint32_t half = borders[group];
        do {
            const uint32_t outside = groups[c->twins[half] / 4];
            for (half = wb_next_half(half); groups[c->twins[half] / 4] == group;)
                half = wb_next_half(c->twins[half]);
            m->mesh->loops[count] = c->from[half];
            count += groups[c->twins[half] / 4] != outside;
        } while (half != borders[group]);
        if (count - first < 3)
            return false;
        wb_mesh_set_face(m->mesh, group, first, count - first, WB_NO_SOURCE);
    }
    m->mesh->face_count = m->group_count;
    return number_corners(c, m->mesh, count);
}

/* Merges within the tolerance and writes the mesh. Where features are about as small as the
 * tolerance, groups may not fit together. Then it is lowered, and at last nothing is merged, which
 * always gives a closed mesh. */
static bool write_merged(wb_cone *c, wb_mesh *mesh, double tolerance) {
    constexpr int ATTEMPTS = 7;
    wb_merger m = {c, mesh, c->spare[0], c->spare[1], 0};
    for (int attempt = 1; attempt <= ATTEMPTS; attempt++, tolerance /= 16) {
        wb_cone_find_groups(&m, attempt < ATTEMPTS ? tolerance : NAN);
        if (c->job->planes ? write_merged_planes(&m) : write_merged_points(&m))
            return true;
    }
    return false;
}

bool wb_cone_solve(const wb_hull_job *job, wb_cone_builder *build, wb_mesh *mesh) {
    wb_cone c;
    wb_cone_load(&c, job);
    mesh->is_exact = c.is_exact;
    while (build(&c)) {
        compact(&c);
        WB_ASSERT(c.triangles >= 4 && c.triangles <= 2 * c.count - 4);
        if (job->planes && !c.is_exact)
            refine_corners(&c);
        const double tolerance = find_tolerance(&c, mesh);
        if (isnan(tolerance))
            return false;
        find_weights(&c);
        if (!wb_cone_has_flat_edge(&c, tolerance) &&
            (job->points || mesh->corner_count == c.triangles))
            return job->planes ? write_faces_of_planes(&c, nullptr, mesh)
                               : write_triangles(&c, mesh);
        if (c.is_exact || !wb_cone_drop_duplicates(&c, tolerance))
            return write_merged(&c, mesh, tolerance);
    }
    return false;
}
