#include "specs/common/adjacency.h"

#include <stdlib.h>

/* Hexes touch when their centres, in half cells, are at most one cell apart along the shift. */
static bool touches(wb_adjacency adjacency, wb_cell from, int dx, int dy) {
    if (adjacency.connectivity != WB_CONNECT_HEX)
        return adjacency.connectivity == WB_CONNECT_8 || dx == 0 || dy == 0;
    const bool shifts_rows = adjacency.stagger <= WB_STAGGER_EVEN_ROWS;
    const int64_t shifted =
        adjacency.stagger == WB_STAGGER_ODD_ROWS || adjacency.stagger == WB_STAGGER_ODD_COLUMNS;
    const int64_t line = shifts_rows ? from.y : from.x;
    const int64_t other = line + (shifts_rows ? dy : dx);
    return abs(2 * (shifts_rows ? dx : dy) + ((other & 1) == shifted) - ((line & 1) == shifted)) <=
           2;
}

bool oracle_neighbour(const wb_array *cells, wb_adjacency adjacency, wb_cell from, int dx, int dy,
                      wb_cell *to) {
    const int64_t width = (int64_t)cells->columns;
    const int64_t height = (int64_t)cells->rows;
    int64_t x = (int64_t)from.x + dx;
    int64_t y = (int64_t)from.y + dy;
    if (adjacency.wrap != WB_WRAP_NONE)
        x = (x + width) % width;
    if (adjacency.wrap == WB_WRAP_XY)
        y = (y + height) % height;
    *to = (wb_cell){(uint32_t)x, (uint32_t)y};
    return (dx || dy) && x >= 0 && x < width && y >= 0 && y < height &&
           touches(adjacency, from, dx, dy);
}

static bool is_unlabelled(const wb_array *cells, const uint32_t *labels, wb_cell at) {
    return ((const uint8_t *)wb_row(cells, at.y))[at.x] && !labels[at.y * cells->columns + at.x];
}

/* A flood fill from each open cell that has no label yet. */
uint32_t oracle_label(const wb_array *cells, wb_adjacency adjacency, uint32_t *labels) {
    size_t room = 1024;
    g_autofree wb_cell *waiting = g_new(wb_cell, room);
    uint32_t count = 0;
    for (size_t i = 0; i < cells->rows * cells->columns; i++) {
        waiting[0] = (wb_cell){(uint32_t)(i % cells->columns), (uint32_t)(i / cells->columns)};
        if (!is_unlabelled(cells, labels, waiting[0]))
            continue;
        labels[i] = ++count;
        for (size_t depth = 1; depth > 0;) {
            const wb_cell from = waiting[--depth];
            if (depth + 9 > room)
                waiting = g_renew(wb_cell, waiting, room *= 2);
#pragma GCC unroll 9
            for (int step = 0; step < 9; step++) {
                wb_cell to;
                if (oracle_neighbour(cells, adjacency, from, step % 3 - 1, step / 3 - 1, &to) &&
                    is_unlabelled(cells, labels, to)) {
                    labels[to.y * cells->columns + to.x] = count;
                    waiting[depth++] = to;
                }
            }
        }
    }
    return count;
}

bool vary_open_cells(wb_job *job, const wb_array *cells) {
    for (uint8_t *cell = cells->data; cell < (uint8_t *)cells->data + array_bytes(cells); cell++)
        *cell = *cell ? (uint8_t)(1 + wb_random(job) % 255) : 0;
    return true;
}
