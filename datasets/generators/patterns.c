/* Worlds without randomness: the best and worst cases of most kernels. */
#include "generators/generator.h"

static const param size_params[] = {GRID_PARAMS, {0}};

/* Every other ring is open. Each is cut below its top left corner, and led on to the next. */
static bool spiral(const json_t *params, bundle *world, GError **error) {
    array *cells = blocked_grid(params, world, error);
    if (!cells)
        return false;
    const size_t width = cells->columns;
    const size_t height = cells->rows;
    for (size_t y = 0; y < height; y++) {
        uint8_t *row = grid_row(cells, y);
        for (size_t x = 0; x < width; x++)
            row[x] = MIN(MIN(x, width - 1 - x), MIN(y, height - 1 - y)) % 2 == 0;
    }
    for (size_t ring = 0; 2 * ring + 3 <= MIN(width, height); ring += 2) {
        grid_row(cells, ring + 1)[ring] = 0;
        if (2 * ring + 5 <= MIN(width, height))
            grid_row(cells, ring + 2)[ring + 1] = 1;
    }
    return true;
}

static bool checker(const json_t *params, bundle *world, GError **error) {
    array *cells = blocked_grid(params, world, error);
    const size_t grain = (size_t)json_integer_at(params, "grain");
    for (size_t y = 0; cells && y < cells->rows; y++)
        for (size_t x = y / grain % 2 * grain; x < cells->columns; x += 2 * grain)
            memset(grid_row(cells, y) + x, 1, MIN(grain, cells->columns - x));
    return cells != NULL;
}

static bool empty(const json_t *params, bundle *world, GError **error) {
    return blocked_grid(params, world, error) != NULL;
}

static bool full(const json_t *params, bundle *world, GError **error) {
    array *cells = blocked_grid(params, world, error);
    if (cells)
        memset(cells->data, 1, array_bytes(cells));
    return cells != NULL;
}

const world_source spiral_generator = {"spiral", "one passage that winds to the centre", &grid_kind,
                                       size_params, .generate = spiral};
const world_source checker_generator = {
    "checker", "a checkerboard: the most regions when 4-connected", &grid_kind,
    (const param[]){GRID_PARAMS, GRAIN_PARAM, {0}}, .generate = checker};
const world_source empty_generator = {"empty", "no open cell", &grid_kind, size_params,
                                      .generate = empty};
const world_source full_generator = {"full", "every cell open", &grid_kind, size_params,
                                     .generate = full};
