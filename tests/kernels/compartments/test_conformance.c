/* Every kernel, at every instruction set, against the model. */
#include "model.h"
#include "support/library.h"

#include <worldbench/compartments_kernel.h>

constexpr int MOST_CHANGES = 48;

static const wb_adjacency adjacencies[] = {
    {WB_CONNECT_4, 0, 0},
    {WB_CONNECT_8, 0, 0},
    {WB_CONNECT_HEX, WB_STAGGER_ODD_ROWS, 0},
    {WB_CONNECT_HEX, WB_STAGGER_EVEN_ROWS, 0},
    {WB_CONNECT_HEX, WB_STAGGER_ODD_COLUMNS, 0},
    {WB_CONNECT_HEX, WB_STAGGER_EVEN_COLUMNS, 0},
};

/* About where one large compartment breaks into many, so that edits often merge and split. */
static uint8_t *random_blockers(size_t tiles, wb_adjacency adjacency, uint64_t *seed) {
    const uint32_t open = adjacency.connectivity == WB_CONNECT_4   ? 60
                          : adjacency.connectivity == WB_CONNECT_8 ? 42
                                                                   : 51;
    uint8_t *blockers = malloc(tiles);
    for (size_t i = 0; i < tiles; i++)
        blockers[i] = test_random(seed) % 100 < open ? 0 : test_random(seed) % 16 ? 1 : 2;
    return blockers;
}

/* Often beside a multiple of a power of two, where chunks and blocks end. */
static uint32_t random_place(uint32_t side, uint64_t *seed) {
    const uint32_t block = 1U << (test_random(seed) % 4 ? 6 + test_random(seed) % 6 : 0);
    return (test_random(seed) % side / block * block + test_random(seed) % 4 + 2 * side - 2) % side;
}

/* One change or a cluster, which may name a tile twice. Applies them to the blockers. */
static size_t random_edit(uint8_t *blockers, uint32_t width, uint32_t height,
                          wb_blocker_change *changes, uint64_t *seed) {
    const size_t count = test_random(seed) % 4 ? 1 : test_random(seed) % MOST_CHANGES;
    const wb_cell start = {random_place(width, seed), random_place(height, seed)};
    for (size_t i = 0; i < count; i++) {
        const wb_cell tile = {(start.x + (i ? test_random(seed) % 7 : 0)) % width,
                              (start.y + (i ? test_random(seed) % 7 : 0)) % height};
        uint8_t *held = &blockers[tile.y * width + tile.x];
        changes[i] = (wb_blocker_change){tile, *held == 0 || test_random(seed) % 16 == 0 ? 1 : -1};
        *held = (uint8_t)(*held + changes[i].blockers);
    }
    /* The order must not matter, even where a removal comes before its addition. */
    for (size_t i = 1; i < count; i++) {
        const size_t other = test_random(seed) % (i + 1);
        const wb_blocker_change swapped = changes[other];
        changes[other] = changes[i];
        changes[i] = swapped;
    }
    return count;
}

static wb_compartments *build(const wb_kernel *kernel, const model *m, ledger *book) {
    wb_compartments_options options = {wb_default_options(), m->now.adjacency, MODEL_GASES};
    options.common.descriptor = kernel;
    options.common.allocator = counted_allocator(book);
    const wb_grid grid = {m->blockers, m->now.width, m->now.height, 0, WB_CELL_BYTES};
    wb_compartments *map;
    assert_int_equal(wb_compartments_build_from_blockers(&options, &grid, &map), WB_OK);
    for (wb_compartment_id id = 1; id < m->next_id; id++)
        for (uint32_t gas = 0; gas < MODEL_GASES; gas++)
            assert_int_equal(wb_compartments_add_gas(map, id, gas, m->gas[id][gas]), WB_OK);
    return map;
}

static void assert_events(const wb_kernel *kernel, wb_compartment_events found,
                          wb_compartment_events right, size_t step) {
    if (found.count != right.count ||
        (right.count &&
         memcmp(found.events, right.events, right.count * sizeof *right.events) != 0))
        fail_msg("%s (%s) has other events at step %zu", kernel->name, wb_isa_name(kernel->isa),
                 step);
}

