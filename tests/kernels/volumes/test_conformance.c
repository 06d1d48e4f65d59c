/* Every kernel, the buffers and streaming, against the words of the header. */
#include "kernels/volumes/town.h"

constexpr int POINTS = 1203;
constexpr int SECTIONS = 8;

static town t;
static wb_vec3 points[POINTS];

static wb_volumes_options options_for(const wb_kernel *kernel, ledger *book) {
    wb_volumes_options options = wb_volumes_default_options();
    options.common.descriptor = kernel;
    options.common.allocator = counted_allocator(book);
    return options;
}

static float part_of(double value) {
    return fabs(value) < 0x1p-30 ? 0 : (float)value;
}

static bool is_inside(wb_plane given, wb_vec3 p) {
    const wb_plane plane = wb_unit_plane(given);
    const wb_vec3 n = {part_of(plane.normal.x), part_of(plane.normal.y), part_of(plane.normal.z)};
    const float height = (n.x * p.x + n.y * p.y) + n.z * p.z;
    return height < (float)plane.offset ||
           (height == (float)plane.offset && (n.x != 0   ? n.x
                                              : n.y != 0 ? n.y
                                                         : n.z) < 0);
}

/* Among the sections that are in, by their bits. */
static uint32_t owner_of(wb_vec3 p, unsigned sections) {
    uint32_t best = WB_OUTSIDE;
    for (uint32_t i = 0; i < t.volumes.count; i++) {
        bool holds = sections >> (i * SECTIONS / t.volumes.count) & 1;
        for (uint32_t k = wb_start_of(t.ends, i); holds && k < t.ends[i]; k++)
            holds = is_inside(t.planes[k], p);
        best = holds && (!best || t.priorities[i] > t.priorities[best - 1]) ? i + 1 : best;
    }
    return best;
}

static void make_world(uint32_t count, int style, uint64_t *seed) {
    town_make(&t, count, style, seed);
    for (size_t i = 0; i < POINTS; i++)
        points[i] = i % 400 > 300 ? (wb_vec3){points[i - 1].x + (float)t.unit / 64, points[i - 1].y,
                                              points[i - 1].z}
                                  : town_point(&t, seed);
    points[5].x = NAN;
    points[6].y = -INFINITY;
    points[7].z = 3e38F;
    points[8] = (wb_vec3){-1e-45F, -0.0F, 1e-45F};
}

/* As a shader would. */
static uint32_t read_buffers(const wb_volume_buffers *b, wb_vec3 p) {
    const float at[] = {p.x, p.y, p.z};
    int32_t cell[3];
    uint32_t c[3];
    for (int axis = 0; axis < 3; axis++) {
        cell[axis] = (int32_t)fmin(fmax(floor((double)at[axis] / b->cell_size[axis]), -2e9), 2e9);
        c[axis] = (uint32_t)cell[axis] - (uint32_t)b->origin[axis];
    }
    uint32_t link = 0;
    if (c[0] < b->extent[0] && c[1] < b->extent[1] && c[2] < b->extent[2]) {
        link = b->dense[(c[2] * b->extent[1] + c[1]) * b->extent[0] + c[0]];
    } else if (b->slot_count) {
        uint32_t slot = wb_cell_hash(cell) >> b->slot_shift;
        while (b->slots[slot].link && memcmp(b->slots[slot].cell, cell, sizeof cell) != 0)
            slot = (slot + 1) % b->slot_count;
        link = b->slots[slot].link;
    }
    while (link & WB_NODE_BIT) {
        assert_true((link & ~WB_NODE_BIT) < b->quad_count);
        const wb_node node = b->quads[link & ~WB_NODE_BIT].node;
        const float *n = b->quads[node.normal].normal;
        link = (n[0] * p.x + n[1] * p.y) + n[2] * p.z < node.offset ? node.below : node.above;
    }
    return link;
}

static void assert_answers(const wb_volume_index *index, const uint32_t *right) {
    uint32_t ids[POINTS];
    assert_int_equal(wb_volumes_find(index, points, POINTS, ids), WB_OK);
    wb_volume_buffers buffers;
    const bool has_buffers = wb_volumes_buffers(index, &buffers) == WB_OK;
    for (size_t i = 0; i < POINTS; i++) {
        if (ids[i] != right[i])
            fail_msg("point %zu (%.9g, %.9g, %.9g) is in %u, not %u", i, points[i].x, points[i].y,
                     points[i].z, right[i], ids[i]);
        if (i % 8 == 0)
            assert_int_equal(wb_volumes_find_one(index, points[i]), right[i]);
        if (has_buffers)
            assert_int_equal(read_buffers(&buffers, points[i]), right[i]);
    }
}

