/* The specs `volumes` and `raycast` from outside, their worlds, and their checkers. */
#include "kernels/volumes/town.h"
#include "specs/raycast/raycast.h"
#include "support/workspace.h"

/* A T, whose bar is volume 1. */
static const char TEE[] = "x,y\n0,0\n9,0\n9,2\n6,2\n6,7\n4,7\n4,2\n0,2\n";

static void solve_numbers_the_volumes_from_1(void **) {
    write_text("plan.csv", TEE);
    write_text("points.csv",
               "Z;Y;name;X\n1;1;bar;1\n0;5;stem;4,5\n\n1;2;wall;5\n3;1;roof;1\n1;5;yard;1\n");
    assert_string_equal(
        expect(0, "worldbench solve volumes plan.csv --set points=points.csv --out ids.npy --json")
            ->out,
        "{\"volumes\": 2, \"points\": 5, \"inside\": 3}\n");
    g_autofree char *file = read_text("ids.npy");
    assert_contains(file + 10, "{'descr': '<u4', 'fortran_order': False, 'shape': (5,), }");
    assert_memory_equal(file + 128, ((uint32_t[]){1, 2, 2, 0, 0}), 20);
    assert_contains(expect(0, "worldbench solve volumes plan.csv --out slice.png --json")->out,
                    "\"slice\": 1.5");
    expect_refusal("worldbench solve volumes plan.csv --set points=plan.csv", "plan.csv");
    expect_refusal("worldbench solve volumes plan.csv --set slice=high --out slice.png", "slice");
}

static void solve_writes_a_row_for_each_ray(void **) {
    write_text("plan.csv", TEE);
    write_text("rays.csv", "x,y,z,dx,dy,dz\n0.1,1,9,0,0,-2\n1,1,9,0,0,1\n");
    expect(0,
           "worldbench solve raycast plan.csv --set rays=rays.csv --set snap=0.2 --out hits.csv");
    g_autofree char *hits = read_text("hits.csv");
    assert_string_equal(hits, "volume,side,t,x,y,z,leaving,on\n1,1,3,0,1,3,0,edge\n0,,,,,,,\n");
}

static void an_open_brush_is_named(void **) {
    write_text("a.map", "{ { ( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) t 0 0 0 1 1 } }");
    write_text("points.csv", "x,y,z\n");
    expect_refusal("worldbench solve volumes a.map --set points=points.csv",
                   "volume 1 is not closed");
    expect_refusal("worldbench solve raycast a.map", "volume 1 is not closed");
}

static void rooms_are_all_solid(void **) {
    assert_contains(expect(0, "worldbench solve hull rooms --set count=777 --json")->out,
                    "{\"solids\": 777,");
}

/* The peers too, where they are installed. */
static void every_kernel_passes(void **) {
    assert_contains(
        expect(0, "worldbench check --no-edge-cases --spec volumes,raycast --world rooms --set "
                  "count=400 --set section=30 "
                  "--set queries=2000 --threads 1 --isa avx512")
            ->out,
        " 0 failed, 0 skipped");
    expect(0, "worldbench check --no-edge-cases --spec volumes,raycast --world plans --set "
              "count=0,2 --set "
              "points=coherent "
              "--set queries=300 --set batch=7 --kernel auto --threads 1");
}

static void real_maps_pass(void **) {
    skip_unless(g_file_test(SHARED_WORLDS "/quake", G_FILE_TEST_EXISTS), SHARED_WORLDS);
    expect(0, "worldbench check --no-edge-cases --spec volumes,raycast --world '" SHARED_WORLDS
              "/quake' --kernel auto "
              "--set points=coherent --set queries=2000 --threads 1");
}

static bool passes(wb_ray ray, wb_hit right, wb_hit hit) {
    static const wb_plane planes[] = {BOX(0, 0, 0, 1, 1, 1), BOX(1, 0, 0, 2, 2, 1)};
    return raycast_is_roughly_right((wb_volumes){planes, (uint32_t[]){6, 12}, 2}, &ray, &right,
                                    &hit);
}

static void a_peer_may_differ_only_within_rounding(void **) {
    const wb_ray through = {{-3, 0.5F, 0.5F}, 0, {1, 0, 0}, INFINITY};
    const wb_hit first = {1, 0, .t = 3};
    assert_true(passes(through, first, first));
    assert_true(passes(through, first, (wb_hit){1, 0, .t = 3.000001F}));
    const wb_hit wrong[] = {{1, 0, .t = 3.001F}, {1, 0, .t = 2.999F}, {2, 0, .t = 3},
                            {2, 0, .t = 4},      {3, 0, .t = 3},      {}};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        assert_false(passes(through, first, wrong[i]));

    const wb_ray along_a_wall = {{-3, 1, 0.5F}, 0, {1, 0, 0}, INFINITY};
    const wb_hit second = {2, 0, .t = 4};
    assert_true(passes(along_a_wall, second, first));
    assert_true(passes(along_a_wall, first, second));
    assert_false(passes(along_a_wall, second, (wb_hit){2, 1, .t = 5}));
    const wb_ray from_a_wall = {{0, 0.5F, 0.5F}, 0, {1, 0, 0}, INFINITY};
    assert_true(passes(from_a_wall, (wb_hit){1, 1, .t = 1}, (wb_hit){1, 0, .t = 1e-8F}));
}

/* The library snaps for every kernel, so no mutant can get it wrong. */
static bool is_snap(double reach, wb_snap kind, wb_vec3 point) {
    static const wb_plane planes[] = {BOX(0, 0, 0, 4, 4, 4)};
    return raycast_is_rightly_snapped((plane_list){planes, 6}, reach,
                                      &(wb_hit){1, 5, .point = {0.25F, 3.5F, 4}},
                                      &(wb_hit){1, 5, .point = point, .snap = kind});
}

static void a_snap_must_go_to_the_nearest_corner_or_edge(void **) {
    const wb_vec3 points[] = {{0.25F, 3.5F, 4}, {0, 3.5F, 4}, {0, 4, 4}, {0.25F, 4, 4}, {0, 0, 4}};
    const double reaches[] = {0.2, 0.55, 9};
    for (size_t right = WB_ON_FACE; right <= WB_ON_CORNER; right++)
        for (size_t i = 0; i < G_N_ELEMENTS(points); i++)
            for (wb_snap kind = WB_ON_FACE; kind <= WB_ON_CORNER; kind++)
                assert_int_equal(is_snap(reaches[right], kind, points[i]),
                                 kind == right && i == right);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(solve_numbers_the_volumes_from_1),
        workspace_test(solve_writes_a_row_for_each_ray),
        workspace_test(an_open_brush_is_named),
        workspace_test(rooms_are_all_solid),
        workspace_test(every_kernel_passes),
        workspace_test(real_maps_pass),
        cmocka_unit_test(a_snap_must_go_to_the_nearest_corner_or_edge),
        cmocka_unit_test(a_peer_may_differ_only_within_rounding),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
