#include "grid.h"
#include "writers/writers.h"

#include <string.h>

constexpr int SIDE = 96;
constexpr int GAP = 4;
constexpr int ZOOM = 2;
constexpr int SHADES = 16;

typedef struct thumbnail {
    const array *cells;
    size_t width, height; /* of the whole grid's picture */
    bool has_close_up;
} thumbnail;

/* Blocked cells are dark, and open ones stand off a white page. */
static uint8_t shade(size_t open, size_t all) {
    return (uint8_t)(40 + (open * (SHADES - 1) + all / 2) / all * 13);
}

static uint8_t average(const thumbnail *t, size_t x, size_t y) {
    const size_t left = x * t->cells->columns / t->width;
    const size_t top = y * t->cells->rows / t->height;
    const size_t right = MAX(left + 1, (x + 1) * t->cells->columns / t->width);
    const size_t bottom = MAX(top + 1, (y + 1) * t->cells->rows / t->height);
    size_t open = 0;
    for (size_t row = top; row < bottom; row++)
        for (size_t column = left; column < right; column++)
            open += grid_row(t->cells, row)[column] != 0;
    return shade(open, (right - left) * (bottom - top));
}

static void draw_row(const void *subject, size_t y, uint8_t *pixels) {
    const thumbnail *t = subject;
    memset(pixels, 255, t->width + (t->has_close_up ? GAP + SIDE : 0));
    for (size_t x = 0; x < t->width && y < t->height; x++)
        pixels[x] = average(t, x, y);
    if (!t->has_close_up)
        return;
    const size_t columns = MIN(t->cells->columns, SIDE / ZOOM);
    const size_t rows = MIN(t->cells->rows, SIDE / ZOOM);
    const size_t left = (t->cells->columns - columns) / 2;
    const size_t top = (t->cells->rows - rows) / 2;
    for (size_t x = 0; x < columns * ZOOM && y < rows * ZOOM; x++)
        pixels[t->width + GAP + x] =
            shade(grid_row(t->cells, top + y / ZOOM)[left + x / ZOOM] != 0, 1);
}

bool write_grid_thumbnail(FILE *file, const bundle *world) {
    const array *cells = &world->arrays[0];
    if (array_bytes(cells) == 0)
        return false;
    const size_t longest = MAX(cells->columns, cells->rows);
    const thumbnail t = {cells, MAX(1, cells->columns * SIDE / longest),
                         MAX(1, cells->rows * SIDE / longest), longest > SIDE};
    const picture drawn = {t.width + (t.has_close_up ? GAP + SIDE : 0),
                           t.has_close_up ? SIDE : t.height, PIXEL_GREY, draw_row, &t};
    return write_png(file, &drawn, nullptr);
}