static const uint32_t *owners(unsigned sections) {
    static uint32_t right[POINTS];
    for (size_t i = 0; i < POINTS; i++)
        right[i] = owner_of(points[i], sections);
    return right;
}

static void every_kernel_agrees_with_the_header(void **) {
    const kernel_set set = kernels_of("volumes", 0);
    uint64_t seed = 1;
    for (int trial = 0; trial < 4 * TOWN_STYLES; trial++) {
        make_world((uint32_t[]){1, 9, 60, MOST_VOLUMES}[trial / TOWN_STYLES], trial % TOWN_STYLES,
                   &seed);
        const uint32_t *right = owners(~0U);
        for (size_t k = 0; k < set.count; k++) {
            ledger book = {};
            const wb_volumes_options options = options_for(set.kernels[k], &book);
            wb_volume_index *index;
            assert_int_equal(wb_volumes_create(&options, &index), WB_OK);
            assert_int_equal(wb_volumes_find_one(index, points[0]), WB_OUTSIDE);
            assert_int_equal(wb_volumes_build(index, &t.volumes, t.priorities), WB_OK);
            const size_t allocations = book.allocations;
            assert_int_equal(wb_volumes_build(index, &t.volumes, t.priorities), WB_OK);
            assert_answers(index, right);
            assert_int_equal(book.allocations, allocations);
            wb_volumes_destroy(index);
            assert_int_equal(book.bytes_held, 0);
        }
    }
}

static void eight_rooms_at_a_corner_share_three_planes(void **) {
    wb_plane planes[48];
    uint32_t ends[8];
    for (uint32_t i = 0; i < 8; i++) {
        const wb_point3 at = {(i & 1) * 9.0 - 7, (i >> 1 & 1) * 9.0 - 7, (i >> 2) * 9.0 - 7};
        memcpy(planes + 6 * i, (wb_plane[]){BOX(at.x, at.y, at.z, at.x + 9, at.y + 9, at.z + 9)},
               6 * sizeof *planes);
        ends[i] = 6 * i + 6;
    }
    wb_volumes_options options = wb_volumes_default_options();
    options.cell_size = 4;
    options.common.threads = 3;
    wb_volume_index *index;
    wb_volume_buffers b;
    assert_int_equal(wb_volumes_create(&options, &index), WB_OK);
    assert_int_equal(wb_volumes_build(index, &(wb_volumes){planes, ends, 8}, nullptr), WB_OK);
    assert_int_equal(wb_volumes_buffers(index, &b), WB_OK);
    uint32_t depth = 0;
    for (uint32_t link = b.dense[(2 * b.extent[1] + 2) * b.extent[0] + 2]; link & WB_NODE_BIT;
         depth++)
        link = b.quads[link & ~WB_NODE_BIT].node.below;
    assert_int_equal(depth, 3);
    static wb_vec3 many[7001];
    static uint32_t ids[COUNT_OF(many)];
    for (uint32_t i = 0; i < COUNT_OF(many); i++)
        many[i] = (wb_vec3){(float)(1 + i % 2), (float)(1 + i / 2 % 2), (float)(1 + i / 4 % 2)};
    assert_int_equal(wb_volumes_find(index, many, COUNT_OF(many), ids), WB_OK);
    for (uint32_t i = 0; i < COUNT_OF(many); i++)
        assert_int_equal(ids[i], i % 8 + 1);

    assert_int_equal(wb_volumes_build(index, &(wb_volumes){planes, (uint32_t[]){5}, 1}, nullptr),
                     WB_UNBOUNDED);
    assert_int_equal(wb_volumes_find_one(index, many[0]), WB_OUTSIDE);
    planes[0].offset = NAN;
    assert_int_equal(wb_volumes_build(index, &(wb_volumes){planes, ends, 8}, nullptr),
                     WB_NOT_FINITE);
    wb_volumes_destroy(index);
}

static wb_status make_section(wb_volume_index *index, uint32_t number, wb_section **section) {
    const uint32_t size = (uint32_t)t.volumes.count / SECTIONS;
    const uint32_t start = wb_start_of(t.ends, number * size);
    uint32_t ends[MOST_VOLUMES];
    for (uint32_t i = 0; i < size; i++)
        ends[i] = t.ends[number * size + i] - start;
    return wb_section_create(index, &(wb_volumes){t.planes + start, ends, size},
                             t.priorities + number * size, number * size + 1, section);
}

/* A step that runs out of memory is tried again. */
static void finish(wb_volume_index *index) {
    for (bool is_done = false; !is_done;) {
        const wb_status status = wb_volumes_step(index, &is_done);
        assert_true(status == WB_OK || status == WB_OUT_OF_MEMORY);
    }
}

