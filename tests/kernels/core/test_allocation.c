/* Every kernel goes through its spec's calls with each allocation failing in turn. The call in hand
 * must say so and work when it is made again, the answer must be the same, and nothing may leak. */
#include "kernels/portals/soup.h"
#include "kernels/volumes/town.h"

#include <worldbench/autotile.h>
#include <worldbench/bubbles.h>
#include <worldbench/compartments.h>
#include <worldbench/decompose.h>
#include <worldbench/hull.h>
#include <worldbench/label.h>
#include <worldbench/neighbors.h>
#include <worldbench/raycast.h>

constexpr int SIDE = 130;
constexpr int CELLS = SIDE * SIDE;
constexpr int POINTS = 600;

static size_t refusals;
static uint8_t cells[CELLS];
static uint32_t numbers[CELLS];

static bool is_refused(wb_status status) {
    refusals += status == WB_OUT_OF_MEMORY;
    assert_true(refusals <= 1);
    if (status != WB_OUT_OF_MEMORY && status != WB_UNSUPPORTED)
        assert_int_equal(status, WB_OK);
    return status == WB_OUT_OF_MEMORY;
}

#define TRY(call) ((void)(is_refused(call) && is_refused(call)))

static uint64_t digest(const void *data, size_t bytes) {
    uint64_t sum = 0;
    for (size_t i = 0; i < bytes; i++)
        sum = sum * 31 + ((const uint8_t *)data)[i];
    return sum;
}

static wb_grid noise(void) {
    uint64_t seed = 1;
    for (size_t i = 0; i < CELLS; i++)
        cells[i] = (uint8_t)(test_random(&seed) % 5 % 3);
    return (wb_grid){cells, SIDE, .height = SIDE};
}

static uint64_t label(wb_options common) {
    uint64_t sum = 0;
    for (int mode = 0; mode < 4; mode++) {
        static const wb_adjacency ways[] = {{.connectivity = WB_CONNECT_4},
                                            {WB_CONNECT_8, .wrap = WB_WRAP_XY},
                                            {WB_CONNECT_HEX, .stagger = WB_STAGGER_ODD_COLUMNS}};
        wb_grid grid = noise();
        grid.format = mode == 3 ? WB_CELL_BITS : WB_CELL_BYTES;
        wb_labeler *labeler;
        wb_label_result result = {};
        TRY(wb_label_create(&(wb_label_options){common, ways[mode % 3], mode % 2}, &labeler));
        TRY(labeler ? wb_label_run(labeler, &grid, mode == 3 ? nullptr : numbers, 0, &result)
                    : WB_OK);
        sum = 7 * sum + result.count;
        wb_label_destroy(labeler);
    }
    return sum;
}

static uint64_t compartments(wb_options common) {
    wb_compartments_options options = wb_compartments_default_options();
    options.common = common;
    const wb_grid grid = {noise().cells, 70, .height = 20};
    wb_compartments *map;
    TRY(wb_compartments_build(&options, &grid, &map));
    wb_blocker_change wall[70];
    for (uint32_t x = 0; x < 70; x++) {
        wall[x] = (wb_blocker_change){{x, 9}, 3};
        TRY(wb_compartments_add_blocker(map, (wb_cell){x, x % 20}, nullptr));
    }
    TRY(wb_compartments_edit(map, wall, 70, &(wb_compartment_events){}));
    static wb_compartment_id ids[CELLS];
    static wb_cell tiles[CELLS];
    TRY(wb_compartments_list(map, ids, CELLS));
    /* A yardstick has no ids to list or save. */
    if (wb_compartments_count(map) == 0) {
        wb_compartments_destroy(map);
        return 0;
    }
    TRY(wb_compartments_tiles(map, ids[0], tiles, CELLS));
    const size_t size = wb_compartments_saved_bytes(map);
    TRY(wb_compartments_save(map, ids, sizeof ids));
    wb_compartments_destroy(map);
    TRY(wb_compartments_restore(&common, ids, size, &map));
    wb_compartments_destroy(map);
    return digest(ids, size);
}