static void assert_tiles(wb_compartments *map, const model *m, wb_compartment_id id) {
    const size_t area = wb_compartments_area(map, id);
    wb_cell *tiles = malloc(area * sizeof *tiles);
    assert_int_equal(wb_compartments_tiles(map, id, tiles, area), WB_OK);
    size_t found = 0;
    for (uint32_t i = 0; i < m->now.width * m->now.height; i++) {
        if (m->ids[i] != id)
            continue;
        assert_true(found < area);
        assert_int_equal(tiles[found].y * m->now.width + tiles[found].x, i);
        found++;
    }
    assert_int_equal(found, area);
    free(tiles);
}

static void assert_queries(const wb_compartments *map, const model *m, uint64_t *seed) {
    constexpr int PAIRS = 150;
    wb_cell tiles[2 * PAIRS];
    wb_compartment_id right[2 * PAIRS];
    for (size_t i = 0; i < 2 * PAIRS; i++) {
        /* Some lie outside. */
        const wb_cell t = tiles[i] = (wb_cell){test_random(seed) % (m->now.width + 2) - 1,
                                               test_random(seed) % (m->now.height + 2) - 1};
        const bool inside = t.x < m->now.width && t.y < m->now.height;
        right[i] = inside ? m->ids[t.y * m->now.width + t.x] : 0;
        assert_int_equal(wb_compartments_at(map, t), right[i]);
        assert_int_equal(wb_compartments_blockers(map, t),
                         inside ? m->blockers[t.y * m->now.width + t.x] : 1);
    }
    wb_compartment_id ids[2 * PAIRS];
    bool connected[PAIRS];
    wb_compartments_at_each(map, tiles, 2 * PAIRS, ids);
    wb_compartments_connected_each(map, tiles, PAIRS, connected);
    assert_memory_equal(ids, right, sizeof ids);
    for (size_t i = 0; i < PAIRS; i++) {
        assert_int_equal(connected[i], right[2 * i] && right[2 * i] == right[2 * i + 1]);
        assert_int_equal(wb_compartments_connected(map, tiles[2 * i], tiles[2 * i + 1]),
                         connected[i]);
    }
}

static void assert_state(wb_compartments *map, const model *m, uint64_t *seed) {
    const size_t tiles = (size_t)m->now.width * m->now.height;
    wb_compartment_id *ids = malloc(tiles * sizeof *ids);
    assert_int_equal(wb_compartments_export(map, ids, 0), WB_OK);
    assert_memory_equal(ids, m->ids, tiles * sizeof *ids);
    assert_int_equal(wb_compartments_count(map), m->now.count);
    assert_int_equal(wb_compartments_list(map, ids, tiles), WB_OK);
    for (size_t i = 0; i < m->now.count; i++) {
        assert_true(i == 0 || ids[i - 1] < ids[i]);
        for (uint32_t gas = 0; gas < MODEL_GASES; gas++) {
            uint64_t amount;
            assert_int_equal(wb_compartments_gas(map, ids[i], gas, &amount), WB_OK);
            assert_int_equal(amount, m->gas[ids[i]][gas]);
        }
        if (i < 3 || i + 3 > m->now.count)
            assert_tiles(map, m, ids[i]);
    }
    free(ids);
    assert_queries(map, m, seed);
}

/* Replaces the map by a restored one of another kernel. */
static void hand_over(wb_compartments **map, const wb_kernel *kernel, ledger *book) {
    const size_t size = wb_compartments_saved_bytes(*map);
    uint8_t *bytes = malloc(size);
    assert_int_equal(wb_compartments_save(*map, bytes, size), WB_OK);
    wb_compartments_destroy(*map);
    wb_options options = wb_default_options();
    options.descriptor = kernel;
    options.allocator = counted_allocator(book);
    assert_int_equal(wb_compartments_restore(&options, bytes, size, map), WB_OK);
    free(bytes);
}

