/* Plans as editors export them: turned, moved, with points along their walls, and rounded. The
 * truth is a crossing count on the outline itself, in long double. */
#include "support/library.h"

#include <worldbench/decompose_kernel.h>
#include <worldbench/hull.h>
#include <worldbench/raycast.h>

constexpr int MOST_POINTS = 400;

typedef struct plan {
    uint32_t count;
    wb_point2 points[MOST_POINTS];
} plan;

#define PLAN(...)                                                                                  \
    {                                                                                              \
        COUNT_OF(((wb_point2[]){__VA_ARGS__})), {                                                  \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

/* A strip, an L, an E, a cross, a needle, and a wall with a slight bend. */
static const plan SHAPES[] = {
    PLAN({0, 0}, {27, 0}, {27, 10}, {0, 10}),
    PLAN({0, 0}, {12, 0}, {12, 4}, {5, 4}, {5, 9}, {0, 9}),
    PLAN({0, 0}, {12, 0}, {12, 6}, {6, 6}, {6, 12}, {12, 12}, {12, 18}, {6, 18}, {6, 24}, {12, 24},
         {12, 30}, {0, 30}),
    PLAN({4, 0}, {8, 0}, {8, 4}, {12, 4}, {12, 8}, {8, 8}, {8, 12}, {4, 12}, {4, 8}, {0, 8}, {0, 4},
         {4, 4}),
    PLAN({0, 0}, {8, 0}, {8, 3.99}, {30, 4}, {8, 4.01}, {8, 8}, {0, 8}),
    PLAN({0, 0}, {9, 0}, {9, 2}, {6, 2.0002}, {6, 7}, {4, 7}, {4, 2}, {0, 1.999}),
};
static const uint32_t FEWEST_PIECES[] = {1, 2, 4, 3};

typedef enum rounding { NONE, FLOAT32, SIX_DECIMALS, THREE_DECIMALS } rounding;

static double uniform(uint64_t *seed) {
    return test_random(seed) / 0x1p32;
}

static double rounded(double value, rounding how) {
    const double scale = how == SIX_DECIMALS ? 1e6 : 1e3;
    if (how == NONE || how == FLOAT32)
        return how == NONE ? value : (float)value;
    return round(value * scale) / scale;
}

static wb_point2 between(wb_point2 a, wb_point2 b, double share) {
    return (wb_point2){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static plan exported(const plan *shape, wb_point2 place, rounding how, uint64_t *seed) {
    const double angle = 2 * M_PI * uniform(seed);
    plan p = {};
    for (uint32_t i = 0; i < shape->count; i++) {
        const uint32_t parts = 1 + test_random(seed) % 8;
        for (uint32_t part = 0; part < parts; part++) {
            const wb_point2 at = between(shape->points[i], shape->points[(i + 1) % shape->count],
                                         (double)part / parts);
            p.points[p.count++] =
                (wb_point2){rounded(place.x + at.x * cos(angle) - at.y * sin(angle), how),
                            rounded(place.y + at.x * sin(angle) + at.y * cos(angle), how)};
        }
    }
    return p;
}

/* The distance to the outline: positive inside it, and negative outside. */
static long double depth_in(const plan *p, long double x, long double y) {
    long double least = INFINITY;
    bool is_inside = false;
    for (uint32_t i = 0; i < p->count; i++) {
        const long double ax = p->points[i].x - x;
        const long double ay = p->points[i].y - y;
        const long double bx = p->points[(i + 1) % p->count].x - x;
        const long double by = p->points[(i + 1) % p->count].y - y;
        is_inside ^= (ay > 0) != (by > 0) && (ax * by - ay * bx > 0) == (by > ay);
        const double dx = (double)(bx - ax);
        const double dy = (double)(by - ay);
        const double share = fmax(0, fmin(1, (double)-(ax * dx + ay * dy) / (dx * dx + dy * dy)));
        const double distance = hypot((double)ax + share * dx, (double)ay + share * dy);
        least = distance < least ? distance : least;
    }
    return is_inside ? least : -least;
}

typedef struct rooms {
    plan outline; /* about the origin of the volumes */
    wb_plane planes[7 * MOST_POINTS];
    wb_volumes volumes;
    wb_volume_index *index;
    double margin; /* within which a point of the outline may go either way */
} rooms;

/* How many volumes the point is in by more than `depth`. */
static size_t count_holders(const wb_volumes *v, wb_point3 point, double depth) {
    size_t count = 0;
    for (size_t i = 0; i < v->count; i++) {
        uint32_t plane = wb_start_of(v->ends, i);
        while (plane < v->ends[i] &&
               wb_height_over(wb_unit_plane(v->planes[plane]), point) < -depth)
            plane++;
        count += plane == v->ends[i];
    }
    return count;
}

static void assert_right_at(const rooms *r, wb_point2 at) {
    const wb_vec3 point = {(float)at.x, (float)at.y, 1};
    const double depth = (double)depth_in(&r->outline, point.x, point.y);
    const bool is_found = wb_volumes_find_one(r->index, point) != WB_OUTSIDE;
    if (fabs(depth) > r->margin && is_found != (depth > 0))
        fail_msg("(%.9g, %.9g) is %g inside, and found is %d", at.x, at.y, depth, is_found);
    assert_true(count_holders(&r->volumes, wb_widen(point), r->margin / 8) <= 1);
}

/* Cracks lie along the sides of pieces, and phantoms along the lines of those sides. */
static void assert_covered(const rooms *r, const wb_pieces *pieces, uint64_t *seed) {
    for (uint32_t piece = 0; piece < pieces->count; piece++) {
        const uint32_t *corners = pieces->corners + wb_start_of(pieces->ends, piece);
        const uint32_t count = pieces->ends[piece] - wb_start_of(pieces->ends, piece);
        for (uint32_t i = 0; i < count; i++) {
            const wb_point2 a = r->outline.points[corners[i]];
            const wb_point2 b = r->outline.points[corners[(i + 1) % count]];
            for (uint32_t k = 0; k < 4 + 40 / pieces->count; k++)
                assert_right_at(r, between(a, b, k % 4 ? uniform(seed) : 20 * uniform(seed) - 10));
        }
    }
}

/* Every corner of every volume is within the margin of the plan, and the volumes add up. */
static void assert_bounded(const rooms *r) {
    wb_hull_options options = wb_hull_default_options();
    options.tolerance = 0;
    wb_hull *hull;
    const wb_solid *solids;
    assert_int_equal(wb_hull_create(&options, &hull), WB_OK);
    assert_int_equal(wb_hull_of_planes(hull, &r->volumes, &solids), WB_OK);
    double volume = 0;
    for (const wb_solid *s = solids; s < solids + r->volumes.count; volume += s++->volume) {
        assert_int_not_equal(s->status, WB_SOLID_UNBOUNDED);
        for (uint32_t i = 0; i < s->corner_count; i++)
            assert_true(depth_in(&r->outline, s->corners[i].x, s->corners[i].y) > -4 * r->margin);
    }
    double area = 0;
    for (uint32_t i = 2; i < r->outline.count; i++)
        area += wb_turn(r->outline.points[0], r->outline.points[i - 1], r->outline.points[i]) / 2;
    assert_true(fabs(volume / 3 - area) < 30 * r->margin);
    wb_hull_destroy(hull);
}

/* A plan that is too far out for float32 has its planes moved, as its user must. */
static void assert_extrudes(wb_decomposer *d, const plan *p, const wb_pieces *pieces,
                            wb_point2 place, uint64_t *seed) {
    static rooms r;
    const wb_point2 origin = place.x > 1e5 ? place : (wb_point2){};
    assert_int_equal(
        wb_decompose_extrude(d, &(wb_plans){p->points, &p->count, 1}, pieces, 0, 3, &r.volumes),
        WB_OK);
    assert_int_equal(r.volumes.count, pieces->count);
    for (uint32_t i = 0; i < r.volumes.ends[r.volumes.count - 1]; i++) {
        r.planes[i] = r.volumes.planes[i];
        r.planes[i].offset -= r.planes[i].normal.x * origin.x + r.planes[i].normal.y * origin.y;
    }
    r.volumes.planes = r.planes;
    r.outline = *p;
    for (wb_point2 *at = r.outline.points; at < r.outline.points + p->count; at++)
        *at = (wb_point2){at->x - origin.x, at->y - origin.y};
    r.margin = 0x1p-16 * (30 + place.x - origin.x);
    assert_int_equal(wb_volumes_create(nullptr, &r.index), WB_OK);
    assert_int_equal(wb_volumes_build(r.index, &r.volumes, nullptr), WB_OK);
    assert_covered(&r, pieces, seed);
    assert_bounded(&r);
    wb_volumes_destroy(r.index);
}

static void every_accepted_plan_is_covered_once(void **) {
    static const double places[] = {0, 40, 700, 1e7};
    static const char *const kernels[] = {"auto", "reference", "auto", "reflex", "hertel-mehlhorn"};
    uint64_t seed = 1;
    for (uint32_t trial = 0; trial < 960; trial++) {
        wb_options options = wb_default_options();
        options.kernel = kernels[trial % COUNT_OF(kernels)];
        const size_t shape = test_random(&seed) % COUNT_OF(SHAPES);
        const wb_point2 place = {places[trial % 4], -0.6 * places[trial % 4]};
        const rounding how = trial / 4 % 4;
        const plan p = exported(&SHAPES[shape], place, how, &seed);
        wb_decomposer *d;
        const wb_pieces *pieces;
        assert_int_equal(wb_decompose_create(&options, &d), WB_OK);
        assert_int_equal(wb_decompose_run(d, &(wb_plans){p.points, &p.count, 1}, &pieces), WB_OK);
        /* At 1e7, float32 rounds to whole numbers, and the outline may then truly touch itself. */
        const bool is_coarse = how == FLOAT32 && place.x > 1e5;
        assert_true(pieces->status == WB_PLAN_CUT || is_coarse);
        if (pieces->status == WB_PLAN_CUT)
            assert_extrudes(d, &p, pieces, place, &seed);
        if (shape < COUNT_OF(FEWEST_PIECES) && how != THREE_DECIMALS && !is_coarse &&
            strcmp(options.kernel, "auto") == 0)
            assert_true(pieces->count <= FEWEST_PIECES[shape] + (shape > 1 ? 2 : 0));
        wb_decompose_destroy(d);
    }
}

/* Each point is nearly in line with its neighbours, but the wall is not straight. */
static void a_finely_curved_wall_keeps_its_points(void **) {
    constexpr uint32_t COUNT = 6000;
    static wb_point2 points[COUNT + 1];
    for (uint32_t i = 0; i < COUNT; i++)
        points[i] = (wb_point2){10 * cos(i * 1.5 / COUNT), 10 * sin(i * 1.5 / COUNT)};
    wb_decomposer *d;
    const wb_pieces *pieces;
    assert_int_equal(wb_decompose_create(nullptr, &d), WB_OK);
    assert_int_equal(wb_decompose_run(d, &(wb_plans){points, &(uint32_t){COUNT + 1}, 1}, &pieces),
                     WB_OK);
    assert_true(pieces->ends[pieces->count - 1] > COUNT);
    wb_decompose_destroy(d);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_accepted_plan_is_covered_once),
        cmocka_unit_test(a_finely_curved_wall_keeps_its_points),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
