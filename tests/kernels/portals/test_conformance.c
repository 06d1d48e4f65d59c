/* Every kernel on views whose answers are known, and against the reference on random ones. */
#include "kernels/portals/soup.h"

constexpr int SIDE = 64;
constexpr int MIDDLE = SIDE * SIDE / 2 + SIDE / 2;
static const wb_point3 EAST = {1, 0, 0}, UP = {0, 0, 1};

/* A square across the x axis, crossed eastwards if `half` is positive. */
static wb_portal gate(float x, float half, uint32_t entry, uint32_t exit) {
    const float z = fabsf(half);
    return (wb_portal){
        {{x, half, -z}, {x, -half, -z}, {x, -half, z}, {x, half, z}}, entry, exit, 0, true};
}

static wb_view looking(double x, wb_point3 ahead, uint32_t volume) {
    wb_view view = wb_perspective_view((wb_point3){x, 0, 0}, ahead, UP, 1, SIDE, SIDE);
    view.volume = volume;
    return view;
}

/* All kernels must agree. The ids last until the next call. */
static const uint32_t *resolve(const wb_portal *portals, size_t count, wb_view view, float depth) {
    static uint32_t ids[2][SIDE * SIDE];
    static float depths[SIDE * SIDE];
    for (size_t i = 0; i < COUNT_OF(depths); i++)
        depths[i] = depth;
    const kernel_set set = kernels_of("portals", 0);
    for (size_t k = 0; k < set.count; k++) {
        wb_portal_finder *f = finder_for(set.kernels[k], &(ledger){});
        assert_int_equal(wb_portals_build(f, portals, count), WB_OK);
        assert_int_equal(wb_portals_frame(f, &view, &(wb_portal_images){depths, .ids = ids[k > 0]}),
                         WB_OK);
        assert_memory_equal(ids[k > 0], ids[0], sizeof ids[0]);
        wb_portals_destroy(f);
    }
    return ids[0];
}

static size_t count_of(const uint32_t *ids, uint32_t id) {
    size_t count = 0;
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++)
        count += ids[i] == id;
    return count;
}

static void only_open_portals_that_face_the_eye_before_the_depth_count(void **) {
    wb_portal gates[] = {gate(4, 1, 2, 3), gate(2, 1, 1, 2), gate(1, -9, 1, 7), gate(2, 1, 1, 8)};
    const uint32_t *ids = resolve(gates, 4, looking(0, EAST, 1), 0);
    assert_int_equal(count_of(ids, 3), 16 * 16);
    assert_int_equal(count_of(ids, 2), 32 * 32 - 16 * 16);
    assert_int_equal(resolve(gates, 4, looking(0, EAST, 1), 1 / 4.0F)[MIDDLE], 2);
    assert_int_equal(resolve(gates, 4, looking(0, EAST, 1), NAN)[MIDDLE], 1);
    assert_int_equal(resolve(gates, 4, looking(0, EAST, 99), 0)[MIDDLE], 99);
    gates[1].is_open = false;
    assert_int_equal(resolve(gates, 4, looking(0, EAST, 1), 0)[MIDDLE], 8);
}

static void a_mask_blocks_its_cells(void **) {
    wb_portal window = gate(1, 1, 1, 2);
    window.mask = UINT64_C(1) << (8 * 6 + 2);
    const uint32_t *ids = resolve(&window, 1, looking(0, EAST, 1), 0);
    assert_int_equal(count_of(ids, 1), 8 * 8);
    assert_int_equal(ids[8 * SIDE + 16], 1);
    assert_int_equal(ids[15 * SIDE + 23], 1);
}

static void in_a_doorway_either_start_gives_the_same_view(void **) {
    const wb_portal door[] = {gate(5, 1, 1, 2), gate(5, -1, 2, 1)};
    for (int nudge = -1; nudge <= 1; nudge++) {
        for (uint32_t start = 1; start <= 2; start++) {
            const double x = 5 + nudge * 1e-7;
            assert_int_equal(count_of(resolve(door, 2, looking(x, EAST, start), 0.5F), 2),
                             SIDE * SIDE);
            const uint32_t *ids = resolve(door, 2, looking(x, (wb_point3){0, 1, 0}, start), 0.5F);
            assert_int_equal(count_of(ids, 2), SIDE * SIDE / 2);
            assert_int_equal(ids[SIDE - 1], 2);
        }
    }
    wb_view beside = wb_perspective_view((wb_point3){5, 3, 0}, EAST, UP, 1, SIDE, SIDE);
    beside.volume = 1;
    assert_int_equal(count_of(resolve(door, 2, beside, 0), 1), SIDE * SIDE);
}

