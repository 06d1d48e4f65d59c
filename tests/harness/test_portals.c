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
    assert_contains(expect(0, "worldbench check %s --world hallway,building", kernels)->out,
                    " 0 failed, 0 skipped");
    expect(0, "worldbench check --spec portals --kernel auto --phase frame --threads 2 --world "
              "rooms,plans,solids --set count=0,40 --set camera=inside,sun" SMALL);
    expect(0, "worldbench check --spec hull --world hallway --kernel auto --threads 1");
}

/* The tour's ray caster shares no arithmetic with the portals. */
static void assert_agrees_with_lookup(const char *world, const char *camera) {
    g_autoptr(json_t) values =
        json_pack("{ss si si si si si sf sf sf}", "camera", camera, "frames", 12, "columns", 96,
                  "rows", 54, "portals", g_str_equal(world, "hallway") ? 30 : 0, "count", 700,
                  "oblique", 0.2, "turned", 0.5, "street", 4.0);
    const spec *s = spec_named("portals", nullptr);
    g_auto(bundle) made = {};
    g_auto(bundle) answer = {};
    assert_true(spec_make_world(s, world_generator_named(world), nullptr, values, &made, nullptr));
    assert_true(s->make_answer(values, &made, &answer, nullptr));
    g_auto(bundle) tour = {};
    g_autofree wb_vec3 *points = g_new(wb_vec3, (size_t)12 * 96 * 54);
    memcpy(tour.arrays, tour_of(&made), TOUR_ARRAYS * sizeof(array));
    tour_points(&tour, points);
    g_autoptr(wb_volume_index) index = nullptr;
    assert_true(!wb_volumes_create(nullptr, &index) &&
                !wb_volumes_build(index, (wb_volumes[]){volumes_view(&made)}, nullptr));
    size_t indoors = 0;
    size_t differing = 0;
    for (size_t i = 0; i < (size_t)12 * 96 * 54; i++) {
        const uint32_t id = wb_volumes_find_one(index, points[i]);
        indoors += id != WB_OUTSIDE;
        differing += id != ((const uint32_t *)answer.arrays[PORTAL_IDS].data)[i];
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

static void the_checkers_catch_wrong_answers(void **) {
    const crossing one[] = {{32, 0, 7, 2}};
    const crossings crossed = {one, one + 1};
    const wb_view view = {.volume = 1};
    const uint32_t volumes[] = {1, 2};
    const uint32_t portals[] = {5, 7};
    const wb_visible all = {volumes, portals, 2, 2};
    assert_true(portals_check_visible(crossed, &view, &all, nullptr));
    assert_false(
        portals_check_visible(crossed, &view, &(wb_visible){volumes, portals, 1, 2}, nullptr));
    assert_false(
        portals_check_visible(crossed, &view, &(wb_visible){volumes, portals, 2, 1}, nullptr));
    assert_false(
        portals_check_visible(crossed, &view, &(wb_visible){volumes + 1, portals, 1, 2}, nullptr));
    wb_portal_buffers b = {.tile_shift = 5,
                           .tile_columns = 2,
                           .starts = (uint32_t[]){0, 0, 2},
                           .items = (uint32_t[]){0, 1}};
    assert_true(portals_check_lists(crossed, &all, &b, nullptr));
    b.items = (uint32_t[]){1, 0};
    assert_false(portals_check_lists(crossed, &all, &b, nullptr));
    b.starts = (uint32_t[]){0, 1, 2};
    assert_false(portals_check_lists(crossed, &all, &b, nullptr));
    g_autoptr(GError) error = nullptr;
    assert_false(portals_check_ids(&(array){(uint32_t[]){1, 1, 1, 4}, 2, 2, 4},
                                   (uint32_t[]){1, 1, 1, 3}, 2, &error));
    assert_string_equal(error->message, "pixel (1, 0) of frame 2 is in volume 4, not 3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(solve_counts_and_draws),
        workspace_test(every_kernel_passes),
        cmocka_unit_test(portals_and_lookup_give_the_same_picture),
        cmocka_unit_test(the_checkers_catch_wrong_answers),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
