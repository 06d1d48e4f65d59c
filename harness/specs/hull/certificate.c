/* Proves that a mesh is the hull of its input, without finding the hull.
 *
 * The mesh is closed. Its corners belong to the true solid: they are given points, or inside every
 * given plane. Its faces face outwards on planes that touch the true solid: no given point is
 * outside one, or it is a given plane. So it is the solid's whole surface, and lacks no corner.
 * Nothing is spare either, if each corner has three faces, and each edge has a length and a bend.
 * The measures then follow from the mesh. */
#include "specs/hull/hull.h"

#include <stdlib.h>

typedef struct proof {
    wb_job *job;
    hull_input in;
    const wb_solid *s;
    bool is_peer;     /* it has tolerances of its own, and need not merge */
    double size;      /* the longest side of the solid's box */
    double tolerance; /* as a length */
    double reach;     /* by which a corner may be off */
} proof;

static bool is_whole(wb_point3 p, double most) {
    return p.x == floor(p.x) && p.y == floor(p.y) && p.z == floor(p.z) && wb_size_of(p) <= most;
}

static bool is_exact(hull_input in) {
    for (uint32_t i = 0; i < in.count; i++)
        if (in.planes ? !is_whole(in.planes[i].normal, 1024) ||
                            !is_whole((wb_point3){.x = in.planes[i].offset}, 131072)
                      : !is_whole(in.points[i], 0x1p52))
            return false;
    const wb_box box = in.points && in.count ? wb_box_of(in.points, in.count) : (wb_box){};
    return is_whole(wb_minus(box.high, box.low), 32768);
}

static wb_point3 corner_of(const wb_solid *s, const wb_face *f, uint32_t i) {
    return s->corners[s->loops[f->first + i % f->count]];
}

static double distance_from(wb_plane plane, const wb_solid *s, const wb_face *f) {
    double most = 0;
    for (uint32_t i = 0; i < f->count; i++)
        most = MAX(most, fabs(wb_height_over(plane, corner_of(s, f, i))));
    return most;
}

static void *key_of(const wb_solid *s, size_t from, size_t to) {
    return GSIZE_TO_POINTER(from * s->corner_count + to);
}

/* Notes the face on the left of each directed edge. */
static bool check_loops(const proof *p, GHashTable *faces) {
    const wb_solid *s = p->s;
    g_autofree uint32_t *degrees = g_new0(uint32_t, s->corner_count);
    for (const wb_face *f = s->faces; f < s->faces + s->face_count; f++) {
        if (f->count < 3 || (uint64_t)f->first + f->count > 2 * (uint64_t)s->edge_count)
            return wb_fail(p->job, "face %td has too few or too many corners", f - s->faces);
        const uint32_t *loop = s->loops + f->first;
        for (uint32_t i = 0; i < f->count; i++) {
            void *side = key_of(s, loop[i], loop[(i + 1) % f->count]);
            if (loop[i] >= s->corner_count || !g_hash_table_insert(faces, side, (void *)f))
                return wb_fail(p->job, "face %td has a stray or repeated side", f - s->faces);
            degrees[loop[i]]++;
        }
    }
    for (uint32_t i = 0; i < s->corner_count; i++)
        if (degrees[i] < (p->is_peer ? 2 : 3) || !isfinite(wb_dot(s->corners[i], s->corners[i])))
            return wb_fail(p->job, "corner %u is not where three faces meet", i);
    return true;
}

/* An edge is spare if it is far shorter than the tolerance, or its faces are far nearer than that
 * to each other's planes. It may stay only if another edge is near the tolerance in one of these
 * ways, since the merged faces might then not fit together. */
