#include "neighbors/layout.h"

/* With fewer keys, the window of a pair might fold onto itself. */
constexpr int FEWEST_FOLDED_KEYS = 2048;

constexpr int SPARE_KEYS = 256;
constexpr int FINE_KEYS_PER_UNIT = 2;
constexpr int MOST_KEYS_PER_UNIT = 8;
constexpr int FOLDED_KEYS_PER_UNIT = 3;

size_t wb_most_keys(size_t count) {
    return WB_MAX(MOST_KEYS_PER_UNIT * count + SPARE_KEYS, FEWEST_FOLDED_KEYS);
}

static wb_layout folded_layout(size_t count, float height, unsigned slices) {
    uint32_t keys = FEWEST_FOLDED_KEYS;
    while (keys < FOLDED_KEYS_PER_UNIT * count)
        keys *= 2;
    return (wb_layout){{.scale = (float)slices / height},
                       {.scale = 1 / height},
                       true,
                       (uint32_t)(keys * 0.6180339887498949) | 1,
                       keys - 1,
                       keys};
}

bool wb_layout_init(wb_layout *layout, wb_bounds bounds, size_t count, float height,
                    unsigned slices) {
    const double left = wb_unordered(bounds.low_x);
    const double top = wb_unordered(bounds.low_y);
    const double across = (wb_unordered(bounds.high_x) - left) / height;
    const double rows = floor((wb_unordered(bounds.high_y) - top) / height) + 1;
    if (!isfinite(across + rows))
        return false;
    const double units = (double)count;
    while (slices > 1 &&
           across * slices * rows >
               (slices > 2 ? FINE_KEYS_PER_UNIT : MOST_KEYS_PER_UNIT) * units + SPARE_KEYS)
        slices /= 2;
    const double columns = floor(across * slices) + 1;
    /* An empty row after the last spares its units a test. A float must hold the last cell exactly.
     */
    const double keys = columns * (rows + 1);
    if (keys > (double)wb_most_keys(count) || WB_MAX(columns, rows) > 0x1p24)
        *layout = folded_layout(count, height, 2);
    else
        *layout = (wb_layout){{(float)left, (float)slices / height, (float)columns - 1},
                              {(float)top, 1 / height, (float)rows - 1},
                              false,
                              (uint32_t)columns,
                              UINT32_MAX,
                              (uint32_t)keys};
    return true;
}
