/* The spec `portals` from outside, its tours, and its checker. */
#include "specs/portals/portals.h"
#include "support/workspace.h"

#define SMALL " --set columns=160 --set rows=90"

static void solve_counts_and_draws(void **) {
    assert_string_equal(
        expect(0, "worldbench solve portals hallway --set portals=3 --out a.png --json" SMALL)->out,
        "{\"pixels\": 14400, \"portals\": 3, \"visible_portals\": 3, \"visible_volumes\": 4, "
        "\"volumes_shown\": 4}\n");
    assert_contains(
        expect(0, "worldbench solve portals rooms --set portals=100 --out a.npy --json" SMALL)->out,
        "\"portals\": 100,");
    g_autofree char *file = read_text("a.npy");
    assert_contains(file + 10, "'shape': (90, 160)");
    expect_refusal("worldbench solve portals hallway --set frames=100", "limit");
}

static void every_kernel_passes(void **) {
    const char *kernels =
        "--spec portals --kernel reference,tiled,walked,auto --threads 1 --isa avx512" SMALL;
    assert_contains(
        expect(0, "worldbench check --no-edge-cases %s --world hallway,building", kernels)->out,
        " 0 failed, 0 skipped");
    expect(0, "worldbench check --no-edge-cases --spec portals --kernel auto --phase frame "
              "--threads 2 --world "
              "rooms,plans,solids --set count=0,40 --set camera=inside,sun" SMALL);
    expect(
        0,
        "worldbench check --no-edge-cases --spec hull --world hallway --kernel auto --threads 1");
}

static host_job *job_for(const char *world, const char *camera) {
    g_autoptr(json_t) values = json_pack(
        "{ss ss si si si si si sf sf sf}", "camera", camera, "depth", "reversed", "frames", 12,
        "columns", 96, "rows", 54, "portals", g_str_equal(world, "hallway") ? 30 : 0, "count", 700,
        "oblique", 0.2, "turned", 0.5, "street", 4.0);
    host_job *h = job_make(&(job_request){spec_named("portals", nullptr),
                                          world_generator_named(world), world, .params = values},
                           nullptr);
    assert_non_null(h);
    return h;
}

/* The tour's ray caster shares no arithmetic with the portals. */
static void assert_agrees_with_lookup(const char *world, const char *camera) {
    g_autoptr(host_job) h = job_for(world, camera);
    const portals_arrays *a = h->job.arrays;
    g_autofree wb_vec3 *points = g_new(wb_vec3, (size_t)12 * 96 * 54);
    tour_points(&(bundle){{a->portals, a->shots, a->depths}, .count = TOUR_ARRAYS}, points);
    g_autoptr(wb_volume_index) index = nullptr;
    assert_true(!wb_volumes_create(nullptr, &index) &&
                !wb_volumes_build(index, (wb_volumes[]){scene_volumes(&h->job)}, nullptr));
    size_t indoors = 0;
    size_t differing = 0;
    for (size_t i = 0; i < (size_t)12 * 96 * 54; i++) {
        const uint32_t id = wb_volumes_find_one(index, points[i]);
        indoors += id != WB_OUTSIDE;
        differing += id != ((const uint32_t *)a->right_ids.data)[i];
    }
    assert_true(indoors > 500);
    assert_in_range(differing, 0, indoors / 50);
}

static void portals_and_lookup_give_the_same_picture(void **) {
    assert_agrees_with_lookup("hallway", "inside");
    assert_agrees_with_lookup("rooms", "inside");
    assert_agrees_with_lookup("rooms", "outside");
    assert_agrees_with_lookup("rooms", "sun");
}

/* The library projects by the matrix, and rays start at the origin. So moving the origin makes the
 * outlines wrong. */
static void the_oracle_refuses_outlines_that_are_off_the_geometry(void **) {
    static const wb_point3 moves[] = {{0.003, 0, 0}, {-0.003, 0, 0}, {0, 0.003, 0}, {0, 0, -0.003}};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        g_autoptr(host_job) h = job_for("rooms", "inside");
        const portals_arrays *a = h->job.arrays;
        for (size_t frame = 0; frame < a->shots.rows; frame++)
            shot_of(a, frame)->origin = wb_plus(shot_of(a, frame)->origin, moves[i]);
        assert_false(portals_answer(&h->job));
        assert_contains(h->error->message, "the library's outlines are wrong");
    }
}

/* No kernel can spoil these, since the library makes them. */
static void wrong_lists_are_caught(void **) {
    const portals_arrays arrays = {.shots = {&(shot){.view.volume = 1}, .rows = 1},
                                   .crossings.data = &(crossing){32, 0, 7, 2},
                                   .crossing_ends.data = &(uint32_t){1}};
    const portals_frame right = {.visible = {(uint32_t[]){1, 2}, (uint32_t[]){5, 7}, 2, 2},
                                 .buffers = {.tile_shift = 5,
                                             .tile_columns = 2,
                                             .tile_rows = 1,
                                             .item_count = 2,
                                             .starts = (uint32_t[]){0, 0, 2},
                                             .items = (uint32_t[]){0, 1}}};
    portals_frame frames[] = {right, right, right, right, right, right};
    frames[1].visible.volume_count = 1;
    frames[2].visible.portals = (uint32_t[]){5, 6};
    frames[3].visible.volumes = (uint32_t[]){3, 2};
    frames[4].buffers.items = (uint32_t[]){1, 0};
    frames[5].buffers.starts = (uint32_t[]){0, 2, 2};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        host_job h = {.job = {(void *)&arrays, .state = &(portals_state){&frames[i], 1}}};
        assert_int_equal(portals_check_lists(&h.job), i == 0);
        g_clear_error(&h.error);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(solve_counts_and_draws),
        workspace_test(every_kernel_passes),
        cmocka_unit_test(portals_and_lookup_give_the_same_picture),
        cmocka_unit_test(the_oracle_refuses_outlines_that_are_off_the_geometry),
        cmocka_unit_test(wrong_lists_are_caught),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
