/* Every kernel on plans with whole points, where each answer can be proved exactly. */
#include "support/library.h"

#include <worldbench/decompose_kernel.h>
#include <worldbench/hull.h>
#include <worldbench/volumes.h>

constexpr int MOST = 700;

typedef struct plan {
    uint32_t count;
    wb_point2 points[MOST];
} plan;

#define PLAN(...) ((plan){COUNT_OF(((wb_point2[]){__VA_ARGS__})), {__VA_ARGS__}})

static wb_decomposer *decomposer_for(const wb_kernel *kernel, ledger *book) {
    wb_options options = wb_default_options();
    options.descriptor = kernel;
    options.threads = 3;
    options.allocator = counted_allocator(book);
    wb_decomposer *decomposer = nullptr;
    return wb_decompose_create(&options, &decomposer) == WB_OK ? decomposer : nullptr;
}

static wb_point2 point_of(const plan *p, uint32_t i) {
    return p->points[i % p->count];
}

static double twice_area(const plan *p) {
    double area = 0;
    for (uint32_t i = 2; i < p->count; i++)
        area += wb_turn(p->points[0], p->points[i - 1], p->points[i]);
    return area;
}

static bool is_on(wb_point2 a, wb_point2 b, wb_point2 p) {
    return wb_turn(a, b, p) == 0 && (p.x - a.x) * (b.x - p.x) + (p.y - a.y) * (b.y - p.y) >= 0;
}

static bool cross(wb_point2 a, wb_point2 b, wb_point2 c, wb_point2 d) {
    return wb_turn(a, b, c) * wb_turn(a, b, d) < 0 && wb_turn(c, d, a) * wb_turn(c, d, b) < 0;
}

static bool is_simple(const plan *p) {
    for (uint32_t i = 0; i < p->count; i++)
        for (uint32_t j = i + 2; j < i + p->count; j++)
            if (is_on(point_of(p, i), point_of(p, i + 1), point_of(p, j)) ||
                cross(point_of(p, i), point_of(p, i + 1), point_of(p, j), point_of(p, j + 1)))
                return false;
    return true;
}

static bool is_inside(const plan *p, wb_point2 at) {
    bool inside = false;
    for (uint32_t i = 0; i < p->count; i++) {
        const wb_point2 a = point_of(p, i);
        const wb_point2 b = point_of(p, i + 1);
        inside ^= (a.y > at.y) != (b.y > at.y) && (wb_turn(a, b, at) > 0) == (b.y > a.y);
    }
    return inside;
}

static bool is_convex(const plan *p) {
    for (uint32_t i = 0; i < p->count; i++)
        for (uint32_t j = 0; j < p->count; j++)
            if (wb_turn(point_of(p, i), point_of(p, i + 1), p->points[j]) < 0)
                return false;
    return twice_area(p) > 0;
}

static void get_piece(const plan *p, const wb_pieces *pieces, uint32_t index, plan *piece) {
    piece->count = 0;
    for (uint32_t i = wb_start_of(pieces->ends, index); i < pieces->ends[index]; i++)
        piece->points[piece->count++] = p->points[pieces->corners[i]];
}

/* The areas add up, and a point just inside each corner of each piece is in the plan and in no
 * other. */
static void assert_partition(const plan *p, const wb_pieces *pieces) {
    assert_int_equal(pieces->status, WB_PLAN_CUT);
    static plan piece;
    static plan other;
    double area = 0;
    for (uint32_t i = 0; i < pieces->count; i++) {
        get_piece(p, pieces, i, &piece);
        assert_true(is_convex(&piece));
        area += twice_area(&piece);
        wb_point2 middle = {0, 0};
        for (uint32_t k = 0; k < piece.count; k++)
            middle = (wb_point2){middle.x + piece.points[k].x / piece.count,
                                 middle.y + piece.points[k].y / piece.count};
        assert_true(is_inside(p, middle));
        for (uint32_t k = 0; k < piece.count; k++)
            for (uint32_t j = 0; j < p->count; j++)
                assert_false(cross(point_of(&piece, k), point_of(&piece, k + 1), point_of(p, j),
                                   point_of(p, j + 1)));
        for (uint32_t j = 0; j < i; j++) {
            get_piece(p, pieces, j, &other);
            assert_false(is_inside(&other, middle));
        }
    }
    assert_true(area == fabs(twice_area(p)));
}

static const wb_pieces *run(wb_decomposer *decomposer, const plan *p) {
    const wb_pieces *pieces;
    assert_int_equal(wb_decompose_run(decomposer, &(wb_plans){p->points, &p->count, 1}, &pieces),
                     WB_OK);
    return pieces;
}

