#include "plan/selection.h"
#include "specs/common/adjacency.h"
#include "support/workspace.h"

static bundle generate(const char *name, const char *format, ...) G_GNUC_PRINTF(2, 3);
static bundle generate(const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_auto(GStrv) assignments = split_list(text);
    g_autoptr(selection) settings = selection_new();
    assert_true(selection_add_assignments(settings, assignments, nullptr));
    const world_source *source = world_generator_named(name);
    g_autoptr(json_t) params = selection_single(settings, source->params, nullptr, nullptr);
    bundle world = {};
    assert_true(params && world_make(source, name, params, &world, nullptr));
    return world;
}

/* These two take over the world. */
static uint32_t count_regions(bundle world) {
    g_autofree uint32_t *labels = g_new0(uint32_t, array_bytes(world.arrays) + 1);
    const uint32_t count =
        oracle_label(world.arrays, (wb_adjacency){.connectivity = WB_CONNECT_4}, labels);
    bundle_clear(&world);
    return count;
}

static size_t count_open(bundle world) {
    size_t open = 0;
    for (size_t i = 0; i < array_bytes(world.arrays); i++)
        open += grid_row(world.arrays, 0)[i];
    bundle_clear(&world);
    return open;
}

/* Stored results name a world by its seed, so these must never change. */
static void a_seed_gives_the_same_world_everywhere(void **) {
    static const char *const hashes[][2] = {{"noise", "47ec8431a66e"},
                                            {"caves", "c54cd2e54170"},
                                            {"station", "d1108809f255"},
                                            {"maze", "b443eb2cff8c"}};
    for (size_t i = 0; i < COUNT_OF(hashes); i++) {
        for (int seed = 1; seed <= 2; seed++) {
            g_auto(bundle) world = generate(hashes[i][0], "width=131,height=77,seed=%d", seed);
            g_autofree char *hash =
                g_compute_checksum_for_data(G_CHECKSUM_SHA256, world.arrays->data, 131 * 77);
            assert_int_equal(g_str_has_prefix(hash, hashes[i][1]), seed == 1);
        }
    }
}

static void noise_has_its_density_and_grain(void **) {
    assert_int_equal(count_open(generate("noise", "size=50,density=0")), 0);
    assert_int_equal(count_open(generate("noise", "size=50,density=1")), 2500);
    assert_in_range(count_open(generate("noise", "size=1000,density=0.3")), 298000, 302000);
    g_auto(bundle) world = generate("noise", "size=50,grain=7");
    for (size_t y = 0; y < 50; y++)
        for (size_t x = 0; x < 50; x++)
            assert_int_equal(grid_row(world.arrays, y)[x],
                             grid_row(world.arrays, y / 7 * 7)[x / 7 * 7]);
}

static void shapes_hold_at_every_small_size(void **) {
    for (size_t height = 0; height < 24; height++) {
        for (size_t width = 0; width < 24; width++) {
            g_autofree char *size = g_strdup_printf("width=%zu,height=%zu", width, height);
            const size_t cells = width * height;
            const size_t junctions = (width + 1) / 2 * ((height + 1) / 2);
            assert_int_equal(count_regions(generate("maze", "%s", size)), cells > 0);
            /* A tree has one passage fewer than it has junctions. */
            assert_int_equal(count_open(generate("maze", "%s", size)),
                             cells ? 2 * junctions - 1 : 0);
            assert_int_equal(count_regions(generate("spiral", "%s", size)), cells > 0);
            assert_int_equal(count_regions(generate("checker", "%s", size)), (cells + 1) / 2);
            assert_int_equal(count_open(generate("full", "%s", size)), cells);
            assert_int_equal(count_open(generate("empty", "%s", size)), 0);
            assert_int_equal(count_open(generate("caves", "%s,density=0", size)), 0);
            assert_int_equal(count_regions(generate("station", "%s,room=3,open_doors=1", size)) > 0,
                             width > 2 && height > 2);
        }
    }
}

static void doors_join_the_rooms_of_a_station(void **) {
    assert_true(count_regions(generate("station", "size=300,open_doors=0")) > 400);
    assert_true(count_regions(generate("station", "size=300,open_doors=1")) < 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_gives_the_same_world_everywhere),
        cmocka_unit_test(noise_has_its_density_and_grain),
        cmocka_unit_test(shapes_hold_at_every_small_size),
        cmocka_unit_test(doors_join_the_rooms_of_a_station),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
