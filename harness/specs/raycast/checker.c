/* A kernel must give the oracle's hits to the bit. A peer has its own arithmetic, so where a ray
 * grazes an edge or starts on a wall it may rightly give another. Then its hit must be on its
 * volume's surface, and the ray must pass through no surface before it, both within rounding. */
#include "specs/raycast/raycast.h"

/* The parts of a ray that are within rounding of being in a volume, and well inside it. */
typedef struct rough_parts {
    segment near, deep;
} rough_parts;

static rough_parts clip_roughly(segment ray, plane_list volume) {
    double largest = wb_size_of(ray.origin);
    for (uint32_t i = 0; i < volume.count; i++)
        largest = MAX(largest, fabs(wb_unit_plane(volume.planes[i]).offset));
    return (rough_parts){segment_clip(ray, volume, 0x1p-17 * largest),
                         segment_clip(ray, volume, -0x1p-17 * largest)};
}

static bool is_on_surface(wb_volumes volumes, segment ray, const wb_hit *hit) {
    if (hit->volume > volumes.count || !(hit->t >= ray.start && hit->t <= ray.end))
        return false;
    ray.start = ray.end = hit->t;
    const rough_parts p = clip_roughly(ray, planes_of(volumes, hit->volume - 1));
    return p.near.start <= p.near.end && p.deep.start > p.deep.end;
}

/* Whether the ray is both well inside some volume and well outside it. */
static bool passes_a_surface(wb_volumes volumes, segment ray) {
    for (size_t i = 0; i < volumes.count; i++) {
        const segment inside = segment_clip(ray, planes_of(volumes, i), 0);
        if (inside.start > inside.end)
            continue;
        const rough_parts p = clip_roughly(ray, planes_of(volumes, i));
        if (p.deep.start <= p.deep.end && (p.near.start > ray.start || p.near.end < ray.end))
            return true;
    }
    return false;
}

bool raycast_is_roughly_right(wb_volumes volumes, const wb_ray *ray, const wb_hit *right,
                              const wb_hit *hit) {
    segment before = segment_of(ray);
    if (hit->volume == WB_OUTSIDE)
        return right->volume == WB_OUTSIDE || !passes_a_surface(volumes, before);
    before.end = hit->t;
    return is_on_surface(volumes, segment_of(ray), hit) &&
           (right->volume == WB_OUTSIDE || hit->t <= right->t * (1 + 0x1p-12) ||
            !passes_a_surface(volumes, before));
}

static double distance(wb_point3 a, wb_point3 b) {
    return sqrt(wb_dot(wb_minus(a, b), wb_minus(a, b)));
}

/* From a point to the nearest edge of a face, or else to its nearest corner. */
static double distance_to(wb_snap kind, plane_list volume, uint32_t side, wb_point3 p) {
    double least = INFINITY;
    for (uint32_t other = 0; other < volume.count; other++) {
        const segment edge = volume_edge(volume, side, other, 0);
        double t = wb_dot(wb_minus(p, edge.origin), edge.direction);
        if (kind == WB_ON_CORNER)
            t = t - edge.start < edge.end - t ? edge.start : edge.end;
        if (edge.start <= edge.end)
            least = MIN(least, distance(p, segment_point(edge, CLAMP(t, edge.start, edge.end))));
    }
    return least;
}

/* The contract does not fix a snap's arithmetic or its ties, so any nearest point will do. */
bool raycast_is_rightly_snapped(plane_list volume, double reach, const wb_hit *right,
                                const wb_hit *hit) {
    const wb_point3 from = wb_widen(right->point);
    const wb_point3 to = wb_widen(hit->point);
    const double slack = 0x1p-18 * (wb_size_of(from) + wb_size_of(to));
    for (wb_snap kind = WB_ON_CORNER; kind != WB_ON_FACE; kind--) {
        const double least = distance_to(kind, volume, right->side, from);
        if (hit->snap == kind)
            return least <= reach + slack && distance(from, to) <= least + slack &&
                   distance_to(kind, volume, right->side, to) <= slack;
        if (least < reach - slack)
            return false;
    }
    return hit->snap == WB_ON_FACE && distance(from, to) == 0;
}

static bool check_hit(wb_job *job, const wb_hit *right, wb_hit hit, float snap) {
    if (snap > 0 && hit.volume && hit.volume == right->volume && hit.side == right->side) {
        if (!raycast_is_rightly_snapped(planes_of(scene_volumes(job), hit.volume - 1), snap, right,
                                        &hit))
            return wb_fail(job, "snaps wrongly, to (%.9g, %.9g, %.9g)", hit.point.x, hit.point.y,
                           hit.point.z);
        hit.point = right->point;
        hit.snap = WB_ON_FACE;
    }
    return memcmp((const char *)&hit, (const char *)right, sizeof hit) == 0 ||
           wb_fail(job, "%s side %u of volume %u at %.9g, not side %u of volume %u at %.9g",
                   right->is_leaving ? "leaves by" : "meets", right->side, right->volume, right->t,
                   hit.side, hit.volume, hit.t);
}

/* It also goes on from each hit, since only that shows whether a kernel heeds `after`. */
bool raycast_check(wb_job *job) {
    const raycast_arrays *a = job->arrays;
    const raycast_state *s = job->state;
    const bool is_peer = job->options.descriptor->role == WB_ROLE_PEER;
    for (size_t i = 0; i < job->count; i++) {
        const wb_ray *ray = wb_row(&a->rays, i);
        const wb_hit *right = wb_row(&a->right_hits, i);
        wb_hit hit = *(const wb_hit *)wb_row(&a->hits, i);
        if (is_peer && raycast_is_roughly_right(scene_volumes(job), ray, right, &hit))
            continue;
        if (!check_hit(job, right, hit, s->snap))
            return wb_fail(job, "ray %zu ", i);
        if (is_peer || hit.volume == WB_OUTSIDE)
            continue;
        if (!wb_succeeded(job, wb_raycast_next(s->caster, ray, 0, &hit)) ||
            !check_hit(job, wb_row(&a->right_next_hits, i), hit, 0))
            return wb_fail(job, "going on from the first hit of ray %zu: ", i);
    }
    return true;
}
