/* Geometry as editors and surveys save it: turned, rounded and far from the origin. */
#include "support/workspace.h"

#include <worldbench/geometry.h>

#define CASES SOURCE_FOLDER "/tests/cases/"

static json_int_t solved(const char *key, const char *format, ...) G_GNUC_PRINTF(2, 3);
static json_int_t solved(const char *key, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(json_t) summary =
        json_loads(expect(0, "worldbench solve %s --json", words)->out, 0, nullptr);
    assert_true(json_is_integer(json_object_get(summary, key)));
    return json_integer_at(summary, key);
}

static void small_files_have_their_known_answers(void **) {
    expect(0, "cp '" CASES "'plans/* '" CASES "'far/* '" CASES "'brushes/far-prism.map .");
    assert_int_equal(solved("hits", "raycast strip-a.csv --set rays=strip-a-rays.csv"), 0);
    assert_int_equal(solved("inside", "volumes strip-d.csv --set points=strip-d-points.csv"), 0);
    assert_int_equal(solved("points", "volumes five-points.csv --set queries=16"), 16);
    assert_int_equal(solved("volumes", "volumes turned-rectangle.csv"), 1);
    assert_int_equal(solved("volumes", "volumes turned-l.csv"), 2);
    assert_int_equal(solved("inside", "volumes turned-e.csv --set points=turned-e-points.csv"), 50);
    assert_int_equal(solved("pairs", "neighbors row.csv --set radius=0.25"), 5);
    assert_int_equal(solved("pairs", "neighbors row.csv --set radius=0.2"), 5);
    assert_int_equal(solved("pairs", "neighbors survey.csv --set radius=0.3"), 62);
    assert_int_equal(solved("inside", "volumes room.csv --set points=room-points.csv"), 3);
    expect(0, "worldbench check --no-edge-cases --spec raycast --world turned-e.csv --threads 1 "
              "--set queries=5000");
    expect(0, "worldbench check --no-edge-cases --spec hull --world far-prism.map --threads 1");
}

/* Positions are whole steps from a corner, so that integers give the true count. */
static void pairs_are_those_of_the_files_own_numbers(void **) {
    constexpr int UNITS = 600;
    /* Metres in UTM, degrees, and two such groups a continent apart. */
    static const struct {
        double x, y, step, gap;
    } places[] = {{701370, 4485521, 1e-3, 0}, {-122.4194, 37.7749, 1e-7, 0}, {0, 0, 1e-3, 1e7}};
    uint64_t seed = 1;
    for (size_t p = 0; p < COUNT_OF(places); p++) {
        g_autoptr(GString) table = g_string_new("x,y\n");
        int64_t x[UNITS];
        int64_t y[UNITS];
        json_int_t pairs = 0;
        for (int i = 0; i < UNITS; i++) {
            x[i] = test_random(&seed) % 300;
            y[i] = test_random(&seed) % 300;
            g_string_append_printf(table, "%.7f,%.7f\n",
                                   places[p].x + (double)x[i] * places[p].step +
                                       i % 2 * places[p].gap,
                                   places[p].y + (double)y[i] * places[p].step);
            for (int k = 0; k < i; k++)
                pairs += (places[p].gap == 0 || i % 2 == k % 2) &&
                         (x[i] - x[k]) * (x[i] - x[k]) + (y[i] - y[k]) * (y[i] - y[k]) <= 25 * 25;
        }
        write_text("units.csv", table->str);
        expect(0, "worldbench world units.csv --out copy.npy && worldbench world copy.npy --out "
                  "copy.csv");
        for (const char *const *file =
                 (const char *[]){"units.csv", "copy.npy", "copy.csv", nullptr};
             *file; file++)
            assert_int_equal(
                solved("pairs", "neighbors %s --set radius=%g", *file, 25 * places[p].step), pairs);
    }
    expect_refusal("worldbench run --spec neighbors --world units.csv --set radius=0.025",
                   "precision");
    write_text("units.csv", "x,y\n123456789012345678,0\n123456789012345679,0\n");
    expect_refusal("worldbench solve neighbors units.csv", "precision");
}

