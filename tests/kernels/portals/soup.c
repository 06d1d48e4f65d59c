#include "kernels/portals/soup.h"

static double whole_near_0(uint64_t *seed, uint32_t most) {
    return (double)(test_random(seed) % (2 * most + 1)) - most;
}

static wb_point3 any_point(uint64_t *seed, uint32_t most, bool is_whole) {
    double parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = whole_near_0(seed, most) + (is_whole ? 0 : test_normal(seed));
    return (wb_point3){parts[0], parts[1], parts[2]};
}

static wb_portal any_portal(uint64_t *seed, uint32_t volumes, bool is_whole) {
    const wb_point3 middle = any_point(seed, 6, is_whole);
    const uint32_t size = test_random(seed) % 3 ? 3 : 40;
    const bool is_upright = test_random(seed) % 2;
    const wb_point3 u =
        is_upright ? (wb_point3){0, whole_near_0(seed, size), 0} : any_point(seed, size, is_whole);
    const wb_point3 v = is_upright ? (wb_point3){0, 0, size} : any_point(seed, size, is_whole);
    const bool is_triangle = test_random(seed) % 8 == 0;
    wb_portal p = {.entry = test_random(seed) % volumes * 0x10000001};
    p.exit = test_random(seed) % volumes * 0x10000001;
    p.is_open = test_random(seed) % 8;
    p.mask = test_random(seed) % 4 ? 0 : test_random(seed) * UINT64_C(0x9E3779B97F4A7C15);
    for (int i = 0; i < 4; i++) {
        const wb_point3 c =
            wb_plus(middle, wb_plus(wb_times(u, i == 1 || (i == 2 && !is_triangle) ? 1 : -1),
                                    wb_times(v, i < 2 ? -1 : 1)));
        p.corners[i] = (wb_vec3){(float)c.x, (float)c.y, (float)c.z};
    }
    return p;
}

void soup_make(soup *s, uint64_t seed) {
    const bool is_whole = seed % 2;
    const bool is_rough = seed % 3 == 0;
    const uint32_t volumes = 2 + (uint32_t)(seed % 11);
    s->count = test_random(&seed) % (test_random(&seed) % 2 ? 20 : MOST_PORTALS);
    for (size_t i = 0; i < s->count; i++)
        s->portals[i] = any_portal(&seed, volumes, is_whole);
    const wb_point3 eye = any_point(&seed, 5, is_whole);
    const wb_point3 ahead = is_whole ? (wb_point3){1, 0, 0} : any_point(&seed, 1, false);
    const uint32_t width = test_random(&seed) % 150;
    const uint32_t height = test_random(&seed) % 100;
    s->view = test_random(&seed) % 4
                  ? wb_perspective_view(eye, ahead, (wb_point3){0, 0, 1}, 0.5, width, height)
                  : wb_orthographic_view(eye, ahead, (wb_point3){0, 0, 1}, 4, width, height);
    s->stride = width + test_random(&seed) % 10;
    const float distance = (float)(test_random(&seed) % 16);
    const float odd[] = {NAN, -NAN, INFINITY, -INFINITY, 0, -1};
    for (size_t i = 0; i < s->stride * height; i++) {
        const float own =
            is_rough ? (float)(test_random(&seed) % 12) : distance + (float)(i % s->stride >> 4);
        s->depths[i] = test_random(&seed) % 3000 == 0 ? odd[i % COUNT_OF(odd)]
                       : s->view.is_reversed          ? 1 / own
                                                      : own;
    }
}

wb_portal_finder *finder_for(const wb_kernel *kernel, ledger *book) {
    wb_options options = wb_default_options();
    options.descriptor = kernel;
    options.kernel = "reference";
    options.threads = 3;
    options.allocator = counted_allocator(book);
    wb_portal_finder *finder;
    return wb_portals_create(&options, &finder) == WB_OK ? finder : nullptr;
}

void assert_resolves_soups(const wb_kernel *kernel, uint64_t count) {
    static soup s;
    static uint32_t ids[2][MOST_PIXELS];
    ledger book = {};
    wb_portal_finder *finders[] = {finder_for(nullptr, &book), finder_for(kernel, &book)};
    size_t moved = 0;
    for (uint64_t seed = 0; seed < count; seed++) {
        soup_make(&s, seed);
        memset(ids, 0xDB, sizeof ids);
        for (int i = 0; i < 2; i++) {
            assert_int_equal(wb_portals_build(finders[i], s.portals, s.count), WB_OK);
            assert_int_equal(wb_portals_frame(finders[i], &s.view,
                                              &(wb_portal_images){s.depths, ids[i], s.stride,
                                                                  s.view.width + seed % 2}),
                             WB_OK);
        }
        for (size_t i = 0; i < MOST_PIXELS; i++) {
            if (ids[0][i] != ids[1][i])
                fail_msg("%s, seed %d, pixel %zu: %x, not %x", kernel->name, (int)seed, i,
                         ids[1][i], ids[0][i]);
            moved += ids[0][i] != 0 && ids[0][i] != 0xDBDBDBDB;
        }
    }
    assert_true(moved > 300 * count);
    wb_portals_destroy(finders[0]);
    wb_portals_destroy(finders[1]);
    assert_int_equal(book.bytes_held, 0);
}
