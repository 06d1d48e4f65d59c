/* From provisional labels to region numbers: a region's number is the rank of its root. */
#include "core/forest.h"
#include "core/invariants.h"
#include "label/bitrun/bitrun.h"

/* The labels in use among the 64 from `first`. */
WB_INLINE uint64_t labels_in_use(const bitrun_strip *strip, uint32_t first) {
    return strip->end_label - first < 64 ? wb_low_bits(strip->end_label - first) : UINT64_MAX;
}

void bitrun_mark_roots(const bitrun *b, const bitrun_strip *strip) {
    WB_ASSERT(strip->first_label % 64 == 0);
    /* The unused rest of the last 64 is read too, and then masked off. */
    memset(b->parents + strip->end_label, 0, 64 * sizeof *b->parents);
    for (uint32_t first = strip->first_label; first < strip->end_label; first += 64) {
        uint64_t roots = 0;
        for (uint32_t i = 0; i < 64; i += WB_LANES) {
            wb_lanes parents = wb_lanes_load(b->parents + first + i);
            roots |= (uint64_t)wb_lanes_equal(parents, wb_lanes_from(first + i)) << i;
        }
        b->roots[first / 64] = roots & labels_in_use(strip, first);
    }
}

/* Points each root that a seam has merged at a proxy: an extra entry of `parents` that already
 * holds its region's number. */
static void create_proxies(const bitrun *b) {
    uint32_t *merged = b->proxy_numbers;
    for (uint32_t i = 0; i < b->proxy_count; i++)
        b->parents[merged[i]] = wb_forest_find(b->parents, merged[i]);
    for (uint32_t i = 0; i < b->proxy_count; i++) {
        uint32_t root = b->parents[merged[i]];
        WB_ASSERT(b->roots[root / 64] >> root % 64 & 1);
        uint32_t number = b->roots_before[root / 64] +
                          wb_popcount(b->roots[root / 64] & wb_low_bits(root % 64)) + 1;
        b->parents[merged[i]] = b->first_proxy + i;
        b->parents[b->first_proxy + i] = b->job->stats ? b->region_count + 1 + i : number;
        b->proxy_numbers[i] = number;
    }
}

void bitrun_count_regions(bitrun *b) {
    uint32_t count = 0;
    for (bitrun_strip *strip = b->strips; strip < b->strips + b->strip_count; strip++) {
        strip->first_region = count;
        size_t end = wb_ceil_div(strip->end_label, 64);
        for (size_t word = strip->first_label / 64; word < end; word++) {
            b->roots_before[word] = count;
            count += wb_popcount(b->roots[word]);
        }
        strip->end_region = count;
    }
    b->region_count = count;
    create_proxies(b);
}

void bitrun_number_strip(const bitrun *b, const bitrun_strip *strip) {
    uint32_t *parents = b->parents;
    wb_lanes next = wb_lanes_splat(strip->first_region + 1);
    for (uint32_t first = strip->first_label; first < strip->end_label; first += 64) {
        const uint64_t roots = b->roots[first / 64];
        uint32_t *block = parents + first;
        for (unsigned i = 0; i < 64; i += WB_LANES) {
            unsigned mask = wb_lanes_at(b->roots, first + i);
            wb_lanes_store(block + i, wb_lanes_number(mask, next, wb_lanes_load(block + i)));
            next += wb_lanes_total(mask);
        }
        /* A parent comes before its child or is a proxy, so it has its number by now. */
        for (uint64_t rest = ~roots & labels_in_use(strip, first); rest; rest &= rest - 1)
            block[wb_lowest_bit(rest)] = parents[block[wb_lowest_bit(rest)]];
    }
}