static uint64_t bubbles(wb_options common) {
    wb_bubbles *solver;
    wb_bubble_tally tallies[4][20] = {};
    wb_shot shots[20];
    for (uint32_t i = 0; i < COUNT_OF(shots); i++)
        shots[i] = (wb_shot){{i % 9, 5}, 1};
    TRY(wb_bubbles_create(&common, &solver));
    for (uint32_t large = 0; large < 2; large++) {
        const wb_boards boards = {noise().cells, large ? SIDE : 9, large ? SIDE : 12,
                                  .count = large ? 1 : 20};
        for (size_t i = 0; i < COUNT_OF(shots); i++)
            cells[(large ? 0 : i * 9 * 12) + 5 * (size_t)boards.width + shots[i].cell.x] = 0;
        TRY(wb_bubbles_anchor(solver, &boards, (uint8_t *)numbers, tallies[large]));
        TRY(wb_bubbles_shoot(solver, &boards, shots, large ? 2 : 20, nullptr, tallies[2 + large]));
    }
    wb_bubbles_destroy(solver);
    return digest(tallies, sizeof tallies);
}

static uint64_t autotile(wb_options common) {
    wb_autotiler *tiler;
    wb_grid grid = noise();
    uint8_t *frames = (uint8_t *)numbers;
    TRY(wb_autotile_create(&(wb_autotile_options){common, WB_BLOB47, WB_OFF_MAP_WRAPS, nullptr},
                           &tiler));
    TRY(wb_autotile_run(tiler, &(wb_grid){cells, SIDE, SIDE, 0, WB_CELL_BITS}, frames, 0));
    TRY(wb_autotile_run(tiler, &grid, frames, 0));
    TRY(wb_autotile_edit(tiler, &(wb_canvas){cells, frames, SIDE, .height = SIDE},
                         &(wb_stroke){0, 0, 90, 40, 5, 1}, 1, &(wb_frame_changes){}));
    wb_autotile_destroy(tiler);
    return digest(frames, CELLS);
}

/* Half the units are in one crowd, which makes a kernel index them again. */
static uint64_t neighbors(wb_options common) {
    static wb_vec2 at[POINTS];
    static wb_pair pairs[POINTS * POINTS / 2];
    static uint32_t ids[POINTS * POINTS];
    static wb_span spans[POINTS];
    uint64_t seed = 1;
    for (size_t i = 0; i < POINTS; i++)
        at[i] = (wb_vec2){(float)test_normal(&seed) * (i % 2 ? 9 : 0.01F),
                          (float)test_normal(&seed) * (i % 2 ? 9 : 0.01F)};
    wb_neighbors *index;
    const wb_queries queries = {at, POINTS, nullptr, 1, noise().cells};
    size_t counts[3];
    TRY(wb_neighbors_create(&common, &index));
    TRY(wb_neighbors_build(index, &(wb_units){at, POINTS, 0, cells}, 1, 0.1F));
    TRY(wb_neighbors_move(index, at, 0));
    TRY(wb_neighbors_pairs(index, 1, pairs, COUNT_OF(pairs), counts));
    TRY(wb_neighbors_within(index, &queries, spans, ids, COUNT_OF(ids), counts + 1));
    TRY(wb_neighbors_candidates(index, at[0], 1, ids, COUNT_OF(ids), counts + 2));
    TRY(wb_neighbors_nearest(index, &queries, numbers));
    wb_neighbors_destroy(index);
    return digest(counts, sizeof counts) + digest(numbers, sizeof *numbers * POINTS);
}

static const town *small_town(int style) {
    static town t;
    town_make(&t, 40, style, &(uint64_t){1});
    return &t;
}

static uint64_t hull(wb_options common) {
    wb_hull_options options = wb_hull_default_options();
    options.common = common;
    const town *t = small_town(1);
    wb_hull *h;
    const wb_solid *solid;
    uint64_t sum = 0;
    TRY(wb_hull_create(&options, &h));
    TRY(wb_hull_set_brush(h, t->planes, t->ends[0], &solid));
    for (int i = 0; i < 12; i++)
        TRY(wb_hull_add_plane(h, (wb_plane){{1, i, 2}, 1e4}, &solid));
    TRY(wb_hull_move_plane(h, 7, t->planes[0], &solid));
    TRY(wb_hull_remove_plane(h, 0, &solid));
    TRY(wb_hull_of_planes(h, &t->volumes, &solid));
    sum += solid->face_count;
    TRY(wb_hull_of_points(h, &(wb_clouds){t->centres, (uint32_t[]){3, 40}, 2}, &solid));
    sum += 100 * (uint64_t)solid[1].face_count;
    wb_hull_destroy(h);
    return sum;
}

