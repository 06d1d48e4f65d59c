/* Every call refuses an output that shares a byte with another of its buffers. */
#include "core/overlap.h"
#include "support/library.h"

#include <worldbench/autotile.h>
#include <worldbench/bubbles.h>
#include <worldbench/compartments.h>
#include <worldbench/label.h>
#include <worldbench/neighbors.h>
#include <worldbench/portals.h>
#include <worldbench/raycast.h>

constexpr size_t BLOCK_BYTES = 512;

/* All buffers are cut from one block of zeros. */
static void *at(size_t offset) {
    alignas(16) static uint8_t block[BLOCK_BYTES];
    return block + offset;
}

static void assert_refused(wb_status status) {
    static const uint8_t zeros[BLOCK_BYTES];
    assert_int_equal(status, WB_INVALID_ARGUMENT);
    assert_memory_equal(at(0), zeros, BLOCK_BYTES);
}

static void assert_allowed(wb_status status) {
    assert_int_equal(status, WB_OK);
    memset(at(0), 0, BLOCK_BYTES);
}

static void the_test_is_exact(void **) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 100000; trial++) {
        wb_footprint f[2];
        uint64_t bytes[2] = {};
        for (int k = 0; k < 2; k++) {
            const size_t start = test_random(&seed) % 20;
            f[k].start = at(start);
            f[k].row_bytes = test_random(&seed) % 6;
            f[k].stride = test_random(&seed) % 10;
            f[k].rows = test_random(&seed) % 5;
            for (size_t row = 0; row < f[k].rows; row++)
                bytes[k] |= ((UINT64_C(1) << f[k].row_bytes) - 1) << (start + row * f[k].stride);
        }
        assert_int_equal(wb_overlap(f[0], f[1]), (bytes[0] & bytes[1]) != 0);
    }
}

static void label(void **) {
    wb_labeler *labeler;
    wb_label_result result;
    assert_allowed(wb_label_create(nullptr, &labeler));
    wb_grid grid = {at(64), 4, .height = 4};
    assert_refused(wb_label_run(labeler, &grid, at(64), 0, &result));
    assert_refused(wb_label_run(labeler, &grid, at(4), 0, &result));
    assert_refused(wb_label_run(labeler, &grid, at(76), 0, &result));
    assert_allowed(wb_label_run(labeler, &grid, at(0), 0, &result));
    assert_allowed(wb_label_run(labeler, &grid, at(80), 0, &result));
    grid.format = WB_CELL_BITS;
    assert_allowed(wb_label_run(labeler, &grid, at(68), 0, &result));

    /* Rows of 4 cells and of 4 labels take turns. */
    grid = (wb_grid){at(0), 4, 4, 20, WB_CELL_BYTES};
    assert_refused(wb_label_run(labeler, &grid, at(4), 6, &result));
    memset(at(40), 1, 4);
    assert_int_equal(wb_label_run(labeler, &grid, at(4), 5, &result), WB_OK);
    assert_memory_equal(at(44), ((uint32_t[]){1, 1, 1, 1, 0, 0}), 24);
    memset(at(0), 0, BLOCK_BYTES);
    wb_label_destroy(labeler);
}

static void autotile(void **) {
    wb_autotiler *tiler;
    assert_allowed(wb_autotile_create(nullptr, &tiler));
    const wb_grid grid = {at(0), 4, 4, 8, WB_CELL_BYTES};
    assert_refused(wb_autotile_run(tiler, &grid, at(3), 8));
    assert_allowed(wb_autotile_run(tiler, &grid, at(4), 8));
    const wb_stroke dot = {.paint = 1};
    assert_refused(
        wb_autotile_edit(tiler, &(wb_canvas){at(0), at(5), 4, 4, 8, 8}, &dot, 1, nullptr));
    const wb_canvas canvas = {at(0), at(64), 4, 4, 0, 0};
    assert_refused(wb_autotile_edit(tiler, &canvas, at(12), 1, nullptr));
    assert_refused(wb_autotile_edit(tiler, &canvas, at(76), 1, nullptr));
    assert_allowed(wb_autotile_edit(tiler, &canvas, at(16), 1, nullptr));
    wb_autotile_destroy(tiler);
}

