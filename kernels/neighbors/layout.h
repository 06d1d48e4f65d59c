/* A grid of cells over the units, whose table follows their number and not their extent.
 *
 * A cell's key is row * row_step + column, so the cells of a row are together. Where the units fill
 * their box, the table has every cell of it. Otherwise the endless grid is *folded*: keys are taken
 * modulo the table's size, and the step is the golden share of that, which keeps rows that are near
 * each other apart.
 *
 * A cell never decreases with its coordinate. So the cells from that of x - reach to that of
 * x + reach hold every unit in reach, however anything was rounded. */
#ifndef WB_NEIGHBORS_LAYOUT_H
#define WB_NEIGHBORS_LAYOUT_H

#include "core/bits.h"
#include "core/invariants.h"

#include <string.h>
#include <worldbench/neighbors_kernel.h>

typedef struct wb_axis {
    float origin, scale;
    float last; /* cell, unless folded */
} wb_axis;

typedef struct wb_layout {
    wb_axis x, y;
    bool folded;
    uint32_t row_step, key_mask, keys;
} wb_layout;

/* The box of some points, as integers in the order of the floats, among which NaN is past infinity.
 */
typedef struct wb_bounds {
    int32_t low_x, low_y, high_x, high_y;
} wb_bounds;

#define WB_NO_BOUNDS ((wb_bounds){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN})

WB_INLINE int32_t wb_bits_of(float value) {
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

WB_INLINE int32_t wb_ordered(float value) {
    return wb_bits_of(value) ^ (wb_bits_of(value) >> 31 & INT32_MAX);
}

static inline double wb_unordered(int32_t ordered) {
    const int32_t bits = ordered ^ (ordered >> 31 & INT32_MAX);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

WB_INLINE wb_bounds wb_bounds_join(wb_bounds a, wb_bounds b) {
    return (wb_bounds){WB_MIN(a.low_x, b.low_x), WB_MIN(a.low_y, b.low_y),
                       WB_MAX(a.high_x, b.high_x), WB_MAX(a.high_y, b.high_y)};
}

/* Eight boxes side by side vectorize without pulling x and y apart. */
WB_INLINE wb_bounds wb_bounds_of(const wb_vec2 *points, size_t count) {
    constexpr int WIDTH = 8;
    int32_t low[2 * WIDTH];
    int32_t high[2 * WIDTH];
    for (size_t k = 0; k < 2 * WIDTH; k++) {
        low[k] = INT32_MAX;
        high[k] = INT32_MIN;
    }
    for (; count >= WIDTH; count -= WIDTH, points += WIDTH) {
#pragma GCC unroll 1
        for (size_t k = 0; k < 2 * WIDTH; k++) {
            const int32_t value = wb_ordered(((const float *)points)[k]);
            low[k] = WB_MIN(low[k], value);
            high[k] = WB_MAX(high[k], value);
        }
    }
    wb_bounds all = WB_NO_BOUNDS;
    for (size_t k = 0; k < 2 * WIDTH; k += 2)
        all = wb_bounds_join(all, (wb_bounds){low[k], low[k + 1], high[k], high[k + 1]});
    for (const wb_vec2 *p = points; p < points + count; p++)
        all = wb_bounds_join(all, (wb_bounds){wb_ordered(p->x), wb_ordered(p->y), wb_ordered(p->x),
                                              wb_ordered(p->y)});
    return all;
}

/* Rows are `height` high. A row has up to `slices` cells in that length, as the table allows. False
 * if a point is not finite. */
bool wb_layout_init(wb_layout *layout, wb_bounds bounds, size_t count, float height,
                    unsigned slices);

/* The most keys that a layout of so many units has, wherever they are. With room for that, a tick
 * never allocates because they have spread.
 */
size_t wb_most_keys(size_t count);

/* The side of a cell that holds every pair in the same row and column or the next. */
static inline float wb_cell_side(const wb_neighbors_job *job) {
    return WB_MIN((wb_reach(job->radius) + 2 * job->slack) * 1.002F, 1e30F);
}

/* The cell of a scaled coordinate in a grid without bounds. Past 2^23 every float is whole, and
 * gets the next number. So no coordinate is too large. */
WB_INLINE int32_t wb_endless_cell(float place) {
    const float size = fabsf(place);
    const int32_t cell =
        (int32_t)WB_MIN(size, 0x1p23F) + WB_MAX(wb_bits_of(size) - wb_bits_of(0x1p23F), 0);
    return place < 0 ? -cell : cell;
}

WB_INLINE int32_t wb_cell_on(wb_axis axis, float coordinate, bool folded) {
    if (folded)
        return wb_endless_cell(coordinate * axis.scale);
    const float place = (coordinate - axis.origin) * axis.scale;
    const float from_first = place > 0 ? place : 0;
    return (int32_t)(from_first < axis.last ? from_first : axis.last);
}

WB_INLINE uint32_t wb_key(const wb_layout *layout, int32_t column, int32_t row) {
    return ((uint32_t)row * layout->row_step + (uint32_t)column) & layout->key_mask;
}

WB_INLINE uint32_t wb_key_at(const wb_layout *layout, wb_vec2 point, bool folded) {
    return wb_key(layout, wb_cell_on(layout->x, point.x, folded),
                  wb_cell_on(layout->y, point.y, folded));
}

/* The cells within reach of a box or a point: those of the first row, and how many rows and columns
 * more. */
typedef struct wb_window {
    uint32_t key, more_columns, more_rows;
} wb_window;

WB_INLINE wb_window wb_window_over(const wb_layout *layout, wb_vec2 low, wb_vec2 high, float reach,
                                   bool folded) {
    const int32_t left = wb_cell_on(layout->x, low.x - reach, folded);
    const int32_t top = wb_cell_on(layout->y, low.y - reach, folded);
    return (wb_window){wb_key(layout, left, top),
                       (uint32_t)(wb_cell_on(layout->x, high.x + reach, folded) - left),
                       (uint32_t)(wb_cell_on(layout->y, high.y + reach, folded) - top)};
}

WB_INLINE wb_window wb_window_at(const wb_layout *layout, wb_vec2 point, float reach, bool folded) {
    return wb_window_over(layout, point, point, reach, folded);
}

/* Whether no two of its cells have one key. Rows d apart are over 0.38 / d of the table apart, less
 * d for the rounding of the step. */
WB_INLINE bool wb_window_is_distinct(const wb_layout *layout, wb_window w) {
    return ((uint64_t)w.more_columns + w.more_rows + 1) * (w.more_rows + 1) <= layout->keys / 3;
}

/* Calls `visit` for stretches of the sorted units that hold all of a window, and none twice.
 * ends[k] is where the units of key k end, and ends[-1] is 0. */
WB_INLINE void wb_window_visit(const wb_layout *layout, const uint32_t *ends, wb_window w,
                               bool folded, void (*visit)(void *, uint32_t first, uint32_t end),
                               void *argument) {
    const uint32_t *starts = ends - 1;
    if (folded && !wb_window_is_distinct(layout, w))
        w = (wb_window){0, layout->key_mask, 0};
    uint32_t key = w.key;
    for (uint32_t rows = w.more_rows + 1; rows--;
         key = (key + layout->row_step) & layout->key_mask) {
        const uint32_t last = key + w.more_columns;
        WB_ASSERT(key < layout->keys && (folded || last < layout->keys));
        if (folded && __builtin_expect(last > layout->key_mask, 0)) {
            visit(argument, starts[key], ends[layout->key_mask]);
            visit(argument, 0, ends[last & layout->key_mask]);
        } else {
            visit(argument, starts[key], ends[last]);
        }
    }
}

#endif
