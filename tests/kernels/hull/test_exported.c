/* Brushes as editors export them: turned, far from the origin, rounded, and with each face as
 * triangles, whose planes are then nearly the same. The truth is the prism that they were made
 * from.
 */
#include "support/library.h"

#include <worldbench/hull.h>

constexpr int MOST_SIDES = 9;

typedef struct brush {
    wb_plane planes[4 * MOST_SIDES];
    wb_point3 corners[2][MOST_SIDES];
    uint32_t plane_count, sides;
    double volume;
    double rounding; /* how far a corner may have moved */
} brush;

static wb_point3 any_direction(uint64_t *seed) {
    const double x = test_normal(seed);
    const double y = test_normal(seed);
    return wb_unit((wb_point3){x, y, test_normal(seed)});
}

static void add_triangle(brush *b, wb_point3 first, wb_point3 second, wb_point3 third) {
    const wb_point3 normal = wb_cross(wb_minus(second, first), wb_minus(third, first));
    b->planes[b->plane_count++] = (wb_plane){normal, wb_dot(normal, first)};
}

/* To so many decimals, or with none to float32. */
static double rounded(double value, int decimals) {
    return decimals ? round(value * pow(10, decimals)) / pow(10, decimals) : (float)value;
}

static brush any_prism(double distance, int decimals, uint64_t *seed) {
    const uint32_t sides = 3 + test_random(seed) % (MOST_SIDES - 2);
    brush b = {.sides = sides, .volume = sides * sin(2 * M_PI / sides)};
    b.rounding = decimals ? pow(10, -decimals) + 1e-15 * distance : 0x1p-23 * (distance + 2);
    const wb_point3 middle = wb_times(any_direction(seed), distance);
    const wb_point3 up = any_direction(seed);
    const wb_point3 u = wb_unit(wb_cross(up, any_direction(seed)));
    for (uint32_t i = 0; i < 2 * sides; i++) {
        const double angle = 2 * M_PI * (i % sides) / sides;
        const wb_point3 out =
            wb_plus(wb_times(u, cos(angle)), wb_times(wb_cross(up, u), sin(angle)));
        const wb_point3 p = wb_plus(middle, wb_plus(out, wb_times(up, i < sides ? -1 : 1)));
        b.corners[i / sides][i % sides] =
            (wb_point3){rounded(p.x, decimals), rounded(p.y, decimals), rounded(p.z, decimals)};
    }
    const wb_point3 *low = b.corners[0];
    const wb_point3 *high = b.corners[1];
    for (uint32_t i = 0, before = sides - 1; i < sides; before = i++) {
        add_triangle(&b, low[before], low[i], high[i]);
        add_triangle(&b, low[before], high[i], high[before]);
        if (i >= 2) {
            add_triangle(&b, low[0], low[i], low[before]);
            add_triangle(&b, high[0], high[before], high[i]);
        }
    }
    return b;
}

static void assert_is_the_prism(const brush *b, const wb_solid *s, double tolerance) {
    assert_int_equal(s->status, WB_SOLID);
    for (const wb_point3 *c = s->corners; c < s->corners + s->corner_count; c++) {
        for (const wb_plane *p = b->planes; p < b->planes + b->plane_count; p++) {
            const long double height = (long double)p->normal.x * c->x +
                                       (long double)p->normal.y * c->y +
                                       (long double)p->normal.z * c->z - p->offset;
            const double outside = (double)height / sqrt(wb_dot(p->normal, p->normal));
            if (!(outside <= 16 * tolerance + 1e-11 * wb_size_of(*c)))
                fail_msg("(%g, %g, %g) is %g outside its brush", c->x, c->y, c->z, outside);
        }
    }
    const double slack = 60 * (b->rounding + tolerance + 1e-12 * wb_size_of(s->corners[0]));
    if (!(fabs(s->volume - b->volume) <= slack))
        fail_msg("the volume is %.9g, not %.9g", s->volume, b->volume);
}

static void corners_stay_inside_their_brush(void **) {
    static const double distances[] = {0, 30, 1e3, 1e5, 1e7};
    static const int decimals[] = {6, 0, 9, 4, 6, 12};
    static const char *const kernels[] = {"auto", "quickhull"};
    uint64_t seed = 1;
    for (uint32_t trial = 0; trial < 3000; trial++) {
        const brush b = any_prism(distances[trial % 5], decimals[trial % 6], &seed);
        if (b.rounding > 1e-3)
            continue;
        wb_hull_options options = wb_hull_default_options();
        options.common.kernel = kernels[test_random(&seed) % 2];
        options.tolerance = trial % 7 ? options.tolerance : 0;
        wb_hull *hull;
        const wb_solid *solid;
        assert_int_equal(wb_hull_create(&options, &hull), WB_OK);
        assert_int_equal(wb_hull_set_brush(hull, b.planes, b.plane_count, &solid), WB_OK);
        assert_is_the_prism(&b, solid, options.tolerance);
        wb_hull_destroy(hull);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(corners_stay_inside_their_brush)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
