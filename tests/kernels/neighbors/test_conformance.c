/* Every kernel against the contract, on the inputs that other libraries are known to get wrong. */
#include "support/library.h"
#include "trial.h"

#include <float.h>

static wb_vec2 in_square(float half, uint64_t *seed) {
    const float x = half * signed_share(seed);
    return (wb_vec2){x, half * signed_share(seed)};
}

static wb_vec2 round_the_origin(size_t, uint64_t *seed) {
    return in_square(5, seed);
}

/* Units coincide, tie, mirror each other across zero, and lie exactly at radii of 1 and 5. */
static wb_vec2 on_a_lattice(size_t unit, uint64_t *seed) {
    const wb_vec2 at = round_the_origin(unit, seed);
    return (wb_vec2){truncf(at.x), truncf(at.y)};
}

/* Whole powers of two apart, as the strides of keys are. */
static wb_vec2 a_stride_apart(size_t unit, uint64_t *seed) {
    const wb_vec2 at = in_square(1, seed);
    const float stride = ldexpf(unit % 4 < 2 ? 1 : -1, (int)(unit / 4 % 24));
    return unit % 2 ? (wb_vec2){at.x + stride, at.y} : (wb_vec2){at.x, at.y + stride};
}

/* Floats are 64 apart there. */
static wb_vec2 near_a_billion(size_t unit, uint64_t *seed) {
    const wb_vec2 at = in_square(400, seed);
    return (wb_vec2){at.x + (unit % 2 ? 1e9F : -1e9F), at.y + (unit % 3 ? 1e9F : 0)};
}

/* Where the spacing of floats is about a cell. */
static wb_vec2 at_coarse_places(size_t unit, uint64_t *seed) {
    const wb_vec2 at = in_square(3, seed);
    const float place = ldexpf(1.002F, 19 + (int)(unit % 7));
    return (wb_vec2){at.x + place, at.y - place};
}

static wb_vec2 of_any_size(size_t unit, uint64_t *seed) {
    static const float sizes[] = {0, 1e-44F, 1e-23F, 1e-19F, 1, 1e19F, 1e30F, FLT_MAX};
    return in_square(sizes[unit % COUNT_OF(sizes)], seed);
}

static wb_vec2 on_a_line(size_t, uint64_t *seed) {
    return (wb_vec2){-3, 40 * signed_share(seed)};
}

static wb_vec2 in_one_spot(size_t, uint64_t *) {
    return (wb_vec2){2.5F, -0.0F};
}

static wb_vec2 in_a_pile(size_t unit, uint64_t *seed) {
    return in_square(unit % 10 ? 0.01F : 3, seed);
}

static wb_vec2 widely_with_a_pile(size_t unit, uint64_t *seed) {
    return in_square(unit % 40 ? 50 : 0.5F, seed);
}

static wb_vec2 on_islands(size_t unit, uint64_t *seed) {
    const wb_vec2 at = in_square(15, seed);
    return (wb_vec2){at.x + (float)(unit % 5) * 7e3F - 1e4F, at.y - (float)(unit % 3) * 1e5F};
}

/* A kernel's variants come one after another, and must give the same bytes. */
static void try_kernels(const trial *t, size_t every, const char *only) {
    const kernel_set set = kernels_of("neighbors", 0);
    uint64_t hash = 0;
    for (size_t k = 0; k < set.count; k++) {
        const wb_kernel *kernel = set.kernels[k];
        if (only ? !strstr(only, kernel->name) : t->count > 20 && strcmp(kernel->name, "auto") == 0)
            continue;
        ledger book = {};
        wb_options options = wb_default_options();
        options.descriptor = kernel;
        options.allocator = counted_allocator(&book);
        for (options.threads = 1; options.threads <= (only && kernel->threading ? 3 : 1);
             options.threads += 2) {
            wb_neighbors *index;
            assert_int_equal(wb_neighbors_create(&options, &index), WB_OK);
            const uint64_t own = trial_run(t, index, every);
            if (kernel->isa != WB_ISA_BASELINE || options.threads > 1)
                assert_int_equal(own, hash);
            hash = own;
            wb_neighbors_destroy(index);
        }
        assert_int_equal(book.bytes_held, 0);
    }
}

static void awkward_places_and_radii(void **) {
    static placer *const placers[] = {round_the_origin, on_a_lattice,     a_stride_apart,
                                      near_a_billion,   at_coarse_places, of_any_size,
                                      on_a_line,        in_one_spot,      in_a_pile};
    static const float radii[] = {0, 1e-22F, 0.3F, 1, 5, 64, 100, 3e9F, 1.5e19F, 1e36F};
    uint64_t seed = 1;
    for (size_t p = 0; p < COUNT_OF(placers); p++) {
        for (size_t r = 0; r < 2 * COUNT_OF(radii); r++) {
            const size_t count = test_random(&seed) % 4 ? 150 + test_random(&seed) % 100
                                                        : 1 + test_random(&seed) % 20;
            const float radius = radii[r / 2];
            trial t =
                trial_new(count, placers[p], radius, r % 2 ? fmaxf(radius / 2, 0.5F) : 0, &seed);
            try_kernels(&t, 1, nullptr);
            trial_free(&t);
        }
    }
}

static void many_units_give_one_order_on_any_threads(void **) {
    uint64_t seed = 2;
    for (int i = 0; i < 2; i++) {
        trial t = trial_new(26000, i ? on_islands : widely_with_a_pile, 0.7F, i ? 0.2F : 0, &seed);
        try_kernels(&t, 173, "grid simd");
        trial_free(&t);
    }
}

/* The odd units are one team, and the even ones another. */
static wb_vec2 in_two_camps(size_t unit, uint64_t *seed) {
    const wb_vec2 at = in_square(40, seed);
    return (wb_vec2){truncf(at.x) + (unit % 2 ? 100.0F : 0), at.y * (float)(unit % 3)};
}

static wb_vec2 in_two_piles(size_t unit, uint64_t *seed) {
    const wb_vec2 at = in_square(0.01F, seed);
    return (wb_vec2){at.x + (unit % 2 ? 0.3F : 0), at.y};
}

static void enemies_beyond_many_friends(void **) {
    static placer *const placers[] = {in_two_camps, in_two_piles, of_any_size, in_one_spot};
    uint64_t seed = 3;
    for (size_t p = 0; p < COUNT_OF(placers); p++) {
        trial t = trial_new(p ? 1501 : 9001, placers[p], 0.5F, p ? 0 : 0.1F, &seed);
        t.range = INFINITY;
        for (size_t i = 0; i < t.count; i++)
            t.teams[i] = i % 2;
        try_kernels(&t, 29, "simd");
        trial_free(&t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(awkward_places_and_radii),
        cmocka_unit_test(many_units_give_one_order_on_any_threads),
        cmocka_unit_test(enemies_beyond_many_friends),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
