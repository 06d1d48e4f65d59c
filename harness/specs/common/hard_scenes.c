/* Volumes and points for the edge cases of `volumes` and `raycast`. */
#include "specs/common/scene.h"
#include "specs/common/volume_oracle.h"

static double whole_up_to(wb_job *job, unsigned most) {
    return (double)(wb_random(job) % (2 * most + 1)) - most;
}

static wb_point3 lattice_point(wb_job *job, unsigned most) {
    const double x = whole_up_to(job, most);
    const double y = whole_up_to(job, most);
    return (wb_point3){x, y, whole_up_to(job, most)};
}

static void add_plane(GArray *planes, wb_point3 normal, wb_point3 centre, double height) {
    g_array_append_vals(planes, &(wb_plane){normal, wb_dot(normal, centre) + height}, 1);
}

bool scene_overlap_volumes(wb_job *job) {
    static const wb_point3 upright[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    static const wb_point3 turned[] = {{0.6, 0.8, 0}, {-0.48, 0.36, 0.8}, {0.64, -0.48, 0.6}};
    scene_arrays *a = job->arrays;
    g_autoptr(GArray) planes = g_array_new(FALSE, FALSE, sizeof(wb_plane));
    for (size_t i = 0; i < a->plane_ends.rows; i++) {
        const wb_point3 *axes = is_among_share(i, wb_number(job, "turned")) ? turned : upright;
        const wb_point3 centre = lattice_point(job, 4);
        for (int side = 0; side < 6; side++) {
            const double height = wb_random(job) % 40 ? 1 + (double)(wb_random(job) % 2) : -1;
            add_plane(planes, wb_times(axes[side / 2], side % 2 ? 1 : -1), centre, height);
        }
        /* Some have corners cut off, and a few have more planes than a word has bits. */
        const size_t cuts = i % 50 == 7 ? 70 : i % 4;
        for (size_t k = 0; k < cuts; k++) {
            const wb_point3 normal = wb_plus(lattice_point(job, 5), (wb_point3){0.5, 0, 0});
            add_plane(planes, normal, centre, sqrt(wb_dot(normal, normal)));
        }
        ((uint32_t *)a->plane_ends.data)[i] = planes->len;
    }
    return job_make_copy(job, &a->planes, planes);
}

wb_vec3 scene_point_on_walls(wb_job *job, size_t volume) {
    const plane_list own = planes_of(scene_volumes(job), volume);
    wb_point3 p = lattice_point(job, 6);
    /* It goes onto any two of the planes, and then onto those that it is outside. */
    for (uint32_t step = 0; step < 2 + own.count; step++) {
        const wb_plane plane =
            wb_unit_plane(own.planes[step < 2 ? wb_random(job) % own.count : step - 2]);
        const double height = wb_height_over(plane, p);
        if (step < 2 || height > 0)
            p = wb_minus(p, wb_times(plane.normal, height));
    }
    return narrowed(p);
}
