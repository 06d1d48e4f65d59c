/* Worked examples of the contract, and what the typed API promises beyond right answers. */
#include "support/library.h"

#include <worldbench/compartments_kernel.h>

static wb_compartments *map_of(const char *tiles, uint32_t width) {
    uint8_t open[64];
    const size_t count = strlen(tiles);
    for (size_t i = 0; i < count; i++)
        open[i] = tiles[i] == '.';
    wb_compartments *map;
    const wb_grid grid = {open, width, (uint32_t)count / width, 0, WB_CELL_BYTES};
    assert_int_equal(wb_compartments_build(nullptr, &grid, &map), WB_OK);
    return map;
}

static void assert_one_event(wb_compartment_events found, wb_compartment_event right) {
    assert_int_equal(found.count, 1);
    assert_memory_equal(found.events, &right, sizeof right);
}

static void gas_follows_a_door(void **) {
    wb_compartments *map = map_of("..#...", 6);
    const wb_cell door = {2, 0};
    wb_compartment_events events;
    assert_int_equal(wb_compartments_add_gas(map, 1, 0, 101), WB_OK);
    assert_int_equal(wb_compartments_add_blocker(map, door, &events), WB_OK);
    assert_int_equal(wb_compartments_remove_blocker(map, door, &events), WB_OK);
    assert_int_equal(events.count, 0);
    assert_int_equal(wb_compartments_remove_blocker(map, door, &events), WB_OK);
    assert_one_event(events, (wb_compartment_event){WB_COMPARTMENT_MERGED, 2, 1, 2, {101}});
    assert_int_equal(wb_compartments_area(map, 1), 0);
    assert_int_equal(wb_compartments_add_blocker(map, door, &events), WB_OK);
    assert_one_event(events, (wb_compartment_event){WB_COMPARTMENT_SPLIT, 2, 3, 2, {40}});

    uint64_t taken;
    assert_int_equal(wb_compartments_take_gas(map, 2, 0, 1000, &taken), WB_OK);
    assert_int_equal(taken, 61);
    const wb_blocker_change fill[] = {{{0, 0}, 1}, {{1, 0}, 3}};
    assert_int_equal(wb_compartments_edit(map, fill, 2, &events), WB_OK);
    assert_one_event(events, (wb_compartment_event){WB_COMPARTMENT_DESTROYED, 0, 3, 0, {40}});
    assert_int_equal(wb_compartments_add_gas(map, 2, 0, UINT64_MAX), WB_OK);
    assert_int_equal(wb_compartments_add_gas(map, 2, 0, 1), WB_OUT_OF_RANGE);
    assert_int_equal(wb_compartments_add_gas(map, 3, 0, 1), WB_NOT_FOUND);
    assert_int_equal(wb_compartments_add_gas(map, 0, 0, 1), WB_NOT_FOUND);
    assert_int_equal(wb_compartments_add_gas(map, 2, 4, 1), WB_OUT_OF_RANGE);
    assert_int_equal(wb_compartments_tiles(map, 2, (wb_cell[2]){}, 2), WB_NO_ROOM);
    wb_compartments_destroy(map);
}

static void moving_a_door_in_one_batch_is_no_event(void **) {
    wb_compartments *map = map_of("..."
                                  ".#.",
                                  3);
    const wb_blocker_change changes[] = {{{1, 0}, 1}, {{1, 1}, -1}};
    wb_compartment_events events;
    assert_int_equal(wb_compartments_edit(map, changes, 2, &events), WB_OK);
    assert_int_equal(events.count, 0);
    assert_int_equal(wb_compartments_area(map, 1), 5);
    wb_compartments_destroy(map);
}

typedef struct saved {
    uint8_t *bytes;
    size_t size;
} saved;

static saved save(wb_compartments *map) {
    const size_t size = wb_compartments_saved_bytes(map);
    const saved s = {malloc(size), size};
    assert_int_equal(wb_compartments_save(map, s.bytes, size - 1), WB_NO_ROOM);
    assert_int_equal(wb_compartments_save(map, s.bytes, size), WB_OK);
    return s;
}

static void assert_unchanged(wb_compartments *map, saved before) {
    const saved after = save(map);
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.bytes, before.bytes, before.size);
    free(after.bytes);
}