static uint64_t decompose(wb_options common) {
    wb_point2 star[40];
    for (int i = 0; i < 40; i++)
        star[i] = (wb_point2){(2 + i % 3) * cos(i * M_PI / 20), (2 + i % 3) * sin(i * M_PI / 20)};
    const wb_plans plans = {star, (uint32_t[]){40}, 1};
    wb_decomposer *d;
    const wb_pieces *pieces;
    wb_volumes volumes;
    TRY(wb_decompose_create(&common, &d));
    TRY(wb_decompose_run(d, &plans, &pieces));
    TRY(wb_decompose_extrude(d, &plans, pieces, 0, 1, &volumes));
    const uint64_t sum = digest(volumes.ends, volumes.count * sizeof *volumes.ends);
    wb_decompose_destroy(d);
    return sum;
}

static uint64_t volumes(wb_options common) {
    wb_volumes_options options = wb_volumes_default_options();
    options.common = common;
    const town *t = small_town(3);
    wb_volume_index *index;
    wb_section *section;
    TRY(wb_volumes_create(&options, &index));
    TRY(wb_volumes_build(index, &(wb_volumes){t->planes, t->ends, 20}, t->priorities));
    TRY(wb_section_create(index, &t->volumes, t->priorities, 100, &section));
    uint64_t sum = 0;
    for (int adding = 1; adding >= 0; adding--) {
        if (section)
            (adding ? wb_section_add : wb_section_remove)(section);
        for (bool is_done = !section; !is_done;)
            TRY(wb_volumes_step(index, &is_done));
        for (uint64_t i = 0, seed = 1; i < 100; i++)
            sum = 31 * sum + wb_volumes_find_one(index, town_point(t, &seed));
    }
    assert_int_equal(wb_section_destroy(section), WB_OK);
    wb_volumes_destroy(index);
    return sum;
}

static uint64_t raycast(wb_options common) {
    const town *t = small_town(3);
    wb_raycaster *caster;
    wb_hit hit;
    TRY(wb_raycast_create(&common, &caster));
    TRY(wb_raycast_build(caster, &t->volumes));
    TRY(wb_raycast_cast(caster, &(wb_ray){town_point(t, &(uint64_t){1}), 0, {1, 1, 1}, INFINITY}, 1,
                        1, &hit));
    wb_raycast_destroy(caster);
    return hit.volume;
}

static uint64_t portals(wb_options common) {
    static soup s;
    soup_make(&s, 4);
    wb_portal_finder *finder;
    TRY(wb_portals_create(&common, &finder));
    TRY(wb_portals_build(finder, s.portals, s.count));
    TRY(wb_portals_frame(finder, &s.view, &(wb_portal_images){s.depths, numbers, s.stride, 0}));
    wb_portals_destroy(finder);
    return digest(numbers, sizeof *numbers * s.view.width * s.view.height);
}

typedef struct trial {
    const char *spec;
    uint64_t (*run)(wb_options common);
} trial;

static void each_allocation_may_fail(void **state) {
    const trial *t = *state;
    const kernel_set set = kernels_of(t->spec, 0);
    for (size_t k = 0; k < set.count; k++) {
        if (set.kernels[k] !=
            wb_find_kernel(wb_builtin_kernels(), t->spec, set.kernels[k]->name, WB_ISA_AVX512))
            continue;
        uint64_t right = 0;
        for (size_t failing = 0, needed = 0; failing <= needed; failing++) {
            ledger book = {.failing = failing};
            refusals = 0;
            const uint64_t found = t->run((wb_options){nullptr, set.kernels[k], wb_isa_default(), 2,
                                                       .allocator = counted_allocator(&book)});
            right = failing ? right : found;
            needed = failing ? needed : book.allocations;
            if (found != right || refusals != (failing > 0) || book.bytes_held)
                fail_msg("%s, failing allocation %zu: %zu refusals, %zu bytes held, %s answer",
                         set.kernels[k]->name, failing, refusals, book.bytes_held,
                         found == right ? "the same" : "another");
        }
    }
}

int main(void) {
#define TRIAL(spec)                                                                                \
    {                                                                                              \
        #spec, each_allocation_may_fail, .initial_state = &(trial) {                               \
            #spec, spec                                                                            \
        }                                                                                          \
    }
    const struct CMUnitTest tests[] = {
        TRIAL(label), TRIAL(compartments), TRIAL(bubbles), TRIAL(autotile), TRIAL(neighbors),
        TRIAL(hull),  TRIAL(decompose),    TRIAL(volumes), TRIAL(raycast),  TRIAL(portals)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
