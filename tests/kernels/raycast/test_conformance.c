/* Every kernel on rays whose hits are known, and against the reference on awkward ones. */
#include "kernels/volumes/town.h"

#include <worldbench/raycast.h>

constexpr int RAYS = 1500;

static wb_status make_caster(const wb_kernel *kernel, const wb_volumes *volumes, ledger *book,
                             wb_raycaster **caster) {
    wb_options options = wb_default_options();
    options.descriptor = kernel;
    options.threads = 3;
    options.allocator = counted_allocator(book);
    const wb_status status = wb_raycast_create(&options, caster);
    return status ? status : wb_raycast_build(*caster, volumes);
}

static void cast_with(const wb_kernel *kernel, const wb_volumes *volumes, const wb_ray *rays,
                      size_t count, float snap, wb_hit *hits) {
    ledger book = {};
    wb_raycaster *caster;
    assert_int_equal(make_caster(kernel, volumes, &book, &caster), WB_OK);
    /* The first tenth go one by one. */
    for (size_t i = 0; i <= count / 10; i++)
        assert_int_equal(
            wb_raycast_cast(caster, rays + i, i < count / 10 ? 1 : count - i, snap, hits + i),
            WB_OK);
    wb_raycast_destroy(caster);
    assert_int_equal(book.bytes_held, 0);
}

static void assert_all_give(const wb_volumes *volumes, const wb_ray *rays, size_t count, float snap,
                            const wb_hit *right) {
    const kernel_set set = kernels_of("raycast", 0);
    for (size_t k = 0; k < set.count; k++) {
        static wb_hit hits[RAYS];
        cast_with(set.kernels[k], volumes, rays, count, snap, hits);
        for (size_t i = 0; i < count; i++)
            if (memcmp((const char *)&hits[i], (const char *)&right[i], sizeof *hits) != 0)
                fail_msg(
                    "%s, ray %zu: side %u of %u at %.9g (%g, %g, %g), not side %u of %u at %.9g",
                    set.kernels[k]->name, i, hits[i].side, hits[i].volume, hits[i].t,
                    hits[i].point.x, hits[i].point.y, hits[i].point.z, right[i].side,
                    right[i].volume, right[i].t);
    }
}

/* Two rooms share the wall x = 4. The third has a crate inside. */
static void assert_hit(wb_vec3 origin, wb_vec3 direction, float end, float snap, wb_hit right) {
    static const wb_plane planes[] = {BOX(0, 0, 0, 4, 4, 4), BOX(4, 0, 0, 8, 4, 4),
                                      BOX(0, 8, 0, 8, 16, 4), BOX(4, 9, 0, 5, 11, 2)};
    assert_all_give(&(wb_volumes){planes, (uint32_t[]){6, 12, 18, 24}, 4},
                    &(wb_ray){origin, 0, direction, end}, 1, snap, &right);
}

#define V(...) ((wb_vec3){__VA_ARGS__})
#define HIT(volume, side, t, x, y, z, leaves, snap)                                                \
    ((wb_hit){volume, side, t, {x, y, z}, leaves, snap, 0})
static const wb_hit MISS = {};

static void from_inside_and_outside(void **) {
    assert_hit(V(-2, 1, 1), V(2, 0, 0), INFINITY, 0, HIT(1, 0, 1, 0, 1, 1, false, 0));
    assert_hit(V(6, 1, 1), V(-1, 0, 0), 2, 0, HIT(2, 0, 2, 4, 1, 1, true, 0));
    assert_hit(V(6, 1, 1), V(-1, 0, 0), 1.9F, 0, MISS);
    assert_hit(V(1, 10, 1), V(1, 0, 0), INFINITY, 0, HIT(4, 0, 3, 4, 10, 1, false, 0));
    assert_hit(V(1, 1, 1), V(0, 0, 0), INFINITY, 0, MISS);
    assert_hit(V(1, NAN, 1), V(1, 0, 0), INFINITY, 0, MISS);
}

