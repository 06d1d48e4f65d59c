/* The first two hits of each ray, by the words of raycast.h. */
#include "specs/raycast/raycast.h"

/* A way into or out of a volume. */
typedef struct crossing {
    double t;
    bool is_leaving;
    uint32_t id, side;
} crossing;

static bool is_before(crossing a, crossing b) {
    if (a.t != b.t)
        return a.t < b.t;
    return a.is_leaving != b.is_leaving ? a.is_leaving : a.id < b.id;
}

static void keep_if_early(crossing c, crossing first[2]) {
    if (is_before(c, first[0])) {
        first[1] = first[0];
        first[0] = c;
    } else if (is_before(c, first[1])) {
        first[1] = c;
    }
}

/* Whether two opposite planes across an axis leave no room between them. */
static bool has_no_thickness(plane_list v) {
    for (const wb_plane *a = v.planes; a < v.planes + v.count; a++) {
        if ((a->normal.x != 0) + (a->normal.y != 0) + (a->normal.z != 0) != 1)
            continue;
        for (const wb_plane *b = v.planes; b < a; b++)
            if (wb_size_of(wb_plus(a->normal, b->normal)) == 0 && a->offset <= -b->offset)
                return true;
    }
    return false;
}

static void cross_volume(plane_list v, uint32_t id, segment ray, crossing first[2]) {
    crossing in = {-INFINITY, false, id, 0};
    crossing out = {INFINITY, true, id, 0};
    for (uint32_t side = 0; side < v.count; side++) {
        const wb_point3 normal = v.planes[side].normal;
        const double dividend = v.planes[side].offset - wb_dot(normal, ray.origin);
        const double divisor = wb_dot(normal, ray.direction);
        if (divisor < 0 && dividend / divisor > in.t)
            in = (crossing){dividend / divisor, false, id, side};
        else if (divisor > 0 && dividend / divisor < out.t)
            out = (crossing){dividend / divisor, true, id, side};
        else if (divisor == 0 && !(dividend > 0 || (dividend == 0 && owns_its_points(normal))))
            return;
    }
    if (in.t > out.t || has_no_thickness(v))
        return;
    if (in.t > ray.start)
        keep_if_early(in, first);
    /* A ray that only touches an edge has a way in, and nothing after that. */
    if (out.t > ray.start && out.t > in.t)
        keep_if_early(out, first);
}

static bool is_valid(segment ray) {
    const double speed = wb_size_of(ray.direction);
    return !isnan(wb_dot(ray.origin, ray.direction)) && wb_size_of(ray.origin) < 1e15F &&
           speed < 1e15F && speed >= 1e-15F && ray.start >= 0 && ray.start < ray.end;
}

bool raycast_answer(wb_job *job) {
    raycast_arrays *a = job->arrays;
    wb_array *answers[] = {&a->right_hits, &a->right_next_hits};
    if (!wb_make(job, answers[0], a->rays.rows, 1) || !wb_make(job, answers[1], a->rays.rows, 1))
        return false;
    g_auto(box_tree) tree = box_tree_of(scene_volumes(job));
    for (size_t i = 0; i < a->rays.rows; i++) {
        const segment ray = segment_of(wb_row(&a->rays, i));
        const crossing miss = {ray.end, .id = UINT32_MAX};
        crossing first[] = {miss, miss};
        /* The margin is for the rounding of doubles on the way from a far origin. */
        box_search s = {ray, .margin = 0x1p-40 * wb_size_of(ray.origin)};
        for (; is_valid(ray) && box_tree_next(&tree, &s); s.near.end = first[1].t)
            cross_volume(planes_of(tree.rounded, s.volume), s.volume + 1, ray, first);
        for (size_t k = 0; k < 2 && first[k].id != miss.id; k++)
            *(wb_hit *)wb_row(answers[k], i) = (wb_hit){
                first[k].id, first[k].side, (float)first[k].t,
                narrowed(segment_point(ray, first[k].t)), .is_leaving = first[k].is_leaving};
    }
    return true;
}
