/* Random portals, views and depths, with many ties, cycles and edges through pixels. */
#ifndef TESTS_KERNELS_PORTALS_SOUP_H
#define TESTS_KERNELS_PORTALS_SOUP_H

#include "support/library.h"

#include <worldbench/portals.h>

constexpr int MOST_PORTALS = 200;
constexpr int MOST_PIXELS = 160 * 100;

typedef struct soup {
    wb_portal portals[MOST_PORTALS];
    size_t count;
    wb_view view;
    float depths[MOST_PIXELS];
    size_t stride;
} soup;

void soup_make(soup *s, uint64_t seed);

wb_portal_finder *finder_for(const wb_kernel *kernel, ledger *book);

/* One finder takes soups of every size in turn, and must give the reference's ids for each. */
void assert_resolves_soups(const wb_kernel *kernel, uint64_t count);

#endif
