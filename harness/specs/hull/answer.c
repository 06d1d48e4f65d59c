/* What each solid should come to. */
#include "specs/hull/hull.h"

#include <string.h>

constexpr double REFERENCE_TRIPLES = 5e6;

size_t solids_within(const bundle *world, int from, double triples) {
    size_t count = 0;
    for (; count < volumes_view(world).count; count++)
        if ((triples -= pow(input_of(world, from, count).count, 3) / 6) < 0)
            break;
    return count;
}

static expected_solid summary_of(const wb_solid *s) {
    expected_solid summary;
    /* The padding is written out too. */
    memset(&summary, 0, sizeof summary);
    summary.status = s->status;
    summary.corner_count = s->corner_count;
    summary.face_count = s->face_count;
    summary.is_clear = true;
    summary.volume = s->volume;
    summary.floor_area = s->floor_area;
    return summary;
}

/* Whether three planes through one corner so nearly share a line that rounding moves their meeting
 * point far along it. The reference, which tries every triple, then makes up corners. */
static bool has_unsteady_corner(solid_input input, const wb_hull_options *options) {
    wb_hull_options by_quickhull = *options;
    by_quickhull.common.kernel = "quickhull";
    g_autoptr(wb_hull) hull = nullptr;
    const wb_solid *s;
    if (!input.planes || wb_hull_create(&by_quickhull, &hull) != WB_OK ||
        wb_hull_set_brush(hull, input.planes, input.count, &s) != WB_OK || s->status != WB_SOLID)
        return false;
    const wb_box box = wb_box_of(s->corners, s->corner_count);
    const double reach = 16 * (options->tolerance * wb_size_of(wb_minus(box.high, box.low)) +
                               1e-12 * wb_size_of(box.low));
    g_autofree wb_point3 *normals = g_new(wb_point3, input.count);
    for (uint32_t corner = 0; corner < s->corner_count; corner++) {
        size_t count = 0;
        for (size_t i = 0; i < input.count; i++) {
            const wb_plane plane = wb_unit_plane(input.planes[i]);
            if (wb_height_over(plane, s->corners[corner]) < -reach)
                continue;
            for (size_t j = 0; j < count; j++) {
                for (size_t k = 0; k < j; k++) {
                    const double volume =
                        fabs(wb_dot(plane.normal, wb_cross(normals[j], normals[k])));
                    if (volume > 1e-12 && volume < 1e-3)
                        return true;
                }
            }
            normals[count++] = plane.normal;
        }
    }
    return false;
}

static bool has_same_counts(const expected_solid *e, const wb_solid *s) {
    return e->status == s->status && e->face_count == s->face_count &&
           e->corner_count == s->corner_count;
}

/* Quickhull finds whether another tolerance would give other counts. Where it would not, the
 * reference has the last word. */
static bool expect(const json_t *values, const bundle *world, int from, expected_solid *expected,
                   GError **error) {
    static const double scales[] = {1, 1 / 16.0, 16, 1};
    for (size_t pass = 0; pass < G_N_ELEMENTS(scales); pass++) {
        const bool is_reference = pass == 3;
        wb_hull_options options = hull_options(values, wb_default_options());
        options.common.kernel = is_reference ? "reference" : "quickhull";
        options.tolerance = MIN(options.tolerance * scales[pass], 0.001);
        const size_t count =
            solids_within(world, from, is_reference ? REFERENCE_TRIPLES : INFINITY);
        g_autoptr(wb_hull) hull = nullptr;
        const wb_solid *solids;
        if (!succeeded(wb_hull_create(&options, &hull), error) ||
            !succeeded(hull_run(hull, world, from, count, &solids), error))
            return false;
        for (size_t i = 0; i < count; i++) {
            expected_solid *e = &expected[i];
            if (is_reference && !has_same_counts(e, &solids[i]) &&
                has_unsteady_corner(input_of(world, from, i), &options))
                e->is_clear = false;
            if (pass == 0 || (is_reference && e->is_clear)) {
                *e = summary_of(&solids[i]);
                e->is_from_reference = is_reference;
            }
            e->is_clear &= has_same_counts(e, &solids[i]);
        }
    }
    return true;
}

bool hull_make_answer(const json_t *values, const bundle *world, bundle *answer, GError **error) {
    for (int from = FROM_POINTS; from <= FROM_PLANES; from++) {
        const array *added =
            bundle_add(answer, volumes_view(world).count, 1, sizeof(expected_solid), error);
        if (!added || !expect(values, world, from, added->data, error))
            return false;
    }
    return true;
}

char *hull_how_checked(const bundle *answer) {
    size_t compared = 0;
    const size_t all = 2 * answer->arrays[0].rows;
    for (size_t i = 0; i < all; i++)
        compared += ((const expected_solid *)answer->arrays[i % 2].data)[i / 2].is_from_reference;
    return compared == all ? nullptr
                           : g_strdup_printf("by proof, and against the reference on %.0f%% of the "
                                             "solids and quickhull on the rest",
                                             floor(100.0 * (double)compared / (double)all));
}
