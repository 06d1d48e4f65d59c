/* One routine for both directions. A point (x, y, z, 1) and a plane (normal, -offset) are each a
 * *row* of four numbers, and three rows have one *ray* that is perpendicular to all: the plane
 * through three points, or the corner of three planes. The rays that no row is beyond are kept as
 * the triangles of a closed mesh over the rows. A new row removes the rays that it is beyond, and
 * is joined to the border of the hole, which is its *horizon*.
 *
 * Which side a row is on is decided exactly, so the mesh is always a true hull. The tolerance comes
 * in only afterwards, when triangles are merged. */
#ifndef WB_HULL_CONE_H
#define WB_HULL_CONE_H

#include "hull/solid.h"

typedef struct wb_row {
    double x, y, z, w;
} wb_row;

constexpr uint32_t WB_NONE = UINT32_MAX;

/* Half-edge 4t + k runs from row k of triangle t to the next. The arrays lie in the job's scratch.
 */
typedef struct wb_cone {
    const wb_hull_job *job;
    wb_row *rows; /* one that is set aside is all zeros */
    uint32_t count;
    bool is_exact;      /* plain arithmetic makes no error */
    double error_bound; /* the most error in a row's height over a ray */
    wb_row largest;     /* the size of each column */

    double *xs, *ys, *zs, *ws; /* each triangle's ray; NaN if it is unused */
    double *heights;           /* of the row in hand */
    uint32_t *from, *twins;    /* of each half-edge: its first row, and the opposite half-edge */
    uint32_t started[4];       /* the first rows */
    uint32_t triangles, unused_count;
    uint32_t *unused;
    /* The triangles that the row in hand is beyond, and then those that replace them. */
    uint32_t *beyond;
    uint32_t *horizon;  /* the half-edges round those, on the triangles that stay */
    uint32_t *by_row;   /* for one step's use */
    uint32_t *spare[3]; /* each with room for every triangle */
} wb_cone;

/* Makes the rows of a job, and lays the arrays out. */
void wb_cone_load(wb_cone *cone, const wb_hull_job *job);

/* Makes the first four triangles. False if all rows lie in one ray. */
bool wb_cone_start(wb_cone *cone);

/* exact.c: 1 if the row is beyond the triangle's ray, 0 if on it, else -1. */
int wb_cone_exact_side(const wb_cone *cone, uint32_t triangle, uint32_t row);

/* exact.c: as wb_ray_of, but with only the result rounded. */
wb_row wb_cone_exact_ray(const wb_cone *cone, uint32_t triangle);

/* Whether any ray would be left after the row, other than those that it is on. */
bool wb_cone_survives(const wb_cone *cone, uint32_t row);

/* The two ways to add every row. False if there is no solid. quickhull.c has the first. */
typedef bool wb_cone_builder(wb_cone *cone);
wb_cone_builder wb_cone_quickhull;

/* mesh.c: all that a kernel on a cone does. */
bool wb_cone_solve(const wb_hull_job *job, wb_cone_builder *build, wb_mesh *mesh);

WB_INLINE bool wb_cone_has_started_with(const wb_cone *cone, uint32_t row) {
    return (row == cone->started[0]) | (row == cone->started[1]) | (row == cone->started[2]) |
           (row == cone->started[3]);
}

WB_INLINE uint32_t wb_next_half(uint32_t half) {
    return half + 1 - (half & 2) - (half >> 1 & 1);
}

WB_INLINE double wb_height(const wb_cone *cone, uint32_t t, wb_row row) {
    return (cone->xs[t] * row.x + cone->ys[t] * row.y) +
           (cone->zs[t] * row.z + cone->ws[t] * row.w);
}

WB_INLINE int wb_side_at(const wb_cone *cone, uint32_t triangle, uint32_t row, double height) {
    if (__builtin_expect(fabs(height) > cone->error_bound || cone->is_exact, 1))
        return (height > 0) - (height < 0);
    return wb_cone_exact_side(cone, triangle, row);
}

/* The ray of three rows. For points it is the outward plane of a triangle that is counter-clockwise
 * from outside. */