/* Two turned rooms of 8 by 5, some kilometres apart. Points are a tenth of a millimetre from a
 * wall. */
static void points_beside_far_walls_are_on_the_right_side(void **) {
    g_autoptr(GString) plan = g_string_new("plan,x,y\n");
    g_autoptr(GString) points = g_string_new("x,y,z\n");
    uint64_t seed = 1;
    uint32_t right[400];
    for (uint32_t room = 0; room < 2; room++) {
        const wb_point2 at = {500000.123 + 9000.0 * room, 5400000.456};
        for (int i = 0; i < 4; i++) {
            const wb_point2 p = {i == 1 || i == 2 ? 8 : 0, i < 2 ? 0 : 5};
            g_string_append_printf(plan, "%u,%.9f,%.9f\n", room, at.x + 0.6 * p.x - 0.8 * p.y,
                                   at.y + 0.8 * p.x + 0.6 * p.y);
        }
        for (uint32_t i = 0; i < 200; i++) {
            const wb_point2 p = {1 + test_random(&seed) % 600 / 100.0, i % 2 ? 1e-4 : -1e-4};
            g_string_append_printf(points, "%.9f,%.9f,1\n", at.x + 0.6 * p.x - 0.8 * p.y,
                                   at.y + 0.8 * p.x + 0.6 * p.y);
            right[200 * room + i] = i % 2 * (room + 1);
        }
    }
    write_text("plan.csv", plan->str);
    write_text("points.csv", points->str);
    expect(0, "worldbench solve volumes plan.csv --set points=points.csv --out ids.npy");
    g_autofree char *ids = read_text("ids.npy");
    assert_memory_equal(ids + 128, right, sizeof right);
    write_text("plan.csv",
               "plan,x,y\n1,0,0\n1,1,0\n1,0,1\n2,9000000.3,0\n2,9000004.3,0\n2,9000000.3,4\n");
    expect_refusal("worldbench solve volumes plan.csv --set points=points.csv", "precision");
}

static void hits_are_in_the_files_coordinates(void **) {
    write_text("rays.csv", "x,y,z,dx,dy,dz\n500001.1,5400001,1,0,1,0\n500003.9,5400003.1,9,0,0,-1\n"
                           "500001.5,0.5,2,0,2,0\n");
    expect(0, "worldbench solve raycast '" CASES "far/room.csv' --set rays=rays.csv --set snap=0.2 "
              "--out hits.csv");
    assert_string_equal(expect(0, "cut -d, -f3- hits.csv")->out,
                        "t,x,y,z,leaving,on\n"
                        "2.20000005,500001.1,5400003.2,1,1,face\n"
                        "6,500004,5400003.2,3,0,corner\n"
                        "2699999.75,500001.5,5400000,2,0,face\n");
}

static void every_kernel_passes_on_generated_exports(void **) {
    static const char *const worlds[] = {
        "decompose,volumes,raycast --world plans --set count=4 --set wall_points=3 --set turned=1 "
        "--set rounding=float32,decimals --set far=1000,5000000 --set queries=500",
        "hull --world solids --set count=30 --set shape=prism --set given=points,both "
        "--set rounding=float32,decimals --set far=4000,5000000",
        "volumes,raycast --world corridors --set count=300 --set queries=500",
        "volumes,raycast --world rooms --set count=300 --set outdoors=800 --set queries=500",
        "portals --world halls --set depth=opengl --set columns=160 --set rows=90"};
    for (size_t i = 0; i < COUNT_OF(worlds); i++)
        expect(0, "worldbench check --no-edge-cases --threads 1 --isa avx512 --spec %s", worlds[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(small_files_have_their_known_answers),
        workspace_test(pairs_are_those_of_the_files_own_numbers),
        workspace_test(points_beside_far_walls_are_on_the_right_side),
        workspace_test(hits_are_in_the_files_coordinates),
        workspace_test(every_kernel_passes_on_generated_exports),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
