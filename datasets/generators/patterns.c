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

void fill_with_serpentine(array *cells, bool along_columns, size_t margin, size_t passages) {
    const size_t length = along_columns ? cells->rows : cells->columns;
    for (size_t y = 0; y < cells->rows; y++) {
        for (size_t x = 0; x < cells->columns; x++) {
            const size_t along = along_columns ? y : x;
            const size_t across = along_columns ? x : y;
            grid_row(cells, y)[x] =
                across + 1 < 2 * passages && along >= margin &&
                (across % 2 == 0 || along == (across % 4 == 1 ? length - 1 : margin));
        }
    }
}

static bool serpentine(const json_t *params, bundle *world, GError **error) {
    array *cells = blocked_grid(params, world, error);
    const bool along_columns = json_text_is(params, "along", "columns");
    if (cells)
        fill_with_serpentine(cells, along_columns, 0,
                             ((along_columns ? cells->columns : cells->rows) + 1) / 2);
    return cells != nullptr;
}

static bool checker(const json_t *params, bundle *world, GError **error) {
    array *cells = blocked_grid(params, world, error);
    const size_t grain = (size_t)json_integer_at(params, "grain");
    for (size_t y = 0; cells && y < cells->rows; y++)
        for (size_t x = y / grain % 2 * grain; x < cells->columns; x += 2 * grain)
            memset(grid_row(cells, y) + x, 1, MIN(grain, cells->columns - x));
    return cells != nullptr;
}

static bool empty(const json_t *params, bundle *world, GError **error) {
    return blocked_grid(params, world, error) != nullptr;
}

static bool full(const json_t *params, bundle *world, GError **error) {
    array *cells = blocked_grid(params, world, error);
    if (cells)
        memset(cells->data, 1, array_bytes(cells));
    return cells != nullptr;
}

const world_source spiral_generator = {"spiral", "one passage that winds to the centre", &grid_kind,
                                       size_params, .generate = spiral};
const world_source serpentine_generator = {
    "serpentine", "one passage that runs to and fro", &grid_kind,
    (const param[]){GRID_PARAMS,
                    {"along", WB_PARAM_CHOICE, "rows", "the way that it runs",
                     .choices = WB_CHOICES("rows", "columns")},
                    {0}},
    .generate = serpentine};
const world_source checker_generator = {
    "checker", "a checkerboard: the most regions when 4-connected", &grid_kind,
    (const param[]){GRID_PARAMS, GRAIN_PARAM, {0}}, .generate = checker};
const world_source empty_generator = {"empty", "no open cell", &grid_kind, size_params,
                                      .generate = empty};
const world_source full_generator = {"full", "every cell open", &grid_kind, size_params,
                                     .generate = full};
