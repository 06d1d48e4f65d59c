/* Proves that a mesh is the hull of its input, and compares its measures with the answer's. */
#include "specs/hull/hull.h"

#include <stdlib.h>

/* A huge solid has each of its faces tested against only some of its corners. */
constexpr int MOST_TESTS = 1 << 24;

static int by_value(const void *one, const void *other) {
    return (*(const uint64_t *)one > *(const uint64_t *)other) -
           (*(const uint64_t *)one < *(const uint64_t *)other);
}

static uint64_t key_of(uint32_t from, uint32_t to) {
    return (uint64_t)MIN(from, to) << 33 | (uint64_t)MAX(from, to) << 1 | (from > to);
}

/* Each edge is in the loops once each way, and once in the list. */
static bool check_closed(const wb_solid *s, GError **error) {
    g_autoptr(GArray) sides = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (const wb_face *f = s->faces; f < s->faces + s->face_count; f++) {
        if (f->count < 3 || (uint64_t)f->first + f->count > 2 * (uint64_t)s->edge_count)
            return fail(error, "face %td has a loop that is too short or too long", f - s->faces);
        const uint32_t *loop = s->loops + f->first;
        for (uint32_t i = 0; i < f->count; i++) {
            if (loop[i] >= s->corner_count)
                return fail(error, "face %td has corner %u, which is past the last", f - s->faces,
                            loop[i]);
            g_array_append_vals(sides, &(uint64_t){key_of(loop[i], loop[(i + 1) % f->count])}, 1);
        }
    }
    if (sides->len != 2 * s->edge_count || s->corner_count + s->face_count != s->edge_count + 2)
        return fail(error, "%u corners, %u edges and %u faces do not close", s->corner_count,
                    s->edge_count, s->face_count);
    for (const wb_edge *e = s->edges; e < s->edges + s->edge_count; e++)
        g_array_append_vals(sides, &(uint64_t){key_of(e->from, e->to)}, 1);
    g_array_sort(sides, by_value);
    for (guint i = 0; i < sides->len; i += 3) {
        const uint64_t *keys = &g_array_index(sides, uint64_t, i);
        if (keys[0] % 2 || keys[1] != keys[0] || keys[2] != keys[0] + 1)
            return fail(error, "the edge from corner %u does not have a face on each side",
                        (unsigned)(keys[0] >> 33));
    }
    return true;
}

static bool check_inside(wb_plane plane, const wb_point3 *points, size_t count, size_t planes,
                         double reach, const char *what, GError **error) {
    for (size_t i = 0; i < count; i += count * planes / MOST_TESTS + 1)
        if (!(wb_height_over(plane, points[i]) <= reach))
            return fail(error, "%s %zu is %g outside a plane", what, i,
                        wb_height_over(plane, points[i]));
    return true;
}

static bool check_face(solid_input input, const wb_solid *s, const wb_face *f, double reach,
                       GError **error) {
    for (uint32_t i = 0; i < f->count; i++)
        if (!(fabs(wb_height_over(f->plane, s->corners[s->loops[f->first + i]])) <= reach))
            return fail(error, "face %td is not flat", f - s->faces);
    return check_inside(f->plane, s->corners, s->corner_count, s->face_count, reach, "corner",
                        error) &&
           check_inside(f->plane, input.points, input.points ? input.count : 0, s->face_count,
                        reach, "point", error);
}

static bool check_measure(const char *name, double found, double right, double margin,
                          GError **error) {
    return fabs(found - right) <= margin ||
           fail(error, "its %s is %.9g, not %.9g", name, found, right);
}

bool hull_check(solid_input input, const wb_solid *s, const expected_solid *right, double slack,
                GError **error) {
    static const char *const statuses[] = {"solid", "empty", "flat", "unbounded", "invalid"};
    if (s->status != right->status)
        return (!right->is_clear &&
                (s->status == WB_SOLID_FLAT || right->status == WB_SOLID_FLAT)) ||
               fail(error, "it is %s, not %s", statuses[s->status], statuses[right->status]);
    if (s->status != WB_SOLID)
        return true;
    if (right->is_clear &&
        (s->corner_count != right->corner_count || s->face_count != right->face_count))
        return fail(error, "it has %u corners and %u faces, not %u and %u", s->corner_count,
                    s->face_count, right->corner_count, right->face_count);
    if (!check_closed(s, error))
        return false;
    const wb_box box = wb_box_of(s->corners, s->corner_count);
    const double size = wb_size_of(wb_minus(box.high, box.low));
    const double reach = slack * size + 1e-10 * wb_size_of(box.low);
    double surface = 0;
    /* A sliver's plane says little: moving a corner by the slack would turn it far. */
    for (const wb_face *f = s->faces; f < s->faces + s->face_count; surface += f++->area)
        if (!(fabs(f->area) < 16 * reach * reach) && !check_face(input, s, f, reach, error))
            return false;
    for (uint32_t i = 0; input.planes && i < input.count; i++)
        if (!check_inside(wb_unit_plane(input.planes[i]), s->corners, s->corner_count, input.count,
                          reach, "corner", error))
            return false;
    return check_measure("volume", s->volume, right->volume, reach * surface, error) &&
           (!right->is_clear ||
            check_measure("floor area", s->floor_area, right->floor_area, 4 * reach * size, error));
}
