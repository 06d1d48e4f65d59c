/* Binning is a counting sort of the outlines into the tiles that their rectangles meet. The counts
 * come from a table of differences, in which a rectangle marks only four tiles:
 *
 *     +1  .  . -1      summed down,       1  1  1  .
 *      .  .  .  .      and then along     1  1  1  .
 *     -1  .  . +1      the rows           .  .  .  .
 *
 * Cost: a step for each outline and each tile, and one write for each item. */
#include "core/scratch.h"
#include "portals/finder.h"

/* Past so many items, beyond a few for each outline, tiles are made larger. */
constexpr int MOST_ITEMS = 1 << 22;
constexpr int ITEMS_PER_OUTLINE = 16;
constexpr int WHOLE_VIEW_SHIFT = 15;

WB_INLINE wb_pixels tiles_of(const wb_extent *s, uint32_t shift) {
    WB_ASSERT(wb_has_pixels(s->pixels));
    return (wb_pixels){s->pixels.left >> shift, s->pixels.top >> shift, s->pixels.right >> shift,
                       s->pixels.bottom >> shift};
}

static void choose_tiles(const wb_portal_finder *f, wb_portal_buffers *b) {
    b->tile_shift =
        f->instance.kernel->features & WB_PORTALS_TILES ? WB_LEAST_TILE_SHIFT : WHOLE_VIEW_SHIFT;
    for (;; b->tile_shift++) {
        uint64_t items = 0;
        for (uint32_t i = 0; i < b->outline_count; i++) {
            const wb_pixels t = tiles_of(&f->extents[i], b->tile_shift);
            items += (uint64_t)(t.right - t.left + 1) * (uint64_t)(t.bottom - t.top + 1);
        }
        b->item_count = (uint32_t)items;
        if (items <= MOST_ITEMS + (uint64_t)ITEMS_PER_OUTLINE * b->outline_count)
            break;
    }
    b->tile_columns = (uint32_t)wb_ceil_div(b->width, (size_t)1 << b->tile_shift);
    b->tile_rows = (uint32_t)wb_ceil_div(b->height, (size_t)1 << b->tile_shift);
}

/* Finds where each tile's list ends. A row's sums run on into the next row, so a rectangle at the
 * right edge closes there. */
static void find_ends(const wb_portal_finder *f, const wb_portal_buffers *b, uint32_t *ends) {
    const ptrdiff_t columns = (ptrdiff_t)b->tile_columns;
    const ptrdiff_t tiles = columns * (ptrdiff_t)b->tile_rows;
    memset(ends, 0, (size_t)(tiles + columns + 1) * sizeof *ends);
    for (uint32_t i = 0; i < b->outline_count; i++) {
        const wb_pixels t = tiles_of(&f->extents[i], b->tile_shift);
        ends[t.top * columns + t.left]++;
        ends[t.top * columns + t.right + 1]--;
        ends[(t.bottom + 1) * columns + t.left]--;
        ends[(t.bottom + 1) * columns + t.right + 1]++;
    }
    for (ptrdiff_t tile = columns; tile < tiles; tile++)
        ends[tile] += ends[tile - columns];
    uint32_t count = 0;
    uint32_t total = 0;
    for (ptrdiff_t tile = 0; tile < tiles; tile++)
        ends[tile] = total += count += ends[tile];
    WB_ASSERT(total == b->item_count);
    ends[tiles] = total;
}

/* Puts an item at the front of so many lists. Their starts are read four at a time, since a read
 * may have to wait for the address of the write before it. */
WB_INLINE void prepend(uint32_t *starts, int32_t count, uint32_t *items, uint32_t item) {
    for (; count >= 4; count -= 4, starts += 4) {
        const uint32_t places[] = {--starts[0], --starts[1], --starts[2], --starts[3]};
        items[places[0]] = items[places[1]] = items[places[2]] = items[places[3]] = item;
    }
    for (; count > 0; count--)
        items[--*starts++] = item;
}

bool wb_bin(wb_portal_finder *f) {
    wb_portal_buffers *b = &f->buffers;
    choose_tiles(f, b);
    const ptrdiff_t columns = (ptrdiff_t)b->tile_columns;
    uint32_t *starts = nullptr;
    uint32_t *items = nullptr;
    if (!WB_KEEP(&f->instance.work, WB_FINDER_STARTS, starts,
                 (size_t)columns * (b->tile_rows + 1) + 1) ||
        !WB_KEEP(&f->instance.work, WB_FINDER_ITEMS, items, b->item_count))
        return false;
    find_ends(f, b, starts);
    /* Each list fills from its end, which so finishes as its start. */
    for (uint32_t i = b->outline_count; i-- > 0;) {
        const wb_pixels t = tiles_of(&f->extents[i], b->tile_shift);
        for (uint32_t *row = starts + t.top * columns; row <= starts + t.bottom * columns;
             row += columns)
            prepend(row + t.left, t.right - t.left + 1, items, i);
    }
    WB_ASSERT(starts[0] == 0);
    b->starts = starts;
    b->items = items;
    return true;
}
