/* When a pixel is an open cell: its BT.601 luma is at least half of full scale. */
#ifndef DATASETS_READERS_LUMA_H
#define DATASETS_READERS_LUMA_H

#include <stdint.h>

static inline bool grey_is_open(uint32_t grey, uint32_t full_scale) {
    return 2 * grey >= full_scale;
}

static inline bool colour_is_open(uint32_t red, uint32_t green, uint32_t blue,
                                  uint32_t full_scale) {
    return grey_is_open(299 * red + 587 * green + 114 * blue, 1000 * full_scale);
}

#endif
