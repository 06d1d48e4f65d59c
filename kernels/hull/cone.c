/* Loads a cone with its rows, and makes its first tetrahedron. */
#include "hull/cone.h"

#include <string.h>

static void *take(char **scratch, size_t bytes) {
    void *taken = *scratch;
    *scratch += bytes;
    return taken;
}

static void lay_out(wb_cone *c, char *scratch) {
    const size_t most = (2 * (size_t)c->count + 15) / 8 * 8;
    double **columns[] = {&c->xs, &c->ys, &c->zs, &c->ws, &c->heights};
    for (size_t i = 0; i < 5; i++)
        *columns[i] = take(&scratch, most * sizeof(double));
    c->rows = take(&scratch, c->count * sizeof *c->rows);
    c->from = take(&scratch, 4 * most * sizeof(uint32_t));
    c->twins = take(&scratch, 4 * most * sizeof(uint32_t));
    uint32_t **lists[] = {&c->unused, &c->beyond,   &c->horizon, &c->by_row,
                          c->spare,   c->spare + 1, c->spare + 2};
    for (size_t i = 0; i < 7; i++)
        *lists[i] = take(&scratch, most * sizeof(uint32_t));
}

/* Moves each point a little, at random. Exact arithmetic is slow, and points that are coplanar but
 * for rounding need it all the time. Moving each by a thousandth of the tolerance ends that, and
 * merging undoes it. */
static void joggle(wb_cone *c) {
    const double size = wb_size_of((wb_point3){c->largest.x, c->largest.y, c->largest.z});
    const double reach = size * c->job->tolerance / 1024;
    const double step = reach / 32768;
    uint64_t bits = 1;
    for (wb_row *row = c->rows; row < c->rows + c->count; row++) {
        bits = bits * 6364136223846793005U + 1442695040888963407U;
        row->x += (int16_t)(bits >> 48) * step;
        row->y += (int16_t)(bits >> 32) * step;
        row->z += (int16_t)(bits >> 16) * step;
    }
    c->largest = (wb_row){c->largest.x + reach, c->largest.y + reach, c->largest.z + reach, 1};
}

/* Points are taken from the first, and planes scaled by a power of two, to make the most of each
 * bit. */
void wb_cone_load(wb_cone *c, const wb_hull_job *job) {
    c->job = job;
    c->count = job->count;
    c->is_exact = wb_is_small_and_whole(job);
    lay_out(c, job->scratch);
    wb_row largest = {1e-200, 1e-200, 1e-200, 1e-200};
    for (uint32_t i = 0; i < c->count; i++) {
        const double scale =
            job->points || c->is_exact ? 1 : wb_normalizer(wb_size_of(job->planes[i].normal));
        const wb_point3 p = job->points ? wb_minus(job->points[i], job->points[0])
                                        : wb_times(job->planes[i].normal, scale);
        const wb_row row = c->rows[i] =
            (wb_row){p.x, p.y, p.z, job->points ? 1 : -job->planes[i].offset * scale};
        largest = (wb_row){WB_MAX(largest.x, fabs(row.x)), WB_MAX(largest.y, fabs(row.y)),
                           WB_MAX(largest.z, fabs(row.z)), WB_MAX(largest.w, fabs(row.w))};
    }
    c->largest = largest;
    if (job->points && !c->is_exact)
        joggle(c);
    largest = c->largest;
    /* A height has 24 terms, each with under ten roundings. */
    c->error_bound =
        c->is_exact ? 0 : 0x1p-45 * largest.x * largest.y * largest.z * largest.w + 1e-290;
}

bool wb_cone_survives(const wb_cone *cone, uint32_t row) {
    for (uint32_t t = 0; t < cone->triangles; t++)
        if (!isnan(cone->xs[t]) &&
            wb_side_at(cone, t, row, wb_height(cone, t, cone->rows[row])) < 0)
            return true;
    return false;
}

/* How far a row is from depending on the first `known` of the chosen, by the sizes of the columns.
 */
WB_INLINE double independence(const wb_cone *c, const wb_row *chosen, int known, wb_row r,
                              wb_row unit) {
    const wb_row a = chosen[0];
    if (known == 0)
        return fabs(r.x) * unit.x + fabs(r.y) * unit.y + fabs(r.z) * unit.z + fabs(r.w) * unit.w;
    if (known == 1)
        return unit.x *
                   (fabs(a.x * r.y - a.y * r.x) * unit.y + fabs(a.x * r.z - a.z * r.x) * unit.z) +
               fabs(a.y * r.z - a.z * r.y) * unit.y * unit.z +
               unit.w *
                   (fabs(a.x * r.w - a.w * r.x) * unit.x + fabs(a.y * r.w - a.w * r.y) * unit.y +
                    fabs(a.z * r.w - a.w * r.z) * unit.z);
    if (known == 3)
        return fabs(wb_height(c, 0, r)) * unit.x * unit.y * unit.z * unit.w;
    const wb_row ray = wb_ray_of(a, chosen[1], r);
    return (fabs(ray.x) * unit.y + fabs(ray.y) * unit.x) * unit.z * unit.w +
           (fabs(ray.z) * unit.w + fabs(ray.w) * unit.z) * unit.x * unit.y;
}

/* The first row that is well clear, or else the best. */
WB_INLINE uint32_t choose(const wb_cone *c, const wb_row *chosen, int known, wb_row unit) {
    uint32_t best = 0;
    double most = -1;
    for (uint32_t i = 0; i < c->count && most < 1e-3; i++) {
        const double own = independence(c, chosen, known, c->rows[i], unit);
        best = own > most ? i : best;
        most = WB_MAX(own, most);
    }
    return best;
}

static void set_triangle(const wb_cone *c, uint32_t t, uint32_t first, uint32_t second,
                         uint32_t third) {
    memcpy(c->from + 4 * t, (uint32_t[]){first, second, third}, 3 * sizeof(uint32_t));
    wb_cone_set_ray(c, t, wb_ray_of(c->rows[first], c->rows[second], c->rows[third]));
}

bool wb_cone_start(wb_cone *c) {
    const wb_row unit = {wb_normalizer(c->largest.x), wb_normalizer(c->largest.y),
                         wb_normalizer(c->largest.z), wb_normalizer(c->largest.w)};
    wb_row chosen[2] = {{0}};
    uint32_t first = choose(c, chosen, 0, unit);
    chosen[0] = c->rows[first];
    uint32_t second = choose(c, chosen, 1, unit);
    chosen[1] = c->rows[second];
    const uint32_t third = choose(c, chosen, 2, unit);
    set_triangle(c, 0, first, second, third);
    const uint32_t last = choose(c, chosen, 3, unit);
    const int side = wb_side_at(c, 0, last, wb_height(c, 0, c->rows[last]));
    if (side > 0) {
        const uint32_t swapped = first;
        first = second;
        second = swapped;
    }
    set_triangle(c, 0, first, second, third);
    set_triangle(c, 1, second, first, last);
    set_triangle(c, 2, third, second, last);
    set_triangle(c, 3, first, third, last);
    static const uint32_t twins[16] = {4, 8, 12, 0, 0, 14, 9, 0, 1, 6, 13, 0, 2, 10, 5, 0};
    memcpy(c->twins, twins, sizeof twins);
    c->triangles = 4;
    c->unused_count = 0;
    const uint32_t started[] = {first, second, third, last};
    memcpy(c->started, started, sizeof started);
    return side != 0;
}
