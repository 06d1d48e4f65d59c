/* Each primitive against its definition, for every lane mask. Built once for each instruction set.
 */
#include "core/quads.h"
#include "support/testing.h"

static void check_masked(unsigned mask, const uint32_t *a, const uint32_t *b) {
    const wb_lanes first = wb_lanes_load(a);
    const size_t x = (size_t)mask * WB_LANES % 64;
    const uint64_t words[2] = {~((uint64_t)(~mask % (1U << WB_LANES)) << x), UINT64_MAX};
    const wb_lanes spread = wb_lanes_spread(a, mask);
    const wb_lanes kept = wb_lanes_keep(words, x, first);
    const wb_lanes numbered = wb_lanes_number(mask, first, wb_lanes_load(b));
    const wb_lanes compressed = wb_lanes_compress(mask, first);
    unsigned below = 0;
    for (unsigned lane = 0; lane < WB_LANES; lane++) {
        bool set = mask >> lane & 1;
        assert_int_equal(spread[lane], a[below]);
        assert_int_equal(kept[lane], set ? a[lane] : 0);
        assert_int_equal(numbered[lane], set ? a[lane] + below : b[lane]);
        if (set)
            assert_int_equal(compressed[below++], a[lane]);
    }
    assert_int_equal(wb_lanes_at(words, x), mask);
    assert_int_equal(wb_lanes_count(mask), below);
    assert_int_equal(wb_lanes_total(mask)[WB_LANES - 1], below);
    assert_int_equal(wb_lanes_equal(kept, first), mask);
    assert_int_equal(wb_lanes_below(wb_lanes_splat(1), kept), mask);
}

static void check_words(unsigned mask) {
    const wb_words words = wb_words_of_mask(mask);
    for (unsigned i = 0; i < WB_WORDS; i++)
        assert_int_equal(words[i], mask >> i & 1 ? UINT64_MAX : 0);
    for (unsigned bit = 0; bit < 64; bit++) {
        const wb_words one_bit = words & UINT64_C(1) << bit;
        assert_int_equal(wb_words_any(one_bit), mask != 0);
        assert_int_equal(wb_words_signs(one_bit), bit == 63 ? mask : 0);
        assert_int_equal(wb_words_zero(one_bit), ~mask % (1U << WB_WORDS));
    }
}

static void check_bytes(uint64_t *seed) {
    uint8_t bytes[65];
    uint64_t expected = 0;
    unsigned open = 0;
    for (unsigned i = 0; i < 64; i++) {
        bytes[i + 1] = (uint8_t)(1U << test_random(seed) % 16);
        expected |= (uint64_t)(bytes[i + 1] != 0) << i;
        open += bytes[i + 1] != 0;
    }
    assert_int_equal(wb_pack_64(bytes + 1), expected);
    assert_int_equal(wb_popcount(expected), open);
    const wb_lanes wide = wb_lanes_widen(bytes + 1);
    for (unsigned lane = 0; lane < WB_LANES; lane++)
        assert_int_equal(wide[lane], bytes[lane + 1]);
    for (unsigned first = 0; first < 64; first += WB_BYTES) {
        const wb_bytes loaded = wb_bytes_load(bytes + 1 + first);
        const wb_bytes indices = (loaded + (loaded >> 4) + 5) & 0x8F;
        const wb_bytes found = wb_bytes_look_up(wb_bytes_table(bytes + 1), indices);
        for (unsigned i = 0; i < WB_BYTES; i++) {
            assert_int_equal(wb_bytes_flags(loaded)[i], loaded[i] != 0);
            assert_int_equal(wb_bytes_from_left(loaded, 200)[i], i ? loaded[i - 1] : 200);
            assert_int_equal(wb_bytes_from_right(loaded, 200)[i],
                             i + 1 < WB_BYTES ? loaded[i + 1] : 200);
            assert_int_equal(wb_bytes_of_bits(expected, first)[i], loaded[i] != 0);
            assert_int_equal(wb_bytes_equal(loaded, (wb_bytes){} + 128) >> i & 1, loaded[i] == 128);
            assert_int_equal(found[i], indices[i] < 16 ? bytes[1 + indices[i]] : 0);
        }
    }
}

