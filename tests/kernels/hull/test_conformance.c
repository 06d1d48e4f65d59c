/* Every kernel on solids whose answers are known, and on awkward ones, whose answers are proved. */
#include "support/library.h"

#include <worldbench/hull.h>

constexpr int MOST = 400;

typedef struct shape {
    wb_solid_status status;
    uint32_t corners, faces;
    double volume, floor_area;
} shape;

static wb_hull *hull_for(const wb_kernel *kernel, ledger *book) {
    wb_hull_options options = wb_hull_default_options();
    options.common.descriptor = kernel;
    options.common.threads = 3;
    options.common.allocator = counted_allocator(book);
    wb_hull *hull = nullptr;
    return wb_hull_create(&options, &hull) == WB_OK ? hull : nullptr;
}

static double share(uint64_t *seed) {
    return test_random(seed) / 2147483648.0 - 1;
}

/* Each directed edge of the loops has one reverse, and no corner is outside a face. */
static void assert_closed_and_convex(const wb_solid *s, double slack) {
    assert_int_equal(s->corner_count + s->face_count, s->edge_count + 2);
    uint8_t *seen = calloc(s->corner_count + 1, s->corner_count + 1);
    for (const wb_face *f = s->faces; f < s->faces + s->face_count; f++) {
        for (uint32_t i = 0; i < f->count; i++)
            assert_false(seen[s->loops[f->first + i] * s->corner_count +
                              s->loops[f->first + (i + 1) % f->count]]++);
        for (uint32_t i = 0; i < s->corner_count; i++)
            if (!(wb_dot(f->plane.normal, s->corners[i]) - f->plane.offset <= slack))
                fail_msg("a corner is %g outside a face of area %g",
                         wb_dot(f->plane.normal, s->corners[i]) - f->plane.offset, f->area);
    }
    for (const wb_edge *e = s->edges; e < s->edges + s->edge_count; e++)
        assert_true(seen[e->from * s->corner_count + e->to] &&
                    seen[e->to * s->corner_count + e->from]);
    free(seen);
}

static const wb_solid *solve(wb_hull *hull, const wb_point3 *points, const wb_plane *planes,
                             uint32_t count) {
    const wb_solid *solid;
    assert_int_equal(planes ? wb_hull_of_planes(hull, &(wb_volumes){planes, &count, 1}, &solid)
                            : wb_hull_of_points(hull, &(wb_clouds){points, &count, 1}, &solid),
                     WB_OK);
    return solid;
}

/* A volume under 0 is not checked, nor is the floor. */
static void assert_shape(const wb_point3 *points, const wb_plane *planes, uint32_t count,
                         shape right) {
    const kernel_set set = kernels_of("hull", 0);
    for (size_t k = 0; k < set.count; k++) {
        ledger book = {};
        wb_hull *hull = hull_for(set.kernels[k], &book);
        const wb_solid *s = solve(hull, points, planes, count);
        if (s->status != right.status || s->corner_count != right.corners ||
            s->face_count != right.faces)
            fail_msg("%s on %u %s: status %d with %u corners and %u faces, not %d with %u and %u",
                     set.kernels[k]->name, count, planes ? "planes" : "points", s->status,
                     s->corner_count, s->face_count, right.status, right.corners, right.faces);
        if (s->status == WB_SOLID)
            assert_closed_and_convex(s, 1e-4);
        if (right.volume >= 0)
            assert_true(fabs(s->volume - right.volume) <= 1e-5 * right.volume);
        if (right.floor_area >= 0)
            assert_close(s->floor_area, right.floor_area);
        wb_hull_destroy(hull);
    }
}

#define BOX_BUT_TOP                                                                                \
    {{-1, 0, 0}, 0}, {{2, 0, 0}, 8}, {{0, -1, 0}, 0}, {{0, 1, 0}, 3}, {{0, 0, -1}, 0}
#define PLANES(...) nullptr, (wb_plane[]){__VA_ARGS__}, COUNT_OF(((wb_plane[]){__VA_ARGS__}))
#define POINTS(...) (wb_point3[]){__VA_ARGS__}, nullptr, COUNT_OF(((wb_point3[]){__VA_ARGS__}))