static void a_refused_edit_changes_nothing(void **) {
    wb_compartments *map = map_of("..#...", 6);
    const saved before = save(map);
    const wb_blocker_change refused[] = {{{6, 0}, 1},  {{0, 1}, 1},   {{UINT32_MAX, 0}, 0},
                                         {{0, 0}, -1}, {{2, 0}, 255}, {{2, 0}, INT32_MIN}};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        const wb_blocker_change batch[] = {{{4, 0}, 2}, refused[i]};
        assert_int_equal(wb_compartments_edit(map, batch, 2, nullptr), WB_OUT_OF_RANGE);
        assert_int_equal(wb_compartments_edit(map, refused + i, 1, nullptr), WB_OUT_OF_RANGE);
        assert_unchanged(map, before);
    }
    free(before.bytes);
    wb_compartments_destroy(map);
}

static void damaged_saves_are_refused(void **) {
    wb_compartments *map = map_of("..#..."
                                  "#.###.",
                                  6);
    const saved s = save(map);
    wb_compartments_destroy(map);
    for (size_t i = 0; i < s.size; i++) {
        assert_int_equal(wb_compartments_restore(nullptr, s.bytes, i, &map), WB_DAMAGED);
        s.bytes[i] ^= 0x41;
        assert_int_equal(wb_compartments_restore(nullptr, s.bytes, s.size, &map), WB_DAMAGED);
        assert_null(map);
        s.bytes[i] ^= 0x41;
    }
    free(s.bytes);
}

static void options_and_grids_are_validated(void **) {
    wb_compartments *map;
    wb_compartments_options options = wb_compartments_default_options();
    const wb_grid bits = {(const uint8_t[]){0x0B, 0xFF, 0x08}, 4, 2, 2, WB_CELL_BITS};
    assert_int_equal(wb_compartments_build(&options, &bits, &map), WB_OK);
    assert_int_equal(wb_compartments_at(map, (wb_cell){3, 1}), 2);
    wb_compartments_destroy(map);
    assert_int_equal(wb_compartments_build_from_blockers(&options, &bits, &map), WB_OK);
    assert_int_equal(wb_compartments_area(map, 1), 4);
    wb_compartments_destroy(map);

    assert_int_equal(wb_compartments_build(&options, &(wb_grid){.width = 5}, &map), WB_OK);
    assert_int_equal(wb_compartments_add_blocker(map, (wb_cell){0, 0}, nullptr), WB_OUT_OF_RANGE);
    assert_false(wb_compartments_connected(map, (wb_cell){0, 0}, (wb_cell){0, 0}));
    const saved empty = save(map);
    wb_compartments_destroy(map);
    assert_int_equal(wb_compartments_restore(nullptr, empty.bytes, empty.size, &map), WB_OK);
    assert_int_equal(wb_compartments_width(map), 5);
    wb_compartments_destroy(map);
    free(empty.bytes);

    assert_int_equal(wb_compartments_build(&options, &(wb_grid){"", 65536, 65536, 0, 0}, &map),
                     WB_TOO_LARGE);
    options.gases = WB_MAX_GASES + 1;
    assert_int_equal(wb_compartments_build(&options, &bits, &map), WB_INVALID_ARGUMENT);
    options.gases = 0;
    options.common.kernel = "bitrun";
    assert_int_equal(wb_compartments_build(&options, &bits, &map), WB_UNSUPPORTED);
    options.common.kernel = "auto";
    options.adjacency.wrap = WB_WRAP_X;
    assert_int_equal(wb_compartments_build(&options, &bits, &map), WB_UNSUPPORTED);
    assert_null(map);
}

constexpr int SIDE = 130;

/* Turns open floor into a checkerboard, which needs more of everything. Returns whether the failing
 * allocation was reached. */