/* Four rooms meet along the z axis, with 1 to the south-west and 4 to the north-east. */
static void an_eye_on_an_edge_or_a_corner_crosses_all_there(void **) {
    wb_portal walls[] = {gate(0, 5, 1, 2), gate(0, 5, 3, 4), gate(0, 5, 2, 4), gate(0, 5, 1, 3)};
    for (int i = 0; i < 16; i++) {
        wb_vec3 *c = &walls[i / 4].corners[i % 4];
        const float along = c->y + (i / 4 % 2 ? 5.0F : -5.0F);
        *c = i < 8 ? (wb_vec3){10, 10 + along, c->z} : (wb_vec3){10 - along, 10, c->z};
    }
    uint64_t seed = 1;
    for (int i = 0; i < 40; i++) {
        const wb_point3 ahead = {1, 1 + test_normal(&seed) / 8, test_normal(&seed) / 8};
        wb_view view = wb_perspective_view((wb_point3){10, 10 + i % 3 * 1e-6, i % 2 * 5.0}, ahead,
                                           UP, 0.2, SIDE, SIDE);
        view.volume = 1 + (uint32_t)i % 4;
        assert_int_equal(count_of(resolve(walls, 4, view, 0.5F), 4), SIDE * SIDE);
    }
}

/* Two rooms whose ids were mixed up lead into each other. Each has a way in from the side as well,
 * which makes the others outer. */
static void a_pixel_that_would_cross_for_ever_stays(void **) {
    wb_portal gates[] = {gate(1, 1, 1, 2), gate(2, 2, 2, 3), gate(2, 2, 3, 2), gate(-1, 1, 4, 2),
                         gate(-1, 1, 4, 3)};
    assert_int_equal(resolve(gates, 5, looking(0, EAST, 1), 0)[MIDDLE], 1);
    assert_int_equal(resolve(gates, 5, looking(0, EAST, 1), 1 / 1.5F)[MIDDLE], 2);
}

static void a_portal_across_the_plane_of_the_eye_shows_only_ahead(void **) {
    const wb_portal wall = gate(1, 1000, 1, 2);
    const uint32_t *ids = resolve(&wall, 1, looking(0, (wb_point3){0, 1, 0}, 1), 0);
    assert_int_equal(count_of(ids, 2), SIDE * SIDE / 2);
    assert_int_equal(ids[0], 1);
}

/* OpenGL's usual matrix with its near plane at 10, plain and mirrored, and then the sun's. */
static void any_matrix_serves_and_the_near_plane_clips_nothing(void **) {
    const wb_portal gates[] = {gate(2, 1, 1, 2), gate(40, 100, 2, 3)};
    for (int side = -1; side <= 1; side += 2) {
        const wb_view view = {
            {{0, side, 0, 0}, {0, 0, 1, 0}, {1, 0, 0, -20}, {1, 0, 0, 0}}, SIDE, SIDE, 1, false};
        assert_int_equal(count_of(resolve(gates, 2, view, 0.49F), 2), 32 * 32);
        assert_int_equal(count_of(resolve(gates, 2, view, 0.51F), 3), 32 * 32);
    }
    wb_view sun = wb_orthographic_view((wb_point3){0, 0, 0}, EAST, UP, 4, SIDE, SIDE);
    sun.volume = 1;
    assert_int_equal(count_of(resolve(gates, 2, sun, 39), 2), 16 * 16);
}

static void cycles_end(void **) {
    const wb_portal ring[] = {gate(1, 9, 1, 2), gate(1, 9, 2, 1), gate(2, 9, 2, 2),
                              gate(3, 9, 2, 1), gate(4, 9, 1, 5)};
    assert_int_equal(resolve(ring, 2, looking(0, EAST, 1), 0)[MIDDLE], 2);
    assert_int_equal(resolve(ring, 5, looking(0, EAST, 1), 0)[MIDDLE], 5);
}