static void check_numbers(uint64_t *seed) {
    wb_ints a;
    wb_ints b;
    int32_t least = INT32_MAX;
    for (unsigned lane = 0; lane < WB_LANES; lane++) {
        a[lane] = (int32_t)(test_random(seed) % 40) - 20;
        b[lane] = (int32_t)(test_random(seed) % 5) - 2;
        least = WB_MIN(least, a[lane]);
    }
    const unsigned at_most = wb_floats_at_most(__builtin_convertvector(a, wb_floats),
                                               __builtin_convertvector(b, wb_floats));
    uint32_t sum = 0;
    for (unsigned lane = 0; lane < WB_LANES; lane++) {
        sum += (uint32_t)a[lane];
        assert_int_equal(wb_lanes_running_sums((wb_lanes)a)[lane], sum);
        assert_int_equal(wb_ints_min(a, b)[lane], WB_MIN(a[lane], b[lane]));
        assert_int_equal(wb_ints_max(a, b)[lane], WB_MAX(a[lane], b[lane]));
        assert_int_equal(wb_lanes_signs((wb_lanes)a) >> lane & 1, a[lane] < 0);
        assert_int_equal(wb_ints_least(a)[lane], least);
        assert_int_equal(at_most >> lane & 1, a[lane] <= b[lane]);
    }
}

static void check_stores(void) {
    for (unsigned count = 0; count <= WB_LANES; count++) {
        alignas(64) uint32_t out[4 + WB_LANES + 1] = {};
        if (count < WB_LANES)
            wb_lanes_store_first(out + 4, wb_lanes_from(7), count);
        else
            wb_lanes_stream(out + 4, wb_lanes_from(7));
        if (count)
            wb_stream_one(out + 3, count);
        wb_stream_fence();
        assert_int_equal(out[3], count);
        for (unsigned lane = 0; lane <= WB_LANES; lane++)
            assert_int_equal(out[4 + lane], lane < count ? 7 + lane : 0);
    }
}

static void check_doubles(uint64_t *seed) {
    wb_floats floats;
    double least = INFINITY;
    for (unsigned lane = 0; lane < WB_LANES; lane++)
        least = fmin(least, floats[lane] = (float)test_normal(seed));
    const wb_doubles low = wb_floats_widen(floats, false);
    const wb_doubles high = wb_floats_widen(floats, true);
    for (unsigned word = 0; word < WB_WORDS; word++)
        assert_true(low[word] == floats[word] && high[word] == floats[WB_WORDS + word] &&
                    wb_doubles_least(wb_doubles_min(low, high))[word] == least);
}

static void check_gather(uint64_t *seed) {
    uint32_t values[67];
    uint32_t places[WB_LANES];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        places[i % WB_LANES] = (values[i] = test_random(seed)) % 64;
    const wb_quads quads = wb_quads_gather(values, places);
    for (unsigned i = 0; i < 4 * WB_LANES; i++)
        assert_int_equal(quads.part[i % 4][i / 4], values[places[i / 4] + i % 4]);
}

void WB_PER_ISA(check_primitives)(void);
void WB_PER_ISA(check_primitives)(void) {
    uint64_t seed = 5;
    uint32_t a[WB_LANES];
    uint32_t b[WB_LANES];
    for (unsigned lane = 0; lane < WB_LANES; lane++) {
        a[lane] = test_random(&seed);
        b[lane] = ~a[lane];
    }
    for (unsigned mask = 0; mask < 1U << WB_LANES; mask++)
        check_masked(mask, a, b);
    for (unsigned mask = 0; mask < 1U << WB_WORDS; mask++)
        check_words(mask);
    for (int round = 0; round < 200; round++) {
        check_bytes(&seed);
        check_numbers(&seed);
        check_gather(&seed);
        check_doubles(&seed);
    }
    check_stores();
}