static void clear_away(wb_volume_index *index, wb_section **sections) {
    for (size_t i = 0; index && i < SECTIONS; i++) {
        wb_section_remove(sections[i]);
        finish(index);
        assert_int_equal(wb_section_destroy(sections[i]), WB_OK);
    }
    wb_volumes_destroy(index);
}

static void streaming_ends_as_a_fresh_build(void **) {
    uint64_t seed = 2;
    for (int trial = 0; trial < 2 * TOWN_STYLES; trial++) {
        make_world(12 * SECTIONS, trial % TOWN_STYLES, &seed);
        ledger book = {};
        wb_volumes_options options = options_for(nullptr, &book);
        options.cells_per_step = 3;
        options.cell_size = trial % TOWN_STYLES == 2 ? 4096 : 0;
        options.bounds = trial % 2 ? (wb_box){{-4, -4, -4}, {9, 9, 9}} : options.bounds;
        wb_volume_index *index;
        assert_int_equal(wb_volumes_create(&options, &index), WB_OK);
        const unsigned built = trial >= TOWN_STYLES;
        assert_int_equal(
            wb_volumes_build(index, &(wb_volumes){t.planes, t.ends, 12 * built}, t.priorities),
            WB_OK);
        wb_section *sections[SECTIONS] = {};
        for (uint32_t i = built; i < SECTIONS; i++)
            assert_int_equal(make_section(index, i, &sections[i]), WB_OK);
        assert_int_equal(wb_volumes_build(index, &t.volumes, nullptr), WB_INVALID_ARGUMENT);
        unsigned wanted = built;
        for (int change = 1; change <= 40; change++) {
            const uint32_t i = built + test_random(&seed) % (SECTIONS - built);
            ((wanted ^= 1U << i) >> i & 1 ? wb_section_add : wb_section_remove)(sections[i]);
            bool is_done;
            for (uint32_t steps = test_random(&seed) % 20; steps > 0; steps--)
                assert_int_equal(wb_volumes_step(index, &is_done), WB_OK);
            if (change % 10)
                continue;
            finish(index);
            assert_answers(index, owners(wanted));
            if (wanted >> i & 1)
                assert_int_equal(wb_section_destroy(sections[i]), WB_INVALID_ARGUMENT);
        }
        clear_away(index, sections);
        assert_int_equal(book.bytes_held, 0);
    }
}

static void streaming_reuses_its_memory(void **) {
    uint64_t seed = 3;
    make_world(MOST_VOLUMES, 1, &seed);
    wb_volume_index *index;
    wb_section *sections[SECTIONS];
    assert_int_equal(wb_volumes_create(nullptr, &index), WB_OK);
    for (uint32_t i = 0; i < SECTIONS; i++)
        assert_int_equal(make_section(index, i, &sections[i]), WB_OK);
    wb_volume_buffers after[6];
    for (size_t round = 0; round < COUNT_OF(after); round++) {
        for (uint32_t i = 0; i < 2 * SECTIONS; i++) {
            (i < SECTIONS ? wb_section_add : wb_section_remove)(sections[i % SECTIONS]);
            finish(index);
        }
        assert_int_equal(wb_volumes_buffers(index, &after[round]), WB_OK);
    }
    assert_int_equal(after[5].quad_count, after[0].quad_count);
    clear_away(index, sections);
}

static void each_allocation_may_fail(void **) {
    uint64_t seed = 4;
    make_world(4 * SECTIONS, 3, &seed);
    const uint32_t *right = owners(3);
    bool reached = true;
    for (size_t failing = 1; reached; failing++) {
        ledger book = {.failing = failing};
        const wb_volumes_options options = options_for(nullptr, &book);
        wb_volume_index *index;
        wb_section *sections[SECTIONS] = {};
        wb_status status = wb_volumes_create(&options, &index);
        status = status ? status
                        : wb_volumes_build(index, &(wb_volumes){t.planes, t.ends, 4}, t.priorities);
        status = status ? status : make_section(index, 1, sections);
        wb_section_add(sections[0]);
        if (status == WB_OK) {
            finish(index);
            assert_answers(index, right);
        } else {
            assert_int_equal(status, WB_OUT_OF_MEMORY);
        }
        reached = book.allocations >= failing;
        clear_away(index, sections);
        assert_int_equal(book.bytes_held, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_agrees_with_the_header),
        cmocka_unit_test(eight_rooms_at_a_corner_share_three_planes),
        cmocka_unit_test(streaming_ends_as_a_fresh_build),
        cmocka_unit_test(streaming_reuses_its_memory),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