/* Returns the count of `optimal`, or 0. Variants of a kernel, which are listed together, must
 * agree. */
static uint32_t assert_all_cut(const plan *p) {
    const kernel_set set = kernels_of("decompose", 0);
    uint32_t fewest = UINT32_MAX;
    uint32_t optimal = 0;
    static uint32_t last[3 * MOST];
    for (size_t k = 0; k < set.count; k++) {
        if (p->count > ((const wb_decompose_functions *)set.kernels[k]->functions)->most_points)
            continue;
        ledger book = {};
        wb_decomposer *decomposer = decomposer_for(set.kernels[k], &book);
        const wb_pieces *pieces = run(decomposer, p);
        assert_partition(p, pieces);
        const size_t bytes = pieces->ends[pieces->count - 1] * sizeof *last;
        if (k && strcmp(set.kernels[k]->name, set.kernels[k - 1]->name) == 0)
            assert_memory_equal(last, pieces->corners, bytes);
        memcpy(last, pieces->corners, bytes);
        fewest = pieces->count < fewest ? pieces->count : fewest;
        optimal = strcmp(set.kernels[k]->name, "optimal") == 0 ? pieces->count : optimal;
        wb_decompose_destroy(decomposer);
    }
    assert_true(optimal == 0 || optimal == fewest);
    return optimal;
}

static void assert_from_every_start(plan p, uint32_t fewest) {
    for (uint32_t start = 0; start < 2 * p.count; start++) {
        plan turned = {.count = p.count};
        for (uint32_t i = 0; i < p.count; i++)
            turned.points[i] = point_of(&p, start < p.count ? start + i : start - i);
        assert_int_equal(assert_all_cut(&turned), fewest);
    }
}

static void known_plans_from_every_start_in_either_winding(void **) {
    assert_from_every_start(PLAN({0, 0}, {4, 0}, {0, 3}), 1);
    /* An L, with repeated and collinear points, closed by its first. */
    assert_from_every_start(PLAN({0, 0}, {1, 0}, {2, 0}, {4, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 2},
                                 {2, 3}, {2, 4}, {0, 4}, {0, 1}, {0, 0}),
                            2);
    /* A cross, whose cuts go on from its edges. */
    assert_from_every_start(PLAN({1, 0}, {2, 0}, {2, 1}, {3, 1}, {3, 2}, {2, 2}, {2, 3}, {1, 3},
                                 {1, 2}, {0, 2}, {0, 1}, {1, 1}),
                            3);
    /* A notch that no single cut mends. */
    assert_from_every_start(PLAN({0, 0}, {20, 0}, {20, 9}, {11, 9}, {10, 1}, {9, 9}, {0, 9}), 3);
    /* A comb and a spiral. */
    assert_from_every_start(PLAN({0, 0}, {5, 0}, {5, 4}, {4, 4}, {4, 1}, {3, 1}, {3, 4}, {2, 4},
                                 {2, 1}, {1, 1}, {1, 4}, {0, 4}),
                            4);
    assert_from_every_start(PLAN({0, 0}, {7, 0}, {7, 7}, {2, 7}, {2, 3}, {5, 3}, {5, 4}, {3, 4},
                                 {3, 6}, {6, 6}, {6, 1}, {0, 1}),
                            5);
}

static bool is_cut(const plan *p, uint32_t from, uint32_t to) {
    const wb_point2 a = p->points[from];
    const wb_point2 b = p->points[to];
    for (uint32_t i = 0; i < p->count; i++)
        if ((i != from && i != to && is_on(a, b, p->points[i])) ||
            cross(a, b, point_of(p, i), point_of(p, i + 1)))
            return false;
    return is_inside(p, (wb_point2){(a.x + b.x) / 2, (a.y + b.y) / 2});
}

/* Some cut must start at the first reflex corner, so it tries them all. */
static uint32_t fewest_by_search(const plan *p) {
    uint32_t own = 1;
    while (own <= p->count &&
           wb_turn(point_of(p, own - 1), point_of(p, own), point_of(p, own + 1)) >= 0)
        own++;
    uint32_t fewest = own > p->count ? 1 : UINT32_MAX;
    for (uint32_t gap = 2; own <= p->count && gap < p->count - 1; gap++) {
        if (!is_cut(p, own % p->count, (own + gap) % p->count))
            continue;
        uint32_t total = 0;
        for (int side = 0; side < 2; side++) {
            plan part;
            part.count = side ? p->count - gap + 1 : gap + 1;
            for (uint32_t i = 0; i < part.count; i++)
                part.points[i] = point_of(p, own + (side ? gap : 0) + i);
            total += fewest_by_search(&part);
        }
        fewest = total < fewest ? total : fewest;
    }
    return fewest;
}