static void known_solids(void **) {
    assert_shape(PLANES(BOX_BUT_TOP, {{0, 0, 1}, 2}), (shape){WB_SOLID, 8, 6, 24, 12});
    for (int top = 2; top > 0; top--)
        assert_shape(POINTS({4, 3, 2}, {0, 0, 0}, {4, 0, 0}, {0, 3, 0}, {4, 3, 0}, {0, 0, top},
                            {4, 0, top}, {0, 3, 2}),
                     (shape){WB_SOLID, 8, 6, 12 + 6 * top, 12});
    /* With a plane twice, and ones that touch a corner, an edge and nothing. */
    assert_shape(PLANES({{1, 1, 1}, 9}, BOX_BUT_TOP, {{0, 0, 1}, 2}, {{0, 0, 3}, 6}, {{1, 1, 0}, 7},
                        {{1, 0, 0}, 99}),
                 (shape){WB_SOLID, 8, 6, 24, 12});
    assert_shape(PLANES({{0, 0, 1}, 3e38}, BOX_BUT_TOP, {{0, 0, 1}, 2}),
                 (shape){WB_SOLID, 8, 6, 24, 12});
    /* A very low pyramid. */
    assert_shape(PLANES({{1, 0, 8192}, 4096}, {{-1, 0, 8192}, 4096}, {{0, 1, 8192}, 4096},
                        {{0, -1, 8192}, 4096}, {{0, 0, -1}, 0}),
                 (shape){WB_SOLID, 5, 5, 8192.0 * 8192 / 6, 8192.0 * 8192});
    /* Its four lower faces slope at just 45 degrees. */
    assert_shape(PLANES({{1, 0, -1}, 0}, {{-1, 0, -1}, 0}, {{0, 1, -1}, 0}, {{0, -1, -1}, 0},
                        {{0, 0, 1}, 3}),
                 (shape){WB_SOLID, 5, 5, 36, 36 * M_SQRT2});
    assert_shape(POINTS({1, 1, 1}, {0, 0, 0}, {3, 0, 0}, {6, 0, 0}, {0, 6, 0}, {2, 2, 2}, {0, 0, 6},
                        {0, 0, 6}),
                 (shape){WB_SOLID, 4, 4, 36, 18});
}

static void what_is_no_solid_says_why(void **) {
    const shape empty = {.status = WB_SOLID_EMPTY};
    const shape flat = {.status = WB_SOLID_FLAT};
    const shape unbounded = {.status = WB_SOLID_UNBOUNDED};
    assert_shape(PLANES(BOX_BUT_TOP), unbounded);
    assert_shape(PLANES({{0, 0, 1}, 0}), unbounded);
    assert_shape(PLANES({{65, 64, 0}, 0}, {{-64, -63, 0}, -100}, {{0, 0, 1}, 1}, {{0, 0, -1}, 0}),
                 unbounded);
    assert_shape(PLANES({{0, 0, 1}, 1}, {{0, 1, 0}, 1}, {{0, 0, -1}, 1}, {{0, -1, 0}, 1}),
                 unbounded);
    assert_shape(PLANES(BOX_BUT_TOP, {{1, 1, -1}, 5}), unbounded);
    assert_shape(PLANES(BOX_BUT_TOP, {{0, 0, 1}, -1}), empty);
    assert_shape(PLANES({{0, 0, 1}, 0}, {{0, 0, -1}, -1}), empty);
    assert_shape(PLANES(BOX_BUT_TOP, {{0, 0, 1}, 0}, {{1, 0, 0}, -1}), empty);
    assert_shape(PLANES(BOX_BUT_TOP, {{0, 0, 1}, 0}), flat);
    assert_shape(PLANES(BOX_BUT_TOP, {{0, 0, 1}, 1e-8}), flat);
    assert_shape(PLANES(BOX_BUT_TOP, {{1, 1, 1}, 0}), flat);
    assert_shape(PLANES(BOX_BUT_TOP, {{0, 0, 0}, 1}), (shape){.status = WB_SOLID_INVALID});
    assert_shape(POINTS({0, 0, NAN}), (shape){.status = WB_SOLID_INVALID});
    assert_shape(nullptr, nullptr, 0, empty);
    assert_shape(POINTS({1, 2, 3}, {1, 2, 3}, {1, 2, 3}, {1, 2, 3}), flat);
    assert_shape(POINTS({0, 0, 0}, {1, 1, 1}, {2, 2, 2}, {3, 3, 3}, {4, 4, 4}), flat);
    assert_shape(POINTS({0, 0, 0}, {0.1, 0, 0.1}, {0, 0.2, 0.2}, {0.1, 0.2, 0.3}), flat);
    assert_shape(POINTS({0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0.3, 0.3, 1e-8}), flat);
}

static void small_integers_are_exact(void **) {
    ledger book = {};
    wb_hull *hull =
        hull_for(wb_find_kernel(wb_builtin_kernels(), "hull", "auto", WB_ISA_AVX512), &book);
    /* Its thickness is 1e-9 of its size. */
    const wb_solid *sliver =
        solve(hull, POINTS({0, 0, 0}, {32768, 32767, 0}, {32767, 32766, 0}, {0, 0, 6}));
    assert_int_equal(sliver->face_count, 4);
    assert_true(sliver->volume == 1);
    wb_hull_destroy(hull);
}