static bool check_edges(const proof *p) {
    const wb_solid *s = p->s;
    g_autoptr(GHashTable) faces = g_hash_table_new(nullptr, nullptr);
    if (!check_loops(p, faces))
        return false;
    const wb_edge *spare = nullptr;
    bool must_merge = !p->is_peer;
    for (const wb_edge *e = s->edges; e < s->edges + s->edge_count; e++) {
        const wb_face *left = g_hash_table_lookup(faces, key_of(s, e->from, e->to));
        const wb_face *right = g_hash_table_lookup(faces, key_of(s, e->to, e->from));
        if (e->from >= e->to || e->to >= s->corner_count || !left || !right)
            return wb_fail(p->job, "edge %td does not have a face on each side", e - s->edges);
        g_hash_table_remove(faces, key_of(s, e->from, e->to));
        g_hash_table_remove(faces, key_of(s, e->to, e->from));
        const wb_face *small = left->count < right->count ? left : right;
        const wb_face *large = small == left ? right : left;
        const double length = wb_size_of(wb_minus(s->corners[e->from], s->corners[e->to]));
        const double bend = distance_from(large->plane, s, small);
        const double fine = p->tolerance / HULL_LEEWAY;
        if (length <= fine || (bend <= fine && distance_from(small->plane, s, large) <= fine))
            spare = e;
        else if (MIN(length, bend) <= p->tolerance * HULL_LEEWAY)
            must_merge = false;
    }
    if (g_hash_table_size(faces))
        return wb_fail(p->job, "a face has a side that is not among the edges");
    return !spare || !must_merge ||
           wb_fail(p->job, "the faces or the ends of edge %td are not merged", spare - s->edges);
}

static int by_place(const void *one, const void *other) {
    const wb_point3 step = wb_minus(*(const wb_point3 *)one, *(const wb_point3 *)other);
    const double first = step.x != 0 ? step.x : step.y;
    return first != 0 ? (first > 0) - (first < 0) : (step.z > 0) - (step.z < 0);
}

/* Whether every point is inside every plane. Sets aside the planes that the points' box is inside,
 * and splits the points across its longest side. Reorders both lists. */
static bool check_inside(const proof *p, wb_point3 *points, size_t count, wb_plane *planes,
                         size_t plane_count) {
    const wb_box box = wb_box_of(points, count);
    size_t near = 0;
    for (size_t i = 0; i < plane_count; i++) {
        const wb_plane plane = planes[i];
        if (!(wb_box_reach(&box, plane.normal) - plane.offset <= p->reach)) {
            planes[i] = planes[near];
            planes[near++] = plane;
        }
    }
    const wb_point3 sides = wb_minus(box.high, box.low);
    const double longest = wb_size_of(sides);
    if (near && longest <= p->reach / 16)
        return wb_fail(p->job, "(%g, %g, %g) is %g outside a plane", points->x, points->y,
                       points->z, wb_height_over(*planes, *points));
    const wb_point3 axis = {sides.x == longest, sides.y == longest && sides.x < longest,
                            sides.x < longest && sides.y < longest};
    size_t low = 0;
    for (size_t i = 0; near && i < count; i++) {
        const wb_point3 point = points[i];
        if (wb_dot(axis, wb_minus(point, box.low)) < longest / 2) {
            points[i] = points[low];
            points[low++] = point;
        }
    }
    return !near || (check_inside(p, points, low, planes, near) &&
                     check_inside(p, points + low, count - low, planes, near));
}

static bool check_against_points(const proof *p) {
    const wb_solid *s = p->s;
    g_autofree wb_point3 *points = g_memdup2(p->in.points, p->in.count * sizeof *points);
    qsort(points, p->in.count, sizeof *points, by_place);
    for (uint32_t i = 0; i < s->corner_count; i++)
        if (!bsearch(&s->corners[i], points, p->in.count, sizeof *points, by_place))
            return wb_fail(p->job, "corner %u is none of the points", i);
    /* A tiny face's plane says little: moving a corner within the tolerance would turn it far. */
    g_autofree wb_plane *planes = g_new(wb_plane, s->face_count);
    size_t count = 0;
    for (const wb_face *f = s->faces; f < s->faces + s->face_count; f++)
        if (!(fabs(f->area) < 16 * p->reach * p->reach))
            planes[count++] = f->plane;
    return check_inside(p, points, p->in.count, planes, count);
}

/* A peer need not say which plane a face is. */
static bool check_against_planes(const proof *p) {
    const wb_solid *s = p->s;
    g_autofree wb_plane *planes = g_new(wb_plane, p->in.count);
    for (uint32_t i = 0; i < p->in.count; i++)
        planes[i] = wb_unit_plane(p->in.planes[i]);
    for (const wb_face *f = s->faces; f < s->faces + s->face_count; f++) {
        uint32_t i = p->is_peer ? 0 : f->source;
        while (p->is_peer && i < p->in.count && distance_from(planes[i], s, f) > p->reach)
            i++;
        if (i >= p->in.count || distance_from(planes[i], s, f) > p->reach)
            return wb_fail(p->job, "face %td is not on its source plane", f - s->faces);
    }
    g_autofree wb_point3 *corners = g_memdup2(s->corners, s->corner_count * sizeof *corners);
    return check_inside(p, corners, s->corner_count, planes, p->in.count);
}