static bool has_straight_corner(const plan *p) {
    for (uint32_t i = 0; i < p->count; i++)
        if (wb_turn(point_of(p, i), point_of(p, i + 1), point_of(p, i + 2)) == 0)
            return true;
    return false;
}

/* Adds points of a small lattice, which is full of ties, and compares the library's verdict on each
 * attempt with all pairs of edges. */
static void grow_plan(plan *p, uint32_t count, uint32_t side, uint64_t *seed) {
    wb_decomposer *decomposer;
    assert_int_equal(wb_decompose_create(nullptr, &decomposer), WB_OK);
    *p = PLAN({0, 0}, {side, 0}, {0, side});
    for (uint32_t attempt = 0; p->count < count && attempt < 30 * count; attempt++) {
        static plan grown;
        const uint32_t at = test_random(seed) % p->count;
        grown = *p;
        memmove(grown.points + at + 1, grown.points + at, (grown.count++ - at) * sizeof(wb_point2));
        grown.points[at].x += (double)(test_random(seed) % 9) - 4;
        grown.points[at].y += (double)(test_random(seed) % 9) - 4;
        if (has_straight_corner(&grown))
            continue;
        const bool simple = is_simple(&grown);
        assert_int_equal(run(decomposer, &grown)->status, simple ? WB_PLAN_CUT : WB_PLAN_CROSSING);
        if (simple && twice_area(&grown) > 0)
            *p = grown;
    }
    wb_decompose_destroy(decomposer);
}

static void random_plans_are_cut_and_optimal_is_the_fewest(void **) {
    uint64_t seed = 1;
    for (uint32_t trial = 0; trial < 600; trial++) {
        static plan p;
        grow_plan(&p,
                  trial % 150 == 0  ? 150
                  : trial % 10 == 0 ? 40
                                    : 5 + trial % 8,
                  3 + trial % 7, &seed);
        /* So large that products of floats round. */
        const double scale = trial % 3 ? 1 : 30011;
        for (uint32_t i = 0; i < p.count; i++)
            p.points[i] = (wb_point2){p.points[i].x * scale, p.points[i].y * scale};
        const uint32_t optimal = assert_all_cut(&p);
        if (p.count <= 12)
            assert_int_equal(optimal, fewest_by_search(&p));
    }
}

static void what_is_no_plan_says_why(void **) {
    wb_decomposer *d;
    assert_int_equal(wb_decompose_create(nullptr, &d), WB_OK);
    assert_int_equal(run(d, &(plan){})->status, WB_PLAN_FLAT);
    assert_int_equal(run(d, &PLAN({1, 1}, {1, 1}, {1, 1}))->status, WB_PLAN_FLAT);
    assert_int_equal(run(d, &PLAN({0, 0}, {0.1, 0.2}, {0.3, 0.6}))->status, WB_PLAN_FLAT);
    assert_int_equal(run(d, &PLAN({0, 0}, {1, NAN}, {0, 1}))->status, WB_PLAN_INVALID);
    assert_int_equal(run(d, &PLAN({0, 0}, {4, 0}, {2, 0}, {2, 2}))->status, WB_PLAN_CROSSING);
    const wb_pieces *bow = run(d, &PLAN({0, 0}, {0, 0}, {4, 4}, {4, 0}, {0, 1}));
    assert_int_equal(bow->count, 0);
    assert_memory_equal(bow->crossing, ((uint32_t[]){0, 2, 3, 4}), sizeof bow->crossing);
    const wb_pieces *pieces;
    assert_int_equal(
        wb_decompose_run(d, &(wb_plans){&(wb_point2){}, &(uint32_t){WB_MAX_PLAN_POINTS + 1}, 1},
                         &pieces),
        WB_TOO_LARGE);
    wb_decompose_destroy(d);
}

static double volume_of(const wb_volumes *volumes) {
    wb_hull *hull;
    const wb_solid *solids;
    assert_int_equal(wb_hull_create(nullptr, &hull), WB_OK);
    assert_int_equal(wb_hull_of_planes(hull, volumes, &solids), WB_OK);
    double volume = 0;
    for (size_t i = 0; i < volumes->count; i++)
        volume += solids[i].volume;
    wb_hull_destroy(hull);
    return volume;
}

