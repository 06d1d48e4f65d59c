/* The blockers of each tile beyond its first, which the kernel knows of. Most tiles have none, so
 * counts are kept in pages that are made when first needed. */
#ifndef WB_COMPARTMENTS_STACKS_H
#define WB_COMPARTMENTS_STACKS_H

#include <worldbench/core.h>

constexpr int WB_STACK_PAGE = 4096;

typedef struct wb_stacks {
    wb_allocator allocator;
    size_t tiles;
    uint8_t **pages; /* NULL until one is made */
} wb_stacks;

/* Tiles are raster indices. */
static inline uint8_t *wb_stack_of(const wb_stacks *stacks, size_t tile) {
    uint8_t *page = stacks->pages ? stacks->pages[tile / WB_STACK_PAGE] : nullptr;
    return page ? page + tile % WB_STACK_PAGE : nullptr;
}

static inline uint32_t wb_stacked(const wb_stacks *stacks, size_t tile) {
    const uint8_t *stack = wb_stack_of(stacks, tile);
    return stack ? *stack : 0;
}

/* Makes sure that the tile has a count, or returns NULL. */
uint8_t *wb_stack_make(wb_stacks *stacks, size_t tile);

void wb_stacks_release(wb_stacks *stacks);

#endif