static void bubbles(void **) {
    wb_bubbles *solver;
    assert_allowed(wb_bubbles_create(nullptr, &solver));
    const wb_boards boards = {at(0), 4, 2, 2, 32, 128, .anchors = at(256)};
    assert_refused(wb_bubbles_anchor(solver, &boards, at(145), nullptr));
    assert_refused(wb_bubbles_anchor(solver, &boards, nullptr, at(160)));
    assert_refused(wb_bubbles_anchor(solver, &boards, at(263), nullptr));
    assert_refused(wb_bubbles_anchor(solver, &boards, at(300), at(312)));
    assert_allowed(wb_bubbles_anchor(solver, &boards, at(144), at(36)));
    assert_refused(wb_bubbles_shoot(solver, &boards, at(300), 2, nullptr, at(320)));
    assert_allowed(wb_bubbles_shoot(solver, &boards, at(300), 2, nullptr, at(324)));
    wb_bubbles_destroy(solver);
}

static void compartments(void **) {
    wb_compartments *map;
    assert_allowed(wb_compartments_build(nullptr, &(wb_grid){"open", 2, .height = 2}, &map));
    assert_false(wb_compartments_at_each(map, at(0), 4, at(24)));
    assert_false(wb_compartments_connected_each(map, at(0), 2, at(31)));
    assert_int_equal(*(uint8_t *)at(24) + *(uint8_t *)at(31), 0);
    assert_true(wb_compartments_at_each(map, at(0), 4, at(32)));
    assert_true(wb_compartments_connected_each(map, at(0), 2, at(32)));
    memset(at(0), 0, BLOCK_BYTES);
    wb_compartments_destroy(map);
}

static void neighbors(void **) {
    wb_neighbors *index;
    assert_allowed(wb_neighbors_create(nullptr, &index));
    assert_allowed(wb_neighbors_build(index, &(wb_units){at(0), 1, 0, (uint8_t[]){1}}, 1, 0));
    const wb_queries queries = {at(0), 2, at(64), 0, at(128)};
    size_t count;
    for (size_t input = 0; input <= 128; input += 64)
        assert_refused(wb_neighbors_nearest(index, &queries, at(input)));
    assert_allowed(wb_neighbors_nearest(index, &queries, at(16)));
    assert_refused(wb_neighbors_within(index, &queries, at(12), at(256), 4, &count));
    assert_refused(wb_neighbors_within(index, &queries, at(256), at(52), 4, &count));
    assert_refused(wb_neighbors_within(index, &queries, at(256), at(268), 4, &count));
    assert_allowed(wb_neighbors_within(index, &queries, at(16), at(48), 4, &count));
    wb_neighbors_destroy(index);
}

static void volumes_and_raycast(void **) {
    wb_volume_index *index;
    assert_allowed(wb_volumes_create(nullptr, &index));
    assert_refused(wb_volumes_find(index, at(0), 2, at(20)));
    assert_allowed(wb_volumes_find(index, at(0), 2, at(24)));
    assert_allowed(wb_volumes_find(index, at(0), 0, at(0)));
    wb_volumes_destroy(index);

    wb_raycaster *caster;
    assert_allowed(wb_raycast_create(nullptr, &caster));
    assert_refused(wb_raycast_cast(caster, at(0), 2, 0, at(60)));
    assert_allowed(wb_raycast_cast(caster, at(0), 2, 0, at(64)));
    assert_refused(wb_raycast_next(caster, at(0), 0, at(28)));
    assert_allowed(wb_raycast_next(caster, at(0), 0, at(32)));
    wb_raycast_destroy(caster);
}

static void portals(void **) {
    wb_portal_finder *finder;
    assert_allowed(wb_portals_create(nullptr, &finder));
    const wb_view view = wb_perspective_view((wb_point3){0, 0, 0}, (wb_point3){1, 0, 0},
                                             (wb_point3){0, 0, 1}, 1, 4, 4);
    assert_refused(wb_portals_frame(finder, &view, &(wb_portal_images){at(0), at(0), 0, 0}));
    assert_refused(wb_portals_resolve(finder, &(wb_portal_images){at(0), at(20), 8, 8}));
    assert_allowed(wb_portals_resolve(finder, &(wb_portal_images){at(0), at(16), 8, 8}));
    wb_portals_destroy(finder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_test_is_exact),
        cmocka_unit_test(label),
        cmocka_unit_test(autotile),
        cmocka_unit_test(bubbles),
        cmocka_unit_test(compartments),
        cmocka_unit_test(neighbors),
        cmocka_unit_test(volumes_and_raycast),
        cmocka_unit_test(portals),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