static bool survives_failure(const wb_kernel *kernel, size_t failing) {
    static uint8_t blockers[SIDE * SIDE] = {2};
    static wb_blocker_change changes[SIDE * SIDE / 2];
    for (uint32_t i = 0; i < COUNT_OF(changes); i++)
        changes[i] = (wb_blocker_change){{2 * i % SIDE + 2 * i / SIDE % 2, 2 * i / SIDE}, 2};
    ledger book = {.failing = failing};
    wb_compartments_options options = wb_compartments_default_options();
    options.common.descriptor = kernel;
    options.common.allocator = counted_allocator(&book);
    wb_compartments *map;
    wb_status status = wb_compartments_build_from_blockers(
        &options, &(wb_grid){blockers, SIDE, SIDE, 0, WB_CELL_BYTES}, &map);
    bool reached = book.allocations >= failing;
    if (status == WB_OK) {
        book.failing = 0;
        const size_t built = book.allocations;
        const saved before = save(map);
        book.failing = failing + book.allocations - built;
        status = wb_compartments_edit(map, changes, COUNT_OF(changes), nullptr);
        reached = book.allocations >= book.failing;
        if (status != WB_OK) {
            assert_unchanged(map, before);
            assert_int_equal(wb_compartments_edit(map, changes, 2, nullptr), WB_OK);
        }
        assert_int_equal(wb_compartments_count(map), status == WB_OK ? SIDE * SIDE / 2 : 1);
        free(before.bytes);
    }
    assert_int_equal(status, reached ? WB_OUT_OF_MEMORY : WB_OK);
    wb_compartments_destroy(map);
    assert_int_equal(book.bytes_held, 0);
    return reached;
}

static void a_failed_allocation_changes_nothing(void **) {
    const kernel_set set = kernels_of("compartments", WB_COMPARTMENTS_ALL);
    for (size_t k = 0; k < set.count; k++) {
        size_t failing = 1;
        while (survives_failure(set.kernels[k], failing))
            failing++;
        assert_true(failing > 10);
    }
}

static void ten_million_edits_do_not_grow_memory(void **) {
    constexpr int WIDTH = 300;
    constexpr int HEIGHT = 70;
    constexpr int EDITS = 10000000;
    static const uint8_t blocked[WIDTH * HEIGHT];
    ledger book = {};
    wb_compartments_options options = wb_compartments_default_options();
    options.common.allocator = counted_allocator(&book);
    wb_compartments *map;
    assert_int_equal(
        wb_compartments_build(&options, &(wb_grid){blocked, WIDTH, HEIGHT, 0, 0}, &map), WB_OK);
    uint64_t seed = 3;
    size_t allocations = 0;
    wb_compartment_id newest = 0;
    for (size_t edit = 0; edit < EDITS; edit++) {
        const wb_cell tile = {test_random(&seed) % WIDTH, test_random(&seed) % HEIGHT};
        const wb_blocker_change toggle = {tile, wb_compartments_blockers(map, tile) ? -1 : 1};
        wb_compartment_events events;
        if (wb_compartments_edit(map, &toggle, 1, &events) != WB_OK)
            fail_msg("edit %zu failed", edit);
        for (const wb_compartment_event *e = events.events; events.count--; e++)
            if (e->kind == WB_COMPARTMENT_CREATED || e->kind == WB_COMPARTMENT_SPLIT)
                assert_int_equal(e->id, ++newest);
        allocations = edit == EDITS / 100 ? book.allocations : allocations;
    }
    assert_true(newest > EDITS / 10);
    assert_int_equal(book.allocations, allocations);
    wb_compartments_destroy(map);
}

/* A map with a counted allocator, and the changes that turn it into another. */
typedef struct overhaul {
    ledger book;
    wb_compartments *map;
    wb_blocker_change *changes;
    size_t count;
} overhaul;

/* Noise with so many open tiles in 16, or above that a checkerboard, its inverse, or stripes. */
static bool is_open_in(unsigned pattern, wb_cell tile, uint64_t *seed) {
    if (pattern <= 16)
        return test_random(seed) % 16 < pattern;
    return pattern == 19 ? tile.x % 2 : (tile.x + tile.y + pattern) % 2;
}

static void prepare_overhaul(overhaul *o, wb_compartments_options options, wb_cell size,
                             unsigned from, unsigned to) {
    const uint32_t tiles = size.x * size.y;
    uint8_t *open = malloc(tiles);
    *o = (overhaul){.changes = malloc(tiles * sizeof *o->changes)};
    uint64_t seed = 5;
    for (uint32_t i = 0; i < tiles; i++) {
        const wb_cell tile = {i % size.x, i / size.x};
        open[i] = is_open_in(from, tile, &seed);
        if (is_open_in(to, tile, &seed) != open[i])
            o->changes[o->count++] = (wb_blocker_change){tile, open[i] ? 1 : -1};
    }
    options.common.allocator = counted_allocator(&o->book);
    assert_int_equal(
        wb_compartments_build(&options, &(wb_grid){open, size.x, .height = size.y}, &o->map),
        WB_OK);
    free(open);
}

