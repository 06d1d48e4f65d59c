#include "compartments/stacks.h"

#include "core/bits.h"
#include "core/scratch.h"

static size_t page_count(const wb_stacks *stacks) {
    return wb_ceil_div(stacks->tiles, WB_STACK_PAGE);
}

uint8_t *wb_stack_make(wb_stacks *stacks, size_t tile) {
    if (!stacks->pages)
        stacks->pages = wb_zeroed(&stacks->allocator,
                                  wb_size_product(page_count(stacks), sizeof *stacks->pages));
    if (stacks->pages && !stacks->pages[tile / WB_STACK_PAGE])
        stacks->pages[tile / WB_STACK_PAGE] = wb_zeroed(&stacks->allocator, WB_STACK_PAGE);
    return wb_stack_of(stacks, tile);
}

void wb_stacks_release(wb_stacks *stacks) {
    for (size_t page = 0; stacks->pages && page < page_count(stacks); page++)
        wb_release(stacks->allocator, stacks->pages[page], WB_STACK_PAGE);
    wb_release(stacks->allocator, stacks->pages, page_count(stacks) * sizeof *stacks->pages);
}