static bool check_measure(const proof *p, const char *name, double found, double right, int power) {
    return fabs(found - right) <= 1e-9 * pow(p->size, power) ||
           wb_fail(p->job, "%s is %.9g, not %.9g", name, found, right);
}

static bool check_faces(const proof *p, const wb_hull_options *o) {
    const wb_solid *s = p->s;
    const wb_point3 floor_normal = wb_times(wb_unit(o->up), o->walk_on_top ? 1 : -1);
    double surface = 0;
    double volume = 0;
    double floor_area = 0;
    for (const wb_face *f = s->faces; f < s->faces + s->face_count; f++) {
        const wb_point3 first = corner_of(s, f, 0);
        wb_point3 twice = {};
        for (uint32_t i = 2; i < f->count; i++)
            twice = wb_plus(twice, wb_cross(wb_minus(corner_of(s, f, i - 1), first),
                                            wb_minus(corner_of(s, f, i), first)));
        const double area = wb_dot(twice, f->plane.normal) / 2;
        if (!(fabs(wb_dot(f->plane.normal, f->plane.normal) - 1) < 1e-9) ||
            !isfinite(f->plane.offset) || distance_from(f->plane, s, f) > p->reach ||
            area < -p->reach * p->size)
            return wb_fail(p->job, "face %td is not counter-clockwise on its plane", f - s->faces);
        if (!check_measure(p, "a face's area", f->area, area, 2))
            return false;
        surface += area;
        volume += wb_dot(twice, wb_minus(first, s->corners[0])) / 6;
        if (wb_dot(f->plane.normal, floor_normal) >= cos(o->steepest * G_PI / 180) - 1e-9)
            floor_area += area;
    }
    /* A slab's volume is its thickness times half its surface. */
    if (!(volume > 0 && 2 * volume > surface * p->tolerance / HULL_LEEWAY))
        return wb_fail(p->job, "it is flat or inside out");
    return check_measure(p, "its volume", s->volume, volume, 3) &&
           check_measure(p, "its floor area", s->floor_area, floor_area, 2);
}

bool hull_certify(wb_job *job, const wb_hull_options *o, hull_input in, const wb_solid *s) {
    static const char *const statuses[] = {"solid", "empty", "flat", "unbounded", "invalid"};
    const bool is_peer = o->common.descriptor && o->common.descriptor->role == WB_ROLE_PEER;
    const hull_tolerance shares =
        is_exact(in) && !is_peer ? (hull_tolerance){} : (hull_tolerance){o->tolerance, 1e-12};
    if (!hull_status_fits(in, shares, s->status))
        return wb_fail(job, "it is wrongly called %s", statuses[MIN(s->status, WB_SOLID_INVALID)]);
    if (s->status != WB_SOLID)
        return !(s->corner_count || s->face_count || s->edge_count || s->volume != 0 ||
                 s->floor_area != 0) ||
               wb_fail(job, "it is %s, yet has a mesh", statuses[s->status]);
    if (s->corner_count < 4 || s->edge_count > 3 * in.count ||
        (uint64_t)s->corner_count + s->face_count != s->edge_count + 2)
        return wb_fail(job, "%u corners, %u edges and %u faces do not close", s->corner_count,
                       s->edge_count, s->face_count);
    const wb_box box = wb_box_of(s->corners, s->corner_count);
    const hull_tolerance slack = {HULL_LEEWAY * shares.of_size + (is_peer ? 1e-2 : 1e-9), 1e-10};
    /* Even where the tolerance is 0, the planes and corners of the answer are rounded. */
    const hull_tolerance merged = {shares.of_size, MAX(shares.of_coordinate, 1e-14)};
    const proof p = {job,
                     in,
                     s,
                     is_peer,
                     wb_size_of(wb_minus(box.high, box.low)),
                     hull_tolerance_for(box, merged),
                     hull_tolerance_for(box, slack)};
    return check_edges(&p) && check_faces(&p, o) &&
           (in.planes ? check_against_planes(&p) : check_against_points(&p));
}