WB_INLINE wb_row wb_ray_of(wb_row a, wb_row b, wb_row c) {
    const double xy = b.x * c.y - b.y * c.x;
    const double xz = b.x * c.z - b.z * c.x;
    const double xw = b.x * c.w - b.w * c.x;
    const double yz = b.y * c.z - b.z * c.y;
    const double yw = b.y * c.w - b.w * c.y;
    const double zw = b.z * c.w - b.w * c.z;
    return (wb_row){a.y * zw - a.z * yw + a.w * yz, a.z * xw - a.x * zw - a.w * xz,
                    a.x * yw - a.y * xw + a.w * xy, a.y * xz - a.x * yz - a.z * xy};
}

/* The same for points, in half the work. */
WB_INLINE wb_row wb_plane_through(wb_row a, wb_row b, wb_row c) {
    const wb_point3 at = {c.x, c.y, c.z};
    const wb_point3 n = wb_cross(wb_minus((wb_point3){a.x, a.y, a.z}, at),
                                 wb_minus((wb_point3){b.x, b.y, b.z}, at));
    return (wb_row){n.x, n.y, n.z, -wb_dot(n, at)};
}

WB_INLINE void wb_cone_set_ray(const wb_cone *cone, uint32_t t, wb_row ray) {
    cone->xs[t] = ray.x;
    cone->ys[t] = ray.y;
    cone->zs[t] = ray.z;
    cone->ws[t] = ray.w;
}

/* Finds the horizon round the first *count triangles of `beyond`. They and their neighbours have
 * heights, which are over the error bound for them alone; an uncertain neighbour may join them.
 * Returns its length, or 0 if nothing would be left. */
WB_INLINE uint32_t wb_cone_find_horizon(const wb_cone *cone, uint32_t row, uint32_t *count) {
    const double error_bound = cone->error_bound;
    const double sure = cone->is_exact ? -1 : error_bound;
    uint32_t length = 0;
    bool keeps_some = cone->job->points != nullptr;
    for (uint32_t i = 0; i < *count; i++) {
        const uint32_t *twins = cone->twins + 4 * cone->beyond[i];
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            double *height = &cone->heights[twins[k] / 4];
            keeps_some |= *height < -error_bound && *height != -INFINITY;
            if (__builtin_expect(fabs(*height) <= sure, 0)) {
                *height = wb_cone_exact_side(cone, twins[k] / 4, row) > 0 ? INFINITY : -INFINITY;
                cone->beyond[*count] = twins[k] / 4;
                *count += *height > 0;
            }
            cone->horizon[length] = twins[k];
            length += *height <= error_bound;
        }
    }
    return keeps_some || wb_cone_survives(cone, row) ? length : 0;
}

/* Joins the row to the horizon, and leaves the new triangles in `beyond`. */
WB_INLINE void wb_cone_close_hole(wb_cone *cone, uint32_t row, uint32_t removed, uint32_t length) {
    WB_ASSERT(removed >= 1 && length >= 3);
    uint32_t *made = cone->beyond;
    for (; removed < length; removed++)
        made[removed] = cone->unused_count ? cone->unused[--cone->unused_count] : cone->triangles++;
    for (; removed > length; removed--) {
        cone->unused[cone->unused_count++] = made[removed - 1];
        cone->xs[made[removed - 1]] = NAN;
    }
    const wb_cone c = *cone;
    const wb_row apex = c.rows[row];
    const bool of_points = c.job->points != nullptr;
    for (uint32_t i = 0; i < length; i++) {
        const uint32_t t = made[i];
        const uint32_t outer = c.horizon[i];
        const uint32_t a = c.from[wb_next_half(outer)];
        const uint32_t b = c.from[outer];
        c.from[4 * t] = a;
        c.from[4 * t + 1] = b;
        c.from[4 * t + 2] = row;
        c.twins[4 * t] = outer;
        c.twins[outer] = 4 * t;
        c.by_row[a] = 4 * t + 2;
        wb_cone_set_ray(&c, t,
                        of_points ? wb_plane_through(c.rows[a], c.rows[b], apex)
                                  : wb_ray_of(c.rows[a], c.rows[b], apex));
    }
    for (uint32_t i = 0; i < length; i++) {
        const uint32_t half = 4 * made[i] + 1;
        const uint32_t twin = c.by_row[c.from[half]];
        WB_ASSERT(c.from[wb_next_half(twin)] == c.from[half]);
        c.twins[half] = twin;
        c.twins[twin] = half;
    }
}

#endif