static void end_overhaul(overhaul *o) {
    wb_compartments_destroy(o->map);
    free(o->changes);
}

static void a_large_edit_reserves_what_it_may_touch(void **) {
    /* From and to which pattern, and the bytes that a change may take. */
    static const unsigned cases[][3] = {{16, 0, 90}, {0, 16, 90}, {16, 12, 130}, {16, 17, 420}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        overhaul o;
        prepare_overhaul(&o, wb_compartments_default_options(), (wb_cell){1000, 1000}, cases[i][0],
                         cases[i][1]);
        const size_t before = o.book.bytes_held;
        assert_int_equal(wb_compartments_edit(o.map, o.changes, o.count, nullptr), WB_OK);
        const size_t each = (o.book.most_bytes_held - before) / o.count;
        if (each > cases[i][2])
            fail_msg("case %zu takes %zu bytes a change", i, each);
        size_t allocations = 0;
        for (int turn = 0; turn < 4; turn++) {
            allocations = turn == 2 ? o.book.allocations : allocations;
            for (size_t k = 0; k < o.count; k++)
                o.changes[k].blockers *= -1;
            assert_int_equal(wb_compartments_edit(o.map, o.changes, o.count, nullptr), WB_OK);
        }
        assert_int_equal(o.book.allocations, allocations);
        end_overhaul(&o);
    }
}

/* Each map is new, so it has only the room that this edit reserves. */
static void assert_overhauls_agree(wb_compartments_options options, unsigned from, unsigned to) {
    static const char *const kernels[] = {"reference", "local", "chunked"};
    overhaul o[COUNT_OF(kernels)];
    wb_compartment_events events[COUNT_OF(kernels)];
    for (size_t k = 0; k < COUNT_OF(kernels); k++) {
        options.common.kernel = kernels[k];
        prepare_overhaul(&o[k], options, (wb_cell){260, 66}, from, to);
        assert_int_equal(wb_compartments_edit(o[k].map, o[k].changes, o[k].count, &events[k]),
                         WB_OK);
        assert_int_equal(events[k].count, events[0].count);
        if (events[0].count)
            assert_memory_equal(events[k].events, events[0].events,
                                events[0].count * sizeof *events[0].events);
    }
    const saved right = save(o[0].map);
    for (size_t k = 0; k < COUNT_OF(kernels); k++) {
        assert_unchanged(o[k].map, right);
        end_overhaul(&o[k]);
    }
    free(right.bytes);
}

static void large_edits_fit_in_what_they_reserve(void **) {
    static const unsigned patterns[] = {0, 4, 9, 16, 17, 18, 19};
    static const wb_adjacency adjacencies[] = {
        {.connectivity = WB_CONNECT_4},
        {.connectivity = WB_CONNECT_8},
        {WB_CONNECT_HEX, .stagger = WB_STAGGER_ODD_ROWS},
        {WB_CONNECT_HEX, .stagger = WB_STAGGER_EVEN_COLUMNS}};
    wb_compartments_options options = wb_compartments_default_options();
    for (size_t i = 0; i < COUNT_OF(adjacencies); i++) {
        options.adjacency = adjacencies[i];
        for (size_t from = 0; from < COUNT_OF(patterns); from++)
            for (size_t to = 0; to < COUNT_OF(patterns); to++)
                assert_overhauls_agree(options, patterns[from], patterns[to]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gas_follows_a_door),
        cmocka_unit_test(moving_a_door_in_one_batch_is_no_event),
        cmocka_unit_test(a_refused_edit_changes_nothing),
        cmocka_unit_test(damaged_saves_are_refused),
        cmocka_unit_test(options_and_grids_are_validated),
        cmocka_unit_test(a_failed_allocation_changes_nothing),
        cmocka_unit_test(ten_million_edits_do_not_grow_memory),
        cmocka_unit_test(a_large_edit_reserves_what_it_may_touch),
        cmocka_unit_test(large_edits_fit_in_what_they_reserve),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
