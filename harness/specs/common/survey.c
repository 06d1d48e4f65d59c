#include "specs/common/survey.h"

#include "results/statistics.h"
#include "tours/tour.h"

static const wb_box NO_BOX = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

void survey_clear(survey *s) {
    g_clear_pointer(&s->middles, g_array_unref);
}

/* The kernel is named, so that a change to `auto` cannot move the queries. */
static wb_status create_hull(wb_hull **hull) {
    wb_hull_options options = wb_hull_default_options();
    options.common.kernel = "quickhull";
    return wb_hull_create(&options, hull);
}

static wb_status solve_volume(wb_hull *hull, wb_volumes volumes, size_t i, const wb_solid **solid) {
    const uint32_t start = wb_start_of(volumes.ends, i);
    return wb_hull_set_brush(hull, volumes.planes + start, volumes.ends[i] - start, solid);
}

static double rounding_of(const wb_solid *solid, wb_point3 middle) {
    double most = 0;
    for (const wb_face *f = solid->faces; f < solid->faces + solid->face_count; f++) {
        const wb_point3 turn = wb_minus(f->plane.normal, wb_widen(narrowed(f->plane.normal)));
        most =
            MAX(most, fabs(f->plane.offset - (float)f->plane.offset) + fabs(wb_dot(turn, middle)));
    }
    return most;
}

bool survey_make(wb_volumes volumes, survey *s, GError **error) {
    *s = (survey){NO_BOX, g_array_new(FALSE, FALSE, sizeof(wb_point3)), .size = 1, .width = 1};
    g_autofree double *sizes = g_new(double, volumes.count);
    g_autofree double *widths = g_new(double, volumes.count);
    g_autoptr(wb_hull) hull = nullptr;
    if (!succeeded(create_hull(&hull), error))
        return false;
    for (size_t i = 0; i < volumes.count; i++) {
        const wb_solid *solid;
        if (!succeeded(solve_volume(hull, volumes, i, &solid), error))
            return false;
        if (solid->status == WB_SOLID_UNBOUNDED)
            return fail(error, "volume %zu is not closed on all sides", i + 1);
        if (solid->status != WB_SOLID)
            continue;
        const wb_box box = wb_box_of(solid->corners, solid->corner_count);
        wb_point3 middle = {0, 0, 0};
        for (uint32_t k = 0; k < solid->corner_count; k++)
            middle = wb_plus(middle, wb_times(solid->corners[k], 1.0 / solid->corner_count));
        const wb_point3 sides = wb_minus(box.high, box.low);
        sizes[s->middles->len] = wb_size_of(sides);
        widths[s->middles->len] = MAX(MIN(sides.x, sides.y), MIN(MAX(sides.x, sides.y), sides.z));
        s->box = wb_box_with(wb_box_with(s->box, box.low), box.high);
        s->rounding = MAX(s->rounding, rounding_of(solid, middle));
        g_array_append_val(s->middles, middle);
    }
    if (s->middles->len == 0) {
        s->box = (wb_box){};
        g_array_append_val(s->middles, s->box.low);
        return true;
    }
    s->size = median_of(sizes, s->middles->len);
    s->width = median_of(widths, s->middles->len);
    return true;
}

wb_point3 survey_local_origin(wb_volumes volumes) {
    g_autoptr(wb_hull) hull = nullptr;
    assert_ok(create_hull(&hull));
    wb_box box = NO_BOX;
    bool is_far = false;
    for (size_t i = 0; i < volumes.count; i++) {
        const wb_solid *solid;
        if (solve_volume(hull, volumes, i, &solid) != WB_OK || solid->status != WB_SOLID)
            continue;
        for (uint32_t k = 0; k < solid->corner_count; k++)
            box = wb_box_with(box, solid->corners[k]);
        is_far = is_far_from_origin(box);
        if (!is_far)
            break;
    }
    return is_far ? local_origin_for(box) : (wb_point3){};
}

wb_point3 survey_any_point(const survey *s, random_stream *stream) {
    const wb_point3 size = wb_minus(s->box.high, s->box.low);
    const double x = size.x * (random_even(stream) + 0.5);
    const double y = size.y * (random_even(stream) + 0.5);
    return wb_plus(s->box.low, (wb_point3){x, y, size.z * (random_even(stream) + 0.5)});
}

wb_point3 survey_any_middle(const survey *s, random_stream *stream) {
    return g_array_index(s->middles, wb_point3, random_below(stream, s->middles->len));
}