typedef struct frame {
    wb_point3 axes[3], shift;
} frame;

static wb_point3 random_point(uint64_t *seed) {
    const double x = share(seed);
    const double y = share(seed);
    return (wb_point3){x, y, share(seed)};
}

static frame random_frame(uint64_t *seed) {
    frame f = {.shift = wb_times(random_point(seed), 20)};
    f.axes[0] = wb_unit(random_point(seed));
    f.axes[1] = wb_unit(wb_cross(f.axes[0], random_point(seed)));
    f.axes[2] = wb_cross(f.axes[0], f.axes[1]);
    return f;
}

static wb_point3 turned(const frame *f, wb_point3 p) {
    return (wb_point3){wb_dot(f->axes[0], p), wb_dot(f->axes[1], p), wb_dot(f->axes[2], p)};
}

static wb_point3 lattice_point(uint64_t *seed) {
    const wb_point3 p = random_point(seed);
    return (wb_point3){round(2.4 * p.x), round(2.4 * p.y), round(2.4 * p.z)};
}

static shape shape_of(const wb_point3 *points, const wb_plane *planes, uint32_t count) {
    ledger book = {};
    wb_hull *hull =
        hull_for(wb_find_kernel(wb_builtin_kernels(), "hull", "reference", WB_ISA_BASELINE), &book);
    const wb_solid *s = solve(hull, points, planes, count);
    const shape found = {s->status, s->corner_count, s->face_count, s->volume, -1};
    wb_hull_destroy(hull);
    return found;
}

/* A small lattice is full of repeats, and of coplanar and collinear inputs. Turning it leaves them
 * so only within rounding, and must change nothing. */
static void lattices_keep_their_shape_when_turned(void **) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 1500; trial++) {
        wb_point3 points[30];
        wb_plane planes[30];
        const uint32_t count = 4 + test_random(&seed) % 26;
        for (uint32_t i = 0; i < count; i++) {
            points[i] = lattice_point(&seed);
            planes[i] = (wb_plane){
                wb_dot(points[i], points[i]) > 0 ? points[i] : (wb_point3){1, 0, 0},
                trial % 4 ? 2 + (double)(test_random(&seed) % 2) : test_random(&seed) % 3};
        }
        const shape of_points = shape_of(points, nullptr, count);
        const shape of_planes = shape_of(nullptr, planes, count);
        assert_shape(points, nullptr, count, of_points);
        assert_shape(nullptr, planes, count, of_planes);
        const frame f = random_frame(&seed);
        for (uint32_t i = 0; i < count; i++) {
            const double stretch = 2 + share(&seed);
            const wb_point3 normal = wb_times(turned(&f, planes[i].normal), stretch);
            points[i] = wb_plus(wb_plus(turned(&f, points[i]), f.shift),
                                wb_times(random_point(&seed), trial % 2 * 1e-11));
            planes[i] = (wb_plane){normal, planes[i].offset * stretch + wb_dot(normal, f.shift)};
        }
        assert_shape(points, nullptr, count, of_points);
        assert_shape(nullptr, planes, count, of_planes);
    }
}

/* So many that `auto` starts by clipping, and hands over to Quickhull. */
static void every_input_on_a_sphere_counts(void **) {
    constexpr int COUNT = 800;
    static wb_point3 points[COUNT];
    static wb_plane planes[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const double z = (2.0 * i + 1) / COUNT - 1;
        points[i] = (wb_point3){sqrt(1 - z * z) * cos(2.4 * i), sqrt(1 - z * z) * sin(2.4 * i), z};
        planes[i] = (wb_plane){points[i], 1};
    }
    ledger book = {};
    wb_hull *hull =
        hull_for(wb_find_kernel(wb_builtin_kernels(), "hull", "auto", WB_ISA_AVX512), &book);
    for (int of_planes = 0; of_planes < 2; of_planes++) {
        const wb_solid *s = solve(hull, points, of_planes ? planes : nullptr, COUNT);
        assert_int_equal(of_planes ? s->face_count : s->corner_count, COUNT);
        assert_closed_and_convex(s, 1e-4);
    }
    wb_hull_destroy(hull);
}