static void the_walk_narrows_and_follows_the_doors(void **) {
    wb_portal gates[] = {gate(4, 1, 1, 2), gate(8, 1, 2, 3), gate(8, 1, 2, 4), gate(1, 1, 5, 6)};
    for (int i = 0; i < 4; i++)
        gates[2].corners[i].y += 5;
    wb_portal_finder *f;
    const wb_view view = looking(0, EAST, 1);
    wb_visible seen;
    assert_int_equal(wb_portals_create(nullptr, &f), WB_OK);
    assert_int_equal(wb_portals_build(f, gates, 4), WB_OK);
    assert_int_equal(wb_portals_bin(f, nullptr), WB_INVALID_ARGUMENT);
    assert_int_equal(wb_portals_walk(f, &view, &seen), WB_OK);
    assert_int_equal(seen.volume_count, 3);
    assert_memory_equal(seen.volumes, ((uint32_t[]){1, 2, 3}), 12);
    assert_int_equal(seen.portal_count, 2);
    assert_int_equal(wb_portals_set_open(f, 0, false), WB_OK);
    assert_int_equal(wb_portals_walk(f, &view, &seen), WB_OK);
    assert_int_equal(seen.volume_count, 1);
    assert_int_equal(wb_portals_set_open(f, 4, true), WB_NOT_FOUND);
    assert_int_equal(wb_portals_walk(f, &(wb_view){.width = 1, .height = 1}, nullptr),
                     WB_INVALID_ARGUMENT);
    gates[3].corners[2].z = NAN;
    assert_int_equal(wb_portals_build(f, gates, 4), WB_NOT_FINITE);
    wb_portals_destroy(f);
}

/* The last frame has so many items that its tiles grow, and is large enough to be streamed. */
static void lists_outgrow_their_buffer_between_frames(void **) {
    constexpr int GATES = 5000;
    constexpr int LARGE = 1024;
    static wb_portal gates[GATES];
    static float depths[LARGE * LARGE];
    static alignas(64) uint32_t ids[LARGE * LARGE];
    for (uint32_t i = 0; i < GATES; i++)
        gates[i] = gate((float)i + 1, 1e5F, i, i + 1);
    for (size_t i = 0; i < COUNT_OF(depths); i++)
        depths[i] = 1 / ((float)(i % 5) + 0.5F);
    bool reached = true;
    for (size_t failing = 2; reached; failing++) {
        ledger book = {.failing = failing};
        wb_portal_finder *f = finder_for(
            wb_find_kernel(wb_builtin_kernels(), "portals", "auto", WB_ISA_AVX512), &book);
        while (wb_portals_build(f, gates, GATES) == WB_OUT_OF_MEMORY)
            continue;
        for (uint32_t side = 16; side <= (book.allocations < failing ? LARGE : 128); side *= 8) {
            const wb_view view = wb_perspective_view((wb_point3){0, 0, 0}, EAST, UP, 1, side, side);
            const wb_portal_images images = {depths, .ids = ids};
            const wb_status status = wb_portals_frame(f, &view, &images);
            assert_true(status == WB_OK || (status == WB_OUT_OF_MEMORY &&
                                            wb_portals_frame(f, &view, &images) == WB_OK));
            size_t wrong = 0;
            for (size_t i = 0; i < (size_t)side * side; i++)
                wrong += ids[i] != i % 5;
            assert_int_equal(wrong, 0);
        }
        reached = book.allocations >= failing;
        const size_t settled = book.allocations;
        wb_portal_buffers buffers;
        assert_int_equal(wb_portals_bin(f, &buffers), WB_OK);
        assert_true(book.allocations == settled && (reached || buffers.tile_shift == 6));
        wb_portals_destroy(f);
        assert_int_equal(book.bytes_held, 0);
    }
}

static void every_kernel_equals_the_reference(void **) {
    const kernel_set set = kernels_of("portals", 0);
    for (size_t k = 1; k < set.count; k++)
        if (strcmp(set.kernels[k]->name, "auto") != 0)
            assert_resolves_soups(set.kernels[k], 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_open_portals_that_face_the_eye_before_the_depth_count),
        cmocka_unit_test(a_mask_blocks_its_cells),
        cmocka_unit_test(in_a_doorway_either_start_gives_the_same_view),
        cmocka_unit_test(an_eye_on_an_edge_or_a_corner_crosses_all_there),
        cmocka_unit_test(a_pixel_that_would_cross_for_ever_stays),
        cmocka_unit_test(a_portal_across_the_plane_of_the_eye_shows_only_ahead),
        cmocka_unit_test(any_matrix_serves_and_the_near_plane_clips_nothing),
        cmocka_unit_test(cycles_end),
        cmocka_unit_test(the_walk_narrows_and_follows_the_doors),
        cmocka_unit_test(lists_outgrow_their_buffer_between_frames),
        cmocka_unit_test(every_kernel_equals_the_reference),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
