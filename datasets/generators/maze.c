/* A perfect maze by depth-first search. Junctions lie at even coordinates, and each remembers the
 * way back while the search is beyond it, so no stack is needed. */
#include "generators/generator.h"

constexpr int OPEN = 1;
constexpr int FIRST_DIRECTION = 2;

static void dig(array *cells, random_stream stream) {
    static const ptrdiff_t step_x[4] = {1, 0, -1, 0};
    static const ptrdiff_t step_y[4] = {0, 1, 0, -1};
    const ptrdiff_t width = (ptrdiff_t)cells->columns;
    const ptrdiff_t height = (ptrdiff_t)cells->rows;
    uint8_t *grid = cells->data;
    ptrdiff_t x = 0;
    ptrdiff_t y = 0;
    grid[0] = OPEN;
    for (;;) {
        uint8_t *here = &grid[y * width + x];
        int ways[4] = {};
        size_t way_count = 0;
        for (int way = 0; way < 4; way++) {
            ptrdiff_t next_x = x + 2 * step_x[way];
            ptrdiff_t next_y = y + 2 * step_y[way];
            if (next_x >= 0 && next_x < width && next_y >= 0 && next_y < height &&
                !grid[next_y * width + next_x])
                ways[way_count++] = way;
        }
        if (way_count == 0 && *here == OPEN)
            return;
        int way = way_count ? ways[random_below(&stream, way_count)] : *here - FIRST_DIRECTION;
        ptrdiff_t step = step_y[way] * width + step_x[way];
        if (way_count) {
            here[step] = OPEN;
            here[2 * step] = (uint8_t)(FIRST_DIRECTION + (way + 2) % 4);
        } else {
            *here = OPEN;
        }
        x += 2 * step_x[way];
        y += 2 * step_y[way];
    }
}

static bool generate(const json_t *params, bundle *world, GError **error) {
    array *cells = blocked_grid(params, world, error);
    if (cells && array_bytes(cells))
        dig(cells, random_from(params));
    return cells != nullptr;
}

const world_source maze_generator = {
    .name = "maze",
    .summary = "one region of winding passages, one cell wide and without loops",
    .kind = &grid_kind,
    .params = (const param[]){GRID_PARAMS, {0}},
    .seed_matters = true,
    .generate = generate,
};