static void along_faces_through_edges_and_from_walls(void **) {
    assert_hit(V(4, -1, 1), V(0, 1, 0), 5, 0, HIT(2, 2, 1, 4, 0, 1, false, 0));
    assert_hit(V(-1, 1, 4), V(1, 0, 0), INFINITY, 0, MISS);
    assert_hit(V(-1, 1, 3), V(1, 0, 1), INFINITY, 0, HIT(1, 0, 1, 0, 1, 4, false, 0));
    assert_hit(V(3, 3, 3), V(1, 1, 1), INFINITY, 0, HIT(1, 1, 1, 4, 4, 4, true, 0));
    assert_hit(V(4, 1, 1), V(1, 0, 0), INFINITY, 0, HIT(2, 1, 4, 8, 1, 1, true, 0));
    assert_hit(V(4, 1, 1), V(-1, 0, 0), INFINITY, 0, HIT(1, 0, 4, 0, 1, 1, true, 0));
    assert_hit(V(0, 1, 1), V(-1, 0, 0), INFINITY, 0, MISS);
}

static void hits_snap_to_corners_before_edges(void **) {
    assert_hit(V(0.25F, 3.5F, 9), V(0, 0, -1), INFINITY, 0.6F,
               HIT(1, 5, 5, 0, 4, 4, false, WB_ON_CORNER));
    assert_hit(V(0.25F, 3.5F, 9), V(0, 0, -1), INFINITY, 0.55F,
               HIT(1, 5, 5, 0, 3.5F, 4, false, WB_ON_EDGE));
    assert_hit(V(0.25F, 3.5F, 9), V(0, 0, -1), INFINITY, 0.2F,
               HIT(1, 5, 5, 0.25F, 3.5F, 4, false, WB_ON_FACE));
}

/* The walls of a turned brush, as an editor gives them, meet at whole coordinates. */
static void a_snap_gives_the_corner_itself(void **) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 40; trial++) {
        const wb_point3 corner = {384, trial % 2 ? 0 : -1216, 128};
        const wb_point3 along = {1 + test_random(&seed) % 7, 1 + test_random(&seed) % 9, 0};
        const wb_point3 axes[] = {along, {-along.y, along.x, 0}, {0, 0, -1}};
        wb_plane planes[6];
        for (int i = 0; i < 6; i++) {
            const wb_point3 normal = wb_times(axes[i / 2], i % 2 ? 1 : -1);
            planes[i] = (wb_plane){normal, wb_dot(normal, corner) + i % 2 * 300};
        }
        const wb_point3 near = wb_plus(corner, wb_times(wb_plus(axes[0], axes[1]), 0.05));
        assert_all_give(&(wb_volumes){planes, (uint32_t[]){6}, 1},
                        &(wb_ray){{(float)near.x, (float)near.y, 200}, 0, {0, 0, -1}, INFINITY}, 1,
                        2, &HIT(1, 4, 72, 384, (float)corner.y, 128, false, WB_ON_CORNER));
    }
}

