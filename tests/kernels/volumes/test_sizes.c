/* Small rooms beside volumes that are hundreds of times their size, streamed in every order. The
 * truth is a comparison of coordinates, as all the volumes are boxes. */
#include "kernels/volumes/town.h"

constexpr uint32_t ROOMS = 600;
constexpr uint32_t VOLUMES = ROOMS + 2;

/* The rooms, then outdoors, which is 800 wide, and then a cube of 2,000. */
static wb_box box_of(uint32_t volume) {
    if (volume == ROOMS)
        return (wb_box){{-400, -400, -5}, {400, 400, 95}};
    if (volume > ROOMS)
        return (wb_box){{-1000, -1000, -1000}, {1000, 1000, 1000}};
    const uint32_t row = volume / 20 % 10;
    const uint32_t storey = volume / 200;
    const wb_point3 low = {4.0 * (volume % 20) - 30, 5.0 * row, 3.0 * storey};
    return (wb_box){low, wb_plus(low, (wb_point3){4, 4.5, 3})};
}

static const uint32_t SECTION_ENDS[] = {ROOMS, ROOMS + 1, VOLUMES};

static uint32_t section_of(uint32_t volume) {
    return volume < ROOMS ? 0 : volume - ROOMS + 1;
}

static wb_section *make_section(wb_volume_index *index, uint32_t number,
                                const int32_t *priority_of_section) {
    static wb_plane planes[6 * ROOMS];
    static uint32_t ends[ROOMS];
    static int32_t priorities[ROOMS];
    const uint32_t first = wb_start_of(SECTION_ENDS, number);
    const uint32_t count = SECTION_ENDS[number] - first;
    for (uint32_t i = 0; i < count; i++) {
        const wb_box b = box_of(first + i);
        memcpy(planes + 6 * i,
               (wb_plane[]){BOX(b.low.x, b.low.y, b.low.z, b.high.x, b.high.y, b.high.z)},
               6 * sizeof *planes);
        ends[i] = 6 * i + 6;
        priorities[i] = priority_of_section[number];
    }
    wb_section *section;
    assert_int_equal(wb_section_create(index, &(wb_volumes){planes, ends, count}, priorities,
                                       first + 1, &section),
                     WB_OK);
    return section;
}

static uint32_t count_steps(wb_volume_index *index) {
    uint32_t steps = 0;
    for (bool is_done = false; !is_done; steps++)
        assert_int_equal(wb_volumes_step(index, &is_done), WB_OK);
    return steps;
}

static uint32_t owner_of(wb_vec3 p, unsigned sections_in, const int32_t *priorities) {
    uint32_t id = WB_OUTSIDE;
    for (uint32_t i = 0; i < VOLUMES; i++) {
        const wb_box b = box_of(i);
        if (sections_in >> section_of(i) & 1 && p.x >= b.low.x && p.x < b.high.x &&
            p.y >= b.low.y && p.y < b.high.y && p.z >= b.low.z && p.z < b.high.z &&
            (id == WB_OUTSIDE || priorities[section_of(i)] > priorities[section_of(id - 1)]))
            id = i + 1;
    }
    return id;
}

static void assert_owners(const wb_volume_index *index, unsigned sections_in,
                          const int32_t *priorities, uint64_t *seed) {
    constexpr int POINTS = 600;
    wb_vec3 points[POINTS];
    uint32_t ids[POINTS];
    for (int i = 0; i < POINTS; i++) {
        const double reach = (double[]){12, 60, 450, 1100}[i % 4];
        points[i].x = (float)round(reach * test_share(seed));
        points[i].y = (float)(reach * test_share(seed));
        points[i].z = (float)round(reach * test_share(seed) / (1 + i % 3 * 4));
    }
    assert_int_equal(wb_volumes_find(index, points, POINTS, ids), WB_OK);
    for (int i = 0; i < POINTS; i++) {
        assert_int_equal(ids[i], owner_of(points[i], sections_in, priorities));
        assert_int_equal(wb_volumes_find_one(index, points[i]), ids[i]);
    }
}

static void steps_and_memory_follow_the_count_of_volumes(void **) {
    static const uint32_t orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                         {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    static const int32_t priorities[][3] = {{0, 0, 0}, {1, -1, -2}, {-3, 5, 0}};
    uint64_t seed = 1;
    for (size_t trial = 0; trial < COUNT_OF(orders) * COUNT_OF(priorities); trial++) {
        const uint32_t *order = orders[trial % COUNT_OF(orders)];
        const int32_t *priority = priorities[trial / COUNT_OF(orders)];
        ledger book = {};
        wb_volumes_options options = wb_volumes_default_options();
        options.common.allocator = counted_allocator(&book);
        wb_volume_index *index;
        assert_int_equal(wb_volumes_create(&options, &index), WB_OK);
        wb_section *sections[3];
        unsigned sections_in = 0;
        uint32_t steps = 0;
        for (int i = 0; i < 3; i++) {
            wb_section_add(sections[i] = make_section(index, order[i], priority));
            steps += count_steps(index);
            assert_owners(index, sections_in |= 1U << order[i], priority, &seed);
        }
        assert_in_range(steps, 3, 200);
        assert_in_range(book.most_bytes_held, 1, 20'000'000);
        wb_volume_buffers buffers;
        assert_int_equal(wb_volumes_layered_buffers(index, &buffers), WB_OK);
        assert_int_equal(wb_volumes_buffers(index, &buffers),
                         buffers.layers ? WB_UNSUPPORTED : WB_OK);
        for (int i = 0; i < 3; i++) {
            wb_section_remove(sections[i]);
            assert_in_range(count_steps(index), 1, 200);
            assert_int_equal(wb_section_destroy(sections[i]), WB_OK);
            assert_owners(index, sections_in &= ~(1U << order[i]), priority, &seed);
        }
        wb_volumes_destroy(index);
        assert_int_equal(book.bytes_held, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_and_memory_follow_the_count_of_volumes)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