/* Noise of about the tolerance leaves the counts open, but never the mesh. */
static void any_noise_gives_a_closed_mesh(void **) {
    const kernel_set set = kernels_of("hull", 0);
    uint64_t seed = 2;
    for (int trial = 0; trial < 400; trial++) {
        static wb_point3 points[MOST];
        static wb_plane planes[MOST];
        const uint32_t count = trial % 20 ? 40 : MOST;
        const double noise = pow(10, -3 - trial % 13 / 2.0);
        for (uint32_t i = 0; i < count; i++) {
            points[i] = wb_plus(lattice_point(&seed), wb_times(random_point(&seed), noise));
            planes[i] = (wb_plane){wb_plus(points[i], (wb_point3){0.5, 0.5, 0.5}), 1};
        }
        double volumes[2] = {};
        for (size_t k = 1; k < set.count; k++) {
            ledger book = {};
            wb_hull *hull = hull_for(set.kernels[k], &book);
            for (int of_planes = 0; of_planes < 2; of_planes++) {
                const wb_solid *s = solve(hull, points, of_planes ? planes : nullptr, count);
                assert_int_equal(s->status, WB_SOLID);
                assert_closed_and_convex(s, 2e-3);
                assert_true(k == 1 || fabs(s->volume / volumes[of_planes] - 1) < 1e-4);
                volumes[of_planes] = s->volume;
            }
            wb_hull_destroy(hull);
        }
    }
}

static void a_batch_is_its_solids_on_any_threads(void **) {
    uint64_t seed = 3;
    wb_point3 points[MOST];
    uint32_t ends[40];
    for (size_t i = 0; i < MOST; i++)
        points[i] = wb_unit(random_point(&seed));
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        ends[i] = wb_start_of(ends, i) + test_random(&seed) % 11;
    const wb_kernel *kernel = wb_find_kernel(wb_builtin_kernels(), "hull", "auto", WB_ISA_AVX512);
    bool reached = true;
    for (size_t failing = 1; reached; failing++) {
        ledger book = {.failing = failing};
        wb_hull *hull = hull_for(kernel, &book);
        const wb_solid *solids = nullptr;
        const wb_status status =
            hull ? wb_hull_of_points(hull, &(wb_clouds){points, ends, COUNT_OF(ends)}, &solids)
                 : WB_OUT_OF_MEMORY;
        reached = book.allocations >= failing;
        assert_int_equal(status, reached ? WB_OUT_OF_MEMORY : WB_OK);
        for (size_t i = 0; solids && i < COUNT_OF(ends); i++) {
            const wb_solid *s = &solids[i];
            if (s->status == WB_SOLID)
                assert_closed_and_convex(s, 1e-9);
            assert_shape(
                points + wb_start_of(ends, i), nullptr, ends[i] - wb_start_of(ends, i),
                (shape){s->status, s->corner_count, s->face_count, s->volume, s->floor_area});
        }
        wb_hull_destroy(hull);
        assert_int_equal(book.bytes_held, 0);
    }
}

static void a_brush_is_clipped_again_after_each_edit(void **) {
    wb_hull *hull;
    const wb_solid *s;
    assert_int_equal(wb_hull_create(nullptr, &hull), WB_OK);
    assert_int_equal(wb_hull_set_brush(hull, (wb_plane[]){BOX_BUT_TOP}, 5, &s), WB_OK);
    assert_int_equal(s->status, WB_SOLID_UNBOUNDED);
    assert_int_equal(wb_hull_add_plane(hull, (wb_plane){{0, 0, 1}, 2}, &s), WB_OK);
    assert_true(s->volume == 24);
    assert_int_equal(wb_hull_add_plane(hull, (wb_plane){{0, 0, 1}, 1}, &s), WB_OK);
    assert_true(s->volume == 12 && s->faces[5].source == 6);
    assert_int_equal(wb_hull_move_plane(hull, 7, (wb_plane){{0, 0, 1}, 0}, &s), WB_OUT_OF_RANGE);
    assert_int_equal(wb_hull_move_plane(hull, 6, (wb_plane){{0, 0, 1}, 5}, &s), WB_OK);
    assert_true(s->volume == 24);
    assert_int_equal(wb_hull_remove_plane(hull, 5, &s), WB_OK);
    assert_true(s->volume == 60);
    assert_int_equal(wb_hull_of_planes(
                         hull, &(wb_volumes){(wb_plane[]){BOX_BUT_TOP}, (uint32_t[]){3, 2}, 2}, &s),
                     WB_INVALID_ARGUMENT);
    wb_hull_destroy(hull);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_solids),
        cmocka_unit_test(what_is_no_solid_says_why),
        cmocka_unit_test(small_integers_are_exact),
        cmocka_unit_test(lattices_keep_their_shape_when_turned),
        cmocka_unit_test(every_input_on_a_sphere_counts),
        cmocka_unit_test(any_noise_gives_a_closed_mesh),
        cmocka_unit_test(a_batch_is_its_solids_on_any_threads),
        cmocka_unit_test(a_brush_is_clipped_again_after_each_edit),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
