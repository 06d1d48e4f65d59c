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
            if (pass == 0 || (is_reference && e->is_clear)) {
                *e = summary_of(&solids[i]);
                e->is_from_reference = is_reference;
            }
            e->is_clear &= e->status == solids[i].status && e->face_count == solids[i].face_count &&
                           e->corner_count == solids[i].corner_count;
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
