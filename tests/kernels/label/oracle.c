#include "oracle.h"

#include "support/testing.h"

#include <stdlib.h>

sample sample_new(uint32_t width, uint32_t height, wb_adjacency adjacency) {
    size_t cells = (size_t)width * height;
    return (sample){.width = width,
                    .height = height,
                    .adjacency = adjacency,
                    .cells = calloc(cells, 1),
                    .labels = calloc(cells, sizeof(uint32_t)),
                    .regions = calloc(cells / 2 + 1, sizeof(wb_region))};
}

void sample_fill_noise(sample *s, unsigned percent, unsigned grain, uint64_t *seed) {
    for (size_t y = 0; y < s->height; y++) {
        for (size_t x = 0; x < s->width; x++) {
            uint8_t *cell = &s->cells[y * s->width + x];
            if (x % grain || y % grain)
                *cell = s->cells[(y - y % grain) * s->width + x - x % grain];
            else if (test_random(seed) % 100 < percent)
                *cell = (uint8_t)(1 + test_random(seed) % 255);
        }
    }
}

/* Hexes touch when their centres, in half cells, are at most one cell apart along the shift. */
bool cells_touch(wb_adjacency adjacency, int64_t x, int64_t y, int64_t dx, int64_t dy) {
    if (adjacency.connectivity != WB_CONNECT_HEX)
        return adjacency.connectivity == WB_CONNECT_8 || dx == 0 || dy == 0;
    bool rows = adjacency.stagger <= WB_STAGGER_EVEN_ROWS;
    int64_t shifted =
        adjacency.stagger == WB_STAGGER_ODD_ROWS || adjacency.stagger == WB_STAGGER_ODD_COLUMNS;
    int64_t line = rows ? y : x;
    int64_t other_line = line + (rows ? dy : dx);
    int64_t along = 2 * (rows ? dx : dy) + ((other_line & 1) == shifted) - ((line & 1) == shifted);
    return llabs(along) <= 2;
}

/* Returns the region's cells in `found`, and their number. */
static size_t fill(sample *s, size_t seed, size_t *found) {
    const int64_t width = s->width;
    const int64_t height = s->height;
    size_t count = 0;
    s->labels[found[count++] = seed] = s->count;
    for (size_t i = 0; i < count; i++) {
        int64_t x = (int64_t)found[i] % width;
        int64_t y = (int64_t)found[i] / width;
        for (int64_t k = 0; k < 9; k++) {
            int64_t next_x = x + k % 3 - 1;
            int64_t next_y = y + k / 3 - 1;
            if (s->adjacency.wrap != WB_WRAP_NONE)
                next_x = (next_x + width) % width;
            if (s->adjacency.wrap == WB_WRAP_XY)
                next_y = (next_y + height) % height;
            size_t next = (size_t)(next_y * width + next_x);
            if (next_x >= 0 && next_x < width && next_y >= 0 && next_y < height && s->cells[next] &&
                !s->labels[next] && cells_touch(s->adjacency, x, y, k % 3 - 1, k / 3 - 1))
                s->labels[found[count++] = next] = s->count;
        }
    }
    return count;
}

static wb_region measure(const sample *s, const size_t *cells, size_t count) {
    wb_region region = {.min_x = UINT32_MAX, .min_y = UINT32_MAX, .area = count};
    for (size_t i = 0; i < count; i++) {
        uint32_t x = (uint32_t)(cells[i] % s->width);
        uint32_t y = (uint32_t)(cells[i] / s->width);
        region.min_x = x < region.min_x ? x : region.min_x;
        region.min_y = y < region.min_y ? y : region.min_y;
        region.max_x = x > region.max_x ? x : region.max_x;
        region.max_y = y > region.max_y ? y : region.max_y;
        region.centroid_x += x;
        region.centroid_y += y;
    }
    region.centroid_x /= (double)count;
    region.centroid_y /= (double)count;
    return region;
}

void sample_solve(sample *s) {
    size_t cells = (size_t)s->width * s->height;
    size_t *found = malloc(cells * sizeof *found);
    for (size_t cell = 0; cell < cells; cell++) {
        if (s->cells[cell] && !s->labels[cell]) {
            s->count++;
            s->regions[s->count - 1] = measure(s, found, fill(s, cell, found));
        }
    }
    free(found);
}

void sample_free(sample *s) {
    free(s->cells);
    free(s->labels);
    free(s->regions);
}
