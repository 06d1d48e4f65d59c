#include "writers/writers.h"

#include <string.h>

/* Hue steps by the golden ratio, so close numbers differ most; lightness and saturation step by
 * other irrationals, so that hues which come round again still differ. */
void label_colour(uint32_t label, uint8_t *rgb) {
    const uint32_t hue = (uint32_t)((uint64_t)(label * 0x9E3779B9U) * 6 * 256 >> 32);
    const uint32_t high = 255 - (label * 0xC13FA9A9U >> 24) * 80 / 256;
    const uint32_t low = 30 + (label * 0x91E10DA5U >> 24) * 90 / 256;
    for (uint32_t channel = 0; channel < 3; channel++) {
        uint32_t around = (hue + (3 - channel) * 512) % 1536;
        uint32_t distance = MIN(around, 1536 - around);
        uint32_t strength = 512 - CLAMP(distance, 256, 512);
        rgb[channel] = label ? (uint8_t)(low + (high - low) * strength / 256) : 0;
    }
}

static void draw_row(const void *subject, size_t y, uint8_t *pixels) {
    const array *labels = subject;
    const uint8_t *item = (const uint8_t *)labels->data + y * labels->columns * labels->item_bytes;
    uint8_t colour[3] = {};
    uint32_t last = 0;
    for (size_t x = 0; x < labels->columns; x++, item += labels->item_bytes) {
        uint32_t label;
        memcpy(&label, item, sizeof label);
        if (label != last)
            label_colour(last = label, colour);
        memcpy(pixels + 3 * x, colour, 3);
    }
}

bool write_labels_png(FILE *file, const void *content, GError **error) {
    const array *labels = content;
    return write_png(file, &(picture){labels->columns, labels->rows, PIXEL_RGB, draw_row, labels},
                     error);
}