/* Turning leaves its cuts straight only within rounding, and its last point just off its first. */
static void a_turned_plan_keeps_its_pieces_and_volume(void **) {
    const plan tee = PLAN({0, 0}, {9, 0}, {9, 2}, {6, 2}, {6, 7}, {4, 7}, {4, 2}, {0, 2}, {0, 0});
    wb_decomposer *d;
    assert_int_equal(wb_decompose_create(nullptr, &d), WB_OK);
    for (int angle = 0; angle < 720; angle++) {
        plan p = tee;
        for (wb_point2 *at = p.points; at < p.points + p.count; at++)
            *at = (wb_point2){at->x * cos(angle) - at->y * sin(angle),
                              at->x * sin(angle) + at->y * cos(angle)};
        p.points[8].x += angle % 20 * 1e-6;
        const wb_pieces *pieces = run(d, &p);
        wb_volumes volumes;
        assert_int_equal(
            wb_decompose_extrude(d, &(wb_plans){p.points, &p.count, 1}, pieces, 0, 1, &volumes),
            WB_OK);
        if (angle % 20 < 4)
            assert_int_equal(pieces->count, 2);
        assert_true(pieces->status == WB_PLAN_CROSSING || fabs(volume_of(&volumes) - 28) < 1e-3);
    }
    wb_decompose_destroy(d);
}

/* The cut along the stem's side is in line with a wall, and a bent one is nearly so. */
static void no_crack_opens_along_a_cut(void **) {
    wb_decomposer *d;
    wb_volume_index *index;
    assert_int_equal(wb_decompose_create(nullptr, &d), WB_OK);
    assert_int_equal(wb_volumes_create(nullptr, &index), WB_OK);
    for (int angle = 0; angle < 300; angle++) {
        plan p =
            PLAN({0, 0}, {9, 0}, {9, 2}, {6, 2}, {6, 7}, {4, 7}, {4, 2}, {0, 2 - angle % 3 * 1e-3});
        const double far = angle % 2 ? 100 : 9000;
        for (wb_point2 *at = p.points; at < p.points + p.count; at++)
            *at = (wb_point2){far + at->x * cos(angle) - at->y * sin(angle),
                              far + at->x * sin(angle) + at->y * cos(angle)};
        wb_volumes volumes;
        assert_int_equal(
            wb_decompose_extrude(d, &(wb_plans){p.points, &p.count, 1}, run(d, &p), 0, 1, &volumes),
            WB_OK);
        assert_int_equal(wb_volumes_build(index, &volumes, nullptr), WB_OK);
        for (int i = 5; i < 95; i++) {
            const wb_vec3 at = {(float)(p.points[3].x + (p.points[6].x - p.points[3].x) * i / 100),
                                (float)(p.points[3].y + (p.points[6].y - p.points[3].y) * i / 100),
                                0.5F};
            assert_int_not_equal(wb_volumes_find_one(index, at), WB_OUTSIDE);
        }
    }
    wb_volumes_destroy(index);
    wb_decompose_destroy(d);
}

static void a_batch_is_cut_and_extruded_on_threads(void **) {
    uint64_t seed = 2;
    static plan each[24];
    wb_point2 points[MOST];
    uint32_t ends[COUNT_OF(each)];
    double area = 0;
    for (uint32_t i = 0; i < COUNT_OF(each); i++) {
        grow_plan(&each[i], 5 + i, 6, &seed);
        memcpy(points + wb_start_of(ends, i), each[i].points, each[i].count * sizeof *points);
        ends[i] = wb_start_of(ends, i) + each[i].count;
        area += twice_area(&each[i]) / 2;
    }
    const wb_plans plans = {points, ends, COUNT_OF(each)};
    bool reached = true;
    for (size_t failing = 1; reached; failing++) {
        ledger book = {.failing = failing};
        wb_decomposer *d = decomposer_for(
            wb_find_kernel(wb_builtin_kernels(), "decompose", "auto", WB_ISA_AVX512), &book);
        const wb_pieces *pieces = nullptr;
        wb_volumes volumes;
        wb_status status = d ? wb_decompose_run(d, &plans, &pieces) : WB_OUT_OF_MEMORY;
        status =
            status == WB_OK ? wb_decompose_extrude(d, &plans, pieces, -1, 2, &volumes) : status;
        reached = book.allocations >= failing;
        assert_int_equal(status, reached ? WB_OUT_OF_MEMORY : WB_OK);
        for (size_t i = 0; pieces && i < plans.count; i++)
            assert_partition(&each[i], &pieces[i]);
        if (status == WB_OK)
            assert_close(volume_of(&volumes), 3 * area);
        wb_decompose_destroy(d);
        assert_int_equal(book.bytes_held, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_plans_from_every_start_in_either_winding),
        cmocka_unit_test(random_plans_are_cut_and_optimal_is_the_fewest),
        cmocka_unit_test(a_turned_plan_keeps_its_pieces_and_volume),
        cmocka_unit_test(no_crack_opens_along_a_cut),
        cmocka_unit_test(what_is_no_plan_says_why),
        cmocka_unit_test(a_batch_is_cut_and_extruded_on_threads),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