/* Two rooms share a wall, and a third starts flush with the second. */
static void going_on_from_a_hit_gives_every_wall(void **) {
    static const wb_plane planes[] = {BOX(0, 0, 0, 4, 4, 4), BOX(4, 0, 0, 8, 4, 4),
                                      BOX(4, 0, 0, 5, 2, 2)};
    const wb_ray ray = {{-1, 1, 1}, 0, {1, 0, 0}, INFINITY};
    const wb_hit right[] = {HIT(1, 0, 1, 0, 1, 1, false, 0),
                            HIT(1, 1, 5, 4, 1, 1, true, 0),
                            HIT(2, 0, 5, 4, 1, 1, false, 0),
                            HIT(3, 0, 5, 4, 1, 1, false, 0),
                            HIT(3, 1, 6, 5, 1, 1, true, 0),
                            HIT(2, 1, 9, 8, 1, 1, true, 0),
                            MISS};
    const kernel_set set = kernels_of("raycast", 0);
    for (size_t k = 0; k < set.count; k++) {
        ledger book = {};
        wb_raycaster *caster;
        assert_int_equal(make_caster(set.kernels[k],
                                     &(wb_volumes){planes, (uint32_t[]){6, 12, 18}, 3}, &book,
                                     &caster),
                         WB_OK);
        wb_hit hit = MISS;
        for (size_t i = 0; i < COUNT_OF(right); i++) {
            assert_int_equal(wb_raycast_next(caster, &ray, 0, &hit), WB_OK);
            assert_memory_equal(&hit, &right[i], sizeof hit);
        }
        hit.volume = 4;
        assert_int_equal(wb_raycast_next(caster, &ray, 0, &hit), WB_NOT_FOUND);
        wb_raycast_destroy(caster);
    }
}

static void every_kernel_agrees_with_the_reference(void **) {
    uint64_t seed = 1;
    size_t hit_count = 0;
    for (int trial = 0; trial < 3 * TOWN_STYLES; trial++) {
        static town t;
        static wb_ray rays[RAYS];
        static wb_hit right[RAYS];
        town_make(&t, (uint32_t[]){2, 30, MOST_VOLUMES}[trial / TOWN_STYLES], trial % TOWN_STYLES,
                  &seed);
        for (size_t i = 0; i < RAYS; i++) {
            const wb_vec3 from = town_point(&t, &seed);
            const wb_vec3 to = town_point(&t, &seed);
            const wb_vec3 way = {to.x - from.x, i % 3 ? to.y - from.y : 0,
                                 i % 5 ? to.z - from.z : -0.0F};
            const float back = i % 7 == 0 ? 4 : i % 31 == 0 ? 1e6F : 0;
            rays[i] =
                (wb_ray){{from.x - back * way.x, from.y - back * way.y, from.z - back * way.z},
                         i % 11 ? 0 : 0.5F,
                         way,
                         i % 13 ? INFINITY : 1};
        }
        const float snap = (float)(trial % 2 * t.unit / 4);
        cast_with(wb_find_kernel(wb_builtin_kernels(), "raycast", "reference", WB_ISA_BASELINE),
                  &t.volumes, rays, RAYS, snap, right);
        assert_all_give(&t.volumes, rays, RAYS, snap, right);
        for (size_t i = 0; i < RAYS; i++)
            hit_count += right[i].volume != WB_OUTSIDE;
    }
    assert_true(hit_count > RAYS * TOWN_STYLES);
}

static void each_allocation_may_fail(void **) {
    static town t;
    uint64_t seed = 2;
    town_make(&t, 40, 3, &seed);
    bool reached = true;
    for (size_t failing = 1; reached; failing++) {
        ledger book = {.failing = failing};
        wb_raycaster *caster;
        const wb_status status = make_caster(nullptr, &t.volumes, &book, &caster);
        reached = book.allocations >= failing;
        assert_int_equal(status, reached ? WB_OUT_OF_MEMORY : WB_OK);
        wb_hit hit = MISS;
        const wb_ray ray = {{0, 0, 0}, 0, {1, 1, 1}, INFINITY};
        assert_true(wb_raycast_cast(caster, &ray, 1, 0, &hit) == WB_OK || reached);
        assert_true(!reached || hit.volume == WB_OUTSIDE);
        wb_raycast_destroy(caster);
        assert_int_equal(book.bytes_held, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(from_inside_and_outside),
        cmocka_unit_test(along_faces_through_edges_and_from_walls),
        cmocka_unit_test(hits_snap_to_corners_before_edges),
        cmocka_unit_test(a_snap_gives_the_corner_itself),
        cmocka_unit_test(going_on_from_a_hit_gives_every_wall),
        cmocka_unit_test(every_kernel_agrees_with_the_reference),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