static void follow_the_model(uint32_t width, uint32_t height, wb_adjacency adjacency, size_t steps,
                             uint64_t *seed) {
    const size_t tiles = (size_t)width * height;
    model *m = model_new(width, height, adjacency, random_blockers(tiles, adjacency, seed));
    uint8_t *blockers = memcpy(malloc(tiles), m->blockers, tiles);
    const kernel_set set = kernels_of("compartments", WB_COMPARTMENTS_ALL);
    wb_compartments *maps[MOST_KERNELS];
    ledger book = {};
    for (size_t k = 0; k < set.count; k++)
        maps[k] = build(set.kernels[k], m, &book);
    for (size_t step = 0; step < steps; step++) {
        wb_blocker_change changes[MOST_CHANGES];
        const size_t count = random_edit(blockers, width, height, changes, seed);
        model_edit(m, changes, count);
        for (size_t k = 0; k < set.count; k++) {
            if (step == steps / 2)
                hand_over(&maps[k], set.kernels[k], &book);
            wb_compartment_events events;
            assert_int_equal(wb_compartments_edit(maps[k], changes, count, &events), WB_OK);
            assert_events(set.kernels[k], events,
                          (wb_compartment_events){m->events, m->event_count}, step);
            if (step % 64 == 0 || step == steps - 1)
                assert_state(maps[k], m, seed);
        }
    }
    for (size_t k = 0; k < set.count; k++)
        wb_compartments_destroy(maps[k]);
    assert_int_equal(book.bytes_held, 0);
    free(blockers);
    model_free(m);
}

static void every_kernel_follows_the_contract(void **) {
    static const uint32_t shapes[][3] = {{1, 1, 40},    {3, 2, 300},    {7, 9, 1500},
                                         {1, 300, 200}, {1100, 2, 200}, {64, 64, 100},
                                         {131, 67, 200}};
    uint64_t seed = 1;
    for (size_t a = 0; a < COUNT_OF(adjacencies); a++)
        for (size_t s = 0; s < COUNT_OF(shapes); s++)
            follow_the_model(shapes[s][0], shapes[s][1], adjacencies[a], shapes[s][2], &seed);
}

/* The model is too slow for maps with many levels of blocks. */
static void follow_local(uint32_t width, uint32_t height, wb_adjacency adjacency, uint64_t *seed) {
    constexpr int STEPS = 6000;
    uint8_t *blockers = random_blockers((size_t)width * height, adjacency, seed);
    const wb_grid grid = {blockers, width, height, 0, WB_CELL_BYTES};
    wb_compartments *maps[2];
    wb_compartments_options options = {wb_default_options(), adjacency, 0};
    for (size_t k = 0; k < 2; k++) {
        options.common.kernel = k ? "chunked" : "local";
        assert_int_equal(wb_compartments_build_from_blockers(&options, &grid, &maps[k]), WB_OK);
    }
    for (size_t step = 0; step < STEPS; step++) {
        wb_blocker_change changes[MOST_CHANGES];
        const size_t count = random_edit(blockers, width, height, changes, seed);
        wb_compartment_events events[2];
        for (size_t k = 0; k < 2; k++)
            assert_int_equal(wb_compartments_edit(maps[k], changes, count, &events[k]), WB_OK);
        assert_events(&(wb_kernel){.name = "chunked", .isa = options.common.isa}, events[1],
                      events[0], step);
    }
    const size_t size = wb_compartments_saved_bytes(maps[0]);
    uint8_t *saved = malloc(2 * size);
    for (size_t k = 0; k < 2; k++) {
        assert_int_equal(wb_compartments_save(maps[k], saved + k * size, size), WB_OK);
        wb_compartments_destroy(maps[k]);
    }
    assert_memory_equal(saved, saved + size, size);
    free(saved);
    free(blockers);
}

static void a_tall_hierarchy_agrees_with_local(void **) {
    uint64_t seed = 2;
    for (size_t a = 0; a < COUNT_OF(adjacencies); a++) {
        follow_local(270, 270, adjacencies[a], &seed);
        follow_local(a % 2 ? 4200 : 70, a % 2 ? 70 : 4200, adjacencies[a], &seed);
    }
    follow_local(1040, 1040, adjacencies[1], &seed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_follows_the_contract),
        cmocka_unit_test(a_tall_hierarchy_agrees_with_local),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
